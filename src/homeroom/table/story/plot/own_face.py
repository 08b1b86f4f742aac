"""A character's own face: one that it has shown, or that was picked for it or for its card."""

from typing import Any

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.story import Story
from homeroom.table.story.plot.links import card_of

GROWN_UP = "grown-up"
"""Stands for the face that goes with the name, on an adult."""


def own_face(story: Story[Any], character: CastMember) -> str:
    """Empty for one whose face follows from a name."""
    if face := character.shown_face or character.face:
        return face
    card = card_of(story, character) if story.faces else None
    return (card and story.faces.get(card.id)) or (GROWN_UP if character.looks_grown_up else "")
