"""Who is in the party, who has a vote, and how votes are counted."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Any, TypeVar

from homeroom.table.core.casebook import Plan
from homeroom.table.core.cast_member import C
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.model import remembered
from homeroom.table.core.state import Seat, State
from homeroom.table.core.story import Story
from homeroom.table.core.wording import listed

T = TypeVar("T", bound=Hashable)

MOVES_A_STOP = 4
OUTVOTED = "Outvoted"


@remembered
def _in_play(story: Story[C]) -> list[C]:
    return [character for character in story.cast.values() if not character.is_npc and not character.finished]


def characters_of(story: Story[C], seat: str) -> list[C]:
    """Their own first."""
    theirs = (character for character in _in_play(story) if seat in (character.seat, character.lent_to))
    return sorted(theirs, key=lambda character: character.seat != seat)


def party(state: State[Any]) -> list[Any]:
    """The characters who have someone here to play them."""
    played = (character for seat in state.table.present for character in characters_of(state.story, seat.id))
    return list({character.id: character for character in played}.values())


def voters(state: State[Any]) -> list[Seat]:
    """The lead player is first. In an episode, someone who is still making a character holds nobody up."""
    present, episode = state.table.present, state.story.casebook.playing
    if episode is None:
        return present
    seats = [seat for seat in present if characters_of(state.story, seat.id)] or present
    first = (episode.number - 1 + max(0, episode.progress.stops - 1)) % max(1, len(seats))
    return seats[first:] + seats[:first]


def awaited(state: State[Any], votes: Mapping[str, object]) -> list[Seat]:
    return [seat for seat in voters(state) if seat.id not in votes]


def winner(state: State[Any], votes: Mapping[str, T]) -> T | None:
    """None until all have voted. Of those that tie, it is the lead player's, or else the next player's."""
    cast = [votes[seat.id] for seat in voters(state) if seat.id in votes]
    return Counter(cast).most_common(1)[0][0] if cast and not awaited(state, votes) else None


def outvoted(state: State[Any], votes: Mapping[str, str], won: str, *, secret: bool = False) -> list[Line]:
    """Who didn't get their way, and why. `votes` are by seat, in words that follow "wanted". What won is told next."""
    cast = {seat.name: votes[seat.id] for seat in voters(state) if seat.id in votes}
    tally = Counter(cast.values())
    if won not in tally or len(tally) == 1:
        return []
    is_tied = any(count == tally[won] for words, count in tally.items() if words != won)
    breaker = next(name for name, words in cast.items() if words == won)
    tie = f"It is a tie, which goes to {breaker}. Who breaks ties changes at each stop."
    why = tie if is_tied else "More votes went another way."
    if secret:
        return [public(why)] if is_tied else []
    losers = listed(f"{name} wanted {words}" for name, words in cast.items() if words != won)
    stop = "" if losers.rstrip("”").endswith((".", "?", "!", "…")) else "."
    return [Line(text=f"{losers}{stop} {why}", label=OUTVOTED, audience=EVERYONE)]


def agreed_plan(state: State[Any]) -> Plan | None:
    plans: dict[str, Plan] = state.story.casebook.plans
    won = winner(state, {seat: plan.model_dump_json() for seat, plan in plans.items()}) if plans else None
    return Plan.model_validate_json(won) if won else None


def allowance(state: State[Any]) -> int:
    return max(MOVES_A_STOP, len(party(state)))
