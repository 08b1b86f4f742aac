"""A d20 roll, from the attempt to its outcome."""
