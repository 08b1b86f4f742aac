"""Game sessions, rests and house rules (S9, S10)."""

from typing import Any, Literal

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.money import Funds, Money, Pops
from homeroom.games.sweet_valley_hell.model.state import (
    BuildPoints,
    Healing,
    LargestDie,
    Leftovers,
    SpeedRule,
    TieRule,
    ValleyState,
)
from homeroom.games.sweet_valley_hell.rules.apocalypse import end_omen
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand
from homeroom.games.sweet_valley_hell.rules.exchange.fights import (
    confirm_loose_ends,
    end_fight,
    is_only_words,
    standing_foes,
)
from homeroom.games.sweet_valley_hell.rules.hit_points import Healed
from homeroom.games.sweet_valley_hell.rules.lapses import close_offer
from homeroom.games.sweet_valley_hell.rules.purse import POPS_LAPSE, PRINCIPALS_OWN, pay_allowance
from homeroom.games.sweet_valley_hell.rules.standing import getting_up
from homeroom.table.core.lines import Line, aside, public
from homeroom.table.core.model import Model
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Refusal
from homeroom.table.story import house_rules, sessions
from homeroom.table.story.house_rules import RulesChanged


class SessionStarted(sessions.SessionStarted[ValleyState]):
    stored_as = "session_started"

    number: int
    leftovers_kept: bool
    to_principal: Funds

    @property
    def also_does(self) -> str:
        return f"The dice were opened, and the Principal’s purse was filled for session {self.number}."

    def holds(self, story: ValleyState) -> bool:
        return not story.in_session and story.session == self.number - 1

    def apply(self, story: ValleyState) -> ValleyState:
        story = super().apply(story).but(paid=(), places_added=0, purses=story.purses if self.leftovers_kept else {})
        return story.with_purse(GM, story.purse(GM) + self.to_principal)


class SessionEnded(sessions.SessionEnded[ValleyState]):
    stored_as = "session_ended"

    number: int

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and story.session == self.number


def _heal(act: Play, *, npcs_too: bool) -> None:
    for character in act.story.cast.values():
        if character.is_hurt and not character.finished and (npcs_too or not character.is_npc):
            # A new session's recap tells of no fall in the last.
            if not npcs_too and (lines := getting_up(character, character.healed())):
                act.record(Healed(character=character.id, gets_up=True), *lines)
            act.record(Healed(character=character.id))


class StartSession(sessions.StartSession[ValleyState]):
    """Start the next session: fresh purses for all who are here and, by default, full Body and Mind."""

    rule = "S9"

    def start(self, act: Play, line: Line) -> None:
        if act.story.in_session:
            raise Refusal("in_session", f"Session {act.story.session} is still on. End it first.")
        rules, number = act.story.rules, act.story.session + 1
        event = SessionStarted(number=number, leftovers_kept=rules.leftovers == "kept", to_principal=PRINCIPALS_OWN)
        act.record(event, line)
        for seat in act.table.players:
            if not seat.away:
                pay_allowance(act, seat, late=False)
        if rules.healing == "each-session":
            if any(one.is_hurt and not (one.is_npc or one.finished) for one in act.story.cast.values()):
                text = f"A new {sessions.sitting(act.table)}: Body and Mind are back to full."
                act.tell(public(text, "reward", "S10"))
            _heal(act, npcs_too=True)


class EndSession(sessions.EndSession[ValleyState]):
    """End the session, and with it any fight and any Apocalypse that has run its course."""

    def fight_left(self, act: Play) -> list[Character] | None:
        story = act.story
        blows = [exchange for exchange in story.exchanges.values() if exchange.skill == "fight" and not exchange.secret]
        return [
            foe for foe in standing_foes(story) if foe.in_fight or any(blow.involves(foe.id) for blow in blows)
        ] or None

    def is_only_words(self, act: Play) -> bool:
        return is_only_words(act)

    def end(self, act: Play, line: Line) -> None:
        number = act.story.session
        confirm_loose_ends(act, session_ends=True)
        act.record(SessionEnded(number=number), line)
        end_fight(act, None)
        for offer in act.story.offers.values():
            close_offer(act, offer, session_ends=True)
        for omen, through in act.story.omens.items():
            if through <= number:
                end_omen(act, omen)
        has_pops = any(act.story.purse(seat.id).pops > 0 for seat in act.table.players)
        if has_pops and act.story.rules.leftovers == "lost" and not act.table.has_no_gm:
            act.tell(public(POPS_LAPSE, rule="S9"))


class Rest(ValleyCommand):
    """Restore the Body and Mind of every player's character."""

    role = "gm"
    type: Literal["rest"] = "rest"

    def decide(self, act: Play) -> None:
        act.tell(public("Time for a rest. Body and Mind are back to full.", "reward", "S10"))
        _heal(act, npcs_too=False)


class RuleChanges(Model):
    build_points: BuildPoints | None = None
    pops: Pops | None = None
    money: Money | None = None
    largest_die: LargestDie | None = None
    leftovers: Leftovers | None = None
    healing: Healing | None = None
    ties: TieRule | None = None
    speed: SpeedRule | None = None


class HouseRulesSet(RulesChanged[RuleChanges]):
    stored_as = "house_rules_set"


_TOLD = {
    "build_points": ("S2", "characters are built with {} points"),
    "pops": ("S6", "the allowance of Pops is {}"),
    "money": ("S6", "the allowance of Daddy’s Money is ${}"),
    "largest_die": ("S5", "the largest die is the {}"),
    "leftovers": ("S9", "leftovers are {} when a session starts"),
    "healing": ("S10", "healing is “{}”"),
    "ties": ("S14", "ties go by “{}”"),
}


def _announcement(name: str, value: object) -> Line:
    if name not in _TOLD:
        return aside(f"House rule: {name.title()} is “{value}”.")
    rule, text = _TOLD[name]
    return public(f"House rule: {text.format(value)}.", rule=rule)


class SetHouseRules(house_rules.SetHouseRules[ValleyState], RuleChanges):
    """Change the house rules that are named. A new allowance is paid from the next session on."""

    type: Literal["set_house_rules"] = "set_house_rules"

    def change(self, act: Play, given: dict[str, Any]) -> None:
        act.record(HouseRulesSet(changes=RuleChanges(**given)), *map(_announcement, given, given.values()))
