"""Possession (S25)."""

from typing import Literal

from homeroom.games.sweet_valley_hell.base import CharacterEvent, Play, ValleyCommand, find
from homeroom.games.sweet_valley_hell.character import Character
from homeroom.games.sweet_valley_hell.offers import Choice
from homeroom.games.sweet_valley_hell.powers.power import Outcome, Power
from homeroom.games.sweet_valley_hell.state import Valley
from homeroom.table.characters import between, called, plays
from homeroom.table.lines import Line
from homeroom.table.model import Id
from homeroom.table.refusal import Refusal


class Possessed(CharacterEvent):
    stored_as = "possessed"

    by: str

    def holds(self, game: Valley) -> bool:
        return super().holds(game) and self.by in game.cast and game.cast[self.character].at_zero("mind")

    def change(self, character: Character) -> Character:
        return character.but(possessed_by=self.by)


class Freed(CharacterEvent):
    stored_as = "freed"

    def change(self, character: Character) -> Character:
        return character.but(possessed_by=None)


class Possess(Choice):
    key = "possess"
    rule = "S25"
    yes = "Possess"

    def question(self, source: str, target: str, text: str) -> str:
        return f"{target} has no Mind left. {source} may possess them."

    def stands(self, source: Character, target: Character) -> bool:
        return target.at_zero("mind") and not target.possessed_by

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        line = Line(text=f"{called(source)} takes over {called(target)}’s body.", audience=between(source, target))
        act.record(Possessed(character=target.id, by=source.id), line.noted("uncanny"))


class Possession(Power):
    key = "possession"
    choices = (Possess(),)

    def after_winning(self, act: Play, outcome: Outcome) -> None:
        host = act.game.cast[outcome.loser.id]
        if outcome.downed and not outcome.loser.at_zero("mind") and Possess().stands(outcome.winner, host):
            Possess().offer(act, outcome.winner, host, to=outcome.winner, cause=outcome.downed)


class LeaveHost(ValleyCommand):
    """End a possession. Sent for the possessor, or by the Principal."""

    role = "seat"
    type: Literal["leave_host"] = "leave_host"
    host: Id

    def decide(self, act: Play) -> None:
        host = find(act, self.host)
        guest = act.game.cast.get(host.possessed_by or "")
        # One refusal for both faults, so that a player can't use this to find out who is possessed.
        if guest is None or not plays(act.seat, guest):
            raise Refusal("not_your_host", "No character of yours is in that body.")
        line = Line(text=f"{called(host)} has their own body back.", audience=between(guest, host))
        act.record(Freed(character=host.id), line)
