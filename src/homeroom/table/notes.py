"""The GM's private notes."""

from typing import Literal

from homeroom.table.commands import AnyAct, TableCommand
from homeroom.table.events import TableEvent
from homeroom.table.lines import aside
from homeroom.table.model import Id, Label, Text, without
from homeroom.table.refusal import Missing
from homeroom.table.state import Note, Table
from homeroom.table.wording import clipped


class NoteWritten(TableEvent):
    stored_as = "note_written"

    note: Note

    def apply(self, table: Table) -> Table:
        return table.but(notes={**table.notes, self.note.id: self.note})


class NoteDeleted(TableEvent):
    stored_as = "note_deleted"

    note: str

    def apply(self, table: Table) -> Table:
        return table.but(notes=without(table.notes, self.note))


def _find(act: AnyAct, note: str) -> Note:
    if note not in act.table.notes:
        raise Missing("no_such_note", "That note has been deleted. Undo its deletion in the log, or write a new one.")
    return act.table.notes[note]


class WriteNote(TableCommand):
    """Write a private note, or rewrite the one named."""

    role = "gm"
    type: Literal["write_note"] = "write_note"
    text: Text
    topic: Label | None = None
    note: Id | None = None
    seen: Id | None = None
    """The `stamp` of the text that was being edited."""

    def decide(self, act: AnyAct) -> None:
        if self.note is None:
            note = Note(id=act.create(), topic=self.topic or "", text=self.text)
        else:
            old = _find(act, self.note)
            act.check_unchanged(old.text, self.seen)
            note = old.but(text=self.text, topic=old.topic if self.topic is None else self.topic)
        act.record(NoteWritten(note=note), aside(f"Note: {clipped(note.text)}"))


class DeleteNote(TableCommand):
    """Delete a private note."""

    role = "gm"
    type: Literal["delete_note"] = "delete_note"
    note: Id

    def decide(self, act: AnyAct) -> None:
        note = _find(act, self.note)
        act.record(NoteDeleted(note=note.id), aside(f"Note deleted: {clipped(note.text)}"))
