"""Dice as people write them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

Pool = tuple[int, ...]
"""Dice rolled together, each given by its number of sides."""

MOST_IN_POOL = 100
MOST_IN_ROLL = 1_000
MOST_SIDES = 1_000
MOST_DIGITS = 9

_TERM = re.compile(
    r"\s*(?P<sign>[-+−–]?)\s*(?:(?P<count>\d*) ?d(?P<sides>\d+|%)|(?P<number>\d+))(?![\w%]|[.,]\d)", re.I
)
# What follows the dice is a label, unless it looks like more arithmetic, which must not be dropped in silence.
_LABEL = re.compile(r"(?:[\s:,#]+(?:[-–—]\s+)?(?![-+−–*/×\s]|x ?\d|\d*d\d|k[hl]?\d)(?P<label>.*))?", re.I | re.S)


class DiceError(ValueError):
    """Dice that can't be read or rolled. The message is a sentence for a person."""


@dataclass(frozen=True)
class Formula:
    pool: Pool
    signs: tuple[int, ...]
    modifier: int
    label: str

    def total(self, faces: Sequence[int]) -> int:
        return self.modifier + sum(sign * face for sign, face in zip(self.signs, faces, strict=True))

    def __str__(self) -> str:
        dice = Counter(zip(self.signs, self.pool, strict=True))
        terms = [(sign, f"{count}d{sides}") for (sign, sides), count in dice.items()]
        if self.modifier:
            terms.append((self.modifier, str(abs(self.modifier))))
        return " ".join(f"{'+' if sign > 0 else '−'} {term}" for sign, term in terms).removeprefix("+ ")


def parse(text: str) -> Formula:
    """Read a sum of dice and numbers, and the label after it.

    >>> formula = parse("2D10 + 3 for the locker")
    >>> formula.pool, formula.modifier, formula.label
    ((10, 10), 3, 'for the locker')
    """
    text = text.strip()
    pool: list[int] = []
    signs: list[int] = []
    modifier = end = 0
    while (term := _TERM.match(text, end)) and (term["sign"] or not end):
        end = term.end()
        sign = 1 if term["sign"] in ("", "+") else -1
        if term["number"]:
            modifier += sign * _number(term["number"])
        else:
            dice = _dice(term["count"], term["sides"], room=MOST_IN_ROLL - len(pool))
            pool += dice
            signs += [sign] * len(dice)
    rest = _LABEL.fullmatch(text, end)
    if not pool or not rest:
        raise DiceError("Those don’t read as dice. Write them like d20, 3d6 or 2d10 + 3 for the locker.")
    return Formula(tuple(pool), tuple(signs), modifier, rest["label"] or "")


def _number(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise DiceError(f"A number in a roll has at most {MOST_DIGITS} digits.")
    return int(digits)


def _dice(count_text: str, sides_text: str, room: int) -> Pool:
    count = _number(count_text or "1")
    sides = 100 if sides_text == "%" else _number(sides_text)
    if not 2 <= sides <= MOST_SIDES:
        raise DiceError(f"A die has from 2 to {MOST_SIDES:,} sides.")
    if not 1 <= count <= room:
        raise DiceError(f"A roll has from 1 to {MOST_IN_ROLL:,} dice.")
    return (sides,) * count


def parse_pool(text: str) -> Pool:
    """Read dice that are compared, not summed.

    >>> parse_pool("1d10+2d6")
    (10, 6, 6)
    """
    formula = parse(text)
    if formula.modifier or formula.label or -1 in formula.signs:
        raise DiceError("A pool is dice and nothing else, like 2d8 or 1d10 + 1d6.")
    return within_limit(formula.pool)


def within_limit(pool: Pool) -> Pool:
    if len(pool) > MOST_IN_POOL:
        raise DiceError(f"A pool holds at most {MOST_IN_POOL} dice.")
    return pool


@lru_cache(maxsize=256)
def written(pool: Pool) -> str:
    """
    >>> written((8, 8, 6))
    '2d8 + 1d6'
    """
    return " + ".join(f"{count}d{sides}" for sides, count in Counter(pool).items())
