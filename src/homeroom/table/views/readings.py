"""How cards and names would read to a player now, and who holds a card in other words."""

from collections.abc import Iterator
from typing import Any

from homeroom.table.core.prep import Note
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.state import Table
from homeroom.table.core.story import Story
from homeroom.table.story.plot.links import as_learned, card_of, mask_of
from homeroom.table.views.naming import Naming


def _holders(table: Table, story: Story[Any], card: Note) -> Iterator[tuple[str, bool]]:
    """Each seat that has it, or the screen for all, and whether it would read differently if told again."""
    held = story.notebook.cards
    for seat in [SCREEN] if card.id in held.get(SCREEN, {}) else [seat.id for seat in table.players]:
        if told := held.get(seat, {}).get(card.id):
            now = as_learned(story, card, seat)
            yield seat, (told.title, told.text) != (now.title, now.text) or now.picture not in (None, told.picture)


def outdated(table: Table, naming: Naming) -> dict[str, tuple[str, ...]]:
    story = naming.story
    told = {id: story.notes[id] for held in story.notebook.cards.values() for id in held if id in story.notes}
    behind = {id: tuple(seat for seat, is_old in _holders(table, story, card) if is_old) for id, card in told.items()}
    return {id: seats for id, seats in behind.items() if seats}


def aliases(naming: Naming) -> dict[str, str]:
    story = naming.story
    found = {card.id: mask for card in story.notes.values() if card.alias and (mask := mask_of(story, card))}
    for member in (member for member in story.cast.values() if member.public_name != member.name):
        found |= {one.id: member.public_name for one in (member, card_of(story, member)) if one}
    return found
