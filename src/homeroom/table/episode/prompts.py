"""What an episode waits for from each seat."""

from collections.abc import Iterable, Iterator
from typing import Any

from homeroom.table.core.casebook import Plan
from homeroom.table.core.state import Seat, State
from homeroom.table.core.wording import listed
from homeroom.table.episode import offers
from homeroom.table.episode.beats.running import next_beat
from homeroom.table.episode.hooks import Hosted, rules_of
from homeroom.table.episode.leads import open_leads
from homeroom.table.episode.party import awaited, characters_of, voters
from homeroom.table.episode.players.plans import NOT_YET, in_words, may_put_off
from homeroom.table.episode.progress import now
from homeroom.table.views.prompts import Blocked, Option, Prompt, available, option


def prompts(game: Hosted, state: State[Any], seat: Seat) -> Iterator[Prompt]:
    table = state.table
    if table.fault and (seat.is_gm or table.has_no_gm):
        yield _fault(table.has_no_gm)
    if not (table.has_no_gm or state.story.casebook.playing):
        return
    if seat.is_gm:
        if not table.fault and (beat := next_beat(rules_of(game), state)):
            run = option(beat.label, "run_episode", main=True)
            yield Prompt(id="episode", kind="episode", text="The mystery goes on", mine=True, options=(run,))
    elif not table.paused and seat.holder and not seat.away:
        yield from _regret(game, state, seat)
        yield from _plan(game, state, seat)


def _fault(can_give_up: bool) -> Prompt:
    give_up = [option("End this episode", "retry", kind="give_up", give_up=True)] if can_give_up else []
    return Prompt(
        id="fault",
        kind="fault",
        text="The Substitute has hit a fault",
        details=("It is a fault in Homeroom, and nothing that you did. Nothing is lost. The server’s log says more.",),
        mine=True,
        options=(option("Try again", "retry", main=True), *give_up),
    )


def _regret(game: Hosted, state: State[Any], seat: Seat) -> Iterator[Prompt]:
    if not (regrets := offers.regrets(rules_of(game), state)):
        return
    what = "the accusation" if state.story.casebook.phase == "accused" else "that roll"
    if ways := offers.second_chances(rules_of(game), state, seat):
        options = (option("Let it stand", "let_stand"), *ways)
        yield Prompt(id="regret", kind="regret", text=f"Let {what} stand?", mine=True, options=options)
    else:
        names = listed((member.name for member, _ in regrets), "or")
        yield Prompt(id="regret", kind="regret", text=f"{names} could still take back {what}.", mine=False)


def _seconding(game: Hosted, state: State[Any], plan: Plan) -> Option:
    fields = plan.model_dump(mode="json", exclude_defaults=True, exclude={"kind"})
    return option(in_words(game, state, plan), plan.kind, kind="agree", main=True, preview=False, **fields)


def _plan(game: Hosted, state: State[Any], seat: Seat) -> Iterator[Prompt]:
    book, seats = state.story.casebook, voters(state)
    votes = {voter.name: book.plans[voter.id] for voter in seats if voter.id in book.plans}
    details = [f"{name}: {in_words(game, state, plan)}" for name, plan in votes.items()]
    if seat.id not in (voter.id for voter in seats):
        return
    if votes and seat.id in book.plans:
        text = f"Waiting for {listed(other.name for other in awaited(state, book.plans))}"
        yield Prompt(id="plan", kind="plan", text=text, details=tuple(details), mine=False)
    elif votes:
        proposed = {plan.model_dump_json(): plan for plan in votes.values() if plan.kind != NOT_YET}
        can_wait = may_put_off(state) and _has_reason_to_wait(game, state, seat, proposed.values())
        options = [option("Not yet", NOT_YET)] if can_wait or not proposed else []
        options += [_seconding(game, state, plan) for plan in proposed.values()]
        details.append(f"A tie goes to {seats[0].name}.")
        yield Prompt(
            id="plan", kind="plan", text="What next?", details=tuple(details), mine=True, options=tuple(options)
        )
    elif (nudge := _nudge(game, state)) and (ways := available(offers.plans(game, state, seat))):
        yield Prompt(id="next", kind="next", text=nudge, mine=True, options=ways)


def _has_reason_to_wait(game: Hosted, state: State[Any], seat: Seat, proposed: Iterable[Plan]) -> bool:
    """Otherwise a party that always took the safe option would never go anywhere."""
    is_hasty = any(plan.kind == "accuse" for plan in proposed) and not now(state.story).time_is_up
    return is_hasty or not characters_of(state.story, seat.id) or _nudge(game, state) is None


def _has_moves(game: Hosted, state: State[Any]) -> bool:
    """Trying something else never runs out, so it doesn't count."""
    moves = (move for seat in voters(state) for move in offers.stop_moves(rules_of(game), state, seat))
    return any(move.kind != "try_something" and not isinstance(move, Blocked) for move in moves)


def _nudge(game: Hosted, state: State[Any]) -> str | None:
    """When there is nothing left to do but agree on a plan."""
    if not state.story.casebook.playing:
        return "Ready?"
    _, case, progress = here = now(state.story)
    if progress.phase == "opening":
        return "Will you look into it?"
    if progress.phase != "stop" or progress.move:
        return None
    if case.is_only_scenes:
        return "Ready for the next scene?"
    if progress.moves > 0 and _has_moves(game, state):
        return None
    if here.time_is_up:
        return "Time is up. Who did it?"
    if progress.moves > 0:
        return "Where next?"
    if any(case.place_of(clue) == progress.place for clue in open_leads(state.story)):
        return "You are out of moves, with a lead still to follow here. Stay longer, or go on?"
    return "That’s all you have time for here. Where next?"
