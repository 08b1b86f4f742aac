"""Games that exist to show that a game needs nothing outside its own folder."""
