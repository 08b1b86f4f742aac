"""Dice as people write them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from homeroom.dice.labels import more_than_a_label

Pool = tuple[int, ...]
"""Dice rolled together, each given by its number of sides."""

MOST_IN_POOL = 100
MOST_IN_ROLL = 1_000
MOST_SIDES = 1_000
MOST_DIGITS = 9

# The repeats are possessive, so that reading takes linear time.
_VALUE = r"(?:(?P<count>\d*+) ?d(?P<sides>\d++|%)|(?P<number>\d++))"
_FIRST_TERM = re.compile(rf"(?P<signs>[-+−]?) ?{_VALUE}", re.I)
_NEXT_TERM = re.compile(rf"(?P<signs>(?:[-+−] ?){{1,2}}){_VALUE}", re.I)

_PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012–—―\ufe63"), "-"),
    **dict.fromkeys(map(ord, "\u2795\ufe62⁺"), "+"),
    **dict.fromkeys(map(ord, "\u2796⁻"), "−"),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\ufe0f")),
}
"""Signs and digits as other keyboards and word processors write them, and marks that can't be seen."""

_HOW = "Write them like d20, 3d6 or 2d10 + 3 for the locker."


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
    """Read a sum of dice and numbers, and the labels after them.

    >>> formula = parse("2D10 + 3 for the locker")
    >>> formula.pool, formula.modifier, formula.label
    ((10, 10), 3, 'for the locker')
    >>> formula = parse("1d8 slashing + 2d6 fire")
    >>> str(formula), formula.label
    ('1d8 + 2d6', 'slashing, fire')
    """
    text = " ".join(text.translate(_PLAIN).split())
    first = _FIRST_TERM.match(text)
    terms = [first, *_NEXT_TERM.finditer(text, first.end())] if first else []
    pool: list[int] = []
    signs: list[int] = []
    labels, modifier = [], 0
    for term, following in zip_longest(terms, terms[1:]):
        labels.append(
            _label(text[term.end() : following.start() if following else None], following[0] if following else "")
        )
        sign = (-1) ** len(term["signs"].replace("+", "").replace(" ", ""))
        if term["number"]:
            modifier += sign * _number(term["number"])
        else:
            dice = _dice(term["count"], term["sides"], room=MOST_IN_ROLL - len(pool))
            pool += dice
            signs += [sign] * len(dice)
    if not pool:
        raise DiceError(f"Those don’t read as dice. {_HOW}")
    return Formula(tuple(pool), tuple(signs), modifier, ", ".join(filter(None, labels)))


def _label(words: str, next_term: str) -> str:
    if part := more_than_a_label(words, next_term):
        raise DiceError(f"Those don’t read as dice: only sums are rolled, and “{part[:30]}” isn’t part of one. {_HOW}")
    return words.lstrip(" :,#-").rstrip(" ,")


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
