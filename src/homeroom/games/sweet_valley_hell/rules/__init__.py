"""Commands, and the events that they record."""
