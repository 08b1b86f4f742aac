"""The scenarios that set Homeroom against the peer. Each run has a new server and new tables."""

import json
import subprocess
from functools import cache

from benchmarks.load import servers
from benchmarks.load.report import GAME_NAMES, Row
from tests.support.postgres import running_postgres

SEATS = {"api": "API seats", "browser": "browser seats"}
PEERS = {"whole": "peer", "delta": "peer, `deltaState`"}
VALLEY = "sweet-valley-hell"


def rows(options):
    def against_peer(what, unit, game, seats, pace, figure, target, *, more_is_better=False):
        theirs = {words: _peer(updates, options.seconds)[pace][figure] for updates, words in PEERS.items()}
        best = (max if more_is_better else min)(theirs, key=theirs.get)
        ours = _homeroom(game, seats, options.seconds)[pace][figure]
        label = f"{what}, {SEATS[seats]}, {GAME_NAMES[game]}"
        return Row(label, unit, ours, best, theirs[best], target, more_is_better)

    for game in GAME_NAMES:
        yield against_peer("Commands a second", "", game, "api", "saturated", "perSecond", 1.5, more_is_better=True)
    for game in GAME_NAMES:
        yield against_peer("CPU a command", "ms", game, "browser", "saturated", "cpuMs", 1)
    for what, unit, figure, target in (("p99 to the last seat", "ms", "p99Ms", 1.5), ("Memory", "MB", "rssMb", 1.1)):
        for seats in SEATS:
            for game in GAME_NAMES:
                yield against_peer(what, unit, game, seats, "paced", figure, target)


def postgres(options):
    on_sqlite = _homeroom(VALLEY, "api", options.seconds)["saturated"]["perSecond"]
    with running_postgres(durable=True) as database:
        for workers, words in ((1, "one worker"), (2, "two workers")):
            where = ("--database", database.new_database(), "--workers", str(workers))
            with servers.data_folder() as folder, servers.homeroom(folder, *where) as server:
                figures = _load(server, options.seconds, ["saturated"], game=VALLEY, seats="api")
            label = f"Commands a second, API seats, Valley, PostgreSQL, {words}"
            yield Row(label, "", figures["saturated"]["perSecond"], "SQLite", on_sqlite, None)


@cache
def _homeroom(game, seats, seconds):
    with servers.data_folder() as folder, servers.homeroom(folder) as server:
        return _load(server, seconds, ["paced", "saturated"], game=game, seats=seats)


@cache
def _peer(updates, seconds):
    servers.install_node_packages()
    with servers.data_folder() as folder, servers.peer(folder, updates) as server:
        return _load(server, seconds, ["paced", "saturated"])


def _load(server, seconds, paces, **table):
    servers.install_node_packages()
    job = {"paces": paces, "seconds": seconds, "hostKey": servers.HOST_KEY, **table, **vars(server)}
    generator = subprocess.run(
        ["node", servers.HERE / "generator.mjs"],
        input=json.dumps(job),
        stdout=subprocess.PIPE,
        text=True,
        timeout=4 * seconds + 300,
    )
    if generator.returncode:
        raise SystemExit(f"The run with {table or 'the peer'} failed.")
    return json.loads(generator.stdout)
