"""What writing, renaming and deleting cards does to the story."""

from typing import Any, TypeVar

from pydantic import JsonValue

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.memory import Learned
from homeroom.table.core.model import M, without
from homeroom.table.core.prep import WRITTEN, Clock, Note, Question, Scene
from homeroom.table.core.spelling import loosely
from homeroom.table.core.state import State
from homeroom.table.core.story import Story
from homeroom.table.story.case.case import fellows, mysteries
from homeroom.table.story.people.cast import AnyChange
from homeroom.table.story.plot.titles import link_key, linking_to, mask_of, npc_of, relinked, title_key

_MOST_DELETED = 200


class NoteWritten(StoryEvent):
    stored_as = "note_written"

    note: Note

    def basis(self, state: State[Any]) -> object:
        return bool(self.note.part) and is_title_taken(state.story, None, self.note)

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(notes={**story.notes, self.note.id: self.note})


class NotesAdded(StoryEvent):
    stored_as = "notes_added"

    notes: tuple[Note, ...]

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(notes=story.notes | {note.id: note for note in self.notes})


class NoteEdited(StoryEvent):
    """Only what changed, so that undoing an earlier edit leaves this one, and the reverse."""

    stored_as = "note_edited"

    note: str
    changes: dict[str, JsonValue]

    def holds(self, story: Story[Any]) -> bool:
        return self.note in story.notes

    def basis(self, state: State[Any]) -> object:
        """Whether an undo has given its new title back to another, in its mystery or in the cast."""
        story, old = state.story, state.story.notes.get(self.note)
        if old is None or self.changes.keys().isdisjoint(("title", "part")):
            return None
        new = self._changed(old)
        return bool(new.part) and is_title_taken(story, old, new), is_name_taken(story, npc_of(story, old), new)

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(notes={**story.notes, self.note: self._changed(story.notes[self.note])})

    def _changed(self, note: Note) -> Note:
        return Note.model_validate(vars(note) | self.changes)


class LinksFollowed(StoryEvent):
    """A card has a new title, or a character a new name."""

    stored_as = "links_followed"

    old: str
    new: str
    besides: tuple[str, ...] = ()
    """Cards and scenes whose links mean another card of that title."""

    def apply(self, story: Story[Any]) -> Story[Any]:
        def followed(item: Item, *fields: str) -> Item:
            return item if item.id in self.besides else self._in(item, *fields)

        def asked(question: Asked) -> Asked:
            options = tuple(self._in(option, "text", "consequence") for option in question.options)
            return self._in(question, "text").but(options=options)

        def in_scene(scene: Scene) -> Scene:
            return followed(scene, "title", "read_aloud", "text").but(choices=tuple(map(asked, scene.choices)))

        def on_clock(clock: Clock) -> Clock:
            words = tuple(relinked(words, self.old, self.new) for words in clock.words)
            return self._in(clock, "title").but(words=words)

        def held(card: Learned) -> Learned:
            return self._in(card, "written") if card.written and card.id not in self.besides else card

        copies = {seat: {id: held(card) for id, card in cards.items()} for seat, cards in story.notebook.cards.items()}
        return story.but(
            notebook=story.notebook if copies == story.notebook.cards else story.notebook.but(cards=copies),
            notes=story.notes | {note.id: followed(note, *WRITTEN) for note in linking_to(story, self.old)},
            scenes={id: in_scene(scene) for id, scene in story.scenes.items()},
            choices={id: asked(choice) for id, choice in story.choices.items()},
            clocks={id: on_clock(clock) for id, clock in story.clocks.items()},
            cues={id: self._in(cue, "text") for id, cue in story.cues.items()},
        )

    def _in(self, item: M, *fields: str) -> M:
        return item.but(**{field: relinked(getattr(item, field), self.old, self.new) for field in fields})


Item = TypeVar("Item", Note, Scene)
Asked = TypeVar("Asked", bound=Question)


class NoteDeleted(StoryEvent):
    stored_as = "note_deleted"

    note: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        card, kinds, masks = story.notes.get(self.note), story.deleted_kinds, story.deleted_masks
        if card and card.title and card.kind != "note":
            kinds = dict([*without(kinds, title_key(card)).items(), (title_key(card), card.kind)][-_MOST_DELETED:])
        if card and (alias := mask_of(story, card)):
            masks = dict([*masks.items(), (card.id, (card.title, alias))][-_MOST_DELETED:])
        return story.but(notes=without(story.notes, self.note), deleted_kinds=kinds, deleted_masks=masks)


class CharacterRenamed(AnyChange):
    stored_as = "character_renamed"

    name: str

    def change(self, character: CastMember) -> CastMember:
        return character.but(name=self.name)


def is_title_taken(story: Story[Any], old: Note | None, new: Note) -> bool:
    cards = story.notes.values()
    rivals = [*mysteries(cards), *(fellows(old, cards) if old else ())] if new.kind == "thread" else fellows(new, cards)
    return any(other.id != new.id and loosely(other.title) == loosely(new.title) for other in rivals)


def is_name_taken(story: Story[Any], npc: CastMember | None, card: Note) -> bool:
    others = (other for other in story.cast.values() if npc and other.id != npc.id)
    return any(link_key(other.name) == title_key(card) for other in others)
