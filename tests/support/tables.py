"""A real table on a SQLite database in memory, with dice, a clock and ids that the test controls."""

import json
import sqlite3
from collections import deque
from contextlib import closing
from functools import cache
from itertools import count
from random import Random

import pytest
from sqlalchemy import QueuePool, create_engine

from homeroom.dice.sources import RandomDice
from homeroom.host.holders import screen_holder
from homeroom.host.host import Host
from homeroom.host.world import World
from homeroom.store.database import _create, open_database
from homeroom.store.store import Store
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Refusal
from homeroom.table.tools.seats import Join
from homeroom.web.limits import Rate
from homeroom.web.site import Site

GM = "gm"
HOST_KEY = "the-host-key"


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def commands_of(game):
    return {kind.model_fields["type"].default: kind for kind in game.commands}


def commands_with_a_gm(game):
    """Those of an episode and of the Substitute are played at random by `episodes.py`."""
    apart = (".episode.", ".episodes.", ".substitute.")
    return {name: kind for name, kind in commands_of(game).items() if not any(s in kind.__module__ for s in apart)}


def unhurried(table):
    """A site that lets a test go as fast and guess as often as it likes."""
    return Site(table.host, commands=Rate(10**6, 1, ""), guesses=Rate(10**6, 1, ""))


def connect_to_copy(database):
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    connection.deserialize(database)
    connection.execute("PRAGMA foreign_keys=ON")
    return connection


def engine_for(connection):
    """A database in memory has one connection, which threads take in turn."""
    return create_engine("sqlite://", creator=lambda: connection, poolclass=QueuePool, pool_size=1, max_overflow=0)


@cache
def empty_database():
    with closing(sqlite3.connect(":memory:")) as connection:
        with engine_for(connection).begin() as database:
            _create(database)
        return connection.serialize()


class LoadedDice:
    """Shows the faces that it was loaded with, then rolls from a seed."""

    def __init__(self):
        self.faces = deque()
        self.rest = RandomDice(1994)

    def roll(self, sides):
        face = self.faces.popleft() if self.faces else self.rest.roll(sides)
        assert 1 <= face <= sides, f"a d{sides} was rolled where the test expected a die that can show {face}"
        return face


class Table:
    game = "sweet-valley-hell"

    def __init__(self, folder=None, game=None):
        """Nothing is written in the folder unless the table moves to disk."""
        self.folder = folder
        self.game = game or self.game
        self._memory = connect_to_copy(empty_database())
        self.dice = LoadedDice()
        self.now = 1_000_000
        self.uptime = 0
        self.ids = count(0xA00000)
        self.command_ids = count()
        self.keys = {}
        self._start()
        self.live, self.keys[GM] = self.host.create(self.game, "Thursday")

    def _start(self):
        self.store = Store(engine_for(self._memory) if self._memory else open_database(self.path))
        world = World(
            self.dice,
            lambda: self.now,
            lambda: f"{next(self.ids):012x}",
            uptime=lambda: self.uptime,
            substitute_rng=Random(0),
        )
        self.host = Host(self.store, HOST_KEY, world)

    def restart(self):
        if self._memory:
            self._memory = connect_to_copy(self._memory.serialize())
        self.host.close()
        self._start()
        self.live = self.host.table(self.live.id)

    def move_to_disk(self, folder=None):
        """Restart on a file, `self.path`."""
        folder = folder or self.folder
        folder.mkdir(exist_ok=True)
        self.path = folder / "homeroom.sqlite3"
        open_database(self.path).dispose()
        with closing(sqlite3.connect(self.path)) as file:
            self._memory.backup(file)
        self._memory = None
        self.restart()

    def join(self, name):
        self.now += 1000
        seat, self.keys[name] = self.live.admit(self.live.invite, Join(id=f"join {name}", name=name))
        self.keys[seat] = self.keys[name]
        return seat

    def command(self, type, /, **fields):
        return self.live.game.read_command(json.dumps({"id": str(next(self.command_ids)), "type": type, **fields}))

    def send(self, sender, type, /, **fields):
        self.now += 1000
        entry = self.live.run(sender, self.command(type, **fields))
        assert not self.dice.faces, "fewer dice were rolled than the test expected"
        return entry

    def gm(self, type, /, **fields):
        return self.send(GM, type, **fields)

    def insist(self, type, /, **fields):
        """Send as the GM, and say yes to every question."""
        confirm = []
        while True:
            try:
                return self.gm(type, confirm=confirm, **fields)
            except Refusal as refusal:
                if not refusal.confirm:
                    raise
                confirm.append(refusal.confirm)

    def refused(self, sender, type, /, **fields):
        """The refusal that a command gets, having checked that it changed nothing."""
        before = self.last_entry(), self.view()
        with pytest.raises(Refusal) as caught:
            self.send(sender, type, **fields)
        assert (self.last_entry(), self.view()) == before
        return caught.value

    def last_entry(self):
        return self.store.entries_before(self.live.id, 2**53, limit=1)

    def preview(self, sender, type, /, **fields):
        return self.live.preview(sender, self.command(type, **fields))

    def undo(self, entry):
        return self.insist("undo", entry=entry.number)

    @property
    def state(self):
        return self.live.state

    def __getitem__(self, character):
        return self.state.story.cast[character]

    def seat(self, character):
        return self[character].seat or GM

    def by(self, character, type, /, **fields):
        return self.send(self.seat(character), type, character=character, **fields)

    def refused_to(self, character, type, /, **fields):
        return self.refused(self.seat(character), type, character=character, **fields)

    def set(self, character, **fields):
        return self.gm("edit_character", character=character, **fields)

    def view(self, seat=GM):
        return self.live.view(screen_holder(self.state.table) if seat == SCREEN else seat)

    def prompts(self, kind, seat=GM):
        return [prompt for prompt in self.view(seat).prompts if prompt.kind == kind]

    def play(self, seat=GM):
        return self.view(seat).play

    def log(self, seat=GM):
        return self.live.shown_log.page_after(seat, 0, 100_000, prep=True)

    def told(self, seat=GM):
        """The lines of the last entry that the seat can see."""
        return [line.text for line in self.view(seat).log[-1].lines]

    def everything_sent_to(self, seat):
        return self.view(seat).model_dump_json() + "".join(entry.model_dump_json() for entry in self.log(seat))
