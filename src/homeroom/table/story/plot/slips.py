"""What keeps a GM, who reads true names all evening, from giving one away in passing."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, TypeVar

from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Entry, Mark
from homeroom.table.core.lines import GM_ONLY, Line
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.phrases import Mention, mentions, parts_of, read
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rewind import Struck
from homeroom.table.core.state import Seat, State
from homeroom.table.core.story import Story
from homeroom.table.core.wording import clipped, mid_sentence
from homeroom.table.files.rulebook import Rulebook
from homeroom.table.story.plot.choices import ChoicePosed
from homeroom.table.story.plot.links import as_plainly_said, has_met, mask_of, npc_of, unlinked
from homeroom.table.story.plot.telling import NoteTold

Sent = TypeVar("Sent", bound=Command[Any])
Sees = Callable[[State[Any], Seat], Model]
"""A seat's view of a state, without the log or what is made from it."""

_SCREEN = Seat(id=SCREEN, name="The screen", holder=None)
_MOST_LISTED = 20
_WORD = re.compile(r"\w+")
_WHOSE = re.compile(r"\w+['’]s\b")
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
    """The true name and the alias of each person whom a player knows by an alias, however they came across them."""
    notebook = story.notebook
    heard = {id: card.title for held in notebook.cards.values() for id, card in held.items() if card.masked}
    ends = (end for thread in story.threads.values() for end in thread.parties)
    heard |= {name.id: name.alias for end in ends for name in mentions(end.name) if name.alias}
    heard |= {met.character: met.name for met in notebook.people.values()}
    for character in story.cast.values():
        is_masked = character.is_npc and character.public_name != character.name
        if is_masked and (character.place == "scene" or character.id in heard):
            yield character.name, character.public_name if has_met(story, character) else heard[character.id]
    # Someone who was met and then deleted may live on in their card.
    gone = {name for id, name in heard.items() if id not in story.cast}
    for card in story.notes.values() if gone else ():
        if (card.id in heard or card.alias in gone) and (alias := mask_of(story, card)):
            npc = npc_of(story, card)
            if not (npc and has_met(story, npc)):
                yield card.title, alias


def _known_to_all(act: Act[Any], before: Story[Any]) -> Iterator[str]:
    """Everyone can know of someone, or of a namesake, and not that they are the one in the mask."""
    names = [seat.name for seat in act.table.seats.values()]
    names += (character.name for character in act.story.cast.values() if not character.is_npc)
    names += (met.name for met in act.story.notebook.people.values())
    # “Varga’s driver” is no namesake.
    yield from (_WHOSE.sub("", name) for name in names)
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


def _words(texts: Iterable[str]) -> set[str]:
    found = {word for text in texts for word in _WORD.findall(text)}
    return found | {word.capitalize() for word in found if word.isupper()}


def _texts(now: object, before: object = None) -> Iterator[str]:
    """Every text in a model, but for those in the parts that it shares with an earlier one."""
    if now is before:
        return
    if isinstance(now, str):
        yield from (now,) if now != before else ()
    elif isinstance(now, Mention):
        yield now.name_for(SCREEN)
    elif isinstance(now, Model):
        yield from _texts(vars(now), vars(before) if isinstance(before, Model) else None)
    elif isinstance(now, dict):
        for key, part in now.items():
            yield from _texts(part, before.get(key) if isinstance(before, dict) else None)
    elif isinstance(now, tuple | list):
        for part, old in zip(
            now, chain(before if isinstance(before, tuple | list) else (), repeat(None)), strict=False
        ):
            yield from _texts(part, old)


def _said(act: Act[Any], before: Story[Any], lines: Sequence[Line], command: Command[Any]) -> Iterator[str]:
    """What is surely in the GM's own words. It is asked about every time."""
    for line in lines:
        if line.kind in ("talk", "note", "scene") or line.picture:
            yield from (part for part in parts_of(line.in_full) if isinstance(part, str))
    if lines or command.is_heard_later:
        yield from filter(None, (getattr(command, field) for field in command.spoken_in(before)))
    yield from _texts(act.story.retellings, before.retellings)


def _shown(act: Act[Any], before: State[Any], lines: Sequence[Line], wanted: set[str], sees: Sees) -> Iterator[str]:
    """Those of the words that have reached a seat in any other way, and weren't on its page already."""
    for seat in (_SCREEN, *act.table.players):
        then = sees(before, seat) if seat.id == SCREEN or seat.id in before.table.seats else None
        logged = [(line.in_full, line.throws, line.verdict) for line in lines if line.reaches(seat.id)]
        if found := wanted & _words(chain(_texts(logged), _texts(sees(act.state, seat), then))):
            yield from found - _words(_texts(then))


@remembered
def _in_the_rules(rulebook: Rulebook) -> set[str]:
    """The table says these of its own accord, and a monster that nobody named is called by its kind."""
    return _words(_texts(rulebook))


def check_for_true_names(act: Act[Any], before: State[Any], command: Command[Any], sees: Sees, rules: Rulebook) -> None:
    """Ask before a player gets the name of someone who is still masked. It may be meant, so it is only a question.

    It goes by what players would be sent and not by the command, so no field and no order of events can slip past.
    """
    story, masks = before.story, dict(_masks(act.story))
    secrets = {name: set(filter(_could_be_a_name, _words([name]) - _words([alias]))) for name, alias in masks.items()}
    if not (wanted := set[str]().union(*secrets.values())):
        return
    lines = [line for fact in act.facts for line in fact.lines if line.audience != GM_ONLY and not line.unmasks]
    slipped = wanted & _words(_said(act, story, lines, command))
    # Rolls have to stay quick, and bring no words but their command's. Nor do an episode's beats.
    is_routine = any(line.throws for line in lines) or act.story.casebook != story.casebook
    if unusual := (wanted & _words(_texts(command)) if is_routine else wanted) - _in_the_rules(rules):
        slipped.update(_shown(act, before, lines, unusual, sees))
    if slipped and not _is_from_a_mystery(act):
        slipped -= _words([_TITLES, *_known_to_all(act, story)])
        if named := [name for name, words in secrets.items() if words & slipped]:
            items = sorted(f"{name}, whom they know as {mid_sentence(masks[name])}" for name in named)
            act.confirm("names_the_masked", "Players would read a true name in this. Send it anyway?", items)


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
