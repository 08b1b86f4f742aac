"""Playing a mystery: the party’s moves and plans, and what the GM’s seat does in answer."""
