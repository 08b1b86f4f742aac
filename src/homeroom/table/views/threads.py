"""The private threads that one seat is in."""

from collections.abc import Mapping

from homeroom.table.core.memory import Message, Thread
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.phrases import read
from homeroom.table.core.state import Seat, Table
from homeroom.table.story.plot.messages import readers, whose
from homeroom.table.views.characters import Named


class ThreadView(Model):
    id: str
    parties: tuple[Named, ...]
    """A message's `sender` is one of them or the GM, and `say` takes any of them as `to`."""
    seats: tuple[str, ...]
    """Which of them are seats. The GM writes for the rest."""
    characters: dict[str, str] = {}
    """By seat: whom it was playing at the last message."""
    messages: tuple[Message, ...]
    """The latest, oldest first."""
    behind: dict[int, str] = {}
    """For the GM, by a message's entry: who wrote it as an unknown sender."""


@remembered
def thread_views(seat: Seat, table: Table, threads: Mapping[str, Thread]) -> tuple[ThreadView, ...]:
    mine = (thread for thread in threads.values() if thread.reaches(seat.id))
    return tuple(
        _view(thread, [read(end.name, seat.id) for end in thread.parties], readers(table, thread.parties), seat.is_gm)
        for thread in mine
    )


@remembered
def _view(thread: Thread, names: list[str], seats: tuple[str, ...], is_gm: bool) -> ThreadView:
    parties = tuple(Named(id=end.id, name=name) for end, name in zip(thread.parties, names, strict=True))
    behind = thread.behind if is_gm else {}
    characters = {end.id: id for end in thread.parties if end.id in seats and (id := whose(end))}
    return ThreadView(
        id=thread.id, parties=parties, seats=seats, characters=characters, messages=thread.messages, behind=behind
    )
