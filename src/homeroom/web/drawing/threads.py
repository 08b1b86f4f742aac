"""Private threads as panels. The list is always on the page, and a thread's messages only while it is open."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from homeroom.table.core.memory import Message
from homeroom.table.core.model import remembered
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.wording import listed
from homeroom.table.game import Game
from homeroom.table.story.plot.messages import UNKNOWN
from homeroom.table.views.characters import Named
from homeroom.table.views.desk import with_peoples_cards
from homeroom.table.views.notebook import Student
from homeroom.table.views.panels import Each, Panel
from homeroom.table.views.seat import SeatView, View
from homeroom.table.views.threads import ThreadView
from homeroom.web.drawing.notebook import people_known, player_name

_MOST_COUNTED = 10
"""Unread messages of one thread. The page shows that many as 9+."""


class Row(NamedTuple):
    id: str
    title: str
    face: Named | None
    """An unknown sender has none, and nor has the GM."""
    is_the_gm: bool
    last: Message
    start: str
    """Of the last message."""
    incoming: tuple[int, ...]
    """The entries of the latest messages that others sent since this seat last wrote, on any device."""


class Bubble(NamedTuple):
    id: str
    message: Message
    sender: str
    mine: bool
    has_picture: bool
    """It hasn't been deleted."""


def threads_panel(view: View) -> Panel:
    return _threads_panel(view.me, view.notebook.students, view.threads, view.has_no_gm)


@remembered
def _threads_panel(me: SeatView, students: Sequence[Student], threads: Sequence[ThreadView], has_no_gm: bool) -> Panel:
    rows = [_row(thread, me.id, students) for thread in reversed(threads) if thread.messages]
    inside = [Each("thread-rows", "row", "threads/row.html", rows)]
    return Panel(
        "threads", "threads", "threads/threads.html", {"is_gm": me.is_gm, "has_no_gm": has_no_gm}, inside=inside
    )


@remembered
def _row(thread: ThreadView, me: str, students: Sequence[Student]) -> Row:
    others = [end for end in thread.parties if end.id != me] or list(thread.parties)
    first, last = others[0], thread.messages[-1]
    playing = (student.id for student in students if student.seat == first.id)
    face = thread.characters.get(first.id) or next(playing, first.id)
    unanswered = takewhile(lambda message: not _writes_as(me, message.sender, thread), reversed(thread.messages))
    incoming = sorted(message.entry for message in unanswered)
    return Row(
        thread.id,
        listed(end.name for end in others),
        None if face == GM or face.startswith(UNKNOWN) else Named(id=face, name=first.name),
        face == GM,
        last,
        ("You: " if last.sender == me else "") + (last.text or "A picture"),
        tuple(incoming[-_MOST_COUNTED:]),
    )


def _writes_as(me: str, end: str, thread: ThreadView) -> bool:
    return end == me or (me == GM and end not in thread.seats)


def thread_dialog(game: Game[Any], view: View, eyes: str, id: str) -> Panel | None:
    if view.me.id == SCREEN:
        return None
    if id == "new-thread":
        context = {"contacts": _contacts(view), "voices": _voices(game, view), **_speaking(view)}
        context["has_no_gm"] = view.has_no_gm
        return Panel("dialogs", id, "threads/new.html", context)
    thread = next((thread for thread in view.threads if id == f"thread-{thread.id}" and thread.messages), None)
    if thread is None:
        return None
    gm = next(Named(id=seat.id, name=seat.name) for seat in view.seats if seat.is_gm)
    me, names = view.me.id, {end.id: end.name for end in (gm, *thread.parties)}
    pictures = {picture.id for picture in view.pictures}
    bubbles = [
        Bubble(
            f"{message.entry}-{message.sender}",
            message,
            thread.behind.get(message.entry) or message.signed or names.get(message.sender, ""),
            _writes_as(me, message.sender, thread),
            message.picture in pictures,
        )
        for message in thread.messages
    ]
    ends = [end for end in thread.parties if _writes_as(me, end.id, thread)] or [gm]
    each = {"eyes": eyes, "contacts": _contacts(view), **_speaking(view)}
    context = {"id": thread.id, "title": _row(thread, me, ()).title, "ends": ends, "is_gm": view.me.is_gm}
    inside = [Each(f"messages-{thread.id}", "message", "threads/message.html", bubbles, each)]
    return Panel("dialogs", id, "threads/thread.html", context, inside=inside)


def _speaking(view: View) -> dict[str, object]:
    own = next((student.id for student in view.notebook.students if student.seat == view.me.id), None)
    return {"is_gm": view.me.is_gm, "speaker": own}


def _contacts(view: View) -> list[tuple[str, str]]:
    """Whom this seat can write to. The GM writes to players. With no GM, only a player could answer."""
    others = (seat for seat in view.players if seat.id != view.me.id and (seat.has_phone or not view.has_no_gm))
    players = [(seat.id, player_name(view.notebook, seat)) for seat in others]
    if view.me.is_gm or view.has_no_gm:
        return players
    people = people_known(view.notebook, gone_too=False)
    return [*players, *people, *((seat.id, seat.name) for seat in view.seats if seat.is_gm)]


def _voices(game: Game[Any], view: View) -> list[tuple[str, str]]:
    """Whom the GM can write as: NPCs, on stage or off, and people who have only a card."""
    if view.desk is None:
        return []
    voices = with_peoples_cards(view.desk, game.stage(view).voices)
    return sorted(((voice.id, voice.name) for voice in voices), key=lambda pair: pair[1].casefold())
