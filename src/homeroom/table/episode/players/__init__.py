"""The commands that players send in an episode."""
