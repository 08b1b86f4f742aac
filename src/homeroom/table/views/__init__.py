"""What a seat is sent."""
