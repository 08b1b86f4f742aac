"""Commands for what every story has: a cast, sessions, cards, scenes and packs."""
