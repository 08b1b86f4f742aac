"""There is no initiative. The table only shows who has gone since everyone last did (S19)."""

from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play
from homeroom.games.sweet_valley_hell.rules.standing import is_down
from homeroom.table.story.characters import is_played


class TurnTaken(CharacterEvent):
    stored_as = "turn_taken"

    everyone_went: bool

    def apply(self, story: ValleyState) -> ValleyState:
        if self.everyone_went:
            return story.with_each(lambda character: character.but(went=False))
        return story.with_character(story.cast[self.character].but(went=True))


def take_turn(act: Play, character: str) -> None:
    able = [teen for teen in act.story.cast.values() if is_played(act.table, teen) and not is_down(teen)]
    act.record(TurnTaken(character=character, everyone_went=all(teen.went or teen.id == character for teen in able)))
