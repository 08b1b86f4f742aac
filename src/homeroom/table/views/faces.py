"""The faces of everyone whom a seat knows of. Each follows only from what the players have seen or been told."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.memory import Learned, Met, person_key
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import Note, Tie
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.state import Seat, Table
from homeroom.table.core.story import Story, in_scene
from homeroom.table.files.faces import Faces, as_grown_up
from homeroom.table.story.plot.kinship import as_related
from homeroom.table.story.plot.own_face import own_face
from homeroom.table.story.plot.titles import link_key, title_key
from homeroom.table.views import naming
from homeroom.table.views.naming import Naming


class _Present(NamedTuple):
    id: str
    name: str
    """The one that the players know."""
    own_face: str
    true_name: str = ""
    """An NPC's, for the GM."""


class _Person(NamedTuple):
    """A person's card."""

    id: str
    key: str
    name: str
    """The one that the players would be told."""


def faces_view(
    drawn: Faces, looks_grown_up: Callable[[Note], bool], table: Table, story: Story[Any], seat: Seat
) -> dict[str, str]:
    """By the id of a character or a person's card."""
    present, cards = _everyone(seat, naming.of_everyone(table, story)) if seat.is_gm else (_on_stage(story), ())
    held = story.notebook.cards
    told = held.get(SCREEN, {}), held.get(seat.id, {})
    adults = _adults(table, story.notes, story.ties, looks_grown_up)
    return _faces(seat, drawn, present, story.notebook.people, told, story.faces, cards, adults)


@remembered
def _adults(
    _: Table, notes: Mapping[str, Note], ties: Mapping[str, Tie], looks_grown_up: Callable[[Note], bool]
) -> set[str]:
    """A card has the face that its person will come on with."""
    return {card.id for card in notes.values() if card.kind == "person" and looks_grown_up(as_related(card, ties))}


def _present(story: Story[Any], member: CastMember, true_name: str = "") -> _Present:
    return _Present(member.id, member.public_name, own_face(story, member), true_name)


@remembered
def _on_stage(story: Story[Any]) -> list[_Present]:
    return [_present(story, member) for member in in_scene(story)]


@remembered
def _everyone(_: Seat, named: Naming) -> tuple[list[_Present], Sequence[_Person]]:
    story = named.story
    people = (card for card in story.notes.values() if card.kind == "person")
    return (
        [_present(story, member, member.name if member.is_npc else "") for member in story.cast.values()],
        [_Person(card.id, title_key(card), card.alias or card.title) for card in people],
    )


@remembered
def _faces(
    _: Seat,
    drawn: Faces,
    present: Sequence[_Present],
    people: Mapping[str, Met],
    told: tuple[dict[str, Learned], dict[str, Learned]],
    kept: Mapping[str, str],
    cards: Sequence[_Person],
    adults: set[str],
) -> dict[str, str]:
    def face_of(character: str, name: str, own: str) -> str:
        met = people.get(person_key(character, name))
        return drawn.of(met.earlier[0] if met and met.earlier else name, own)

    def on_card(card: str, name: str) -> str:
        own = kept.get(card, "")
        return drawn.of(name, as_grown_up(own) if card in adults else own)

    faces: dict[str, str] = {}
    by_name: dict[str, str] = {}
    for met in people.values():
        face = faces[met.character] = face_of(met.character, met.name, kept.get(met.character, ""))
        for name in (*met.earlier, met.name):
            by_name[link_key(name)] = face
    for character, name, face, true_name in present:
        faces[character] = by_name[link_key(name)] = face_of(character, name, face)
        if true_name:
            by_name[link_key(true_name)] = faces[character]
    for held in (told[0] | told[1]).values():
        if held.kind == "person":
            seen = next(filter(None, (by_name.get(link_key(name)) for name in (held.title, *held.earlier_names))), None)
            faces[held.id] = seen or on_card(held.id, held.title)
    here = {link_key(member.true_name) for member in present if member.true_name}
    for card, key, name in cards:
        face = on_card(card, name)
        is_chosen = key not in here and face == kept.get(card)
        faces[card] = face if is_chosen else by_name.get(key, face)
    return faces
