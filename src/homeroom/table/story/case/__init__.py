"""A mystery as data: each card’s part in it, what its clues prove, and whether it can be solved."""
