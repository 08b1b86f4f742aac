"""Playing a skirmish many times at once. NumPy only looks outcomes up and samples them: the game's rules make them."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from homeroom.table.forecast.encounter import MOST_ROUNDS, Fate, Forecast, Skirmish, verdict, wilson
from homeroom.table.forecast.outcomes import Numbers, Outcomes

BATCH = 20_000
"""Fights played side by side. It bounds the memory, and keeps the arrays in the processor's cache."""


class _Ended(NamedTuple):
    """The fights that ended in one round."""

    round: int
    party: Numbers
    """For each, a bit for each of that side who is standing."""
    foes: Numbers
    states: Numbers

    @property
    def wins(self) -> int:
        return int(np.count_nonzero(self.party[self.foes == 0]))


@cache
def _standing(size: int) -> tuple[Numbers, Numbers]:
    """For each pattern of a side's bits: how many are standing, and in a row for each n, which is the nth of them."""
    bits = np.arange(1 << size) >> np.arange(size)[:, None] & 1
    return bits.sum(axis=0), np.argsort(-bits, axis=0, kind="stable")


class Fights:
    """Of one skirmish, with one run of luck."""

    def __init__(self, skirmish: Skirmish, seed: int | None, outcomes: Outcomes | None = None) -> None:
        self._skirmish, self._party, self._size = skirmish, skirmish.party, len(skirmish.names)
        self._random, self._outcomes = np.random.default_rng(seed), outcomes or Outcomes()

    def wins(self, fights: int) -> int:
        return sum(ended.wins for ended in self._play(self._outcomes.open(self._skirmish), fights))

    def forecast(self, fights: int, progress: Callable[[int], object] = lambda _: None) -> Forecast:
        opening, (standing, _) = self._outcomes.open(self._skirmish), _standing(self._party)
        wins = undecided = 0
        rounds, fallen = Counter[int](), Counter[int]()
        endings = {fighter: Counter[int]() for fighter in (*range(self._party), None)}
        for start in range(0, fights, BATCH):
            played = list(self._play(opening, batch := min(BATCH, fights - start)))
            wins += sum(ended.wins for ended in played)
            undecided += int(np.count_nonzero(played[-1].party * played[-1].foes))
            rounds.update({ended.round: len(ended.party) for ended in played})
            fallen.update(_counts(self._party - standing.take(np.concatenate([ended.party for ended in played]))))
            for fighter, counts in endings.items():
                row = -1 if fighter is None else fighter
                counts.update(_counts(np.concatenate([ended.states[row] for ended in played])))
            progress(batch)

        def toll(fighter: int | None) -> dict[str, float]:
            totals = Counter[str]()
            for number, count in endings[fighter].items():
                costs = self._skirmish.toll(fighter, self._outcomes.states[number])
                totals.update({name: cost * count for name, cost in costs.items()})
            return {name: total / fights for name, total in totals.items()}

        def fate(fighter: int) -> Fate:
            down = self._outcomes.are_down(np.array(list(endings[fighter]))) @ list(endings[fighter].values())
            return Fate(name=self._skirmish.names[fighter], goes_down=down / fights, toll=toll(fighter))

        win, anyone_down = wins / fights, 1 - fallen[0] / fights
        return Forecast(
            fights=fights,
            win=win,
            interval=wilson(wins, fights),
            verdict=verdict(win, anyone_down),
            anyone_down=anyone_down,
            undecided=undecided / fights,
            rounds=sum(number * count for number, count in rounds.items()) / fights,
            by_rounds=tuple(rounds[number] / fights for number in range(1, max(rounds) + 1)),
            by_fallen=tuple(fallen[number] / fights for number in range(self._party + 1)),
            party=tuple(map(fate, range(self._party))),
            also=toll(None),
            assumptions=tuple(self._skirmish.assumptions),
        )

    def _play(self, opening: list[int], fights: int) -> Iterator[_Ended]:
        """A row for each fighter and one for the shared state; a column for each fight that is still going."""
        states = np.array(opening)[:, None].repeat(fights, axis=1)
        party, foes = (np.full(fights, (1 << size) - 1) for size in (self._party, self._size - self._party))
        for number in range(1, MOST_ROUNDS + 1):
            for actor in self._skirmish.order:
                self._turn(actor, states, party, foes)
            still_going = party * foes * (number < MOST_ROUNDS)
            (over,) = (still_going == 0).nonzero()
            if over.size:
                yield _Ended(number, party.take(over), foes.take(over), states.take(over, axis=1))
                if over.size == party.size:
                    return
                (going,) = still_going.nonzero()
                party, foes, states = party.take(going), foes.take(going), states.take(going, axis=1)

    def _turn(self, actor: int, states: Numbers, party: Numbers, foes: Numbers) -> None:
        in_party = actor < self._party
        own, rivals, bit = (party, foes, actor) if in_party else (foes, party, actor - self._party)
        (fights,) = np.logical_and(own & (1 << bit), rivals).nonzero()
        if not fights.size:
            return
        facing = rivals.take(fights)
        if in_party:
            targets = _standing(self._size - self._party)[1].take(facing)
            places = (targets + self._party) * len(own) + fights
        else:
            standing, nth = _standing(self._party)
            picked = (self._random.random(fights.size) * standing.take(facing)).astype(np.int64)
            targets = nth.take(picked << self._party | facing)
            places = targets * len(own) + fights
        actors, everyone, shared = states[actor], states.ravel(), states[-1]
        mine, theirs, shared[fights] = self._outcomes.sample(
            actors.take(fights), everyone.take(places), shared.take(fights), 1 - self._random.random(fights.size)
        )
        actors[fights], everyone[places] = mine, theirs
        own[fights] ^= self._outcomes.are_down(mine) << bit
        rivals[fights] = facing ^ self._outcomes.are_down(theirs) << targets


def _counts(numbers: Numbers) -> dict[int, int]:
    counts = np.bincount(numbers)
    (present,) = counts.nonzero()
    return dict(zip(present.tolist(), counts.take(present).tolist(), strict=True))
