"""Homeroom's server, but its dice show the faces written in a file, while there are any."""

import os
import socket
import sys
from contextlib import suppress

import uvicorn

from homeroom.cli.server import OPTIONS
from homeroom.dice.sources import RandomDice
from homeroom.games import GAMES, games_in
from homeroom.host.host import Host
from homeroom.host.world import World
from homeroom.store.database import open_database
from homeroom.store.store import Store
from homeroom.web.app import create_app
from homeroom.web.site import Site


class FileDice:
    def __init__(self, path):
        self.path = path
        self.rest = RandomDice(1994)

    def roll(self, sides):
        faces = self.path.read_text().split()
        self.path.write_text(" ".join(faces[1:]))
        assert not faces or int(faces[0]) <= sides
        return int(faces[0]) if faces else self.rest.roll(sides)


def serve(folder, port, key, more_games, ready):
    """Sends its port to `ready` once it listens. What it complains of goes to the folder's `errors`."""
    with (folder / "errors").open("a") as errors:
        os.dup2(errors.fileno(), sys.stderr.fileno())
    if more_games:
        GAMES.update(games_in(more_games))
    host = Host(Store(open_database(folder / "homeroom.sqlite3")), key, World(FileDice(folder / "faces")))
    listener = socket.create_server(("127.0.0.1", port))
    ready.send(listener.getsockname()[1])
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(create_app(Site(host)), **OPTIONS)).run([listener])
