"""Something worked out for each of many things, of which one or two change at a time."""

from collections.abc import Callable, Iterable
from itertools import compress, count
from operator import is_not
from typing import Concatenate, ParamSpec, TypeVar

from homeroom.table.core.model import Model, remembered

M = TypeVar("M", bound=Model)
P = ParamSpec("P")
T = TypeVar("T")


def column(derive: Callable[Concatenate[M, P], T]) -> Callable[Concatenate[Model, Iterable[M], P], tuple[T, ...]]:
    """Like `map`, but `derive` is called only where a thing isn't the one that was there last time.

    The last things and their values are kept on a model that outlasts changes to them, which is the first argument.
    Any further arguments go to `derive`, and when they change it is called for every thing.
    """

    @remembered
    def kept_on(_: Model, *_given: object) -> list[tuple[tuple[M, ...], tuple[T, ...]]]:
        return [((), ())]

    def values_of(keeper: Model, things: Iterable[M], /, *args: P.args, **kwargs: P.kwargs) -> tuple[T, ...]:
        kept, now = kept_on(keeper, args, kwargs), tuple(things)
        before, known = kept[0]
        values = [*known[: len(now)], *[derive(thing, *args, **kwargs) for thing in now[len(known) :]]]
        is_same = len(now) == len(known)
        for place in compress(count(), map(is_not, before, now)):
            values[place] = derive(now[place], *args, **kwargs)
            is_same &= values[place] is known[place]
        kept[0] = now, (result := known if is_same else tuple(values))
        return result

    return values_of
