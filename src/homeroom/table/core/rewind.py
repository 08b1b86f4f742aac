"""Striking events from the past, and finding what falls with them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Protocol

from homeroom.table.core.events import Entry, Event, Fact, Mark, TableEvent, holds, with_fact
from homeroom.table.core.state import State
from homeroom.table.core.story import S


class History(Protocol[S]):
    def entry(self, number: int) -> Entry | None: ...

    def entries(self, number: int, *, backwards: bool) -> Iterator[Entry]:
        """Those after that number or, newest first, those before it."""

    def since(self, number: int) -> tuple[State[S], Sequence[Entry]]:
        """A state from before that entry, and every entry after that state."""


class Struck(TableEvent):
    stored_as = "struck"

    marks: tuple[Mark, ...]
    """The whole set: what was asked for, and what fell with it."""
    since: int
    """The first entry that this undo affects."""


def turns_back_time(fact: Fact) -> bool:
    """It is a strike that a power made in the story, and no undo."""
    return isinstance(fact.event, Struck) and any(line.kind == "rewind" for line in fact.lines)


@dataclass(frozen=True)
class Rewind(Generic[S]):
    event: Struck
    state: State[S]
    fallen: tuple[Fact, ...]
    """What stood until now in other entries, and falls without having been asked for."""
    changed: tuple[Entry, ...]
    """Earlier entries, with their new strikes."""
    after_target: State[S]
    """As things stood just after the target, with nothing struck."""


class Step(NamedTuple):
    """An entry's part in an action that takes several: an attack, its answer, and the faces of real dice."""

    action: str
    opens: bool = False
    settles: bool = False


StepOf = Callable[[Entry], Step | None]

Also = Callable[[Event[Any], State[Any]], bool] | None
"""Picks events after the target that are to fall although they could stand. It is asked of each in turn."""


def rewind(
    history: History[S],
    target: Entry,
    places: Collection[int],
    step_of: StepOf,
    also: Also = None,
    besides: Collection[Mark] = (),
) -> Rewind[S]:
    """Refold the log without those facts of the target. Striking a strike brings back what it struck.

    An action falls whole: when the entry that settled it goes, so do those that led up to it. One that a strike
    settled goes with any of its steps, and what it struck comes back.
    """
    asked = {(target.number, place) for place in places} | set(besides)
    if 0 in places:
        asked |= _earlier_steps(history, target, step_of)
    dragged: set[Mark] = set()
    while True:
        rewound = _refold(history, target, asked, dragged, also)
        marks = set(rewound.event.marks)
        gone = (entry for entry in rewound.changed if (entry.number, 0) in marks and entry.number != target.number)
        more = {mark for entry in gone for mark in _earlier_steps(history, entry, step_of)}
        for entry in rewound.changed:
            if entry.events(Struck) and 0 not in entry.struck and marks & _earlier_steps(history, entry, step_of):
                more.update(mark for mark, fact in entry.marked() if not fact.event.lasting)
        if more <= marks:
            return rewound
        dragged |= more - marks


def _earlier_steps(history: History[S], last: Entry, step_of: StepOf) -> set[Mark]:
    step, marks = step_of(last), set[Mark]()
    if step is None or step.opens or not step.settles:
        return marks
    for entry in history.entries(last.number, backwards=True):
        if 0 not in entry.struck and (earlier := step_of(entry)) and earlier.action == step.action:
            marks.update(mark for mark, fact in entry.marked() if not (fact.event.lasting or mark[1] in entry.struck))
            if earlier.opens:
                break
    return marks


def _refold(history: History[S], target: Entry, asked: set[Mark], dragged: set[Mark], also: Also) -> Rewind[S]:
    marks, own = asked | dragged, {number for number, _ in asked}
    others = filter(None, map(history.entry, {number for number, place in dragged if place == 0}))
    facts = (fact for entry in (target, *others) for mark, fact in entry.marked() if mark in marks)
    strikes = (fact.event for fact in facts if isinstance(fact.event, Struck))
    since = min([target.number, *(number for number, _ in marks), *(strike.since for strike in strikes)])
    state, entries = history.since(since)
    struck = _in_force(entries, marks)
    fallen: list[Fact] = []
    # The log is also folded as it stands, to see which events would now have been decided on other grounds.
    as_played = after_target = state
    for entry in entries:
        for mark, fact in entry.marked():
            event, stood = fact.event, mark[1] not in entry.struck
            if mark not in struck and not event.lasting:
                picked = also is not None and entry.number > target.number and also(event, state)
                lost = picked or fact.cause in struck or not holds(state, event)
                if lost or (stood and state is not as_played and event.basis(state) != event.basis(as_played)):
                    marks.add(mark)
                    struck.add(mark)
            if stood and mark in marks and entry.number not in own:
                fallen.append(fact)
            state, as_played = _advanced(fact, entry.number, state, as_played, now=mark not in struck, then=stood)
        if entry.number == target.number:
            after_target = as_played
    changed = (
        now for before, now in zip(entries, _marked(entries, struck), strict=True) if now.struck != before.struck
    )
    return Rewind(Struck(marks=tuple(sorted(marks)), since=since), state, tuple(fallen), tuple(changed), after_target)


def _advanced(
    fact: Fact, entry: int, state: State[S], as_played: State[S], *, now: bool, then: bool
) -> tuple[State[S], State[S]]:
    """Both states, each with the event if it stands there. They are one object until they first differ."""
    after = with_fact(state, fact, entry) if now else state
    if state is as_played and now == then:
        return after, after
    return after, with_fact(as_played, fact, entry) if then else as_played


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
