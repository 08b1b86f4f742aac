"""What this game's commands and events have in common."""

from homeroom.games.sweet_valley_hell.character import Character
from homeroom.games.sweet_valley_hell.state import Valley
from homeroom.table.act import Act
from homeroom.table.commands import Command
from homeroom.table.events import Event
from homeroom.table.refusal import Forbidden, Missing
from homeroom.table.state import Seat

Play = Act[Valley]


class ValleyCommand(Command[Valley]):
    pass


class ValleyEvent(Event[Valley]):
    pass


class CharacterEvent(ValleyEvent):
    """Changes one character, and needs that character to exist."""

    character: str

    def holds(self, game: Valley) -> bool:
        return self.character in game.cast

    def apply(self, game: Valley) -> Valley:
        return game.with_character(self.change(game.cast[self.character]))

    def change(self, character: Character) -> Character:
        return character


def plays(seat: Seat, character: Character) -> bool:
    return seat.is_gm or seat.id in character.players


def find(act: Play, character: str) -> Character:
    """To a player, a character that is backstage doesn't exist."""
    found = act.game.cast.get(character)
    if found is None or not (act.seat.is_gm or found.place == "scene"):
        raise Missing("no_such_character", "That character isn’t here.")
    return found


def find_own(act: Play, character: str) -> Character:
    found = find(act, character)
    if not plays(act.seat, found):
        raise Forbidden("not_yours", "You can only act for your own character.")
    return found
