"""Using an Aspect, and the Temporal Jaunt's rewind."""
