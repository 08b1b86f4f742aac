"""How cards and names would read to a player now, and who holds a card in other words."""

from itertools import compress
from typing import Any

from homeroom.table.core.columns import column
from homeroom.table.core.memory import Learned
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.state import Table
from homeroom.table.core.story import Story
from homeroom.table.story.plot.links import as_learned, card_of, has_only_lost_links, mask_of
from homeroom.table.views.naming import Naming


def _behind(card: Note, table: Table, naming: Naming) -> tuple[str, ...]:
    """The seats, or the screen for all, to whom it would read differently if told again."""
    story, held = naming.story, naming.story.notebook.cards
    seats = [seat.id for seat in table.players]
    if shared := held.get(SCREEN, {}).get(card.id):
        # One who has cards of their own may be owed a link that the others aren't. A mystery's are never filled in.
        own = (seat for seat in seats if held.get(seat) and not card.part and "[[" in card.text)
        copies = {SCREEN: shared} | {seat: held[seat].get(card.id, shared) for seat in own}
        return (SCREEN,) if any(_differs(story, card, seat, then) for seat, then in copies.items()) else ()
    told = {seat: held[seat][card.id] for seat in seats if card.id in held.get(seat, {})}
    return tuple(seat for seat, then in told.items() if _differs(story, card, seat, then))


def _is_titled(story: Story[Any], held: Learned, title: str) -> bool:
    """A person's page takes their true name at an unmasking, without being told again."""
    return held.title == title or (held.kind == "person" and story.notebook.are_one_person(held.title, title))


def _differs(story: Story[Any], card: Note, seat: str, then: Learned) -> bool:
    """A link to a card that has been deleted could only be told again in vaguer words."""
    now = as_learned(story, card, seat)
    if not _is_titled(story, then, now.title) or now.picture not in (None, then.picture):
        return True
    return then.text != now.text and not has_only_lost_links(story, card.text, seat, then.text)


_each_behind = column(_behind)


def outdated(table: Table, naming: Naming) -> dict[str, tuple[str, ...]]:
    notes = naming.story.notes
    behind = _each_behind(table, notes.values(), table, naming)
    return dict(compress(zip(notes, behind, strict=True), behind))


@remembered
def aliases(_: Table, naming: Naming) -> dict[str, str]:
    story = naming.story
    found = {card.id: mask for card in story.notes.values() if card.alias and (mask := mask_of(story, card))}
    for member in (member for member in story.cast.values() if member.public_name != member.name):
        found |= {one.id: member.public_name for one in (member, card_of(story, member)) if one}
    return found
