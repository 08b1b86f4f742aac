"""The outcomes of clashes, as a table that NumPy can sample. The game's rules fill it in as situations come up."""

from array import array
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from homeroom.table.core.refusal import Refusal
from homeroom.table.forecast.encounter import Skirmish

MOST_SITUATIONS = 200_000
_BITS = 21
_MASK = (1 << _BITS) - 1
_SLOT_BITS = 17
_SCRAMBLE = 0x2545F4914F6CDD1D

Numbers = NDArray[np.int64]
K = TypeVar("K")


class _Numbered(dict[K, int]):
    def __init__(self, new_number: Callable[[K], int]) -> None:
        self._new_number = new_number

    def __missing__(self, key: K) -> int:
        number = self[key] = self._new_number(key)
        return number


def _at(column: "array[Any]", places: Numbers) -> NDArray[Any]:
    """The columns are Python's arrays, which grow without being copied each time."""
    return np.frombuffer(column, column.typecode).take(places)


class Outcomes:
    """Every state has a number, and a situation is three: the actor's, the target's and the shared one.

    States are numbered by a fighter's kind, so one table serves fighters who are alike, and all the changes to one
    encounter.
    """

    def __init__(self) -> None:
        self.states: list[Hashable] = []
        self._kind_of: list[int] = []
        self._down = array("q")
        self._kinds: dict[Hashable, int] = {}
        self._numbers: list[_Numbered[Hashable]] = []
        self._shared = _Numbered[Hashable](partial(self._add, -1))

        # A row for each situation, and a first that matches none.
        self._rows = _Numbered[int](self._learn)
        self._situations, self._first, self._last = array("q", [-1]), array("q", [0]), array("q", [0])
        self._recent_rows = np.zeros(1 << _SLOT_BITS, dtype=np.int64)

        # A place for each outcome. Those of a row divide the span from 0 to 1 between them.
        self._ends = array("d")
        self._after = array("q"), array("q"), array("q")
        self._widest = 1

    @property
    def is_full(self) -> bool:
        return len(self._rows) > MOST_SITUATIONS

    def open(self, skirmish: Skirmish) -> list[int]:
        """Take what is missing from this skirmish from now on. Returns the numbers of its opening states."""
        kinds = [self._kinds.setdefault(kind, len(self._kinds)) for kind in skirmish.kinds]
        self._numbers += (_Numbered(partial(self._add, new)) for new in range(len(self._numbers), len(self._kinds)))
        self._skirmish, self._fighter_of = skirmish, {kind: fighter for fighter, kind in enumerate(kinds)}
        self._most_rows = len(self._rows) + MOST_SITUATIONS
        fighters, shared = skirmish.opening()
        return [
            *(self._numbers[kind][state] for kind, state in zip(kinds, fighters, strict=True)),
            self._shared[shared],
        ]

    def are_down(self, states: Numbers) -> Numbers:
        """1 or 0 for each."""
        return _at(self._down, states)

    def sample(self, mine: Numbers, theirs: Numbers, shared: Numbers, luck: NDArray[np.float64]) -> list[Numbers]:
        """The three states after each clash. A binary search of each row for its luck, all at once."""
        rows = self._rows_of(mine << 2 * _BITS | theirs << _BITS | shared)
        places, last = _at(self._first, rows), _at(self._last, rows)
        for bit in reversed(range(1, (self._widest - 1).bit_length())):
            places += (_at(self._ends, np.minimum(places + ((1 << bit) - 1), last)) < luck) << bit
        places += _at(self._ends, places) < luck
        return [_at(column, places) for column in self._after]

    def _rows_of(self, situations: Numbers) -> Numbers:
        """Most are found by their hash, without going through them in Python."""
        slots = situations * _SCRAMBLE >> (64 - _SLOT_BITS)
        rows = self._recent_rows.take(slots)
        (missed,) = (_at(self._situations, rows) != situations).nonzero()
        if missed.size:
            wanted = situations.take(missed)
            distinct = np.sort(wanted)
            distinct = distinct[np.append(True, distinct[1:] != distinct[:-1])]
            found = np.array([self._rows[situation] for situation in distinct.tolist()])
            rows[missed] = self._recent_rows[slots.take(missed)] = found.take(distinct.searchsorted(wanted))
        return rows

    def _add(self, kind: int, state: Hashable) -> int:
        self._down.append(kind >= 0 and not self._skirmish.is_standing(self._fighter_of[kind], state))
        self._kind_of.append(kind)
        self.states.append(state)
        return len(self.states) - 1

    def _learn(self, situation: int) -> int:
        if len(self._rows) >= self._most_rows:
            raise Refusal(
                "too_tangled", f"That fight has over {MOST_SITUATIONS:,} situations. Try fewer fighters or hit points."
            )
        mine, theirs, states = situation >> 2 * _BITS, situation >> _BITS & _MASK, self.states
        actor, target = self._kind_of[mine], self._kind_of[theirs]
        outcomes = self._skirmish.clash(
            self._fighter_of[actor], states[mine], self._fighter_of[target], states[theirs], states[situation & _MASK]
        )
        so_far, first, ends = 0.0, len(self._ends), self._ends
        actors, targets, shared = self._numbers[actor], self._numbers[target], self._shared
        mine_after, theirs_after, shared_after = self._after
        for chance, mine_then, theirs_then, shared_then in outcomes:
            ends.append(so_far := so_far + chance)
            mine_after.append(actors[mine_then])
            theirs_after.append(targets[theirs_then])
            shared_after.append(shared[shared_then])
        assert abs(so_far - 1) < 1e-9
        ends[-1] = 1
        self._widest = max(self._widest, len(ends) - first)
        self._situations.append(situation)
        self._first.append(first)
        self._last.append(len(ends) - 1)
        return len(self._last) - 1
