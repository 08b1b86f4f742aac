"""What a game is. It subclasses `Game`, names itself, and overrides whichever defaults don't suit it."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, JsonValue, TypeAdapter, ValidationError, WrapValidator

from homeroom.table.core.act import Act
from homeroom.table.core.command_fields import as_sent
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Event
from homeroom.table.core.model import Model
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Missing, Refusal, malformed
from homeroom.table.core.rules import Rules
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import S
from homeroom.table.discovery import by_name, subclasses_in
from homeroom.table.episode.beats.opening import all_problems
from homeroom.table.episode.hooks import EpisodeRules
from homeroom.table.files import toml
from homeroom.table.files.faces import Faces
from homeroom.table.files.papers import Filed, Paper
from homeroom.table.files.rulebook import Rulebook
from homeroom.table.forecast.encounter import Encounter
from homeroom.table.story.case.case import with_cases_named
from homeroom.table.story.case.reading import foes_in
from homeroom.table.story.people.staging import why_not_staged
from homeroom.table.story.plot.own_face import own_face
from homeroom.table.story.prep.following import follow_in_scenes
from homeroom.table.story.prep.packed_mysteries import unplayable
from homeroom.table.story.prep.packs import NO_IMAGES, Pack, desk_of, prepared_cards
from homeroom.table.views.characters import StageView, StoryView, stage_view
from homeroom.table.views.foe_form import FoeForm
from homeroom.table.views.panels import TO_TELL, Panel, Stage
from homeroom.table.views.prompts import Option, Prompt, Reminder
from homeroom.table.views.seat import View

_SHARED = ("homeroom.table.core", "homeroom.table.story", "homeroom.table.tools", "homeroom.table.episode")
_DRAWN_BY_THE_TABLE = ("end_session", "hold_rolls", "start_scene", "tick_clock", "pass_on", *TO_TELL)


class Game(Rules[S, Act[S]]):
    """Its commands and events are found in its subclass's package, with its `templates/` and `static/`."""

    title: str
    opening: S
    """The story at a table with no log."""
    blurb: str = ""
    gm_title: str = "GM"
    threads_title: str = "Messages"
    """The tab that has the private threads."""
    session_note: str = ""
    """What starting a session does, for the GM who is about to."""
    rulebook: Rulebook = Rulebook(credit="", chapters=())
    view_types: Sequence[type[StoryView]] = (StageView,)
    starter: Path | None = None
    """A pack with a short adventure, for a demo table."""
    episodes: EpisodeRules[S] | None = None
    """How a mystery is played in this game. With none, it has no Substitute."""

    own_face = staticmethod(own_face)

    def view(self, state: State[S], seat: Seat) -> StoryView:
        return stage_view(state.story)

    def prompts(self, state: State[S], seat: Seat) -> Iterable[Prompt]:
        return ()

    def before_session(self, story: S) -> Reminder:
        """What starting a session won't put right, and what would."""
        return Reminder()

    def moves(self, state: State[S], seat: Seat) -> Iterable[Option]:
        return ()

    def ready_made(self, story: S) -> Iterable[Option]:
        """For each character that a player can take, a command with its `name` that builds it."""
        return ()

    def stage(self, view: View) -> Stage:
        return Stage(view.play.figures if isinstance(view.play, StageView) else ())

    def panels(self, view: View) -> Iterable[Panel]:
        """What a seat's page has besides the stage, its prompts and the table's own tools. The view has no log."""
        yield Panel("status", "vitals", "panels/status.html", {"me": view.me, "session": view.play.session})
        moves = [move for move in view.moves if move.kind not in _DRAWN_BY_THE_TABLE]
        yield Panel("stage", "moves", "panels/moves.html", {"moves": moves, "unavailable": view.unavailable})

    def between_rolls(self, view: View) -> View:
        """Without what most rolls change. `stage` and `panels` are given this, and are asked only when it differs."""
        return view

    def roll_panels(self, view: View) -> Iterable[Panel]:
        """Those that show what `between_rolls` leaves out."""
        return ()

    def dialogs(self, view: View) -> Iterable[Panel]:
        """Panels that are drawn only while they are open. Each has the id of the <dialog> in it."""
        return ()

    def foe_form(self, story: S, foe: Mapping[str, JsonValue]) -> FoeForm:
        """How the desk edits a `foe`, which is empty for a new one. With no inputs, the desk offers no foes."""
        return FoeForm(foe, ())

    def preview_basis(self, view: View) -> object:
        """What the preview of a prompt's option depends on. When it changes, the page asks for the preview again."""
        return view.play

    def entry_tools(self, view: View) -> Mapping[str, str]:
        """The labels of a seat's buttons under entries of the log. `templates/entry_tools.html` draws them."""
        return {}

    def own_rulebook(self, story: S) -> Rulebook:
        """As that table plays it."""
        return self.rulebook

    def reference(self, story: S) -> Model:
        """The content that the GM picks from."""
        return Model()

    def read_pack(self, story: S, text: str) -> Pack[Any]:
        return toml.read(text, Pack[Model])

    def follow_mystery(self, act: Act[S], before: S, card: str) -> None:
        follow_in_scenes(act, before, card)

    def problems_with(self, story: S, mystery: Sequence[Note]) -> Sequence[str]:
        reasons = ((card, why_not_staged(self, story, foe)) for card in mystery for foe in foes_in(card.part))
        of_foes = (f"In “{card.title}”: {reason}" for card, reason in reasons if reason)
        return [*dict.fromkeys(all_problems(self.episodes, story, mystery) or of_foes)]

    def saved_pack(self, story: S, title: str, images: Mapping[str, bytes] = NO_IMAGES) -> Pack[Any]:
        """With a half-written mystery on the desk, it is marked as a draft, so that it can be loaded again."""
        is_draft = any(unplayable(self, story, with_cases_named(prepared_cards(story))))
        return self.pack_of(story, title, images).but(draft=is_draft)

    def pack_of(self, story: S, title: str, images: Mapping[str, bytes] = NO_IMAGES) -> Pack[Any]:
        return Pack[Model].model_validate({"game": self.key, "title": title, **desk_of(story, images)})

    def read_character(self, text: str) -> Paper:
        raise self._lacks("character files")

    def read_encounter(self, text: str) -> Encounter:
        raise self._lacks("forecasts")

    def papers(self, view: View) -> Mapping[str, Filed]:
        """The characters whose whole sheets are in that view."""
        return {}

    def blank(self, story: S) -> Paper:
        return Paper()

    def cards(self, story: S) -> Sequence[Paper]:
        """For the GM to print."""
        return ()

    def _lacks(self, what: str) -> Refusal:
        return Missing("not_in_this_game", f"{self.title} has no {what}.")

    @property
    def package(self) -> str:
        return type(self).__module__.rpartition(".")[0]

    @property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    @cached_property
    def faces(self) -> Faces:
        path = self.folder / "content/faces.toml"
        return Faces.model_validate(toml.parse(path.read_text("utf-8")) if path.exists() else {})

    @cached_property
    def has_theme(self) -> bool:
        return (self.folder / "static/theme.css").exists()

    @property
    def first_state(self) -> State[S]:
        return State(Table(seats={GM: Seat(id=GM, name=self.gm_title, holder=GM)}), self.opening)

    @cached_property
    def events(self) -> Mapping[str, type[Event[Any]]]:
        return by_name(subclasses_in((*_SHARED, self.package), Event), lambda kind: vars(kind).get("stored_as"))

    @cached_property
    def commands(self) -> Sequence[type[Command[Any]]]:
        """Those that a seat can send."""
        named = by_name(subclasses_in((*_SHARED, self.package), Command), _type_of)
        return [kind for kind in named.values() if kind.role in ("gm", "chair", "seat")]

    @cached_property
    def command_reader(self) -> TypeAdapter[Command[S]]:
        any_of_them: Any = Annotated[reduce(or_, self.commands), Field(discriminator="type"), WrapValidator(as_sent)]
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
        rulebook = self.own_rulebook(state.story)
        return rulebook if seat.is_gm else rulebook.for_players()


def _type_of(command: type[Command[Any]]) -> str | None:
    field = command.model_fields["type"]
    return None if field.is_required() else str(field.default)
