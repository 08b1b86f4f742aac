"""A character's own face: one that it has shown, or that was picked for it or for its card."""

from typing import Any

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.story import Story
from homeroom.table.files.faces import as_grown_up
from homeroom.table.story.plot.titles import card_of


def own_face(story: Story[Any], character: CastMember) -> str:
    """Empty for one whose face follows from a name."""
    face = character.shown_face or character.face
    if not face and story.faces and (card := card_of(story, character)):
        face = story.faces.get(card.id, "")
    return as_grown_up(face) if character.looks_grown_up else face
