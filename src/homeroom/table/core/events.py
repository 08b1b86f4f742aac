"""Events, the entries that hold them, and the fold that turns entries into a state."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import JsonValue

from homeroom.table.core.lines import Line
from homeroom.table.core.model import Model
from homeroom.table.core.state import State, Table
from homeroom.table.core.story import S, Story

Mark = tuple[int, int]
"""Where an event is in the log: its entry's number, and its place in that entry."""


T = TypeVar("T", bound=Model)


class Event(Model, Generic[T]):
    """Something that happened. Applying it rolls nothing and consults no rule."""

    stored_as: ClassVar[str]
    version: ClassVar[int] = 1
    lasting: ClassVar[bool] = False
    """No undo can strike it."""

    def holds(self, state: T, /) -> bool:
        """Whether what it needs is there. When an undo takes that away, the event falls too."""
        return True

    def basis(self, state: State[Any], /) -> object:
        """What the rules went by in deciding it, read from the state before it. If an undo changes that, it falls."""
        return None

    def apply(self, state: T, /) -> T:
        return state

    @property
    def in_words(self) -> str | None:
        """For an event with no line of its own: what to tell the GM when it would fall with an undo."""
        return None

    @property
    def also_does(self) -> str | None:
        """What it does that its line doesn't say, to tell the GM who is about to undo it."""
        return None

    @classmethod
    def upgrade(cls, version: int, data: dict[str, JsonValue]) -> dict[str, JsonValue]:
        """Turn data stored at `version` into that of the next. Overridden by whoever raises `version`."""
        raise ValueError(f"{cls.stored_as} has no upgrade from version {version}")


E = TypeVar("E", bound=Event[Any])


class TableEvent(Event[Table]):
    """An event of the table itself: its seats, its pace and its safety tools."""


class StoryEvent(Event[Story[Any]]):
    """An event of any game's story."""


class Told(TableEvent):
    """Changes nothing: it is in the log for the sake of its lines."""

    stored_as = "told"


@dataclass(frozen=True)
class Fact:
    """An event as the log keeps it."""

    event: Event[Any]
    lines: tuple[Line, ...] = ()
    cause: Mark | None = None
    """The event that it followed from, and falls with."""


@dataclass(frozen=True)
class Entry:
    """All that one command did."""

    number: int
    seat: str | None
    by: str | None
    facts: tuple[Fact, ...]
    created: tuple[str, ...] = ()
    struck: frozenset[int] = frozenset()
    """The places of its facts that later entries have struck."""
    players: tuple[str, ...] = ()
    """The seats, besides its sender's, whose action it finished. They too can ask to have it undone."""

    @property
    def lines(self) -> list[Line]:
        return [line for fact in self.facts for line in fact.lines]

    @property
    def can_undo(self) -> bool:
        return not self.facts[0].event.lasting and 0 not in self.struck

    def is_by(self, seat: str) -> bool:
        return seat == self.seat or seat in self.players

    def events(self, kind: type[E]) -> list[E]:
        """Those of that kind, struck or not."""
        return [fact.event for fact in self.facts if isinstance(fact.event, kind)]

    def standing(self) -> Iterator[Fact]:
        return (fact for place, fact in enumerate(self.facts) if place not in self.struck)

    def marked(self) -> Iterator[tuple[Mark, Fact]]:
        return (((self.number, place), fact) for place, fact in enumerate(self.facts))


def holds(state: State[S], event: Event[Any]) -> bool:
    return event.holds(state.table if isinstance(event, TableEvent) else state.story)


def applied(state: State[S], event: Event[Any]) -> State[S]:
    if isinstance(event, TableEvent):
        return State(event.apply(state.table), state.story)
    return State(state.table, event.apply(state.story))


def with_fact(state: State[S], fact: Fact, entry: int) -> State[S]:
    """With its event applied, and its lines taken into the notebook."""
    state = applied(state, fact.event)
    for line in fact.lines:
        if line.gist:
            notebook = state.story.notebook.after(line, entry, state.story.scene)
            state = State(state.table, state.story.but(notebook=notebook))
    return state


def fold(state: State[S], entries: Iterable[Entry]) -> State[S]:
    for entry in entries:
        for fact in entry.standing():
            state = with_fact(state, fact, entry.number)
    return state
