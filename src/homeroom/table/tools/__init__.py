"""Commands for the table itself: seats, talk, pictures, pace, safety and undo."""
