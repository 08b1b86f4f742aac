"""Die sizes, and the steps between them (S5)."""

from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, WithJsonSchema

SIZES = (4, 6, 8, 10, 12, 20)


def _read(die: object) -> int:
    if type(die) is int and die in SIZES:
        return die
    for size in SIZES:
        if str(die).strip().lower() in (f"d{size}", f"1d{size}", str(size)):
            return size
    raise ValueError("must be d4, d6, d8, d10, d12 or d20")


Die = Annotated[
    int,
    BeforeValidator(_read),
    # In a union with words, Pydantic hands the words to this serializer too.
    PlainSerializer(lambda size: size if isinstance(size, str) else f"d{size}", return_type=str),
    WithJsonSchema({"enum": [f"d{size}" for size in SIZES]}),
]


def steps_left(die: int, largest: int) -> int:
    return max(0, SIZES.index(largest) - SIZES.index(die))


def raised(die: int, steps: int, largest: int) -> int:
    """
    >>> raised(6, 2, largest=12), raised(10, 2, largest=12)
    (10, 12)
    """
    return SIZES[SIZES.index(die) + min(steps, steps_left(die, largest))]


def one_step_toward(die: int, other: int, largest: int) -> int:
    if other < die:
        return SIZES[SIZES.index(die) - 1]
    return raised(die, 1, largest) if other > die else die
