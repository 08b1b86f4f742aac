"""What the views of every game have: the session, and characters as a seat may see them."""

from typing import Any

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.model import Assembled, Model, remembered
from homeroom.table.core.story import Story


class Named(Model):
    id: str
    name: str


class Meter(Model):
    current: int
    maximum: int


class Figure(Named):
    """Someone in the scene, as anyone sees them."""

    is_npc: bool
    looks: str
    condition: str


class StoryView(Assembled):
    session: int
    in_session: bool


class StageView(StoryView):
    """For a player, and for the screen."""

    figures: tuple[Figure, ...]


def stage_view(story: Story[Any]) -> StageView:
    """For a game that has no more to show."""
    here = (character for character in story.cast.values() if character.place == "scene")
    return StageView(session=story.session, in_session=story.in_session, figures=tuple(map(_figure, here)))


@remembered
def _figure(character: CastMember) -> Figure:
    return Figure(
        id=character.id,
        name=character.public_name,
        is_npc=character.is_npc,
        looks=character.texts.get("looks", ""),
        condition=character.finished or "fine",
    )
