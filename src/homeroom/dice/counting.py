"""Exact counts of the ways that a pool can fall."""

from collections import Counter
from math import prod

from homeroom.dice.notation import Pool


def ways(pool: Pool) -> int:
    return prod(pool)


def ways_at_most(pool: Pool, face: int) -> int:
    """Count the ways in which no die shows more than `face`.

    >>> ways_at_most((8, 4), 6)
    24
    """
    return prod(min(face, sides) for sides in pool)


def totals(pool: Pool) -> Counter[int]:
    """Count the ways to each sum.

    >>> totals((6, 6))[7]
    6
    """
    counts = Counter({0: 1})
    for sides in pool:
        before, counts = counts, Counter()
        for total, ways_there in before.items():
            for face in range(1, sides + 1):
                counts[total + face] += ways_there
    return counts
