"""Landing hits (S15, S17), and the Principal's say over where they land."""

from typing import Literal

from homeroom.games.sweet_valley_hell.base import Play, ValleyCommand, find
from homeroom.games.sweet_valley_hell.character import Character, TrackName
from homeroom.games.sweet_valley_hell.hit_points import HitsTaken, ReachedZero
from homeroom.games.sweet_valley_hell.standing import condition, untouchable
from homeroom.table.characters import openly
from homeroom.table.commands import EntryNumber
from homeroom.table.events import Mark
from homeroom.table.lines import Line
from homeroom.table.model import Id
from homeroom.table.refusal import Refusal
from homeroom.table.wording import counted


def land(
    act: Play, victim: Character, track: TrackName, hits: int, cause: Mark | None = None
) -> tuple[Mark, Mark | None]:
    """Returns the event of the hits, and that of reaching 0 if they brought the victim there."""
    line = openly(victim, f"takes {counted(hits, 'hit')} to {track.title()}.", "harm", "S15")
    hit = act.record(HitsTaken(character=victim.id, track=track, hits=hits), line, cause=cause)
    after = act.game.cast[victim.id]
    if victim.at_zero(track) or not after.at_zero(track):
        return hit, None
    line = openly(victim, f"is {condition(after)}.", "plain", "S17").noted("fell")
    return hit, act.record(ReachedZero(character=victim.id, track=track), line, cause=hit)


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
        land(act, victim, taken.track, taken.hits, cause=cause)
