"""A table with a long log of real exchanges, played in this process because that is quicker than over HTTP."""

import json
from contextlib import closing
from dataclasses import dataclass
from itertools import count, cycle, islice
from pathlib import Path

from sqlalchemy import event

from benchmarks.load.servers import HOST_KEY
from homeroom.host.host import Host
from homeroom.store.database import open_database
from homeroom.store.store import Store
from homeroom.table.tools.seats import Join

GM = "gm"
NAMES = ("Tiffany", "Chad", "Heather", "Brent")
HIT_POINTS = 99
TOP_UP_EVERY = 80
"""Leaves everyone enough hit points for the exchanges that are timed afterwards."""


@dataclass(frozen=True)
class Campaign:
    folder: Path
    table: str
    gm_key: str
    player_key: str
    exchange: dict[str, str]
    """A command that the player may send."""


def build(folder, entries):
    database = open_database(folder / "homeroom.sqlite3")
    event.listen(database, "checkout", lambda connection, *_: connection.execute("PRAGMA synchronous=OFF"))
    with closing(Host(Store(database), HOST_KEY)) as host:
        table, gm_key = host.create("sweet-valley-hell", "A long campaign")
        keys = dict(table.admit(table.invite, Join(id=name, name=name)) for name in NAMES)
        ids = count(len(keys) + 1)

        def send(sender, **fields):
            return table.run(sender, table.game.read_command(json.dumps({"id": str(next(ids)), **fields})))

        send(GM, type="start_session")
        teens = {seat: send(GM, type="build", seat=seat, fight="d6", sosh="d6").created[0] for seat in keys}
        monster = send(GM, type="add_monster", kind="vamp").created[-1]
        fights = {
            seat: {"type": "exchange", "character": teen, "target": monster, "skill": "fight"}
            for seat, teen in teens.items()
        }
        top_up = {"type": "edit_character", "max_body": HIT_POINTS, "body": HIT_POINTS}
        bout = [(GM, {**top_up, "character": character}) for character in (monster, *teens.values())]
        bout += islice(cycle(fights.items()), TOP_UP_EVERY)
        for sender, fields in islice(cycle(bout), entries + 1 - next(ids)):
            send(sender, **fields)
    seat = next(iter(keys))
    return Campaign(folder, table.id, gm_key, keys[seat], fights[seat])
