"""Striking events from the past, and finding what falls with them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol

from homeroom.table.events import Entry, Event, Fact, Mark, TableEvent, applied, holds
from homeroom.table.state import S, State


class History(Protocol[S]):
    def entry(self, number: int) -> Entry | None: ...

    def since(self, number: int) -> tuple[State[S], Sequence[Entry]]:
        """A state from before that entry, and every entry after that state."""


class Struck(TableEvent):
    stored_as = "struck"

    marks: tuple[Mark, ...]
    """The whole set: what was asked for, and what fell with it."""
    since: int
    """The earliest entry that this changed the fate of."""


@dataclass(frozen=True)
class Rewind(Generic[S]):
    event: Struck
    state: State[S]
    fallen: tuple[Fact, ...]
    """What stood until now in other entries, and falls without having been asked for."""
    changed: tuple[Entry, ...]
    """Earlier entries, with their new strikes."""


Also = Callable[[Event[Any]], bool] | None
"""Picks events after the target that are to fall although they could stand."""


def rewind(history: History[S], target: Entry, places: Collection[int], also: Also = None) -> Rewind[S]:
    """Refold the log without those facts of the target. Striking a strike brings back what it struck."""
    events = [target.facts[place].event for place in places]
    since = min([target.number, *(event.since for event in events if isinstance(event, Struck))])
    state, entries = history.since(since)
    marks = {(target.number, place) for place in places}
    struck = _in_force(entries, marks)
    fallen: list[Fact] = []
    for entry in entries:
        for mark, fact in entry.marked():
            if mark in struck:
                continue
            picked = also is not None and entry.number > target.number and also(fact.event)
            if fact.event.lasting or (not picked and fact.cause not in struck and holds(state, fact.event)):
                state = applied(state, fact.event)
                continue
            marks.add(mark)
            struck.add(mark)
            if entry.number != target.number and mark[1] not in entry.struck:
                fallen.append(fact)
    changed = (
        now for before, now in zip(entries, _marked(entries, struck), strict=True) if now.struck != before.struck
    )
    return Rewind(Struck(marks=tuple(sorted(marks)), since=since), state, tuple(fallen), tuple(changed))


def struck_by(entries: Sequence[Entry]) -> list[Entry]:
    """A whole log, with each entry's strikes worked out from the later ones."""
    return _marked(entries, _in_force(entries, set()))


def _marked(entries: Sequence[Entry], struck: set[Mark]) -> list[Entry]:
    return [
        replace(entry, struck=frozenset(mark[1] for mark, _ in entry.marked() if mark in struck)) for entry in entries
    ]


def _in_force(entries: Sequence[Entry], newly_struck: set[Mark]) -> set[Mark]:
    """Newest first, because a strike counts only while no later one has struck it."""
    struck = set(newly_struck)
    for entry in reversed(entries):
        for mark, fact in entry.marked():
            if isinstance(fact.event, Struck) and mark not in struck:
                struck.update(fact.event.marks)
    return struck
