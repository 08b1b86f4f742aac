"""Undoing an entry, and asking the GM to."""

from typing import Literal

from homeroom.table.core.commands import AnyAct, EntryNumber, TableCommand
from homeroom.table.core.events import Entry, TableEvent
from homeroom.table.core.lines import Line
from homeroom.table.core.phrases import read, shortened
from homeroom.table.core.refusal import Forbidden, Refusal
from homeroom.table.core.rewind import Struck
from homeroom.table.core.state import Table, UndoRequest
from homeroom.table.core.wording import clipped

_UNDONE = "Undone"


class UndoAsked(TableEvent):
    stored_as = "undo_asked"

    request: UndoRequest

    def apply(self, table: Table) -> Table:
        return table.but(undo_requests=(*_other_requests(table, self.request.entry), self.request))


class UndoDeclined(TableEvent):
    stored_as = "undo_declined"

    entry: int

    def apply(self, table: Table) -> Table:
        return table.but(undo_requests=_other_requests(table, self.entry))


class UndoGranted(UndoDeclined):
    """Undoing the undo brings the entry back, but not the request."""

    stored_as = "undo_granted"
    lasting = True


def _other_requests(table: Table, entry: int) -> tuple[UndoRequest, ...]:
    return tuple(request for request in table.undo_requests if request.entry != entry)


def _undoable(act: AnyAct, number: int) -> Entry:
    entry = act.entry(number)
    if 0 in entry.struck:
        raise Refusal("already_undone", "That has already been undone.")
    if not entry.can_undo:
        raise Refusal("cannot_be_undone", "Seats, invites, the pause card and a picture’s removal can’t be undone.")
    return entry


def _echo(entry: Entry, line: Line) -> Line:
    is_undo = bool(entry.events(Struck)) and line.label == _UNDONE
    return Line(
        text=shortened(line.text if is_undo else line.in_full),
        kind="prep" if line.kind == "prep" else "plain",
        label="Restored" if is_undo else _UNDONE,
        audience=line.audience,
    )


class Undo(TableCommand):
    """Strike an entry from the story. It stays in the log, and the undo can itself be undone."""

    role = "gm"
    type: Literal["undo"] = "undo"
    entry: EntryNumber

    def decide(self, act: AnyAct) -> None:
        entry = _undoable(act, self.entry)
        # The undo repeats the entry's first line, so it goes only to those who could read that line.
        lines = [_echo(entry, line) for line in sorted(entry.lines, key=lambda line: line.kind == "prep")[:1]]
        was_asked = any(request.entry == entry.number for request in act.table.undo_requests)
        act.strike(entry, [place for place, fact in enumerate(entry.facts) if not fact.event.lasting], *lines)
        if was_asked:
            act.record(UndoGranted(entry=entry.number))


class AskUndo(TableCommand):
    """Ask the GM to undo an entry of your own."""

    role = "seat"
    type: Literal["ask_undo"] = "ask_undo"
    entry: EntryNumber

    def decide(self, act: AnyAct) -> None:
        entry = _undoable(act, self.entry)
        seen = (line.in_full for line in entry.lines if line.reaches(act.seat.id))
        what = next((clipped(read(words, act.seat.id)) for words in seen), "their last move")
        request = UndoRequest(entry=entry.number, seat=act.seat.id, what=what)
        # Granting the request strikes its cause, which takes the request away too.
        act.record(UndoAsked(request=request), cause=(entry.number, 0))


class DeclineUndo(TableCommand):
    """Turn down a request to undo or, as the player who made it, withdraw it."""

    role = "seat"
    type: Literal["decline_undo"] = "decline_undo"
    entry: EntryNumber

    def decide(self, act: AnyAct) -> None:
        asked = [request for request in act.table.undo_requests if request.entry == self.entry]
        if not act.seat.is_gm and act.seat.id not in (request.seat for request in asked):
            raise Forbidden("not_yours", "You can only withdraw a request of your own.")
        lines = [Line(text=request.what, label="This stands", audience=(request.seat,)) for request in asked]
        act.record(UndoDeclined(entry=self.entry), *lines)
