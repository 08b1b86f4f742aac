"""There is no initiative. The table only shows who has gone since everyone last did (S19)."""

from homeroom.games.sweet_valley_hell.base import CharacterEvent, Play
from homeroom.games.sweet_valley_hell.character import Character
from homeroom.games.sweet_valley_hell.standing import is_down
from homeroom.games.sweet_valley_hell.state import Valley
from homeroom.table.state import Table


class TurnTaken(CharacterEvent):
    stored_as = "turn_taken"

    everyone_went: bool

    def apply(self, game: Valley) -> Valley:
        if self.everyone_went:
            return game.with_each(lambda character: character.but(went=False))
        return game.with_character(game.cast[self.character].but(went=True))


def is_played(table: Table, character: Character) -> bool:
    """Whether it is a player's character with someone here to play it."""
    return any(seat in table.seats and not table.seats[seat].away for seat in character.players)


def take_turn(act: Play, character: str) -> None:
    able = [one for one in act.game.cast.values() if is_played(act.table, one) and not is_down(one)]
    act.record(TurnTaken(character=character, everyone_went=all(one.went or one.id == character for one in able)))
