"""There is no initiative. The table only shows who has gone since everyone last did (S19)."""

from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play, ValleyEvent
from homeroom.games.sweet_valley_hell.rules.exchange.fights import fight_is_on, standing_foes
from homeroom.games.sweet_valley_hell.rules.standing import is_down
from homeroom.table.story.people.characters import is_played


class TurnTaken(CharacterEvent):
    stored_as = "turn_taken"

    everyone_went: bool

    def apply(self, story: ValleyState) -> ValleyState:
        if self.everyone_went:
            return story.with_each(lambda character: character.but(went=False))
        return story.with_character(story.cast[self.character].but(went=True))


class DueSet(ValleyEvent):
    stored_as = "due_set"

    foes: tuple[str, ...]
    due: bool

    def apply(self, story: ValleyState) -> ValleyState:
        return story.with_each(lambda foe: foe.but(due=self.due) if foe.id in self.foes else foe)


def take_turn(act: Play, character: str) -> None:
    taker = act.story.cast[character]
    able = [teen for teen in act.story.cast.values() if is_played(act.table, teen) and not is_down(teen)]
    everyone_went = all(teen.went or teen.id == character for teen in able)
    act.record(TurnTaken(character=character, everyone_went=everyone_went))
    # Going twice counts too, or one idle player would keep the foes from ever having a turn.
    if act.table.substitute != "off" and not taker.is_npc and (everyone_went or taker.went) and fight_is_on(act.story):
        act.record(DueSet(foes=tuple(foe.id for foe in standing_foes(act.story)), due=True))
