"""A fight to 0 between two, solved by dynamic programming over both sides' hit points and one side's purse."""

from dataclasses import dataclass
from functools import lru_cache

from homeroom.dice.notation import Pool
from homeroom.games.sweet_valley_hell.model.money import PRICE_OF_A_DIE, Funds
from homeroom.games.sweet_valley_hell.model.sizes import steps_left
from homeroom.games.sweet_valley_hell.model.state import TieRule
from homeroom.games.sweet_valley_hell.odds.hits import hit_odds
from homeroom.games.sweet_valley_hell.rules.exchange.pools import bought
from homeroom.table.core.refusal import Malformed

MOST_HIT_POINTS = 20
RICHEST = Funds(pops=6, money=1200)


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
        self._hits: dict[tuple[int, int], list[tuple[int, float]]] = {}
        self._best: dict[tuple[int, int, int, int], tuple[float, int, int]] = {}

    def best(self, mine: int, theirs: int, pops: int, dice: int) -> tuple[float, int, int]:
        """The chance of winning, and the Pops and dice to buy now. Of equal ways, the cheapest."""
        if mine <= 0 or theirs <= 0:
            return float(theirs <= 0), 0, 0
        if (known := self._best.get(state := (mine, theirs, pops, dice))) is None:
            options = ((steps, extra) for extra in range(dice + 1) for steps in range(min(pops, self._steps) + 1))
            values = ((self._spending(*state, steps, extra), steps, extra) for steps, extra in options)
            known = self._best[state] = max(values, key=lambda value: round(value[0], 12))
        return known

    def _spending(self, mine: int, theirs: int, pops: int, dice: int, steps: int, extra: int) -> float:
        chance = repeats = 0.0
        for hits, likelihood in self._hit_chances(steps, extra):
            if hits or steps or extra:
                after = (mine, theirs - hits) if hits > 0 else (mine + hits, theirs)
                chance += likelihood * self.best(*after, pops - steps, dice - extra)[0]
            else:
                # A standoff that cost nothing changes nothing, so it is as if it hadn't been rolled.
                repeats = likelihood
        return chance / (1 - repeats)

    def _hit_chances(self, steps: int, extra: int) -> list[tuple[int, float]]:
        if (steps, extra) not in self._hits:
            matchup = self._matchup
            pool = (
                bought(matchup.die, Funds(pops=steps, money=extra * PRICE_OF_A_DIE), matchup.largest)
                + matchup.free_dice
            )
            exact = hit_odds(pool, matchup.foe, matchup.ties)
            self._hits[steps, extra] = [(hits, ways / exact.total) for hits, ways in exact.ways().items()]
        return self._hits[steps, extra]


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
