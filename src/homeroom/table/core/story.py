"""The story so far: the cast, the session, and what the GM has prepared."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Self, TypeVar

from pydantic import JsonValue

from homeroom.table.core.casebook import Casebook
from homeroom.table.core.cast_member import C
from homeroom.table.core.memory import Choice, Cue, Notebook, Recap, Suggestion, Thread
from homeroom.table.core.model import Model, remembered, without
from homeroom.table.core.prep import CardKind, Clock, Note, Picture, Scene, Showing, Tie
from homeroom.table.core.readers import Audience


class Story(Model, Generic[C]):
    """The state of a game. Each game adds what its own rules keep."""

    cast: dict[str, C] = {}
    deleted: dict[str, C] = {}
    """NPCs whom a card may bring on again, as they were when they were deleted."""
    rules: Model = Model()
    """The house rules."""
    session: int = 0
    in_session: bool = False
    scene: str = ""
    scene_text: str = ""
    """What was read out when it started."""
    notes: dict[str, Note] = {}
    scenes: dict[str, Scene] = {}
    running: str | None = None
    """The prepared scene that is being played."""
    pictures: dict[str, Picture] = {}
    faces: dict[str, str] = {}
    """Of people's cards, and of NPCs as they were last seen, where that isn't the face that goes with the name."""
    showings: tuple[Showing, ...] = ()
    """The pictures shown in this scene, oldest first."""
    names_last_heard: dict[str, str] = {}
    """By NPC or person's card: what the players still call someone who was renamed out of their sight."""
    names_behind_masks: dict[str, tuple[str, ...]] = {}
    """By a person's true name: those that they had before, if they were renamed while masked."""
    deleted_kinds: dict[str, CardKind] = {}
    """By the key of its title: what a deleted card was, so that a link to a person still reads as “someone”."""
    deleted_masks: dict[str, tuple[str, str]] = {}
    """By id: the title and alias of a deleted card, since whoever was told it still has only the alias."""
    clocks: dict[str, Clock] = {}
    ties: dict[str, Tie] = {}
    choices: dict[str, Choice] = {}
    cues: dict[str, Cue] = {}
    suggestions: dict[str, Suggestion] = {}
    threads: dict[str, Thread] = {}
    notebook: Notebook = Notebook()
    retellings: dict[int, str] = {}
    """The GM's own recaps, by session."""
    previously: dict[str, Recap] = {}
    """By seat: the last session's recap, until this one's first scene."""
    casebook: Casebook = Casebook()

    def own_character(self, seat: str) -> C | None:
        return next((member for member in self.cast.values() if member.seat == seat and not member.finished), None)

    def with_character(self, character: C) -> Self:
        return self.but(cast={**self.cast, character.id: character})

    def with_each(self, change: Callable[[C], C]) -> Self:
        return self.but(cast={character.id: change(character) for character in self.cast.values()})

    def enclosing(self, picture: str | None, seats: Audience) -> Self:
        """With that picture, if it is still here, on a card or in a message that those seats have."""
        found = self.pictures.get(picture or "")
        return self.but(pictures=self.pictures | {found.id: found.also_enclosed_for(seats)}) if found else self

    def showing(self, picture: str, seat: str | None) -> Self:
        latest = Showing(picture=picture, seat=seat)
        return self.but(showings=(*(earlier for earlier in self.showings if earlier != latest), latest))

    def without_prep(self) -> Self:
        """For sending to another process, which has no use for the cards and scenes."""
        return self.but(deleted={}, notes={}, scenes={}, threads={}, notebook=Notebook(), casebook=Casebook())

    def can_cast(self, foe: Mapping[str, JsonValue]) -> bool:
        """Whether all that a prepared scene's foe names is in this table's book."""
        return True

    def is_a_kind(self, name: str) -> bool:
        """Whether it is only the game's word for a kind of foe, which takes an article."""
        return False

    def after_exit(self, character: str) -> Self:
        """With whatever can't go on once that character has left the scene dropped."""
        return self

    def after_fate(self, character: str) -> Self:
        """With whatever can't go on once that character is out of the story dropped."""
        return self.after_exit(character)

    def without(self, character: str) -> Self:
        """Extended by each game to drop whatever refers to that character."""
        return self.but(cast=without(self.cast, character))


@remembered
def in_scene(story: Story[C]) -> list[C]:
    return [character for character in story.cast.values() if character.place == "scene"]


S = TypeVar("S", bound=Story[Any])
