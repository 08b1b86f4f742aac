"""The exact chances of an exchange."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from homeroom.dice.counting import ways, ways_at_most
from homeroom.dice.notation import Pool
from homeroom.games.sweet_valley_hell.model.state import TieRule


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
        for face in range(1, min(max(loser), max(winner)) + 1)
    )


def _ways_to_outlast(winner: Pool, loser: Pool) -> int:
    """Go down the faces. The sides stay level while they show equally many of each, and the first to show more wins.

    Dice that could show this face and showed no higher one are alike whatever their size, so all that matters of the
    past is how many have been set aside.
    """
    top = min(max(winner), max(loser))
    wins = (ways(winner) - ways_at_most(winner, top)) * ways(loser)
    level = Counter({0: 1})
    for face in range(top, 0, -1):
        my_dice, their_dice = (sum(sides >= face for sides in pool) for pool in (winner, loser))
        smaller = prod(sides for sides in winner + loser if sides < face)
        lower = [(face - 1) ** dice for dice in range(max(my_dice, their_dice) + 1)]
        next_level: Counter[int] = Counter()
        for aside, past in level.items():
            mine, theirs = my_dice - aside, their_dice - aside
            more, ahead = face**mine, 0
            # A side that runs out of dice ends it as a standoff, so the loser must keep one.
            for count in range(min(mine + 1, theirs + 1, len(loser) - aside)):
                my_ways, their_ways = comb(mine, count), comb(theirs, count)
                more -= my_ways * lower[mine - count]
                ahead += more * their_ways * lower[theirs - count]
                next_level[aside + count] += past * my_ways * their_ways
            wins += past * ahead * smaller
        level = next_level
    return wins
