"""How fair and how hard written episodes are. From the top of the repository: python -m benchmarks.episodes [SEEDS]"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

from benchmarks.episodes.written import best_guess, kinds_and_skills, shared_clues, unfilled_blanks
from homeroom.games import GAMES
from homeroom.host.collector import collect_seldom
from homeroom.substitute.writer.episode import as_case
from homeroom.substitute.writer.fairness import unfairness
from homeroom.table.episode.hooks import Order
from tests.support.parties import Reasoners, wander

REASONING, WANDERING = (1, 2, 4), (1, 2, 4, 6)
"""Sizes of party, which take the seeds in turn."""


def as_written(key, seeds):
    game = GAMES[key]
    cases = [as_case(game.episodes.write(Order(seed))) for seed in range(seeds)]
    fair = sum(not [*game.problems_with(game.opening, case.cards), *unfairness(case)] for case in cases)
    (edge, guess), (kinds, skills) = best_guess(cases), kinds_and_skills(cases)
    monsters = getattr(game.opening, "kinds", {})
    return {
        "Solvable and fair, also with any one person or place lost": f"{fair:,} of {seeds:,}",
        "The best guess from one surface feature, against chance": f"{edge * 100:+.1f} points ({guess})",
        "Clue templates that two episodes share": f"{shared_clues(cases):.1%}",
        "Kinds of monster that appear": f"{len(kinds & set(monsters))} of {len(monsters)}" if monsters else "",
        "Skills that find a clue": f"{len(skills)} of {len(game.episodes.skills(game.opening))}",
        "Unfilled blanks": str(sum(len(unfilled_blanks(case)) for case in cases)),
    }


def reasoned(key, seed):
    episode = Reasoners(key, REASONING[seed % len(REASONING)], seed).play()
    return episode.status == "won", episode.solution.accusation["who"] == episode.solution.answers["who"]


def wandered(key, seed):
    try:
        return wander(key, WANDERING[seed % len(WANDERING)], seed).status
    except AssertionError as error:
        print(f"{key}, seed {seed}: {error}", file=sys.stderr)
        return "stuck"


def as_played(pool, key, seeds):
    results = list(pool.map(reasoned, [key] * seeds, range(seeds), chunksize=10))
    rows = {
        f"A party of {size} that reasons wins": f"{mean(won for won, _ in results[place :: len(REASONING)]):.0%}"
        for place, size in enumerate(REASONING)
    }
    endings = Counter(pool.map(wandered, [key] * seeds, range(seeds), chunksize=10))
    return rows | {
        "Such parties name the right person": f"{mean(named for _, named in results):.0%}",
        "A party that picks at random wins": f"{endings['won'] / seeds:.0%}",
        "Such parties reach an ending": f"{seeds - endings['stuck']:,} of {seeds:,}",
    }


def main():
    seeds = int(sys.argv[1]) if sys.argv[1:] else 1_000
    with ProcessPoolExecutor(initializer=collect_seldom) as pool:
        written = [pool.submit(as_written, key, seeds) for key in GAMES]
        columns = []
        for first, key in zip(written, GAMES, strict=True):
            columns.append(first.result() | as_played(pool, key, seeds))
            print(f"{key} is done: {columns[-1]}", file=sys.stderr, flush=True)
    print(f"| Over {seeds:,} seeds | {' | '.join(game.title for game in GAMES.values())} |\n|---{'|--:' * len(GAMES)}|")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(column[row] for column in columns)} |")


if __name__ == "__main__":
    main()
