"""The protocol that a game plugs into."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from homeroom.table.core import events, rewind
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Event
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import malformed
from homeroom.table.core.rules import Hooks
from homeroom.table.core.state import GM, S, Seat, State, Table
from homeroom.table.files.papers import Filed, Paper
from homeroom.table.files.rulebook import Rulebook
from homeroom.table.forecast.encounter import Encounter
from homeroom.table.story import cards as notes
from homeroom.table.story import packs, scenes
from homeroom.table.tools import pace, pictures, safety, seats, talk, undo
from homeroom.table.views.seat import View

T = TypeVar("T")

Slot = Literal[
    "status", "alerts", "scene", "prompts", "latest", "stage", "side", "tools", "talk", "log", "desk", "dialogs"
]

_SHARED = (events, notes, pace, packs, pictures, rewind, safety, scenes, seats, talk, undo)


class Panel(NamedTuple):
    """A part of a seat's page. It is drawn from its context alone, and drawn again only when that changes."""

    slot: Slot
    id: str
    template: str
    context: Mapping[str, object]
    basis: object = None
    """What else the previews of its forms depend on. When that changes, the browser asks for them again."""


@dataclass(frozen=True, eq=False)
class Game(Generic[S]):
    key: str
    title: str
    blurb: str
    gm_title: str
    folder: Path
    """Holds `templates/` and `static/theme.css`."""
    modules: Sequence[ModuleType]
    """Where its commands and events are defined."""
    opening: S
    """The state of a new table."""
    view: Callable[[State[S], Seat], Model]
    view_types: Sequence[type[Model]]
    panels: Callable[[View], Iterable[Panel]]
    dialogs: Callable[[View], Iterable[Panel]]
    """Those that are drawn only while they are open. Each has the id of the <dialog> in it."""
    rulebook: Rulebook
    reference: Callable[[S], Model]
    """The content that the GM picks from."""
    entry_tools: Callable[[View], Mapping[str, str]]
    """The labels of the buttons that a seat has under entries of the log. `templates/entry_tools.html` draws them."""
    read_encounter: Callable[[str], Encounter]
    subcommands: Sequence[Callable[..., None]]
    """Functions for Typer."""
    hooks: Hooks[S]
    starter: Path
    """A pack with a short adventure."""
    ready_made: Sequence[Mapping[str, object]]
    """The fields of a `build` command for each of the demo's characters."""
    pack_of: Callable[[State[S], str, str], Model]
    read_character: Callable[[str], Paper]
    papers: Callable[[View], Mapping[str, Filed]]
    """The characters whose whole sheets are in that view."""
    blank: Callable[[S], Paper]
    cards: Callable[[S], Sequence[Paper]]
    """For the GM."""
    own_rulebook: Callable[[S], Rulebook | None] = lambda _: None
    """For a table that plays by something it has loaded."""

    @property
    def first_state(self) -> State[S]:
        return State(Table(seats={GM: Seat(id=GM, name=self.gm_title, holder=GM)}), self.opening)

    @cached_property
    def events(self) -> Mapping[str, type[Event[Any]]]:
        found = [kind for kind in self._defined(Event) if "stored_as" in vars(kind)]
        named = {kind.stored_as: kind for kind in found}
        assert len(named) == len(found), "two events are stored under one name"
        return named

    @cached_property
    def commands(self) -> Sequence[type[Command[Any]]]:
        """Those that a seat can send."""
        named = [kind for kind in self._defined(Command) if not kind.model_fields["type"].is_required()]
        return [kind for kind in named if kind.role in ("gm", "seat")]

    @cached_property
    def command_reader(self) -> TypeAdapter[Command[S]]:
        any_of_them: Any = Annotated[reduce(or_, self.commands), Field(discriminator="type")]
        return TypeAdapter(any_of_them)

    def read_command(self, body: bytes | str) -> Command[S]:
        try:
            return self.command_reader.validate_json(body)
        except ValidationError as error:
            raise malformed(error) from None

    @cached_property
    def players_rules(self) -> frozenset[str | None]:
        """The numbers of the rules that players can read."""
        chapters = self.rulebook.for_players().chapters
        return frozenset(article.number for chapter in chapters for article in chapter.articles)

    def rulebook_for(self, state: State[S], seat: Seat) -> Rulebook:
        rulebook = self.own_rulebook(state.story) or self.rulebook
        return rulebook if seat.is_gm else rulebook.for_players()

    def _defined(self, base: type[T]) -> list[type[T]]:
        return [
            member
            for module in (*_SHARED, *self.modules)
            for member in vars(module).values()
            if isinstance(member, type) and issubclass(member, base) and member.__module__ == module.__name__
        ]
