"""The scenarios that set Homeroom against the peer. Each run has a new server and new tables."""

import json
import subprocess
from functools import cache

from benchmarks.load import servers
from benchmarks.load.report import Row

SEATS = {"api": "API seats", "browser": "browser seats"}


def throughput(options):
    ours, theirs = _both(options, "api", "saturated", "perSecond")
    yield Row("Commands a second, API seats", "", ours, "peer", theirs, 1, more_is_better=True)


def cpu(options):
    ours, theirs = _both(options, "browser", "saturated", "cpuMs")
    yield Row("CPU a command, browser seats", "ms", ours, "peer", theirs, 1.25)


def latency(options):
    for seats, words in SEATS.items():
        ours, theirs = _both(options, seats, "paced", "p99Ms")
        yield Row(f"p99 to the last seat, 100 tables at one a second, {words}", "ms", ours, "peer", theirs, 2)


def memory(options):
    for seats, words in SEATS.items():
        ours, theirs = _both(options, seats, "paced", "rssMb")
        yield Row(f"Memory at 100 tables, {words}", "MB", ours, "peer", theirs, 1.25)


def _both(options, seats, pace, figure):
    return (_run(options.homeroom, adapter, pace, options.seconds)[figure] for adapter in (seats, "peer"))


@cache
def _run(executable, adapter, pace, seconds):
    servers.install_node_packages()
    with (
        servers.data_folder() as folder,
        servers.peer(folder) if adapter == "peer" else servers.homeroom(executable, folder) as server,
    ):
        job = {"adapter": adapter, "pace": pace, "seconds": seconds, "hostKey": servers.HOST_KEY, **vars(server)}
        generator = subprocess.run(
            ["node", servers.HERE / "generator.mjs"],
            input=json.dumps(job),
            stdout=subprocess.PIPE,
            text=True,
            timeout=2 * seconds + 300,
        )
    if generator.returncode:
        raise SystemExit(f"The {pace} run with {adapter} seats failed.")
    return json.loads(generator.stdout)
