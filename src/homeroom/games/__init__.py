"""Every folder here is a game, whose `game.py` has a `GAME`."""

import pkgutil
from importlib import import_module
from typing import Any

from homeroom.table.core import spelling
from homeroom.table.files import toml
from homeroom.table.game import Game


def games_in(package: str) -> dict[str, Game[Any]]:
    folders = (found.name for found in pkgutil.iter_modules(import_module(package).__path__) if found.ispkg)
    games: list[Game[Any]] = [import_module(f"{package}.{folder}.game").GAME for folder in folders]
    return {game.key: game for game in sorted(games, key=lambda game: game.title)}


GAMES = games_in(__name__)


def game_of(text: str) -> Game[Any]:
    """The game that a TOML file says it is for."""
    return GAMES[spelling.named(toml.game_named_in(text), GAMES)]
