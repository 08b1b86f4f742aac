"""Every folder here is a game, whose `game.py` has a `GAME`."""

from __future__ import annotations

import pkgutil
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from homeroom.table.core import spelling
from homeroom.table.files import toml

if TYPE_CHECKING:
    from homeroom.table.game import Game


def games_in(package: str) -> dict[str, Game[Any]]:
    folders = (found.name for found in pkgutil.iter_modules(import_module(package).__path__) if found.ispkg)
    games: list[Game[Any]] = [import_module(f"{package}.{folder}.game").GAME for folder in folders]
    return {game.key: game for game in sorted(games, key=lambda game: game.title)}


@cache
def _shipped() -> dict[str, Game[Any]]:
    return games_in(__name__)


def __getattr__(name: str) -> dict[str, Game[Any]]:
    """`GAMES`, loaded when first asked for. A game's odds can then be had without loading every rule of every game."""
    if name != "GAMES":
        raise AttributeError(name)
    return _shipped()


def game_of(text: str) -> Game[Any]:
    """The game that a TOML file says it is for."""
    return _shipped()[spelling.named(toml.game_named_in(text), _shipped())]
