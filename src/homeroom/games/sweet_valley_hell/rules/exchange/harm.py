"""Landing hits (S15, S17)."""

from homeroom.games.sweet_valley_hell.model.character import Character, TrackName
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.hit_points import HitsTaken, ReachedZero
from homeroom.games.sweet_valley_hell.rules.standing import condition, is_down
from homeroom.table.core.events import Mark
from homeroom.table.core.phrases import say
from homeroom.table.core.wording import counted
from homeroom.table.story.people.characters import openly


def land(
    act: Play, victim: Character, track: TrackName, hits: int, cause: Mark | None = None
) -> tuple[Mark, Mark | None]:
    """Returns the event of the hits, and that of reaching 0 if they brought the victim there."""
    line = openly(victim, f"takes {counted(hits, 'hit')} to {track.title()}.", "harm", "S15")
    hit = act.record(HitsTaken(character=victim.id, track=track, hits=hits), line, cause=cause)
    after = act.story.cast[victim.id]
    if victim.at_zero(track) or not after.at_zero(track):
        return hit, None
    line = openly(victim, f"is {condition(after)}.", "plain", "S17")
    if after.finished and after.is_a_lodger:
        line = line.but(text=say("The thing in {who}’s shadow is {fate}.", who=victim, fate=condition(after)))
    line = line.noted_fall(for_good=bool(after.finished)) if is_down(after) else line.noted("hurt")
    return hit, act.record(ReachedZero(character=victim.id, track=track), line, cause=hit)
