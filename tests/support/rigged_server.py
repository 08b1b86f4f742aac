"""Homeroom's server, but its dice show the faces written in a file, while there are any."""

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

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


if __name__ == "__main__":
    if package := os.environ.get("MORE_GAMES"):
        sys.path.append(str(Path(__file__).parents[2]))
        GAMES.update(games_in(package))
    folder, port, key = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
    host = Host(Store(open_database(folder / "homeroom.sqlite3")), key, World(FileDice(folder / "faces")))
    listener = socket.create_server(("127.0.0.1", port))
    print(listener.getsockname()[1], flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(create_app(Site(host)), **OPTIONS)).run([listener])
