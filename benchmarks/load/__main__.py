"""Every figure in the first table of docs/performance.md, as Markdown.

    .venv/bin/python -m benchmarks.load [--seconds N] [--only NAME...]

Linux only, because CPU and memory are read from /proc. It needs Node, npm, Chromium, PostgreSQL and Git, and installs
the peer into benchmarks/load/node_modules. Data goes in a temporary folder, so point TMPDIR at a real disk.
"""

import argparse
import os

from benchmarks.load import first_page, growth, long_log, play, report, taps, terminal

SCENARIOS = {
    "peer": play.rows,
    "postgres": play.postgres,
    "campaign": growth.rows,
    "terminal": terminal.rows,
    "taps": taps.rows,
    "first-page": first_page.rows,
}
ON_REQUEST = {"long-log": long_log.rows}


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.load", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=6, help="how long each spell of load lasts (6)")
    parser.add_argument("--only", nargs="+", choices=SCENARIOS | ON_REQUEST, default=list(SCENARIOS))
    parser.add_argument("--entries", type=int, default=100_000, help="the rolls in long-log (100,000)")
    options = parser.parse_args()
    if not 1 <= options.seconds <= 300:
        parser.error("--seconds goes from 1 to 300")
    with os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8") as markdown:
        os.dup2(2, 1)  # Whatever the programs that it starts may print stays out of the table.
        print(report.heading(options.seconds), file=markdown)
        for name in options.only:
            for row in (SCENARIOS | ON_REQUEST)[name](options):
                print(row.markdown(), file=markdown)


if __name__ == "__main__":
    main()
