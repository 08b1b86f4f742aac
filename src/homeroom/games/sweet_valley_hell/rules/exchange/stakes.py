"""What the Principal sets up for the next exchange (S16, S20)."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.dice.notation import MOST_IN_POOL, Pool, written
from homeroom.games.sweet_valley_hell.model.character import SKILLS, Character, Skill
from homeroom.games.sweet_valley_hell.model.money import Funds, Money, Pops
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play, ValleyCommand, ValleyEvent, find, find_npc
from homeroom.games.sweet_valley_hell.rules.exchange.pools import check_spending
from homeroom.table.core.model import Id
from homeroom.table.core.refusal import Refusal
from homeroom.table.story.people.characters import openly

MOST_FREE_DICE = MOST_IN_POOL // 2


class LaidOut(CharacterEvent):
    stored_as = "laid_out"

    funds: Funds

    def change(self, character: Character) -> Character:
        return character.but(stake=character.stake.but(funds=self.funds))


class FreeDiceSet(CharacterEvent):
    stored_as = "free_dice_set"

    dice: Pool

    def change(self, character: Character) -> Character:
        return character.but(stake=character.stake.but(free_dice=self.dice))


class FoeHeld(CharacterEvent):
    stored_as = "foe_held"

    held: bool

    def change(self, character: Character) -> Character:
        return character.but(held=self.held)


class PrincipalsDiceChosen(ValleyEvent):
    stored_as = "principals_dice_chosen"

    real: bool

    def apply(self, story: ValleyState) -> ValleyState:
        return story.but(principal_types=self.real)


def smaller_skill(foe: Character) -> Skill | None:
    """What is laid out is limited by this one, since the smaller die can use the most Pops."""
    return min((skill for skill in SKILLS if foe.die(skill)), key=lambda skill: foe.die(skill) or 0, default=None)


class LayOut(ValleyCommand):
    """Set what an NPC will spend on its next exchange. It is paid from the Principal's purse at the roll."""

    role = "gm"
    type: Literal["lay_out"] = "lay_out"
    character: Id
    pops: Pops | None = None
    money: Money | None = None

    def decide(self, act: Play) -> None:
        foe = find_npc(act, self.character)
        before = foe.stake.funds.within(act.story.spendable(foe.purse))
        funds = before.but(**self.model_dump(include={"pops", "money"}, exclude_none=True))
        if (skill := smaller_skill(foe)) is None:
            raise Refusal("nothing_to_roll", f"{foe.name} has no dice to add to.")
        if not before.covers(funds):
            check_spending(act.story, foe.but(stake=foe.stake.but(funds=Funds())), None, skill, funds)
        act.record(LaidOut(character=foe.id, funds=funds))


class GrantDice(ValleyCommand):
    """Set the free dice that anyone gets on their next roll. Pops don't raise them."""

    role = "gm"
    type: Literal["grant_dice"] = "grant_dice"
    character: Id
    count: Annotated[int, Field(ge=0, le=MOST_FREE_DICE)] = 1
    die: Die = 6

    def decide(self, act: Play) -> None:
        character, dice = find(act, self.character), (self.die,) * self.count
        text = f"gets {written(dice)} free on the next roll." if dice else "has no free dice."
        act.record(FreeDiceSet(character=character.id, dice=dice), openly(character, text, "reward", "S20"))


class HoldFoe(ValleyCommand):
    """Have the Principal asked before each exchange that a player starts with this NPC."""

    role = "gm"
    type: Literal["hold_foe"] = "hold_foe"
    character: Id
    held: bool = True

    def decide(self, act: Play) -> None:
        act.record(FoeHeld(character=find_npc(act, self.character).id, held=self.held))


class UseRealDice(ValleyCommand):
    """Choose whether the Principal types in real dice for NPCs and obstacles."""

    role = "gm"
    type: Literal["use_real_dice"] = "use_real_dice"
    real: bool = True

    def decide(self, act: Play) -> None:
        act.record(PrincipalsDiceChosen(real=self.real))
