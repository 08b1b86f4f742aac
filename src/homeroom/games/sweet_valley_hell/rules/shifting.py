"""Changing shape (S23, S28)."""

from typing import Literal

from homeroom.games.sweet_valley_hell.model.character import Character, Form
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play, ValleyCommand, find_own, of_power
from homeroom.games.sweet_valley_hell.rules.powers.shapes import Fly
from homeroom.games.sweet_valley_hell.rules.standing import check_up, forms_of
from homeroom.table.core.model import Id
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.core.wording import listed
from homeroom.table.story.people.characters import openly


class Shifted(CharacterEvent):
    stored_as = "shifted"

    form: Form
    seen: bool = False

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and bool(story.cast[self.character].powers)

    def basis(self, state: State[ValleyState]) -> object:
        return self.form in ("human", *forms_of(state.story.cast[self.character]))

    def change(self, character: Character) -> Character:
        return character.but(form=self.form, form_seen=self.seen)


class Shift(ValleyCommand):
    """Take another form. The Principal can do this to anyone who has one, willing or not."""

    role = "seat"
    type: Literal["shift"] = "shift"
    character: Id
    form: Form
    in_sight: bool = False
    """Everyone sees it, even if the character's powers are still a secret."""

    def decide(self, act: Play) -> None:
        character = find_own(act, self.character)
        forms = forms_of(character)
        if self.form not in forms:
            able = f"can take {listed(forms, 'or')} form" if forms else "has only the one form"
            raise Refusal("no_such_form", f"{character.name} {able}.")
        check_up(act, character)
        text, rule = (
            f"takes {self.form} form.",
            "S23" if self.form in Fly.forms and Fly.key in character.powers else "S28",
        )
        line = openly(character, text).noted("uncanny") if self.in_sight else of_power(character, text, rule)
        was_seen = character.form_seen and character.form not in ("human", self.form) and not self.in_sight
        over = [openly(character, f"is out of {character.form} form.").noted("ended")] if was_seen else []
        act.record(Shifted(character=character.id, form=self.form, seen=self.in_sight), line, *over)
