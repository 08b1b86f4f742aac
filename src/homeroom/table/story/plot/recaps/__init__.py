"""From the lines that one seat may read to the story of a session."""
