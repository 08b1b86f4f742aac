"""What the GM's seat does in an episode, one beat at a time."""
