"""The faces of everyone whom a seat knows of. Each follows only from what the players have seen or been told."""

from collections.abc import Mapping
from typing import Any

from homeroom.table.core.columns import column
from homeroom.table.core.memory import Notebook, person_key
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import Note
from homeroom.table.core.state import Seat
from homeroom.table.core.story import Story
from homeroom.table.files.faces import Faces
from homeroom.table.story.plot.links import link_key, title_key
from homeroom.table.story.plot.own_face import GROWN_UP, own_face

_Present = tuple[tuple[str, str, str, str], ...]
"""Of each character: its id, the name that the players know, its own face, and for the GM an NPC's true name."""
_Person = tuple[str, str, str]
"""Of a person's card: its id, its title as links match it, and the name that the players would be told."""


def faces_view(drawn: Faces, story: Story[Any], seat: Seat) -> dict[str, str]:
    """By the id of a character or a person's card."""
    present = tuple(
        [
            (one.id, one.public_name, own_face(story, one), one.name if seat.is_gm and one.is_npc else "")
            for one in story.cast.values()
            if seat.is_gm or one.place == "scene"
        ]
    )
    cards = tuple(filter(None, _people(story.notebook, story.notes.values()))) if seat.is_gm else ()
    return _faces(seat, drawn, present, story.notebook, story.faces, cards)


@remembered
def _person(card: Note) -> _Person | None:
    return (card.id, title_key(card), card.alias or card.title) if card.kind == "person" else None


_people = column(_person)


@remembered
def _faces(
    seat: Seat, drawn: Faces, present: _Present, notebook: Notebook, kept: Mapping[str, str], cards: tuple[_Person, ...]
) -> dict[str, str]:
    def face_of(character: str, name: str, own: str) -> str:
        if own not in ("", GROWN_UP):
            return own
        met = notebook.people.get(person_key(character, name))
        return drawn.of(met.earlier[0] if met and met.earlier else name, grown_up=own == GROWN_UP)

    faces: dict[str, str] = {}
    by_name: dict[str, str] = {}
    for met in notebook.people.values():
        faces[met.character] = face_of(met.character, met.name, kept.get(met.character, ""))
        by_name |= {link_key(name): faces[met.character] for name in (*met.earlier, met.name)}
    for character, name, face, true_name in present:
        faces[character] = by_name[link_key(name)] = face_of(character, name, face)
        if true_name:
            by_name[link_key(true_name)] = faces[character]
    for told in notebook.cards_of(seat.id).values():
        if told.kind == "person":
            faces[told.id] = by_name.get(link_key(told.title)) or kept.get(told.id) or drawn.of(told.title)
    here = {link_key(true_name) for *_, true_name in present if true_name}
    for card, key, name in cards:
        chosen = None if key in here else kept.get(card)
        faces[card] = chosen or by_name.get(key) or drawn.of(name)
    return faces
