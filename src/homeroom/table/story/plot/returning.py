"""Someone who is deleted, and brought on again from their card, is still the person whom the players know."""

from collections.abc import Iterable
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import C
from homeroom.table.core.prep import Note
from homeroom.table.core.story import Story
from homeroom.table.story.plot.titles import card_of, link_key, mask_of, npc_of


def former_self(story: Story[C], name: str) -> C | None:
    """A mystery's people start afresh, since their masks are its plot."""
    namesakes = (npc for npc in reversed(story.deleted.values()) if link_key(npc.name) == link_key(name))
    old = next(namesakes, None)
    card = card_of(story, old) if old and old.id not in story.cast else None
    return old if card and not card.part else None


def confirm_returns(act: Act[Any], cards: Iterable[Note]) -> None:
    """Someone who was out of the story when they were deleted would come on as good as new."""
    olds = (former_self(act.story, card.title) for card in cards if not npc_of(act.story, card))
    items = [f"{old.name} was {old.finished}." for old in olds if old and old.finished]
    if items and not act.sources.is_automatic:
        act.confirm("was_finished", "This brings back someone who was out of the story. Go on?", items)


def as_known(act: Act[Any], old: C, new: C, *, has_new_alias: bool) -> C | None:
    """With the name and face that the players know, and the id that their notebooks and threads go by.

    None for one in a new disguise, which any of those would give away.
    """
    card = card_of(act.story, new)
    if old.public_name == old.name and card and not (has_new_alias or mask_of(act.story, card)):
        new = new.showing("name", True) if new.public_name != new.name else new
    if link_key(new.public_name) != link_key(old.public_name):
        return None
    act.created[act.created.index(new.id)] = old.id
    return new.but(id=old.id, face=old.face)
