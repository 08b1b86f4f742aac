"""What a roll and saving a card cost the server, in a usual campaign and in one ten times its size."""

from collections import Counter
from contextlib import ExitStack
from uuid import uuid4

from benchmarks.load import campaign, servers
from benchmarks.load.campaign import GM, USUAL
from benchmarks.load.listeners import CHANGES, PAGES, Listeners
from benchmarks.load.report import GAME_NAMES, Row

WARM_UP, COMMANDS = 10, 100
"""As many as there are between two snapshots, so that each figure has its share of one."""
ROLL, SAVE = "A roll", "Saving a card"


def rows(_options):
    for game, name in GAME_NAMES.items():
        with servers.data_folder() as one, servers.data_folder() as other:
            sizes = campaign.build(one, game, USUAL.times(10)), campaign.build(other, game, USUAL)
            stored = [(played.folder / "homeroom.sqlite3").stat().st_size / 1e6 for played in sizes]
            with servers.homeroom(one) as first, servers.homeroom(other) as second:
                for what, to in ((ROLL, PAGES), (ROLL, CHANGES), (SAVE, PAGES), (SAVE, CHANGES)):
                    large, usual = _costs(list(zip((first, second), sizes, strict=True)), what, to)
                    for measure, unit in (("CPU", "ms"), ("bytes", "KB")):
                        label = f"{what} at ten times the campaign, {measure}, to {to}, {name}"
                        yield Row(label, unit, large[measure], "usual", usual[measure], 1.5)
        yield Row(f"The database at ten times the campaign, {name}", "MB", stored[0], "usual", stored[1], 12)


def _costs(tables, what, to):
    """For each table, the means. They take turns, so that a busy spell of the machine falls on both."""
    with ExitStack() as stack:
        totals = {Listeners(stack, *table, to, at_desk=what == SAVE): Counter() for table in tables}
        for number in range(-WARM_UP, COMMANDS):
            for seats, total in totals.items():
                cost = _roll(seats, number) if what == ROLL else _save(seats)
                total.update(cost if number >= 0 else {})
        return [{measure: amount / COMMANDS for measure, amount in total.items()} for total in totals.values()]


def _roll(seats, number):
    if number % 55 == 55 - WARM_UP:
        for top_up in seats.played.top_ups:
            seats.send(GM, top_up)
    rolls = list(seats.played.rolls.items())
    return seats.send(*rolls[number % len(rolls)])


def _save(seats):
    return seats.send(GM, {"type": "write_note", "note": seats.played.card, "secret": f"Version {uuid4().hex}"})
