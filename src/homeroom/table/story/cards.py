"""The GM's cards, which are private until told."""

from typing import Any, Literal

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import EVERYONE, Line, aside
from homeroom.table.core.model import Id, Label, Text, without
from homeroom.table.core.refusal import Missing
from homeroom.table.core.story import Note, Story
from homeroom.table.core.wording import clipped
from homeroom.table.story.desk_limits import check_room

TOPICS = ("The setting", "Current events", "Predictions", "Index cards", "NPCs", "Places", "Clues", "Events")


class NoteWritten(StoryEvent):
    stored_as = "note_written"

    note: Note

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(notes={**story.notes, self.note.id: self.note})


class NotesAdded(StoryEvent):
    stored_as = "notes_added"

    notes: tuple[Note, ...]

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(notes=story.notes | {note.id: note for note in self.notes})


class NoteDeleted(StoryEvent):
    stored_as = "note_deleted"

    note: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(notes=without(story.notes, self.note))


def _find(act: AnyAct, note: str) -> Note:
    if note not in act.story.notes:
        raise Missing("no_such_note", "That note has been deleted. Undo its deletion in the log, or write a new one.")
    return act.story.notes[note]


def _write(act: AnyAct, note: Note) -> None:
    check_room(act.story, notes=[note])
    act.record(NoteWritten(note=note), aside(f"Note: {clipped(note.text)}"))


class WriteNote(TableCommand):
    """Write a private note, or rewrite the one named."""

    role = "gm"
    type: Literal["write_note"] = "write_note"
    text: Text
    """Markdown."""
    title: Label | None = None
    topic: Label | None = None
    note: Id | None = None
    seen: Id | None = None
    """The `stamp` of the text that was being edited."""

    def decide(self, act: AnyAct) -> None:
        if self.note is None:
            note = Note(id=act.create(), topic=self.topic or "", title=self.title or "", text=self.text)
        else:
            old = _find(act, self.note)
            act.check_unchanged(old.text, self.seen)
            note = old.but(**self.model_dump(include={"text", "title", "topic"}, exclude_none=True))
        _write(act, note)


class TellNote(TableCommand):
    """Tell a note's title and text to one `seat`, or to everyone. A `title` or `text` given is saved first."""

    role = "gm"
    type: Literal["tell_note"] = "tell_note"
    note: Id
    seat: Id | None = None
    title: Label | None = None
    text: Text | None = None
    seen: Id | None = None
    """The `stamp` of the text that was being edited."""

    def decide(self, act: AnyAct) -> None:
        old, hearer = _find(act, self.note), act.player(self.seat) if self.seat else None
        note = old.but(**self.model_dump(include={"title", "text"}, exclude_none=True))
        if note != old:
            act.check_unchanged(old.text, self.seen)
            _write(act, note)
        card = Line(text=note.text, kind="note", label=note.title, audience=(hearer.id,) if hearer else EVERYONE)
        receipt = aside(f"Told to {hearer.name if hearer else 'everyone'}: {note.title or clipped(note.text, 60)}")
        act.tell(card, receipt.noted("revealed"))


class DeleteNote(TableCommand):
    """Delete a private note."""

    role = "gm"
    type: Literal["delete_note"] = "delete_note"
    note: Id

    def decide(self, act: AnyAct) -> None:
        note = _find(act, self.note)
        act.record(NoteDeleted(note=note.id), aside(f"Note deleted: {clipped(note.text)}"))
