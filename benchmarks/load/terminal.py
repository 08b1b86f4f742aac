"""The terminal and “Make it fair”, beside Homeroom 0.1.0, which is taken from this repository's history."""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter

from benchmarks.load import servers
from benchmarks.load.report import Row

FIRST_RELEASE = "d3613a7"
ROOT = servers.HERE.parents[1]
ENCOUNTERS = {"Valley": "food-court-ambush.toml", "Cove": "boathouse.toml"}
# The first forecast only loads the program. The second is what the line-up asks of its worker.
FAIR = """
import sys, time
from homeroom.cli import app
app(["forecast", sys.argv[1], "--fights", "1"], standalone_mode=False)
start = time.perf_counter()
app(["forecast", sys.argv[1], "--fights", "10000", "--seed", "0", "--fair", "75"], standalone_mode=False)
print(1000 * (time.perf_counter() - start))
"""


def rows(_options):
    with servers.data_folder() as folder:
        archive = subprocess.run(["git", "archive", FIRST_RELEASE, "src"], cwd=ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "x"], input=archive.stdout, cwd=folder, check=True)
        # Both run from bytecode, as an installed program does.
        shared = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        versions = [{**shared, "PYTHONPATH": str(root / "src")} for root in (ROOT, folder)]

        def row(what, target, times, measure, *arguments):
            taken = [[measure(version, *arguments) for version in versions] for _ in range(times)]
            ours, theirs = map(median, zip(*taken, strict=True))
            return Row(what, "ms", ours, "0.1.0", theirs, target)

        yield row("`homeroom roll 2d6`", 0.3, 5, _whole, "roll", "2d6")
        yield row("`homeroom --help`", 0.3, 5, _whole, "--help")
        for name, file in ENCOUNTERS.items():
            yield row(f"Make it fair, {name}", 0.2, 2, _fair, ROOT / "examples" / file)


def _run(version, *command):
    return subprocess.run(command, env=version, stdout=subprocess.PIPE, text=True, check=True, timeout=120).stdout


def _whole(version, *arguments):
    start = perf_counter()
    _run(version, *servers.HOMEROOM, *arguments)
    return 1000 * (perf_counter() - start)


def _fair(version, file):
    return float(_run(version, sys.executable, "-c", FAIR, file).split()[-1])
