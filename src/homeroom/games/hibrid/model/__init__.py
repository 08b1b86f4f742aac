"""The state, and the content that it is played by."""
