"""Exact counts of the ways that a pool can fall."""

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
