"""What all games share: seats, the log, undo, talk, notes, and the protocol that a game plugs into."""
