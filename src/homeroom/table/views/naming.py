"""Who is called what, and what they look like. It seldom changes, so what follows from it is seldom worked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.columns import column
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import Note, Tie
from homeroom.table.core.state import Table
from homeroom.table.core.story import Story


@dataclass
class Naming:
    """Stands for a story, and equals any other with the same names."""

    story: Story[Any] = field(compare=False)
    basis: object


def of_everyone(table: Table, story: Story[Any]) -> Naming:
    """The names and faces of the cast and of all cards."""
    return Naming(story, (_cast(story, table), _all_cards(table, story.notes), story.faces))


def of_ties(table: Table, story: Story[Any]) -> Naming:
    """The cast's names, the ties, and all that decides what a reader calls their ends."""
    cards, notebook = _tied_cards(table, story.notes, story.ties), story.notebook
    return Naming(story, (_cast(story, table), story.ties, cards, notebook.people, notebook.cards))


def of_links(table: Table, story: Story[Any]) -> Naming:
    """All that decides how a card reads to a player, besides its own words."""
    known, cards = (story.notebook.people, story.notebook.cards), _all_cards(table, story.notes)
    return Naming(story, (_cast(story, table), cards, known, story.pictures))


def _character(member: CastMember) -> object:
    looks = member.shown_face, member.face, member.looks_grown_up
    return member.id, member.name, member.public_name, member.seat, member.lent_to, member.place, member.finished, looks


@remembered
def _card(card: Note) -> object:
    return card.id, card.title, card.alias, card.kind, card.part is not None


_each_character, _each_card = column(_character), column(_card)


@remembered
def _cast(story: Story[Any], table: Table) -> object:
    return _each_character(table, story.cast.values())


@remembered
def _all_cards(table: Table, notes: Mapping[str, Note]) -> object:
    return _each_card(table, notes.values())


@remembered
def _tied_cards(_: Table, notes: Mapping[str, Note], ties: Mapping[str, Tie]) -> object:
    return [_card(notes[end]) for tie in ties.values() for end in (tie.source, tie.target) if end in notes]
