"""The state, events, commands and lines that every game is made of."""
