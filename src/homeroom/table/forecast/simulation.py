"""Playing a skirmish many times at once. NumPy only looks outcomes up and samples them: the game's rules make them."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from homeroom.table.core.refusal import Refusal
from homeroom.table.forecast.encounter import MOST_ROUNDS, Fate, Forecast, Skirmish, verdict

BATCH = 20_000
"""Fights played side by side. It bounds the memory, and keeps the arrays in the processor's cache."""
MOST_SITUATIONS = 200_000
_BITS = 20
_MASK = (1 << _BITS) - 1

Numbers = NDArray[np.int64]


class _Numbers(dict[Hashable, int]):
    """Of one fighter's states, or of the shared ones."""

    def __init__(self, new_number: Callable[[Hashable], int]) -> None:
        self._new_number = new_number

    def __missing__(self, state: Hashable) -> int:
        number = self[state] = self._new_number(state)
        return number


class _Outcomes:
    """The outcome table, filled in as situations come up. Every state has a number, and a situation is three."""

    def __init__(self, skirmish: Skirmish) -> None:
        self._skirmish = skirmish
        self.numbers = {
            fighter: _Numbers(partial(self._add, fighter)) for fighter in (*range(len(skirmish.names)), None)
        }
        self.states: list[tuple[Any, Hashable]] = []
        self._standing: list[bool] = []
        self.standing = np.zeros(0, dtype=bool)
        # A situation's outcomes lie between its row's number and the next, each as wide as it is likely.
        self._situations = np.array([np.iinfo(np.int64).max])
        self._rows = np.array([-1])
        self._ends = np.zeros(0)
        self._after = np.zeros((3, 0), dtype=np.int64)

    def _add(self, fighter: int | None, state: Hashable) -> int:
        self.states.append((fighter, state))
        self._standing.append(fighter is not None and self._skirmish.is_standing(fighter, state))
        return len(self.states) - 1

    def refresh(self) -> None:
        self.standing = np.array(self._standing)

    def sample(self, mine: Numbers, theirs: Numbers, shared: Numbers, luck: NDArray[np.float64]) -> Numbers:
        situations = (mine << 2 * _BITS) | (theirs << _BITS) | shared
        places = np.searchsorted(self._situations, situations)
        if (new := self._situations[places] != situations).any():
            self._learn(np.unique(situations[new]))
            places = np.searchsorted(self._situations, situations)
        return self._after[:, np.searchsorted(self._ends, self._rows[places] + luck)]

    def _learn(self, situations: Numbers) -> None:
        first = len(self._rows) - 1
        if first + len(situations) > MOST_SITUATIONS:
            raise Refusal(
                "too_tangled", f"That fight has over {MOST_SITUATIONS:,} situations. Try fewer fighters or hit points."
            )
        ends: list[float] = []
        after: list[int] = []
        for row, situation in enumerate(situations.tolist(), start=first):
            (actor, mine), (target, theirs) = (
                self.states[situation >> 2 * _BITS],
                self.states[situation >> _BITS & _MASK],
            )
            so_far, actors, targets, shared = 0.0, self.numbers[actor], self.numbers[target], self.numbers[None]
            outcomes = self._skirmish.clash(actor, mine, target, theirs, self.states[situation & _MASK][1])
            for chance, mine_then, theirs_then, shared_then in outcomes:
                so_far += chance
                ends.append(row + so_far if so_far < 1 else row + 1)
                after += actors[mine_then], targets[theirs_then], shared[shared_then]
            assert abs(so_far - 1) < 1e-9
            ends[-1] = row + 1
        self._ends = np.concatenate([self._ends, ends])
        self._after = np.concatenate([self._after, np.array(after).reshape(-1, 3).T], axis=1)
        places = np.searchsorted(self._situations, situations)
        self._rows = np.insert(self._rows, places, np.arange(first, first + len(situations)))
        self._situations = np.insert(self._situations, places, situations)
        self.refresh()


class _Fights:
    def __init__(self, skirmish: Skirmish, seed: int | None) -> None:
        self._skirmish, self._party = skirmish, skirmish.party
        self._random = np.random.default_rng(seed)
        self.table = _Outcomes(skirmish)
        fighters, shared = skirmish.opening()
        self._opening = [self.table.numbers[whose][state] for whose, state in (*enumerate(fighters), (None, shared))]
        self.table.refresh()
        self.wins = self.undecided = 0
        self.rounds: Counter[int] = Counter()
        self.fallen: Counter[int] = Counter()
        self.endings: Counter[int] = Counter()

    def play(self, fights: int) -> None:
        """A row for each fighter and one for the shared state; a column for each fight that is still going."""
        states = np.repeat(np.array(self._opening)[:, None], fights, axis=1)
        for number in range(1, MOST_ROUNDS + 1):
            standing = self.table.standing[states[:-1]]
            for actor in self._skirmish.order:
                self._turn(actor, states, standing)
            party, foes = standing[: self._party], standing[self._party :].any(axis=0)
            going = party.any(axis=0) & foes
            over = ~going if number < MOST_ROUNDS else np.ones_like(going)
            self.wins += int(np.count_nonzero(party.any(axis=0) & ~foes))
            self.undecided += int(np.count_nonzero(going & over))
            self.rounds[number] += int(np.count_nonzero(over))
            self.fallen.update(_counts(self._party - party[:, over].sum(axis=0)))
            self.endings.update(_counts(np.concatenate([*states[: self._party, over], states[-1, over]])))
            if not (states := states[:, going]).size:
                return

    def _turn(self, actor: int, states: Numbers, standing: NDArray[np.bool_]) -> None:
        in_party = actor < self._party
        rivals = standing[self._party :] if in_party else standing[: self._party]
        fights = np.flatnonzero(standing[actor] & rivals.any(axis=0))
        if not fights.size:
            return
        if in_party:
            targets = self._party + rivals[:, fights].argmax(axis=0)
        else:
            so_far = rivals[:, fights].cumsum(axis=0, dtype=np.int8)
            targets = (so_far <= (self._random.random(len(fights)) * so_far[-1]).astype(np.int8)).sum(axis=0)
        luck = 1 - self._random.random(len(fights))
        mine, theirs, shared = self.table.sample(
            states[actor, fights], states[targets, fights], states[-1, fights], luck.clip(1e-9)
        )
        states[actor, fights], states[targets, fights], states[-1, fights] = mine, theirs, shared
        standing[actor, fights], standing[targets, fights] = self.table.standing[mine], self.table.standing[theirs]


def _counts(numbers: Numbers) -> dict[int, int]:
    counts = np.bincount(numbers)
    return {number: int(counts[number]) for number in np.flatnonzero(counts).tolist()}


def wilson(wins: int, fights: int) -> tuple[float, float]:
    """
    >>> [round(end, 3) for end in wilson(50, 100)]
    [0.404, 0.596]
    """
    z = 1.959964
    middle, spread = wins + z * z / 2, z * sqrt(wins * (fights - wins) / fights + z * z / 4)
    return max(0.0, (middle - spread) / (fights + z * z)), min(1.0, (middle + spread) / (fights + z * z))


def simulate(
    skirmish: Skirmish, fights: int, seed: int | None, progress: Callable[[int], object] = lambda _: None
) -> Forecast:
    played = _Fights(skirmish, seed)
    for start in range(0, fights, BATCH):
        played.play(batch := min(BATCH, fights - start))
        progress(batch)

    tolls: dict[int | None, Counter[str]] = {fighter: Counter() for fighter in (*range(skirmish.party), None)}
    down: Counter[int | None] = Counter()
    for number, count in played.endings.items():
        fighter, state = played.table.states[number]
        tolls[fighter].update({name: cost * count for name, cost in skirmish.toll(fighter, state).items()})
        down[fighter] += count * (not played.table.standing[number])

    def averages(fighter: int | None) -> dict[str, float]:
        return {name: total / fights for name, total in tolls[fighter].items()}

    win, anyone_down = played.wins / fights, 1 - played.fallen[0] / fights
    return Forecast(
        fights=fights,
        win=win,
        interval=wilson(played.wins, fights),
        verdict=verdict(win, anyone_down),
        anyone_down=anyone_down,
        undecided=played.undecided / fights,
        rounds=sum(number * count for number, count in played.rounds.items()) / fights,
        by_rounds=tuple(played.rounds[number] / fights for number in range(1, max(played.rounds) + 1)),
        by_fallen=tuple(played.fallen[number] / fights for number in range(skirmish.party + 1)),
        party=tuple(
            Fate(name=skirmish.names[one], goes_down=down[one] / fights, toll=averages(one))
            for one in range(skirmish.party)
        ),
        also=averages(None),
        assumptions=tuple(skirmish.assumptions),
    )
