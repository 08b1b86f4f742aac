"""Letting the Substitute play at a live table, until it has nothing left to do."""

import json
import logging
from random import Random
from typing import Any

from homeroom.host import keys
from homeroom.substitute.bot import Substitute, filled_in
from homeroom.table.core.commands import Command
from homeroom.table.core.state import State
from homeroom.table.game import Game
from homeroom.table.views.seat import View

MOST_STEPS = 500
"""With no player's command between them. More means that it is going round in a circle."""

log = logging.getLogger("homeroom.substitute")


class Overtaken(Exception):
    """The table has changed since the Substitute looked, so it has to look again. Nothing has been stored."""


def warm_up(game: Game[Any], state: State[Any]) -> None:
    """Reading the stock takes a while, and a view that needs it is built on the event loop."""
    if isinstance(game.episodes, Substitute):
        game.episodes.stock(state.story.casebook.stock)


def next_command(game: Game[Any], view: View, rng: Random) -> Command[Any] | None:
    option = game.episodes.step(view, rng) if isinstance(game.episodes, Substitute) else None
    return gm_command(game, **filled_in(option, rng)) if option else None


def gm_command(game: Game[Any], /, **fields: object) -> Command[Any]:
    return game.read_command(json.dumps({"id": keys.new_id(), **fields}))
