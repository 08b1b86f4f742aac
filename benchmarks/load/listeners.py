"""A campaign's five seats, each listening on a socket, and what a command costs the server."""

import time
from contextlib import suppress
from urllib.parse import quote
from uuid import uuid4

from websockets.sync.client import connect

from benchmarks.load import servers
from benchmarks.load.campaign import GM
from homeroom.web.drawing.desk.page import PREFIX

PAGES, CHANGES = "pages", "changes"
PAUSE = 0.01
"""A server that has used no processor time for so long has sent all that it will."""


class Listeners:
    def __init__(self, stack, server, played, to, *, at_desk=False):
        """`at_desk`: among the pages is the desk, open on a card."""
        self._server, self.played = server, played
        self._connection = stack.enter_context(server.connect())
        self._base = f"/t/{played.table}" if to == PAGES else f"/api/tables/{played.table}"
        paths = [(seat, "panels" if to == PAGES else "live?changes=true") for seat in played.keys]
        if at_desk and to == PAGES:
            paths.append((GM, "panels?dialog=" + quote(f"{PREFIX}card\n{played.card}")))
        self._sockets = [stack.enter_context(self._listen(*path)) for path in paths]
        for socket in self._sockets:
            socket.recv(servers.PATIENCE)

    def _listen(self, seat, path):
        address = f"ws://{servers.LOOPBACK}:{self._server.port}{self._base}/{path}"
        bearer = {"Authorization": f"Bearer {self.played.keys[seat]}"}
        return connect(address, additional_headers=bearer, max_size=None, proxy=None)

    def send(self, seat, command):
        """Returns the server's processor time in ms, and the KB that all seats were sent."""
        before, body = self._server.cpu_ms(), {"id": uuid4().hex, **command}
        answer = servers.call(self._connection, f"{self._base}/commands", self.played.keys[seat], body)
        if "code" in answer:
            raise SystemExit(f"{command} was refused: {answer['message']}")
        used = None
        while used != (used := self._server.cpu_ms()):
            time.sleep(PAUSE)
        received = 0
        for socket in self._sockets:
            with suppress(TimeoutError):
                while True:
                    received += len(socket.recv(0, decode=False))
        return {"CPU": used - before, "bytes": received / 1000}

    def read(self, seat, what):
        return servers.call(self._connection, f"/api/tables/{self.played.table}/{what}", self.played.keys[seat])
