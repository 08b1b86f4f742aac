"""Possession (S25)."""

from typing import Literal

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play, ValleyCommand, find
from homeroom.games.sweet_valley_hell.rules.lapses import body_back
from homeroom.games.sweet_valley_hell.rules.offers import Choice
from homeroom.games.sweet_valley_hell.rules.powers.power import Outcome, Power
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Id
from homeroom.table.core.phrases import say
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.story.people.characters import between, plays


class Possessed(CharacterEvent):
    stored_as = "possessed"

    by: str

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and self.by in story.cast and story.cast[self.character].at_zero("mind")

    def change(self, character: Character) -> Character:
        return character.but(possessed_by=self.by, guest_seen_as=None)


class PossessedByRuling(Possessed):
    stored_as = "possessed_by_ruling"

    def holds(self, story: ValleyState) -> bool:
        return self.character in story.cast and self.by in story.cast

    def basis(self, state: State[ValleyState]) -> object:
        return Possession.key in state.story.cast[self.by].powers


class Freed(CharacterEvent):
    stored_as = "freed"

    def basis(self, state: State[ValleyState]) -> object:
        return state.story.cast[self.character].possessed_by

    def change(self, character: Character) -> Character:
        return character.but(possessed_by=None)


class Possess(Choice):
    key = "possess"
    question = "{target} has no Mind left. {source} may possess them."
    rule = "S25"
    yes = "Possess"
    powers = ("possession",)

    def stands(self, source: Character, target: Character) -> bool:
        return target.at_zero("mind") and not target.possessed_by

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        act.record(Possessed(character=target.id, by=source.id), _takeover(source, target))


def _takeover(guest: Character, host: Character) -> Line:
    text = say("{guest} takes over {host}’s body.", guest=guest, host=host)
    return Line(text=text, audience=between(guest, host)).noted("uncanny")


class Possession(Power):
    key = "possession"

    def after_hitting(self, act: Play, outcome: Outcome) -> None:
        demon, host = outcome.winner, act.story.cast[outcome.loser.id]
        if Possess().stands(demon, host) and not Possess().waiting(act.story, demon, host):
            Possess().offer(act, demon, host, to=demon, cause=outcome.downed or outcome.hit)


class PossessHost(ValleyCommand):
    """Put one character in another's body, with no roll."""

    role = "gm"
    type: Literal["possess"] = "possess"
    host: Id
    by: Id

    def decide(self, act: Play) -> None:
        guest, host = find(act, self.by), find(act, self.host)
        if guest.id == host.id:
            raise Refusal("same_character", "Pick someone else’s body.")
        if host.possessed_by:
            raise Refusal("already_possessed", f"{host.name} is possessed already. End that first.")
        for character in (guest, host):
            if character.fate or character.place == "mob":
                raise Refusal("not_allowed", f"{character.name} is {character.fate or 'in a mob'}.")
        if Possession.key not in guest.powers:
            act.forbid("no_such_power", f"{guest.name} doesn’t have the power to possess.")
        if not host.at_zero("mind"):
            act.forbid("not_allowed", f"{host.name} isn’t at 0 Mind.")
        act.record(PossessedByRuling(character=host.id, by=guest.id), _takeover(guest, host))


class LeaveHost(ValleyCommand):
    """End a possession. Sent for the possessor, or by the Principal."""

    role = "seat"
    type: Literal["leave_host"] = "leave_host"
    host: Id

    def decide(self, act: Play) -> None:
        host = find(act, self.host)
        guest = act.story.cast.get(host.possessed_by or "")
        # One refusal for both faults, so that a player can't use this to find out who is possessed.
        if guest is None or not plays(act.seat, guest):
            raise Refusal("not_your_host", "No character of yours is in that body.")
        act.record(Freed(character=host.id), body_back(guest, host))
