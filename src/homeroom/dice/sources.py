"""Where faces come from. Rules never roll for themselves: they are handed one of these."""

import random
from collections.abc import Sequence
from typing import Protocol, TypeVar

from homeroom.dice.notation import DiceError, Pool

T = TypeVar("T")


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class RandomDice:
    """The system's secure source, or a repeatable one when given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._source = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._source.randint(1, sides)


def faces_for(pool: Pool, dice: Dice, typed: Sequence[int] | None = None) -> tuple[int, ...]:
    """Roll the pool, or check the faces that were typed in for it from real dice."""
    if typed is None:
        return tuple(dice.roll(sides) for sides in pool)
    if len(typed) != len(pool):
        raise DiceError(f"Type one number for each die: {len(pool)} in all, not {len(typed)}.")
    # A real d10 has a 0 for its ten, and a pair of them show 00 for a hundred.
    faces = tuple(sides if face == 0 and sides in (10, 100) else face for sides, face in zip(pool, typed, strict=True))
    for sides, face in zip(pool, faces, strict=True):
        if not 1 <= face <= sides:
            raise DiceError(f"A d{sides} can’t show {face}.")
    return faces


def pick(options: Sequence[T], dice: Dice) -> T:
    return options[dice.roll(len(options)) - 1]
