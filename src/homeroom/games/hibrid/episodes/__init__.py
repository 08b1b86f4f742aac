"""How the Substitute plays this game, and the stock that its episodes are written from."""
