"""Something worked out for each of many things, of which one or two change at a time."""

from collections.abc import Callable, Iterable
from itertools import compress, count
from operator import is_not
from typing import TypeVar

from homeroom.table.core.model import Model, remembered

M = TypeVar("M", bound=Model)
T = TypeVar("T")


def column(derive: Callable[[M], T]) -> Callable[[Model, Iterable[M]], tuple[T, ...]]:
    """Like `map`, but `derive` is called only where a thing isn't the one that was there last time.

    The last things and their values are kept on a model that outlasts changes to them, which is the first argument.
    """

    @remembered
    def kept_on(_: Model) -> list[tuple[tuple[M, ...], tuple[T, ...]]]:
        return [((), ())]

    def values_of(keeper: Model, things: Iterable[M]) -> tuple[T, ...]:
        kept, now = kept_on(keeper), tuple(things)
        before, known = kept[0]
        values = [*known[: len(now)], *map(derive, now[len(known) :])]
        for place in compress(count(), map(is_not, before, now)):
            values[place] = derive(now[place])
        kept[0] = now, (result := tuple(values))
        return result

    return values_of
