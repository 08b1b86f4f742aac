"""The exact chances of an exchange."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from homeroom.dice.counting import ways, ways_at_most
from homeroom.dice.notation import Pool
from homeroom.games.sweet_valley_hell.state import TieRule


@dataclass(frozen=True)
class Odds:
    win: Fraction
    tie: Fraction
    lose: Fraction


@lru_cache(maxsize=1024)
def odds(mine: Pool, theirs: Pool, ties: TieRule = "standoff") -> Odds:
    """
    >>> odds((8,) * 4, (6,) * 4).win
    Fraction(4157869, 5308416)
    """
    ways_to_win = _ways_to_top if ties == "standoff" else _ways_to_outlast
    total = ways(mine) * ways(theirs)
    win, lose = Fraction(ways_to_win(mine, theirs), total), Fraction(ways_to_win(theirs, mine), total)
    return Odds(win, 1 - win - lose, lose)


def _ways_to_top(winner: Pool, loser: Pool) -> int:
    """Sum over the loser's highest face."""
    return sum(
        (ways_at_most(loser, face) - ways_at_most(loser, face - 1)) * (ways(winner) - ways_at_most(winner, face))
        for face in range(1, max(loser) + 1)
    )


def _ways_to_outlast(winner: Pool, loser: Pool) -> int:
    """Go down the faces. The sides stay level while they show equally many of each, and the first to show more wins.

    Dice that could show this face and showed no higher one are alike whatever their size, so all that matters of the
    past is how many have been set aside.
    """
    wins = 0
    level = Counter({0: 1})
    for face in range(max(winner + loser), 0, -1):
        next_level: Counter[int] = Counter()
        for aside, past in level.items():
            mine, theirs = _showing(winner, face, aside), _showing(loser, face, aside)
            more = sum(mine)
            # A side that runs out of dice ends it as a standoff, so the loser must keep one.
            for count in range(min(len(mine), len(theirs), len(loser) - aside)):
                more -= mine[count]
                wins += past * more * theirs[count]
                next_level[aside + count] += past * comb(len(mine) - 1, count) * comb(len(theirs) - 1, count)
        level = next_level
    return wins


def _showing(pool: Pool, face: int, aside: int) -> list[int]:
    """The ways for 0, 1, 2… of the dice not set aside to show this face, and the rest less."""
    able = sum(sides >= face for sides in pool) - aside
    smaller = prod(sides for sides in pool if sides < face)
    return [comb(able, count) * (face - 1) ** (able - count) * smaller for count in range(able + 1)]
