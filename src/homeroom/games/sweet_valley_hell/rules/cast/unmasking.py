"""A mystery's foes coming on: the culprit's change of form, and everyone's joining the fight (S43)."""

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import ValleyEvent


class FormTaken(ValleyEvent):
    """It keeps its id, so the notebook, its ties and its face stay with it."""

    stored_as = "form_taken"

    character: Character

    def holds(self, story: ValleyState) -> bool:
        old = story.cast.get(self.character.id)
        is_npc = old is not None and old.is_npc and self.character.is_npc and not self.character.members
        return is_npc and self.character.kind in (None, *story.kinds)

    def apply(self, story: ValleyState) -> ValleyState:
        return story.with_character(self.character.under(tuple(story.omens)))


class FightJoined(ValleyEvent):
    stored_as = "fight_joined"

    characters: tuple[str, ...]

    def apply(self, story: ValleyState) -> ValleyState:
        return story.with_each(lambda member: member.but(in_fight=True) if member.id in self.characters else member)
