"""Using an Aspect, and what it does."""
