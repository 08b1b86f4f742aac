"""The smallest whole game: throw a ball, and the other ducks or catches it."""
