"""What this game's commands and events have in common."""

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Event
from homeroom.table.core.lines import Line
from homeroom.table.story.people.characters import CharacterChange, find_in, npc, openly, own, privately

Play = Act[ValleyState]


class ValleyCommand(Command[ValleyState]):
    pass


class ValleyEvent(Event[ValleyState]):
    pass


class CharacterEvent(CharacterChange[ValleyState, Character]):
    pass


def find(act: Play, character: str) -> Character:
    return find_in(act.story, act.seat, character)


def find_own(act: Play, character: str) -> Character:
    return own(act.seat, find(act, character))


def find_npc(act: Play, character: str) -> Character:
    return npc(find(act, character))


def of_power(character: Character, text: str, rule: str) -> Line:
    """A line that gives a power away, and so is open only once the character's powers are."""
    tell = openly if "powers" in character.revealed else privately
    return tell(character, text, rule=rule)
