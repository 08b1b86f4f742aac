"""The panels of the GM's desk, which is a page of its own."""
