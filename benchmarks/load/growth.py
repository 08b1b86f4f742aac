"""What a roll and saving a card cost the server, in a usual campaign and in one ten times its size."""

import time
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import cycle
from urllib.parse import quote
from uuid import uuid4

from websockets.sync.client import connect

from benchmarks.load import campaign, servers
from benchmarks.load.campaign import GM, USUAL
from benchmarks.load.report import GAME_NAMES, Row
from homeroom.web.drawing.desk.page import PREFIX

WARM_UP, COMMANDS = 10, 100
"""As many as there are between two snapshots, so that each figure has its share of one."""
PAUSE = 0.01
"""A server that has used no processor time for so long has sent all that it will."""
ROLL, SAVE = "A roll", "Saving a card"
PAGES, CHANGES = "pages", "changes"


def rows(_options):
    for game, name in GAME_NAMES.items():
        with servers.data_folder() as one, servers.data_folder() as other:
            sizes = campaign.build(one, game, USUAL.times(10)), campaign.build(other, game, USUAL)
            stored = [(played.folder / "homeroom.sqlite3").stat().st_size / 1e6 for played in sizes]
            with servers.homeroom(one) as first, servers.homeroom(other) as second:
                for what, to in ((ROLL, PAGES), (ROLL, CHANGES), (SAVE, PAGES), (SAVE, CHANGES)):
                    large, usual = _costs(list(zip((first, second), sizes, strict=True)), what, to)
                    for measure, unit in (("CPU", "ms"), ("bytes", "KB")):
                        label = f"{what} at ten times the campaign, {measure}, to {to}, {name}"
                        yield Row(label, unit, large[measure], "usual", usual[measure], 1.5)
        yield Row(f"The database at ten times the campaign, {name}", "MB", stored[0], "usual", stored[1], 12)


def _costs(tables, what, to):
    """For each table, the means. They take turns, so that a busy spell of the machine falls on both."""
    with ExitStack() as stack:
        evenings = [_Evening(stack, server, played, what, to) for server, played in tables]
        for number in range(-WARM_UP, COMMANDS):
            for evening in evenings:
                evening.play(number)
        return [{measure: total / COMMANDS for measure, total in evening.totals.items()} for evening in evenings]


class _Evening:
    def __init__(self, stack, server, played, what, to):
        self._server, self._played, self._what, self.totals = server, played, what, Counter()
        self._connection, self._rolls = stack.enter_context(server.connect()), cycle(played.rolls.items())
        self._base = f"/t/{played.table}" if to == PAGES else f"/api/tables/{played.table}"
        listeners = [(seat, "panels" if to == PAGES else "live?changes=true") for seat in played.keys]
        if (what, to) == (SAVE, PAGES):
            listeners.append((GM, "panels?dialog=" + quote(f"{PREFIX}card\n{played.card}")))
        self._sockets = [stack.enter_context(self._listen(*listener)) for listener in listeners]
        for socket in self._sockets:
            socket.recv(servers.PATIENCE)

    def _listen(self, seat, path):
        address = f"ws://{servers.LOOPBACK}:{self._server.port}{self._base}/{path}"
        bearer = {"Authorization": f"Bearer {self._played.keys[seat]}"}
        return connect(address, additional_headers=bearer, max_size=None, proxy=None)

    def play(self, number):
        if self._what == ROLL and number % 55 == 55 - WARM_UP:
            for top_up in self._played.top_ups:
                self._send(GM, top_up)
        saving = {"type": "write_note", "note": self._played.card, "secret": f"Version {uuid4().hex}"}
        before = self._server.cpu_ms()
        received = self._send(*next(self._rolls)) if self._what == ROLL else self._send(GM, saving)
        if number >= 0:
            self.totals.update(CPU=self._server.cpu_ms() - before, bytes=received / 1000)

    def _send(self, seat, command):
        """Returns the bytes that all seats were sent."""
        body = {"id": uuid4().hex, **command}
        if "code" in servers.call(self._connection, f"{self._base}/commands", self._played.keys[seat], body):
            raise SystemExit(f"{command} was refused.")
        used = None
        while used != (used := self._server.cpu_ms()):
            time.sleep(PAUSE)
        received = 0
        for socket in self._sockets:
            with suppress(TimeoutError):
                while True:
                    received += len(socket.recv(0, decode=False))
        return received
