"""Exact odds against icepool, and the forecast against fights played command by command.

    .venv/bin/python -m benchmarks.odds

Each timing is taken in a new process after its imports, so no cache is warm.
"""

import multiprocessing
import resource
import statistics
import time
from functools import partial, reduce
from operator import add
from pathlib import Path

import icepool

from benchmarks import by_commands
from homeroom.games import game_of
from homeroom.games.sweet_valley_hell.odds.hits import hit_odds
from homeroom.table.forecast.forecasting import Forecasting

SIZES = (1, 2, 3, 5, 10, 20, 30)
SIDES = [(mine, theirs) for mine in (4, 6, 8, 10, 12) for theirs in (4, 6, 8, 10, 12)]
RUNS = 3


# icepool has several ways to count dice above a face. Each of these is the quickest at some sizes.
COUNTING = {
    "rolled": lambda count, sides, face: count @ icepool.coin(max(0, sides - face), sides),
    "pooled": lambda count, sides, face: icepool.coin(max(0, sides - face), sides).pool(count).sum(),
}


def by_icepool(mine, theirs, way="pooled"):
    """Map over one side's highest, then count the other's dice above it. Once for each side."""

    def dealt(winner, loser):
        tops = [icepool.d(sides).highest(loser.count(sides)) for sides in set(loser)]
        best = icepool.highest(*tops) if tops[1:] else tops[0]
        counts = {sides: winner.count(sides) for sides in winner}
        return best.map(
            lambda face: reduce(add, (COUNTING[way](count, sides, face) for sides, count in counts.items()))
        )

    return dealt(mine, theirs), dealt(theirs, mine)


def time_odds(which, dice):
    odds = hit_odds if which == "ours" else partial(by_icepool, way=which)
    # Another pool first, so that neither side is timed loading its code.
    odds((3,), (2,))
    start = time.perf_counter()
    for mine, theirs in SIDES:
        odds((mine,) * dice, (theirs,) * dice)
    return (time.perf_counter() - start) / len(SIDES)


def time_fights(which, file, fights):
    text = (Path(__file__).parent.parent / "examples" / file).read_text("utf-8")
    encounter = game_of(text).read_encounter(text)
    start = time.perf_counter()
    wins = (
        Forecasting(encounter, fights)().win
        if which == "forecast"
        else by_commands.play(encounter, fights, 0)["win"] / fights
    )
    return fights / (time.perf_counter() - start), wins, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def cold(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def main():
    print("| Dice a side | Homeroom, µs | icepool, µs | Ratio |\n|--:|--:|--:|--:|")
    for dice in SIZES:
        ours, *ways = (
            statistics.median(cold(time_odds, way, dice) for _ in range(RUNS)) for way in ("ours", *COUNTING)
        )
        theirs = min(ways)
        print(f"| {dice} | {ours * 1e6:.1f} | {theirs * 1e6:,.0f} | {theirs / ours:.0f} × |", flush=True)
    print("\n| Encounter | Played by | Fights | A second | Ratio | Wins | Peak memory |\n|---|---|--:|--:|--:|--:|--:|")
    for file in ("food-court-ambush.toml", "boathouse.toml"):
        slow = None
        for which, fights in (("commands", 1_000), ("forecast", 100_000), ("forecast", 10_000_000)):
            rate, wins, memory = cold(time_fights, which, file, fights)
            slow = slow or rate
            figures = f"{rate:,.0f} | {rate / slow:,.0f} × | {wins:.1%} | {memory:.0f} MB"
            print(f"| {file} | {which} | {fights:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
