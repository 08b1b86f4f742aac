"""The exact chance of each number of hits."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from homeroom.dice.counting import ways_at_most
from homeroom.dice.notation import Pool
from homeroom.games.sweet_valley_hell.model.state import TieRule
from homeroom.games.sweet_valley_hell.rules.powers.entrance import may_entrance


@dataclass(frozen=True, slots=True)
class HitOdds:
    dealt: list[int]
    """The ways to deal 0, 1, 2… hits by winning. Only Speed makes the first of them more than none."""
    taken: list[int]
    total: int

    @property
    def win(self) -> Fraction:
        return Fraction(sum(self.dealt), self.total)

    @property
    def lose(self) -> Fraction:
        return Fraction(sum(self.taken), self.total)

    def ways(self) -> dict[int, int]:
        """Negative for hits taken."""
        found = {-hits: ways for hits, ways in enumerate(self.taken)} | dict(enumerate(self.dealt))
        found[0] = self.total - sum(self.dealt[1:]) - sum(self.taken[1:])
        return {hits: found[hits] for hits in sorted(found, reverse=True) if found[hits]}

    def chances(self) -> dict[int, Fraction]:
        return {hits: Fraction(ways, self.total) for hits, ways in self.ways().items()}

    def flipped(self) -> "HitOdds":
        return HitOdds(self.taken, self.dealt, self.total)

    def against_speed(self) -> "HitOdds":
        """Under either house rule, the first damage is one hit less (S33)."""
        return HitOdds(self.dealt[1:], self.taken, self.total)

    def to_entrance(self, mind: int) -> Fraction:
        return Fraction(sum(ways for hits, ways in enumerate(self.dealt) if may_entrance(hits, mind)), self.total)


def hit_odds(
    mine: Pool, theirs: Pool, ties: TieRule = "standoff", devours: tuple[bool, bool] = (False, False)
) -> HitOdds:
    """A side that devours has its bonus die last in its pool.

    >>> hit_odds((6, 6), (4,)).chances()[2]
    Fraction(3, 8)
    """
    if ties == "standoff":
        dealt, taken = _over_the_top(mine, theirs, devours[0]), _over_the_top(theirs, mine, devours[1])
    else:
        dealt, taken = _outlasting(mine, theirs, devours[0]), _outlasting(theirs, mine, devours[1])
    return HitOdds(dealt, taken, prod(mine) * prod(theirs))


@lru_cache(maxsize=4096)
def hit_chances(
    mine: Pool, theirs: Pool, ties: TieRule, devours: tuple[bool, bool] = (False, False)
) -> list[tuple[int, float]]:
    """As floats, for sums of many. Negative for hits taken."""
    exact = hit_odds(mine, theirs, ties, devours)
    return [(hits, ways / exact.total) for hits, ways in exact.ways().items()]


def _over_the_top(winner: Pool, loser: Pool, devours: bool) -> list[int]:
    """Sum over the loser's highest face."""
    if not devours and winner.count(winner[0]) == len(winner) and loser.count(loser[0]) == len(loser):
        return _over_the_top_unmixed(len(winner), winner[0], len(loser), loser[0])
    bonus, own = (winner[-1], winner[:-1]) if devours else (0, winner)
    ways = [0] * (len(winner) + 1)
    for best in range(1, min(max(loser), max(winner) - 1) + 1):
        weight, above = ways_at_most(loser, best) - ways_at_most(loser, best - 1), _above(own, best)
        for hits in range(1, len(above)):
            ways[hits + devours] += weight * above[hits] * (bonus or 1)
        ways[1] += weight * above[0] * max(0, bonus - best)
    return ways


def _over_the_top_unmixed(dice: int, sides: int, their_dice: int, their_sides: int) -> list[int]:
    """The same sum for the usual pools, of one size each, with each term got from the one before."""
    ways = [0] * (dice + 1)
    hits = range(1, dice + 1)
    lower = 0
    for best in range(1, their_sides + 1 if their_sides < sides else sides):
        at_most, over = best**their_dice, sides - best
        term, lower = (at_most - lower) * best**dice, at_most
        for place in hits:
            term = term // best * over
            ways[place] += term
    for place in hits:
        ways[place] *= comb(dice, place)
    return ways


def _above(pool: Pool, face: int) -> list[int]:
    """The ways for 0, 1, 2… dice to show more than `face`."""
    ways = [1]
    for sides in pool:
        under, over = min(face, sides), max(0, sides - face)
        ways = [fewer * over + same * under for fewer, same in zip([0, *ways], [*ways, 0], strict=True)]
    return ways


def _outlasting(winner: Pool, loser: Pool, devours: bool) -> list[int]:
    ways = [0] * (len(winner) + 1)
    for bonus in range(1, winner[-1] + 1) if devours else (0,):
        for hits, more in _outlasting_with(winner[:-1] if devours else winner, loser, bonus).items():
            ways[hits] += more
    return ways


def _outlasting_with(winner: Pool, loser: Pool, bonus: int) -> Counter[int]:
    """Go down the faces, with Devour's bonus die, if any, fixed at `bonus`.

    A state is how many of the winner's own dice are placed, how many of the loser's, and whether the bonus die is a
    hit by the ordinary rule. The sides are level while each has placed as many. Once the winner is ahead, the loser's
    next die is the one to beat.
    """
    found: Counter[int] = Counter()
    states = Counter({(0, 0, False): 1})
    for face in range(max(*winner, *loser, bonus), 0, -1):
        my_dice, their_dice = (sum(sides >= face for sides in pool) for pool in (winner, loser))
        my_smaller, their_smaller = (prod(sides for sides in pool if sides < face) for pool in (winner, loser))
        after: Counter[tuple[int, int, bool]] = Counter()
        for (mine, theirs, bonus_hit), ways in states.items():
            lead, my_left, their_left = mine + (bonus > face) - theirs, my_dice - mine, their_dice - theirs
            if lead:
                to_beat_is_this = (face**their_left - (face - 1) ** their_left) * their_smaller
                found[lead + (bonus > 0 and not bonus_hit)] += ways * to_beat_is_this * face**my_left * my_smaller
            for showing in range(my_left + 1):
                with_bonus, here = showing + (bonus == face), ways * comb(my_left, showing)
                for matched in range(1 if lead else min(with_bonus, their_left) + 1):
                    is_hit = bonus_hit or (bonus == face and matched < with_bonus)
                    after[mine + showing, theirs + matched, is_hit] += here * comb(their_left, matched)
        states = after
    return found
