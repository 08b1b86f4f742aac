"""What a seat may see of the table, listed field by field."""

from collections.abc import Mapping
from typing import Any

from pydantic import SerializeAsAny

from homeroom.table.core.memory import Recap
from homeroom.table.core.model import Assembled, Model, remembered
from homeroom.table.core.prep import Picture
from homeroom.table.core.readers import SCREEN, reaches
from homeroom.table.core.state import Boundary, Duty, LookedThrough, Seat, State, Table
from homeroom.table.core.story import Story, in_scene
from homeroom.table.views.characters import StoryView
from homeroom.table.views.desk import Desk
from homeroom.table.views.episode import EpisodeView
from homeroom.table.views.log import Recent
from homeroom.table.views.notebook import NotebookView
from homeroom.table.views.prompts import Blocked, Option, Prompt
from homeroom.table.views.threads import ThreadView
from homeroom.table.views.writing import Writing


class SeatView(Model):
    id: str
    name: str
    is_gm: bool
    away: bool
    has_phone: bool


class PictureView(Model):
    id: str
    title: str
    character: str | None


class View(Assembled):
    table: str
    name: str
    game: str
    me: SeatView
    seats: tuple[SeatView, ...]
    scene: str
    scene_text: str
    """What was read out when it started, in Markdown."""
    previously: Recap | None
    """The last session's recap, from when a session starts until its first scene."""
    paused: bool
    rolls_held: bool
    odds_shown: bool
    boundaries: tuple[Boundary, ...]
    looked_through: bool
    """The GM is sitting in this player's place."""
    journal: Writing
    """Empty while `looked_through`."""
    pictures: tuple[PictureView, ...]
    faces: dict[str, str]
    """By character or person's card: the code of its face, which is at `/faces/GAME/CODE.svg`."""
    on_show: str | None
    """Which of `pictures` this seat was last shown in this scene."""
    notebook: NotebookView
    threads: tuple[ThreadView, ...]
    """The private ones that this seat is in, the latest last. The GM's are everyone's."""
    desk: Desk | None
    substitute: Duty
    episode: EpisodeView | None
    """At a table with no GM, or while a mystery that it started is being played."""
    prompts: tuple[Prompt, ...]
    """What waits."""
    moves: tuple[Option, ...]
    """What this seat may start. The GM's include the foes'."""
    unavailable: tuple[Blocked, ...]
    """Moves that it could expect and can't make just now, each with the reason."""
    play: SerializeAsAny[StoryView]
    """The game's own view."""
    log: Recent
    """The latest entries that this seat may see, oldest first."""

    def moves_of(self, *kinds: str) -> list[Option]:
        """Those that are unavailable too, for a page that says why."""
        return [move for move in (*self.moves, *self.unavailable) if move.kind in kinds]

    @property
    def has_no_gm(self) -> bool:
        return self.substitute == "all"

    @property
    def players(self) -> tuple[SeatView, ...]:
        return tuple(seat for seat in self.seats if not seat.is_gm)


@remembered
def seat_view(seat: Seat) -> SeatView:
    return SeatView(id=seat.id, name=seat.name, is_gm=seat.is_gm, away=seat.away, has_phone=seat.holder is not None)


@remembered
def seat_views(table: Table) -> tuple[SeatView, ...]:
    return tuple(map(seat_view, table.seats.values()))


@remembered
def _journals(table: Table) -> dict[str, Writing]:
    return {seat: Writing.of(table.journals.get(seat, "")) for seat in (*table.seats, SCREEN)}


def journal(table: Table, seat: Seat) -> Writing:
    return Writing.of("") if isinstance(seat, LookedThrough) else _journals(table)[seat.id]


def on_show(story: Story[Any], seat: Seat) -> str | None:
    for one in reversed(story.showings):
        if one.picture in story.pictures and (seat.is_gm or one.seat in (None, seat.id)):
            return one.picture
    return None


def pictures(state: State[Any], seat: Seat) -> tuple[PictureView, ...]:
    """A portrait says whose it is only while that character is in the scene."""
    if not state.story.pictures:
        return ()
    story = state.story
    return _pictures(seat, story.pictures, set(story.cast) if seat.is_gm else {member.id for member in in_scene(story)})


@remembered
def _pictures(seat: Seat, pictures: Mapping[str, Picture], here: set[str]) -> tuple[PictureView, ...]:
    return tuple(
        PictureView(
            id=one.id,
            title=one.title if seat.is_gm else one.told_as or one.title,
            character=one.character if one.character in here else None,
        )
        if reaches(one.shown_to, seat.id)
        else PictureView(id=one.id, title="A picture", character=None)
        for one in pictures.values()
        if one.is_seen_by(seat.id)
    )
