"""Which card or person a title leads to, and what a reader calls them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from homeroom.table.core.cast_member import C, CastMember
from homeroom.table.core.columns import column
from homeroom.table.core.link_text import LINK
from homeroom.table.core.memory import Learned, Met, Notebook, person_key
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import Note, Scene
from homeroom.table.core.spelling import loosely
from homeroom.table.core.story import Story
from homeroom.table.story.case.case import fellows


@lru_cache(maxsize=4096)
def link_key(name: str) -> str:
    return loosely(name) or name.strip()


def linked(text: str) -> list[str]:
    """
    >>> linked("[[The Mall]] and [[Azazel#Plans|him]]")
    ['themall', 'azazel']
    """
    return [link_key(link["name"]) for link in LINK.finditer(text)] if "[[" in text else []


def relinked(text: str, old: str, new: str) -> str:
    def follow(link: re.Match[str]) -> str:
        return link[0].replace(link["name"], new, 1) if link_key(link["name"]) == link_key(old) else link[0]

    return LINK.sub(follow, text) if "[[" in text else text


@remembered
def title_key(note: Note) -> str:
    return link_key(note.title)


@remembered
def links_from(note: Note | Scene) -> frozenset[str]:
    return frozenset(linked(note.writing))


_title_keys, _links = column(title_key), column(links_from)


def linking_to(story: Story[Any], title: str) -> list[Note]:
    key, notes = link_key(title), story.notes.values()
    return [note for note, links in zip(notes, _links(story.notebook, notes), strict=True) if key in links]


def by_title(story: Story[Any]) -> dict[str, Note]:
    """Of two cards with one title, a link leads to the older."""
    return _by_title(story.notebook, story.notes)


@remembered
def _by_title(notebook: Notebook, notes: Mapping[str, Note]) -> dict[str, Note]:
    cards = tuple(notes.values())
    found = dict(zip(reversed(_title_keys(notebook, cards)), reversed(cards), strict=True))
    found.pop("", None)
    return found


def linked_from(story: Story[Any], origin: Note | Scene | None, title: str) -> Note | None:
    """From a mystery's card, or from a scene that gathers one, a link leads to that mystery's own card first."""
    gathered = map(story.notes.get, origin.cards) if isinstance(origin, Scene) else [origin]
    near = next((card for card in gathered if card and card.part), None)
    own = fellows(near, story.notes.values()) if near else ()
    return next((card for card in own if title_key(card) == link_key(title)), by_title(story).get(link_key(title)))


def card_of(story: Story[Any], character: CastMember) -> Note | None:
    key = link_key(character.name)
    card = by_title(story).get(key) if character.is_npc else None
    if card and not card.may_be_a_person:
        return next((note for note in story.notes.values() if title_key(note) == key and note.may_be_a_person), None)
    return card


def npc_of(story: Story[C], card: Note) -> C | None:
    return _npcs_by_name(story.notebook, story.cast).get(title_key(card)) if card.may_be_a_person else None


@remembered
def _npcs_by_name(_: Notebook, cast: Mapping[str, C]) -> dict[str, C]:
    """Of two with one name, the older. One who shares a name with a player's character came on with a 2 after it."""
    npcs = {link_key(npc.name): npc for npc in reversed([*cast.values()]) if npc.is_npc}
    seconds = ((link_key(one.name), npcs.get(link_key(f"{one.name} 2"))) for one in cast.values() if not one.is_npc)
    return {name: npc for name, npc in seconds if npc} | npcs


@remembered
def met_and_deleted(notebook: Notebook, cast: Mapping[str, CastMember]) -> dict[str, Met]:
    """Those whom the players met and who are no longer in the cast, by the name that they last knew."""
    return {link_key(met.name): met for met in notebook.people.values() if met.character not in cast}


def mask_of(story: Story[Any], card: Note) -> str:
    """The alias that hides a card's title, if any. Deleting an unmasked NPC doesn't put it back."""
    if npc := npc_of(story, card):
        return str(npc.public_name) if npc.public_name != npc.name else ""
    met = met_and_deleted(story.notebook, story.cast).get(title_key(card)) if card.alias else None
    return "" if met and link_key(card.alias) in map(link_key, met.earlier) else card.alias


def has_met(story: Story[Any], character: CastMember) -> bool:
    return character.place == "scene" or person_key(character.id, character.public_name) in story.notebook.people


def as_met(story: Story[Any], character: C) -> C:
    """For the line of a truth. Players are told one about anyone whom they have met, wherever that one is now."""
    return character.but(place="scene") if has_met(story, character) else character


def known_name(story: Story[Any], card: Note, known: Mapping[str, Learned]) -> str | None:
    """What a reader who holds those cards calls it, if they know of it at all."""
    npc, held = npc_of(story, card), known.get(card.id)
    if npc and has_met(story, npc) and not (held and would_unmask(story, card, held)):
        return str(npc.public_name)
    met = None
    if card.may_be_a_person and not npc:
        met = met_and_deleted(story.notebook, story.cast).get(link_key(mask_of(story, card) or card.title))
    if met and (held is None or held.title in met.earlier):
        return met.name
    return held.title if held else None


def would_unmask(story: Story[Any], card: Note, held: Learned) -> bool:
    """Whether the name that a card is told under now would show its holder that an alias and a name are one person."""
    if npc := npc_of(story, card):
        return npc.public_name != npc.name and not held.masked
    unmasked = (held.title in met.earlier for met in story.notebook.people.values())
    return held.masked and not held.has_alias and not any(unmasked)
