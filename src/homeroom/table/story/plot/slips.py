"""What keeps a GM, who reads true names all evening, from giving one away in passing."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Entry, Mark
from homeroom.table.core.lines import GM_ONLY, Line
from homeroom.table.core.phrases import Mention, mentions, parts_of, read
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rewind import Struck
from homeroom.table.core.story import Story
from homeroom.table.core.wording import clipped, mid_sentence
from homeroom.table.story.plot.choices import ChoicePosed
from homeroom.table.story.plot.links import as_plainly_said, has_met, mask_of, npc_of, unlinked
from homeroom.table.story.plot.telling import NoteTold

Sent = TypeVar("Sent", bound=Command[Any])
Key = TypeVar("Key")
T = TypeVar("T")

_MOST_LISTED = 20
_WORD = re.compile(r"\w+")
_TITLES = (
    "Aunt Brother Captain Coach Count Deputy Doctor Father Judge Lady Little Lord Mayor Miss Mother Mrs Nurse Officer "
    "Old Pastor Principal Professor Reverend Sheriff Sir Sister The Uncle"
)
"""Words in a name that are nobody's own."""


def as_heard(story: Story[Any], command: Sent) -> Sent:
    """With the links and comments of its `spoken` fields treated as a card's are."""
    said = {field: text for field in command.spoken_in(story) if (text := getattr(command, field))}
    return command.but(**{field: as_plainly_said(story, text) for field, text in said.items()}) if said else command


def _masks(story: Story[Any]) -> Iterator[tuple[str, str]]:
    """The true name and the alias of each person whom a player knows by an alias."""
    for character in story.cast.values():
        if character.is_npc and character.public_name != character.name and has_met(story, character):
            yield character.name, character.public_name
    told = {id for held in story.notebook.cards.values() for id, card in held.items() if card.masked}
    for card in filter(None, map(story.notes.get, told)):
        npc = npc_of(story, card)
        if (alias := mask_of(story, card)) and not (npc and has_met(story, npc)):
            yield card.title, alias


def _known_to_all(act: Act[Any], before: Story[Any]) -> Iterator[str]:
    """Everyone can know of someone, or of a namesake, and not that they are the one in the mask."""
    yield from (seat.name for seat in act.table.seats.values())
    yield from (character.name for character in act.story.cast.values() if not character.is_npc)
    yield from (met.name for met in act.story.notebook.people.values())
    yield from (card.title for card in before.notebook.cards_of(SCREEN).values())


def _is_from_a_mystery(act: Act[Any]) -> bool:
    """Its cards and scenes were written to be told, and name the culprit and the dead on purpose."""
    story = act.story
    cards = [card.id for fact in act.facts if isinstance(fact.event, NoteTold) for card in fact.event.copies.values()]
    posed = {fact.event.choice.text for fact in act.facts if isinstance(fact.event, ChoicePosed)}
    scene = story.scenes.get(story.running or "")
    starts = any(line.kind == "scene" for fact in act.facts for line in fact.lines)
    if scene and (starts or any(question.text in posed for question in scene.choices)):
        cards += scene.cards
    return any(story.notes[id].part for id in cards if id in story.notes)


def _in_lines(act: Act[Any], spoken: Iterable[str]) -> Iterator[str]:
    """Other kinds of line are in the table's own words, apart from what the command has `spoken`."""
    lines = [line for fact in act.facts for line in fact.lines if line.audience != GM_ONLY and not line.unmasks]
    for line in lines:
        if line.kind in ("talk", "note", "scene") or line.picture:
            yield from (part for part in parts_of(line.in_full) if isinstance(part, str))
    yield from spoken if lines else ()


def _changed(before: Mapping[Key, T], now: Mapping[Key, T]) -> Iterator[tuple[T | None, T]]:
    for key, new in () if now is before else now.items():
        if (old := before.get(key)) != new:
            yield old, new


def _on_pages(before: Story[Any], now: Story[Any]) -> Iterator[str]:
    """What has just become readable outside the log."""
    for old_clock, clock in _changed(before.clocks, now.clocks):
        if clock.shown and not (old_clock and old_clock.shown and old_clock.title == clock.title):
            yield clock.title
    for old_choice, choice in _changed(before.choices, now.choices):
        if old_choice is None:
            yield from (choice.text, *(option.text for option in choice.options))
    yield from (tie.words for _, tie in _changed(before.ties, now.ties) if tie.known_to not in (GM_ONLY, (GM,)))
    yield from (text for _, text in _changed(before.retellings, now.retellings))
    yield from (note.text for _, note in _changed(before.notebook.jottings, now.notebook.jottings) if note.shared)


def check_for_true_names(act: Act[Any], before: Story[Any], command: Command[Any]) -> None:
    """Ask before the GM's own words name someone who is still masked. It may be meant, so it is only a question."""
    spoken = filter(None, (getattr(command, field) for field in command.spoken_in(before)))
    written = {
        word for text in (*_in_lines(act, spoken), *_on_pages(before, act.story)) for word in _WORD.findall(text)
    }
    slips = {
        f"{name}, whom they know as {mid_sentence(alias)}": words
        for name, alias in (_masks(act.story) if written else ())
        if (words := written.intersection(_WORD.findall(name)).difference(_WORD.findall(alias)))
    }
    if slips and not _is_from_a_mystery(act):
        harmless = set(_WORD.findall(" ".join([_TITLES, *_known_to_all(act, before)])))
        if named := [who for who, words in slips.items() if any(map(_could_be_a_name, words - harmless))]:
            act.confirm("names_the_masked", "Players would read a true name in this. Send it anyway?", sorted(named))


def _could_be_a_name(word: str) -> bool:
    return len(word) > 2 and not (word.islower() or word.isdigit())


def _uses_the_name(line: Line, person: Mention) -> bool:
    if line.audience == GM_ONLY:
        return False
    typed = (part for part in parts_of(line.in_full) if isinstance(part, str) and line.kind == "note")
    named = (name for name in (*mentions(line.in_full), *line.mentions) if name.id == person.id and name.alias is None)
    return any(named) or any(person.name in text for text in typed)


def resting_on_unmasking(act: Act[Any], undone: Entry) -> list[Mark]:
    """The talk and cards that have used the name since, which leave the players' pages with it. The GM is asked.

    Any other line stays readable when it is struck, so after one of those the name is out for good.
    """
    unmasked = [line.unmasks for line in undone.lines if line.unmasks]
    marks, items = list[Mark](), []
    for entry in act.sources.history.entries(undone.number, backwards=False) if unmasked and act.seat.is_gm else ():
        facts = [(mark, fact) for mark, fact in entry.marked() if mark[1] not in entry.struck]
        lines = (line for _, fact in facts for line in fact.lines)
        naming = [line for line in lines if any(_uses_the_name(line, person) for person in unmasked)]
        if naming and not entry.events(Struck):
            if lasting := next((line for line in naming if not line.gives_away), None):
                raise Refusal(
                    "name_is_out",
                    "Play has gone on under that name, so the players would still know it. "
                    f"It started with this: {clipped(read(lasting.in_full, GM))}",
                )
            marks += (mark for mark, fact in facts if not fact.event.lasting)
            items.append(clipped(unlinked(read(naming[0].in_full, GM))))
    if items:
        more = [f"And {len(items) - _MOST_LISTED} more."] if items[_MOST_LISTED:] else []
        act.confirm(
            "name_used", "These have used the name since, and would be undone too.", items[:_MOST_LISTED] + more
        )
    return marks
