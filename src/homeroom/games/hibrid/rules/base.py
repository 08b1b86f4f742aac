"""What this game's commands and events have in common."""

from typing import ClassVar

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Event
from homeroom.table.story.people.characters import CharacterChange, find_in, own

KEY = "vitality-is-bizaare"

Play = Act[HibridState]


class HibridCommand(Command[HibridState]):
    pass


class HibridEvent(Event[HibridState]):
    pass


class PersonEvent(CharacterChange[HibridState, Person]):
    outcome: ClassVar[bool] = False
    """It is part of how an action turned out, so a Temporal Jaunt takes it back. All else is spared."""


def find(act: Play, character: str) -> Person:
    return find_in(act.story, act.seat, character)


def find_own(act: Play, character: str) -> Person:
    return own(act.seat, find(act, character))
