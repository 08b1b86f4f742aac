"""The Principal's say over where hits land."""

from typing import Literal

from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand, find
from homeroom.games.sweet_valley_hell.rules.exchange.harm import land
from homeroom.games.sweet_valley_hell.rules.exchange.resolution import ExchangeRolled
from homeroom.games.sweet_valley_hell.rules.hit_points import HitsTaken
from homeroom.games.sweet_valley_hell.rules.powers.lookup import powers_of
from homeroom.games.sweet_valley_hell.rules.powers.power import Outcome
from homeroom.games.sweet_valley_hell.rules.standing import untouchable
from homeroom.table.core.commands import EntryNumber
from homeroom.table.core.events import Mark
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Id
from homeroom.table.core.refusal import Refusal


class MoveHits(ValleyCommand):
    """Waive the hits of an entry, or put them on another character. The roll and its spending stand."""

    role = "gm"
    type: Literal["move_hits"] = "move_hits"
    entry: EntryNumber
    to: Id | None = None

    def decide(self, act: Play) -> None:
        entry = act.entry(self.entry)
        for (_, place), fact in entry.marked():
            if isinstance(fact.event, HitsTaken) and place not in entry.struck:
                told = fact.lines[0]
                label = "Redirected" if self.to else "Waived"
                act.strike(entry, [place], Line(text=told.text, label=label, audience=told.audience))
                self._redirect(act, fact.event, fact.cause)
                return
        raise Refusal("no_hits", "No hits stand in that entry.")

    def _redirect(self, act: Play, taken: HitsTaken, cause: Mark | None) -> None:
        if self.to is None:
            return
        victim = find(act, self.to)
        if victim.track(taken.track) is None or untouchable(victim):
            raise Refusal("cannot_be_hurt", f"{victim.name} has no {taken.track.title()} to lose.")
        hit, downed = land(act, victim, taken.track, taken.hits, cause=cause)
        for roll in act.entry(cause[0]).events(ExchangeRolled) if cause else ():
            # The roll had hits, so it had a winner, and breaking any tie finds the same one under either house rule.
            winner = act.story.cast.get(roll.sides[roll.contest("next-highest").winner or 0].character or "")
            if winner and winner.id != victim.id and not winner.fate:
                for power in powers_of(winner):
                    power.after_hitting(act, Outcome(roll.skill, winner, victim, taken.track, taken.hits, hit, downed))
