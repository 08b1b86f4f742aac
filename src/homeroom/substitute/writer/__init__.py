"""The episode writer: from a game’s stock of plots, people and places to a fair mystery on ordinary cards."""
