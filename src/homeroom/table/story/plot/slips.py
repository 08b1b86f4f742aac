"""What keeps a GM, who reads true names all evening, from giving one away in passing."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import chain
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.commands import Command
from homeroom.table.core.lines import GM_ONLY, Line
from homeroom.table.core.phrases import mentions, parts_of
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.rewind import turns_back_time
from homeroom.table.core.state import State
from homeroom.table.core.story import Story
from homeroom.table.core.wording import mid_sentence
from homeroom.table.files.rulebook import Rulebook
from homeroom.table.story.plot.choices import ChoicePosed
from homeroom.table.story.plot.name_words import (
    THE_SCREEN,
    Sees,
    however_typed,
    in_the_rules,
    misspelt,
    telltale,
    texts_in,
    words_in,
)
from homeroom.table.story.plot.telling import NoteTold
from homeroom.table.story.plot.titles import by_title, has_met, link_key, mask_of, npc_of

_WHOSE = re.compile(r"\w+['’]s\b")


def _masks(story: Story[Any]) -> Iterator[tuple[str, str]]:
    """The true name and the alias of each person whom a player knows by an alias, however they came across them."""
    notebook = story.notebook
    heard = {id: card.title for held in notebook.cards.values() for id, card in held.items() if card.masked}
    ends = (end for thread in story.threads.values() for end in thread.parties)
    heard |= {name.id: name.alias for end in ends for name in mentions(end.name) if name.alias}
    heard |= {met.character: met.name for met in notebook.people.values()}
    renamed = {end.id for thread in story.threads.values() for end in thread.parties if end.is_former}
    for character in story.cast.values():
        is_masked = character.is_npc and character.public_name != character.name
        if is_masked and (character.place == "scene" or character.id in heard):
            yield character.name, character.public_name if has_met(story, character) else heard[character.id]
        elif character.id in heard and character.id not in renamed and _was_unmasked_unseen(story, character):
            yield character.name, heard[character.id]
    # Someone who was met and then deleted may live on in their card.
    gone = {name for id, name in heard.items() if id not in story.cast}
    for card in story.notes.values() if gone else ():
        if (card.id in heard or card.alias in gone) and (alias := mask_of(story, card)):
            npc = npc_of(story, card)
            if not (npc and has_met(story, npc)):
                yield card.title, alias
        elif card.id in heard and (npc := npc_of(story, card)) and _was_unmasked_unseen(story, npc):
            yield card.title, heard[card.id]
    if gone:
        yield from _deleted_masks(story, heard)


def _deleted_masks(story: Story[Any], heard: Container[str]) -> Iterator[tuple[str, str]]:
    """Deleting someone unmasks nobody. A card of their name, or someone of it whom the players have met, decides."""
    npcs = {id: (npc.name, npc.public_name) for id, npc in story.deleted.items() if id not in story.cast}
    met = {link_key(npc.name) for npc in story.cast.values() if has_met(story, npc)}
    for id, (name, alias) in (npcs | story.deleted_masks).items():
        if id in heard and name != alias and link_key(name) not in met and link_key(name) not in by_title(story):
            yield name, alias


def _was_unmasked_unseen(story: Story[Any], character: CastMember) -> bool:
    """Nobody was told, so whoever has heard the alias still has only that."""
    is_unmasked = character.is_npc and "name" in character.revealed
    return is_unmasked and character.id not in story.names_last_heard and not has_met(story, character)


def _known_to_all(act: Act[Any], before: Story[Any]) -> Iterator[str]:
    """Everyone can know of someone, or of a namesake, and not that they are the one in the mask."""
    names = [seat.name for seat in act.table.seats.values()]
    names += (character.name for character in act.story.cast.values() if not character.is_npc)
    names += (met.name for met in act.story.notebook.people.values())
    # “Varga’s driver” is no namesake.
    yield from (_WHOSE.sub("", name) for name in names)
    yield from (card.title for card in before.notebook.cards_of(SCREEN).values())


def _once(story: Story[Any], name: str, alias: str, rules: Rulebook) -> set[str]:
    """The words of the names that they have had behind the mask, which older prep may still use."""
    earlier = story.names_behind_masks.get(name)
    return telltale(" ".join(earlier), alias) - in_the_rules(rules) if earlier else set()


def _all_names(act: Act[Any]) -> Iterator[str]:
    """One of these is spelt as it was meant, however like a masked person's it is."""
    yield from (seat.name for seat in act.table.seats.values())
    yield from (name for one in act.story.cast.values() for name in (one.name, one.public_name))
    yield from (name for card in act.story.notes.values() for name in (card.title, card.alias))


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


def _said(act: Act[Any], before: Story[Any], lines: Sequence[Line], command: Command[Any]) -> Iterator[str]:
    """What is surely in the GM's own words. It is asked about every time."""
    for line in lines:
        if line.kind in ("talk", "note", "scene") or line.picture:
            yield from (part for part in parts_of(line.in_full) if isinstance(part, str))
    if lines or command.is_heard_later:
        yield from filter(None, (getattr(command, field) for field in command.spoken_in(before)))
    yield from texts_in(act.story.retellings, before.retellings)


def _shown(act: Act[Any], before: State[Any], lines: Sequence[Line], wanted: set[str], sees: Sees) -> Iterator[str]:
    """Those of the words that have reached a seat in any other way, and weren't on its page already."""
    for seat in (THE_SCREEN, *act.table.players):
        then = sees(before, seat) if seat.id == SCREEN or seat.id in before.table.seats else None
        logged = [(line.in_full, line.throws, line.verdict) for line in lines if line.reaches(seat.id)]
        if found := wanted & words_in(chain(texts_in(logged), texts_in(sees(act.state, seat), then))):
            yield from found - words_in(texts_in(then))


def check_for_true_names(act: Act[Any], before: State[Any], command: Command[Any], sees: Sees, rules: Rulebook) -> None:
    """Ask before a player gets the name of someone who is still masked. It may be meant, so it is only a question.

    It goes by what players would be sent and not by the command, so no field and no order of events can slip past.
    """
    story, masks = before.story, dict(_masks(act.story))
    secrets = {name: telltale(name, alias) | _once(act.story, name, alias, rules) for name, alias in masks.items()}
    if not (wanted := set[str]().union(*secrets.values())):
        return
    lines = [line for fact in act.facts for line in fact.lines if line.audience != GM_ONLY and not line.unmasks]
    if any(map(turns_back_time, act.facts)):
        # Memories and kept cards only repeat what their reader was told.
        lines = [line for line in lines if not (line.is_remembered or line.kind == "note")]
    said = [*_said(act, story, lines, command)]
    slipped = however_typed(wanted, said, rules)
    if near := [*misspelt(wanted - slipped - in_the_rules(rules), said, rules)]:
        others = words_in(_all_names(act))
        slipped.update(word for word, typed in near if typed not in others)
    # Rolls have to stay quick, and bring no words but their command's. Nor do an episode's beats.
    is_routine = any(line.throws for line in lines) or act.story.casebook != story.casebook
    if unusual := (wanted & words_in(texts_in(command)) if is_routine else wanted) - in_the_rules(rules):
        slipped.update(_shown(act, before, lines, unusual, sees))
    if slipped and not _is_from_a_mystery(act):
        slipped -= words_in(_known_to_all(act, story))
        if named := [name for name, words in secrets.items() if words & slipped]:
            items = sorted(f"{name}, whom they know as {mid_sentence(masks[name])}" for name in named)
            act.confirm("names_the_masked", "Players would read a true name in this. Send it anyway?", items)
