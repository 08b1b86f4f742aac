"""Faces that were chosen or shown. Any other follows from the name that the players know."""

from typing import Annotated, Any

from pydantic import StringConstraints

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.story import Story
from homeroom.table.story.people.characters import CharacterChange

FaceCode = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]*$", max_length=40)]


class FaceChosen(CharacterChange[Any, Any]):
    stored_as = "face_chosen"

    face: str

    def change(self, character: CastMember) -> CastMember:
        return character.but(face=self.face)


class FaceKept(StoryEvent):
    """For a person's card, or for an NPC as the players last saw it."""

    stored_as = "face_kept"

    subject: str
    face: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(faces={**story.faces, self.subject: self.face})
