"""Homeroom against boardgame.io: 100 tables of 5 seats, playing exchanges over loopback.

    .venv/bin/python -m benchmarks.load [--seconds N] [--only NAME...] [--homeroom PATH]

Linux only, because CPU and memory are read from /proc. It needs Node, npm and Chromium on PATH, and installs the peer
into benchmarks/load/node_modules. Data goes in a temporary folder, so point TMPDIR at a real disk.
"""

import argparse
import sys
from pathlib import Path

from benchmarks.load import first_page, long_log, play, report

SCENARIOS = {
    "throughput": play.throughput,
    "cpu": play.cpu,
    "latency": play.latency,
    "memory": play.memory,
    "long-log": long_log.rows,
    "first-page": first_page.rows,
}


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.load", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=30, help="how long each timed scenario lasts (30)")
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    parser.add_argument("--homeroom", default=str(Path(sys.executable).with_name("homeroom")), help="the executable")
    parser.add_argument("--entries", type=int, default=100_000, help="the length of the long log (100,000)")
    options = parser.parse_args()
    if not 1 <= options.seconds <= 300:
        parser.error("--seconds goes from 1 to 300")
    print(report.heading(options.seconds), flush=True)
    for name in options.only:
        for row in SCENARIOS[name](options):
            print(row.markdown(), flush=True)


if __name__ == "__main__":
    main()
