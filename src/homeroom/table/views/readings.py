"""How cards and names would read to a player now, and who holds a card in other words."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import Any, get_args

from homeroom.table.core.columns import column
from homeroom.table.core.memory import Learned
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import CardKind, Note
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.state import Table
from homeroom.table.core.story import Story
from homeroom.table.story.plot.links import COMMENT, IN_A_SENTENCE, Subject, lead_in, subject_of, told_title, worded
from homeroom.table.story.plot.titles import card_of, mask_of, would_unmask
from homeroom.table.views.naming import Naming

_GAP = "\0"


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


@remembered
def _links(card: Note) -> tuple[re.Match[str], ...]:
    return tuple(IN_A_SENTENCE.finditer(COMMENT.sub("", card.text))) if "[[" in card.text else ()


def _has_only_lost_links(held: str, text: str, subjects: Sequence[Subject]) -> bool:
    """A link to a card that has been deleted could only be told again in vaguer words."""
    given, once = iter(subjects), []

    def follow(link: re.Match[str]) -> str:
        name, kind = next(given)
        if name is not None:
            return worded(link, name, kind)
        vague = {re.escape(worded(link, None, kind)) for kind in get_args(CardKind)}
        once.append("|".join([*vague, re.escape(lead_in(link)) + r"\[\[[^\]]*\]\]"]))
        return _GAP

    first, *rest = IN_A_SENTENCE.sub(follow, text).strip().split(_GAP)
    later = (f"(?:{link}){re.escape(words)}" for link, words in zip(once, rest, strict=False))
    return bool(once and re.fullmatch(re.escape(first) + "".join(later), held))


@remembered
def _has_other_words(held: Learned, written: str, subjects: Sequence[Subject]) -> bool:
    """Most changes of name touch none of a card's links, and then it isn't worded again."""
    text, given = COMMENT.sub("", written), iter(subjects)
    now = IN_A_SENTENCE.sub(lambda link: worded(link, *next(given)), text).strip()
    return held.text != now and not _has_only_lost_links(held.text, text, subjects)


def _differs(story: Story[Any], card: Note, seat: str, then: Learned) -> bool:
    if not (would_unmask(story, card, then) or _is_titled(story, then, told_title(story, card))):
        return True
    if card.picture in story.pictures and card.picture != then.picture:
        return True
    return _has_other_words(then, card.text, [subject_of(story, link, seat, ()) for link in _links(card)])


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
