"""What the story is about: cards and who knows them, ties, clocks, choices, private threads and recaps."""
