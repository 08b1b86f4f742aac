"""A pack's mysteries: reading their parts, refusing those that can't be played, and fitting them onto a desk."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from homeroom.table.core.commands import AnyAct
from homeroom.table.core.prep import Note
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rules import Rules
from homeroom.table.core.spelling import loosely, not_known
from homeroom.table.core.story import Story
from homeroom.table.files import toml
from homeroom.table.story.case.case import cards_of, mysteries, mystery_of, retitled, titles_for, with_cases_named
from homeroom.table.story.case.parts import PARTS
from homeroom.table.story.case.reading import read_part, with_foes
from homeroom.table.story.people.staging import read_foe


def with_part_read(act: AnyAct, card: Note, at: int, problems: list[str]) -> Note:
    path = ("cards", at, "part")
    respelled = toml.respelled(card.part, PARTS[card.kind], path, problems) if card.kind in PARTS else card.part
    try:
        part = read_part(card.but(part=respelled))
        return card.but(
            part=with_foes(part, lambda foe: read_foe(act, toml.respelled(foe, act.game.foe, path, problems)))
        )
    except Refusal as refusal:
        problems.append(f"In the card “{card.title}”: {refusal.message}")
        return card.but(part={})


def unplayable(game: Rules[Any, Any], story: Story[Any], cards: Sequence[Note]) -> Iterator[str]:
    """Why a pack with those cards would have to be a draft. They may add to a mystery that the table has."""
    heads, here = mysteries(cards), mysteries(story.notes.values())
    for card in (card for card in cards if card.part and card.kind != "thread"):
        if not (title := str(card.part.get("case", ""))) and len(heads) != 1:
            yield f"“{card.title}” needs a “case”: the title of a mystery’s own card, which is a thread with a part."
        elif title and mystery_of(card, (*heads, *here)) is None:
            yield f"In “{card.title}”: the mystery {not_known(title, (head.title for head in (*heads, *here)))}"
    for head in heads:
        if sum(loosely(other.title) == loosely(head.title) for other in heads) > 1:
            yield f"Two mysteries are called “{head.title}”."
            return
        yield from game.problems_with(story, cards_of(head, cards))


def fitted(cards: Sequence[Note], desk: Sequence[Note], are_copies: Callable[[list[Note]], bool]) -> list[Note]:
    """A mystery that has the title of a different one on the desk is numbered, so that their cards don't mix."""
    cards = with_cases_named(cards)
    result = {card.id: card for card in cards}
    for head in mysteries(cards):
        others = {loosely(other.title) for other in mysteries(result.values()) if other.id != head.id}
        for title in titles_for(head.title):
            own = retitled(cards_of(head, cards), title)
            twin = next((other for other in mysteries(desk) if loosely(other.title) == loosely(title)), None)
            taken = {loosely(card.title) for card in cards_of(twin, desk)} if twin else set()
            if loosely(title) not in others and are_copies([card for card in own if loosely(card.title) in taken]):
                result |= {card.id: card for card in own}
                break
    return list(result.values())
