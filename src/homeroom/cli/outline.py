"""An episode as Markdown, in the order in which a GM runs it."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import lru_cache

from homeroom.table.core.prep import Note
from homeroom.table.story.case.case import Case
from homeroom.table.story.case.in_words import Detail, in_short, paragraphs, part_in_words
from homeroom.table.story.plot.links import emphasised
from homeroom.table.story.prep.mystery_scenes import (
    HOW_TO_RUN,
    common_knowledge,
    endings,
    in_order_of_play,
    starring_anyone,
    verdicts,
)

_WIDTH = 100
_TOLD_ELSEWHERE = ("Who is here", "Can tell", "Wrongly accused", "Said first")
_FOR_POWERS = ("Thinks", "Feels", "Sees", "Remembers", "That night")


def outline(case: Case, byline: str) -> str:
    text = emphasised(paragraphs(*_sections(case, byline)))
    return "\n".join(map(_wrapped, text.splitlines()))


@lru_cache(maxsize=16_384)
def _wrapped(line: str) -> str:
    """Most lines of a long run come from the stock as they are, again and again."""
    start = re.match(r" *- |> ", line)
    indent = start[0].replace("-", " ") if start else ""
    return textwrap.fill(line, _WIDTH, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False)


def _aloud(text: str) -> str:
    return "\n".join(f"> {line}".strip() for line in text.splitlines())


def _details(details: Iterable[Detail]) -> str:
    def item(detail: Detail) -> str:
        body = re.sub(r"\n+", "\n  ", f"\n{detail.text}" if detail.text.startswith("- ") else f" {detail.text}")
        return f"- **{detail.label}{'' if detail.label.endswith('?') else ':'}**{body}"

    return "\n".join(item(detail) for detail in details if detail.text and detail.label not in _TOLD_ELSEWHERE)


def _part(case: Case, card: Note) -> list[Detail]:
    return [detail for detail in part_in_words(case, card) if detail.label not in _FOR_POWERS]


def _sections(case: Case, byline: str) -> Iterator[str]:
    mystery, (places, events) = case.mystery, in_order_of_play(case)
    yield from (f"# {case.title}", byline, "Lines that start with > are for reading aloud. The rest is for you alone.")
    yield from ("## The cold open", _aloud(case.card.text), "## What really happened", case.card.secret)
    yield from ("## What everyone knows", _aloud(common_knowledge(case)))
    yield from ("## Running it", HOW_TO_RUN, _details(one for one in _part(case, case.card) if not one.seldom))
    for place in places:
        yield from _stop(case, place)
    for event in events:
        heading = "Hanging out" if event.part.at is None else f"Segment {event.part.at}"
        yield f"## {heading}: {event.title}"
        yield starring_anyone(event, paragraphs(_aloud(event.card.text), _details(_part(case, event.card)[1:])))
    yield from ("## The accusation", verdicts(case), "## The showdown", _aloud(mystery.showdown))
    foes = {mystery.who.answer: [mystery.true_form or case.culprit.card.foe], "Muscle": mystery.muscle}
    yield _details(Detail(label, in_short(numbers)) for label, numbers in foes.items())
    yield from ("## The epilogue", endings(case), "## For a power that reads minds or the past")
    for card in (card for card in case.cards if card.kind in ("person", "place")):
        yield f"### {card.title}"
        yield _details(detail for detail in part_in_words(case, card) if detail.label in _FOR_POWERS)


def _stop(case: Case, place: str) -> Iterator[str]:
    card = case.places[place].card
    yield from (f"## Stop: {place}", _aloud(card.text), _details(_part(case, card)), *_clues(case, place, "###"))
    for person in (person.card for person in case.people_at(place)):
        traits = {"Voice": person.voice, "Wants": person.wants, "Hides": person.hides, "Really": person.secret}
        role, *rest = _part(case, person)
        details = [
            role,
            *(Detail(*trait) for trait in traits.items()),
            *rest,
            Detail("Numbers", in_short([person.foe])),
        ]
        yield from (f"### {person.title}", _aloud(person.text), _details(details), *_clues(case, person.title, "####"))


def _clues(case: Case, source: str, level: str) -> Iterator[str]:
    for clue in case.clues_from(source):
        yield from (f"{level} Clue: {clue.title}", _aloud(clue.card.text), _details(_part(case, clue.card)))
