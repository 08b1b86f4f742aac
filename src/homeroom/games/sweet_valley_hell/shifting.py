"""Changing shape (S23, S28)."""

from typing import Literal

from homeroom.games.sweet_valley_hell.base import CharacterEvent, Play, ValleyCommand, find_own, of_power
from homeroom.games.sweet_valley_hell.character import Character, Form
from homeroom.games.sweet_valley_hell.standing import check_up, forms_of
from homeroom.games.sweet_valley_hell.state import Valley
from homeroom.table.model import Id
from homeroom.table.refusal import Refusal
from homeroom.table.wording import listed


class Shifted(CharacterEvent):
    stored_as = "shifted"

    form: Form

    def holds(self, game: Valley) -> bool:
        return super().holds(game) and bool(game.cast[self.character].powers)

    def change(self, character: Character) -> Character:
        return character.but(form=self.form)


class Shift(ValleyCommand):
    """Take another form. The Principal can do this to anyone who has one, willing or not."""

    role = "seat"
    type: Literal["shift"] = "shift"
    character: Id
    form: Form

    def decide(self, act: Play) -> None:
        character = find_own(act, self.character)
        forms = forms_of(character)
        if self.form not in forms:
            able = f"can take {listed(forms, 'or')} form" if forms else "has only the one form"
            raise Refusal("no_such_form", f"{character.name} {able}.")
        check_up(act, character)
        line = of_power(character, f"takes {self.form} form.", "S23" if self.form == "bat" else "S28")
        act.record(Shifted(character=character.id, form=self.form), line)
