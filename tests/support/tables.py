"""A real table on a real database, with dice, a clock and ids that the test controls."""

import json
from collections import deque
from contextlib import nullcontext
from itertools import count
from unittest.mock import patch

import pytest

from homeroom.dice.sources import RandomDice
from homeroom.host.host import Host
from homeroom.host.world import World
from homeroom.store.database import open_database
from homeroom.store.store import Store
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


def unhurried(table):
    """A site that lets a test go as fast and guess as often as it likes."""
    return Site(table.host, commands=Rate(10**6, 1, ""), guesses=Rate(10**6, 1, ""))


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

    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.path = folder / "homeroom.sqlite3"
        self.dice = LoadedDice()
        self.now = 1_000_000
        self.uptime = 0
        self.ids = count(0xA00000)
        self.command_ids = count()
        self.keys = {}
        self._start()
        self.live, self.keys[GM] = self.host.create(self.game, "Thursday")

    def _start(self):
        self.store = Store(open_database(self.path))
        world = World(self.dice, lambda: self.now, lambda: f"{next(self.ids):012x}", uptime=lambda: self.uptime)
        self.host = Host(self.store, HOST_KEY, world)

    def restart(self):
        self.host.close()
        self._start()
        self.live = self.host.table(self.live.id)

    def join(self, name):
        self.now += 1000
        seat, self.keys[name] = self.live.admit(self.live.invite, Join(id=f"join {name}", name=name))
        self.keys[seat] = self.keys[name]
        return seat

    def command(self, type, /, **fields):
        return self.live.game.read_command(json.dumps({"id": str(next(self.command_ids)), "type": type, **fields}))

    def send(self, sender, type, /, **fields):
        self.now += 1000
        command = self.command(type, **fields)
        # A brief command is decided on the event loop, where reading the log would hold up every table.
        with patch.multiple(self.live.log, entry=None, since=None) if command.brief else nullcontext():
            entry = self.live.run(sender, command)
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
        return self.live.view(seat)

    def prompts(self, kind, seat=GM):
        return [prompt for prompt in self.view(seat).prompts if prompt.kind == kind]

    def play(self, seat=GM):
        return self.view(seat).play

    def log(self, seat=GM):
        return self.live.log.page_after(seat, 0, 100_000)

    def told(self, seat=GM):
        """The lines of the last entry that the seat can see."""
        return [line.text for line in self.view(seat).log[-1].lines]

    def everything_sent_to(self, seat):
        return self.view(seat).model_dump_json() + "".join(entry.model_dump_json() for entry in self.log(seat))
