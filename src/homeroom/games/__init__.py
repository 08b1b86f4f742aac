"""The one list of games."""

from typing import Any

from homeroom.games.hibrid.game import GAME as VITALITY_IS_BIZAARE
from homeroom.games.sweet_valley_hell.game import GAME as SWEET_VALLEY_HELL
from homeroom.table.core import spelling
from homeroom.table.files import toml
from homeroom.table.game import Game

GAMES: dict[str, Game[Any]] = {game.key: game for game in (SWEET_VALLEY_HELL, VITALITY_IS_BIZAARE)}


def game_of(text: str) -> Game[Any]:
    """The game that a TOML file says it is for."""
    return GAMES[spelling.named(toml.game_named_in(text), GAMES)]
