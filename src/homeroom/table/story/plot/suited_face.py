"""A new person's face suits the words that players may read of them."""

import re
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.link_text import LINK
from homeroom.table.core.prep import Note
from homeroom.table.core.story import S, Story
from homeroom.table.files.faces import HE, SHE, TITLED, titled_crowd
from homeroom.table.story.people.faces import FaceKept
from homeroom.table.story.plot.links import COMMENT
from homeroom.table.story.plot.titles import link_key, npc_of

_PRONOUNS = {SHE: re.compile(r"\b(?:she|hers?|herself)\b", re.I), HE: re.compile(r"\b(?:he|him|his|himself)\b", re.I)}


def _suiting(card: Note) -> str:
    """Never from a comment or the half that isn't told. Empty unless it is plain."""
    if card.kind != "person":
        return ""
    text = LINK.sub("", COMMENT.sub("", card.text))
    found = [face for face, words in _PRONOUNS.items() if words.search(text)]
    return found[0] if len(found) == 1 else TITLED if titled_crowd(card.alias or card.title) else ""


def _has_been_seen(story: Story[Any], *versions: Note) -> bool:
    notebook, npcs = story.notebook, filter(None, (npc_of(story, card) for card in versions))
    names = {link_key(name) for card in versions for name in (card.title, card.alias) if name}
    met = {link_key(name) for one in notebook.people.values() for name in (one.name, *one.earlier)}
    ids = {versions[0].id, *(npc.id for npc in npcs)}
    return (
        not names.isdisjoint(met)
        or any(one.character in ids for one in notebook.people.values())
        or any(versions[0].id in held for held in notebook.cards.values())
    )


def suit_face(act: Act[S], old: Note | None, card: Note) -> None:
    """A face that the GM has picked stays, and so does one that a player has seen."""
    was, now = _suiting(old) if old else "", _suiting(card)
    if (
        was != now
        and act.story.faces.get(card.id, "") in ("", was)
        and not _has_been_seen(act.story, card, old or card)
    ):
        act.record(FaceKept(subject=card.id, face=now))
