"""A table that lives in memory and keeps no log: for trying things out by the real rules."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Generic

from homeroom.dice.sources import Dice, RandomDice
from homeroom.table.core.act import Act, Sources
from homeroom.table.core.events import Entry
from homeroom.table.core.readers import GM
from homeroom.table.core.rules import Rules
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import S


class _NoHistory(Generic[S]):
    def entry(self, number: int) -> Entry | None:
        return None

    def entries(self, number: int, *, backwards: bool) -> Iterator[Entry]:
        return iter(())

    def since(self, number: int) -> tuple[State[S], Sequence[Entry]]:
        raise NotImplementedError("a rehearsal has no past to go back to")


def counted_ids(prefix: str = "rehearsal") -> Callable[[], str]:
    numbers = count()
    return lambda: f"{prefix}-{next(numbers)}"


def rehearsal_sources(dice: Dice | None = None, new_id: Callable[[], str] | None = None) -> Sources[S]:
    return Sources(0, dice or RandomDice(0), new_id or counted_ids(), _NoHistory())


_GM_ALONE = Table(seats={GM: Seat(id=GM, name="GM", holder=GM)})
_ANY_DICE = RandomDice(0)


def rehearsal(story: S) -> Act[S]:
    """An act of the GM's whose entry is never stored."""
    return Act(State(_GM_ALONE, story), _GM_ALONE.seats[GM], rehearsal_sources(_ANY_DICE), Rules())
