"""Whether a table slows down as its log grows. Each figure is a median, over HTTP, with no seat listening."""

import statistics
import time
from collections import defaultdict
from uuid import uuid4

from benchmarks.load import campaign, servers
from benchmarks.load.report import Row

SHORT = 1_000
RESTARTS = 5
EXCHANGES = 20
COMMAND, UNDO, OPENING = "A command", "An undo of a recent entry", "Opening the table"


def rows(options):
    long, short = defaultdict(list), defaultdict(list)
    with servers.data_folder() as one, servers.data_folder() as other:
        sides = [(_played(one, options.entries), long), (_played(other, SHORT), short)]
        # In turn, so that a busy spell of the machine falls on both.
        for played, timings in sides * RESTARTS:
            with servers.homeroom(played.folder) as server, server.connect() as connection:
                _visit(connection, played, timings)
    for what in (COMMAND, UNDO, OPENING):
        ours, theirs = statistics.median(long[what]), statistics.median(short[what])
        yield Row(f"{what}, {options.entries:,} rolls", "ms", ours, f"{SHORT:,} rolls", theirs, 1.5)


def _played(folder, rolls):
    return campaign.build(folder, "sweet-valley-hell", campaign.Size(rolls=rolls))


def _visit(connection, played, timings):
    def timed(what, path, key, command=None):
        body = command and {"id": uuid4().hex, **command}
        start = time.perf_counter()
        reply = servers.call(connection, f"/api/tables/{played.table}/{path}", key, body)
        timings[what].append(1000 * (time.perf_counter() - start))
        return reply

    gm_key, (seat, roll) = played.keys[campaign.GM], next(iter(played.rolls.items()))
    timed(OPENING, "view", gm_key)
    for _ in range(EXCHANGES):
        receipt = timed(COMMAND, "commands", played.keys[seat], roll)
        timed(UNDO, "commands", gm_key, {"type": "undo", "entry": receipt["entry"]})
