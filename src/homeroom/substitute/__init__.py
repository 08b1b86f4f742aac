"""The automatic GM, and the writer of its episodes. It knows no game."""
