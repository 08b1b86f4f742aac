"""What this game's commands and events have in common."""

from typing import ClassVar

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import Cove
from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Event
from homeroom.table.story.characters import CharacterChange, find_in, own

Play = Act[Cove]


class CoveCommand(Command[Cove]):
    pass


class CoveEvent(Event[Cove]):
    pass


class PersonEvent(CharacterChange[Cove, Person]):
    outcome: ClassVar[bool] = False
    """It is part of how an action turned out, so a Temporal Jaunt takes it back. All else is spared."""


def find(act: Play, character: str) -> Person:
    return find_in(act.game, act.seat, character)


def find_own(act: Play, character: str) -> Person:
    return own(act.seat, find(act, character))
