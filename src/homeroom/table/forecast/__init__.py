"""Playing a fight many times, for any game that can describe one."""
