"""Letting the Substitute play at a live table, until it has nothing left to do.

It keeps nothing of its own. Each command follows from one moment of the table, and is stored only as that moment's next
entry. So after a crash it takes up where the log ends, and of two servers that both send a command, one is overtaken.
"""

import json
import logging
import threading
from random import Random
from typing import Any, Generic, Protocol

from homeroom.host import keys
from homeroom.host.moment import Moment
from homeroom.store.database import StoreError
from homeroom.substitute.bot import Substitute, filled_in
from homeroom.table.core.commands import Command
from homeroom.table.core.refusal import Unavailable
from homeroom.table.core.state import State
from homeroom.table.core.story import S
from homeroom.table.episode.beats.running import RunEpisode, next_beat
from homeroom.table.episode.duty import ReportFault
from homeroom.table.game import Game
from homeroom.table.views.seat import View

MOST_STEPS = 500
"""In one go. More means that it is going round in a circle."""
GATHERING = "Waiting to begin"

logger = logging.getLogger("homeroom.substitute")


class Overtaken(Exception):
    """The table has changed since the Substitute looked, so it has to look again. Nothing has been stored."""


class Playable(Protocol[S]):
    """What the Substitute needs of a `LiveTable`."""

    id: str
    game: Game[S]

    @property
    def now(self) -> Moment[S]: ...
    @property
    def is_deleted(self) -> bool: ...
    def gms_view(self, now: Moment[S]) -> View: ...
    def run_after(self, now: Moment[S], command: Command[S]) -> None: ...


class StandIn(Generic[S]):
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._turn = threading.Lock()
        self._idle_at: int | None = None

    def may_have_work(self, now: Moment[S]) -> bool:
        """Quick enough for the event loop."""
        table = now.state.table
        return table.substitute != "off" and not (table.fault or table.paused) and self._idle_at != now.number

    def play(self, table: Playable[S]) -> None:
        """For a thread. It raises nothing, since the command that woke it is stored and has to be answered."""
        with self._turn:
            steps = 0
            while self.may_have_work(now := table.now) and not table.is_deleted:
                try:
                    self._step_or_report(table, now, steps)
                    steps += 1
                except Overtaken:
                    continue
                except (StoreError, Unavailable):
                    return  # The host asks again in a moment.
                except Exception:
                    logger.exception("The Substitute couldn't report its fault at table %s", table.id)
                    self._idle_at = now.number

    def _step_or_report(self, table: Playable[S], now: Moment[S], steps: int) -> None:
        try:
            if steps >= MOST_STEPS:
                raise RuntimeError("the Substitute is going round in a circle")
            if command := self._next_command(table, now):
                table.run_after(now, command)
            else:
                self._idle_at = now.number
        except (Overtaken, StoreError, Unavailable):
            raise
        except Exception:
            if not table.is_deleted:
                logger.exception("The Substitute failed at table %s", table.id)
                table.run_after(now, ReportFault(id=keys.new_id()))

    def _next_command(self, table: Playable[S], now: Moment[S]) -> Command[S] | None:
        game = table.game
        if not isinstance(game.episodes, Substitute):
            return None
        # Most of its work is this, which takes no view to see.
        if now.state.table.has_no_gm and next_beat(game.episodes, now.state):
            return RunEpisode(id=keys.new_id())
        if option := game.episodes.step(table.gms_view(now), self._rng):
            return game.read_command(json.dumps({"id": keys.new_id(), **filled_in(option, self._rng)}))
        return None


def warm_up(game: Game[Any], state: State[Any]) -> None:
    """Reading the stock takes a while, and a view that needs it is built on the event loop."""
    if isinstance(game.episodes, Substitute):
        game.episodes.stock(state.story.casebook.stock)


def episode_in_words(state: State[Any]) -> str | None:
    """None at a table that has a GM."""
    if not state.table.has_no_gm:
        return None
    if (episode := state.story.casebook.episode) is None:
        return GATHERING
    ending = "" if state.story.casebook.playing else ", won" if episode.progress.won else ", lost"
    return f"Episode {episode.number}: {episode.dealt.cards[0].title}{ending}"
