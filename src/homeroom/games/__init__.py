"""The one list of games."""

from typing import Any

from homeroom.games.hibrid.game import GAME as VITALITY_IS_BIZAARE
from homeroom.games.sweet_valley_hell.game import GAME as SWEET_VALLEY_HELL
from homeroom.table import files
from homeroom.table.game import Game
from homeroom.table.refusal import Malformed

GAMES: dict[str, Game[Any]] = {game.key: game for game in (SWEET_VALLEY_HELL, VITALITY_IS_BIZAARE)}


def game_of(text: str) -> Game[Any]:
    """The game that a TOML file says it is for."""
    data = files.parse(text)
    named = data.get(files.matching("game", data) or "")
    if not isinstance(named, str):
        raise Malformed("no_game", f'The file needs a line that names its game, like game = "{next(iter(GAMES))}".')
    return GAMES[files.named(named, GAMES)]
