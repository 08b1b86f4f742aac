"""Faces that were chosen or shown. Any other follows from the name that the players know."""

from typing import Annotated, Any

from pydantic import StringConstraints

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.story import Story
from homeroom.table.story.characters import CharacterChange
from homeroom.table.story.plot.links import card_of

FaceCode = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]*$", max_length=40)]

GROWN_UP = "grown-up"
"""Stands for the face that goes with the name, on an adult."""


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


def own_face(story: Story[Any], character: CastMember) -> str:
    """Empty for one whose face follows from a name."""
    if face := character.shown_face or character.face:
        return face
    card = card_of(story, character) if story.faces else None
    return (card and story.faces.get(card.id)) or (GROWN_UP if character.looks_grown_up else "")
