"""A fight to 0 between two, solved by dynamic programming over both sides' hit points and one side's purse."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from homeroom.dice.notation import Pool
from homeroom.games.sweet_valley_hell.model.money import PRICE_OF_A_DIE, Funds
from homeroom.games.sweet_valley_hell.model.sizes import steps_left
from homeroom.games.sweet_valley_hell.model.state import TieRule
from homeroom.games.sweet_valley_hell.odds.hits import hit_chances
from homeroom.games.sweet_valley_hell.rules.exchange.pools import bought
from homeroom.table.core.refusal import Malformed

MOST_HIT_POINTS = 20
RICHEST = Funds(pops=6, money=1200)
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Matchup:
    die: int
    foe: Pool
    """Rolled each time: the foe doesn't spend."""
    free_dice: Pool = ()
    largest: int = 12
    ties: TieRule = "standoff"


@dataclass(frozen=True)
class Plan:
    chance: float
    spend: Funds


class _Duel:
    def __init__(self, matchup: Matchup) -> None:
        self._matchup, self._steps = matchup, steps_left(matchup.die, matchup.largest)
        self.best, self._hits = cache(self._choose), cache(self._hit_chances)

    def _choose(self, mine: int, theirs: int, pops: int, dice: int) -> tuple[float, int, int]:
        """The chance of winning, and the Pops and dice to buy now. Of equal ways, the cheapest."""
        if mine <= 0 or theirs <= 0:
            return float(theirs <= 0), 0, 0
        best = -1.0, 0, 0
        for extra in range(dice + 1):
            for steps in range(min(pops, self._steps) + 1):
                chance = self._spending(mine, theirs, pops - steps, dice - extra, steps, extra)
                if chance > best[0] + _ROUNDING:
                    best = chance, steps, extra
        return best

    def _spending(self, mine: int, theirs: int, pops_left: int, dice_left: int, steps: int, extra: int) -> float:
        best, chance, repeats = self.best, 0.0, 0.0
        for hits, likelihood in self._hits(steps, extra):
            if hits > 0:
                chance += likelihood * best(mine, theirs - hits, pops_left, dice_left)[0]
            elif hits or steps or extra:
                chance += likelihood * best(mine + hits, theirs, pops_left, dice_left)[0]
            else:
                # A standoff that cost nothing changes nothing, so it is as if it hadn't been rolled.
                repeats = likelihood
        return chance / (1 - repeats)

    def _hit_chances(self, steps: int, extra: int) -> list[tuple[int, float]]:
        matchup = self._matchup
        pool = bought(matchup.die, Funds(pops=steps, money=extra * PRICE_OF_A_DIE), matchup.largest)
        return hit_chances(pool + matchup.free_dice, matchup.foe, matchup.ties)


_duel = lru_cache(maxsize=32)(_Duel)


def best_plan(matchup: Matchup, mine: int, theirs: int, purse: Funds) -> Plan:
    """
    >>> round(best_plan(Matchup(die=6, foe=(8,)), 5, 5, Funds(pops=2, money=400)).chance, 6)
    0.633958
    """
    if max(mine, theirs) > MOST_HIT_POINTS or not RICHEST.covers(purse):
        raise Malformed("duel_too_large", f"A duel takes at most {MOST_HIT_POINTS} hit points a side, and {RICHEST}.")
    chance, pops, dice = _duel(matchup).best(mine, theirs, purse.pops, purse.money // PRICE_OF_A_DIE)
    return Plan(chance, Funds(pops=pops, money=dice * PRICE_OF_A_DIE))


def chance_after(first: Iterable[tuple[int, float]], later: Matchup, mine: int, theirs: int, purse: Funds) -> float:
    """Of winning a fight that opens with a roll of its own, given as the chance of each number of hits."""
    best, dice = _duel(later).best, purse.money // PRICE_OF_A_DIE
    return sum(
        likelihood * best(mine + min(hits, 0), theirs - max(hits, 0), purse.pops, dice)[0] for hits, likelihood in first
    )
