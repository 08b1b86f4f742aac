"""The next thing that an episode needs from the GM's seat. It follows from the state alone, so none happens twice."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from homeroom.table.core.casebook import Move, Plan
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import public
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.core.story import Story
from homeroom.table.episode.beats import answers, choosing, ending, happenings, leaving_out, opening, stops, straight
from homeroom.table.episode.hooks import EpisodeRules, FightEnd, game_of, hooks, send
from homeroom.table.episode.offers import regrets
from homeroom.table.episode.party import agreed_plan, outvoted, party
from homeroom.table.episode.players.plans import PlansCleared, as_a_wish
from homeroom.table.episode.progress import advance, now


class Beat(NamedTuple):
    label: str
    run: Callable[[AnyAct], object]


def next_beat(rules: EpisodeRules[Any], state: State[Any]) -> Beat | None:
    if state.table.paused or not state.table.present:
        return None
    if state.table.has_no_gm and state.table.rolls_held:
        return Beat("Open the rolls", lambda act: send(act, "hold_rolls", held=False))
    if not state.story.casebook.playing:
        return _planned(state) if state.table.has_no_gm else None
    return _catching_up(rules, state) or _in_an_episode(rules, state)


def _in_an_episode(rules: EpisodeRules[Any], state: State[Any]) -> Beat | None:
    story, progress = state.story, now(state.story).progress
    if progress.move:
        return _for_move(rules, state, progress.move)
    match progress.phase:
        case "dealt":
            return Beat("Tell the cold open", opening.cold_open)
        case "choice":
            choice = story.choices.get(progress.choice)
            option = choosing.picked(state, choice) if choice else None
            is_open = choice is not None and option is None
            return None if is_open else Beat("Settle the choice", partial(choosing.settle_choice, option=option))
        case "travel" | "stop" if beat := _on_the_way(story):
            return beat
        case "accused":
            return None if regrets(rules, state) else Beat("Follow the accusation", ending.follow_accusation)
        case "closing_in":
            return Beat("Start the showdown", ending.start_showdown)
        case "ambush" | "showdown" if how := _how_it_ended(rules, state):
            return Beat("End the fight", partial(_end_fight, how=how))
    return _planned(state)


def _catching_up(rules: EpisodeRules[Any], state: State[Any]) -> Beat | None:
    """With what has been done to the table from outside the episode."""
    episode, _, progress = now(state.story)
    if state.table.has_no_gm and not state.story.in_session:
        return Beat("Start a session", lambda act: send(act, "start_session"))
    clock = state.story.clocks.get(progress.clock)
    if clock and clock.segments == episode.segments and clock.filled != progress.time:
        return Beat("Go by the clock", lambda act: advance(act, time=clock.filled))
    if topics := leaving_out.newly_kept_out(rules, state):
        return Beat("Leave out what is kept out", partial(leaving_out.leave_out, topics=topics))
    return None


def _on_the_way(story: Story[Any]) -> Beat | None:
    _, case, progress = now(story)
    if event := happenings.due(story):
        return Beat(f"Play “{event.title}”", partial(happenings.happen, event=event))
    if progress.phase == "travel":
        return Beat(f"Arrive: {progress.place}", stops.arrive)
    if not case.is_only_scenes:
        return None
    if not progress.stops:
        return Beat("Start the first scene", straight.next_scene)
    unposed = straight.next_choice(story)
    return Beat("Pose the choice", partial(straight.pose, key=unposed[0], question=unposed[1])) if unposed else None


def _for_move(rules: EpisodeRules[Any], state: State[Any], move: Move) -> Beat | None:
    is_here = any(member.id == move.character for member in party(state))
    if move.won is None and not (is_here and (not move.rolling or rules.is_rolling(state.story, move.character))):
        return Beat("Drop the move", partial(answers.drop, move=move))
    if move.kind in answers.ROLLED and not move.rolling:
        return Beat("Call for the roll", partial(answers.call_for_roll, move=move))
    if move.rolling and (move.won is None or regrets(rules, state)):
        return None
    return Beat("Answer the move", partial(answers.answer, move=move))


def _end_fight(act: AnyAct, how: FightEnd) -> None:
    end = ending.end_showdown if act.story.casebook.phase == "showdown" else happenings.end_ambush
    end(act, how)


def _how_it_ended(rules: EpisodeRules[Any], state: State[Any]) -> FightEnd | None:
    if (won := rules.fight_result(state)) is None:
        return None
    if won:
        return "won"
    return "out_of_rounds" if any(rules.is_able(state.story, member.id) for member in party(state)) else "beaten"


def _planned(state: State[Any]) -> Beat | None:
    plan = agreed_plan(state)
    return Beat("Carry out the party’s plan", partial(_carry_out, plan=plan)) if plan else None


def _carry_out(act: AnyAct, plan: Plan) -> None:
    words = partial(as_a_wish, game_of(act), act.state)
    votes = {seat: words(vote) for seat, vote in act.story.casebook.plans.items()}
    act.record(PlansCleared(), *outvoted(act.state, votes, words(plan)))
    match plan.kind:
        case "begin_episode":
            opening.begin(act, plan)
        case "go_on" if now(act.story).case.is_only_scenes:
            straight.next_scene(act)
        case "go_on":
            advance(act, phase="travel", place=now(act.story).case.mystery.start)
        case "go":
            stops.travel(act, plan.place)
        case "hang_out" if party(act.state):
            happenings.hang_out(act, plan.character)
        case "ask_hint":
            stops.hint(act, plan.question)
        case "accuse":
            ending.accuse(act, plan)
        case "run_away":
            act.tell(public("You run for it.").noted("fled"))
            _end_fight(act, "fled")
        case _:
            act.tell(public("Not yet, then."))


class RunEpisode(TableCommand):
    """Do the next thing that the mystery needs: answer a move, carry out a plan, or move the villain."""

    role = "gm"
    type: Literal["run_episode"] = "run_episode"

    def decide(self, act: AnyAct) -> None:
        if (beat := next_beat(hooks(act), act.state)) is None:
            raise Refusal("nothing_waits", "The mystery is waiting for the players.")
        act.agrees = True
        beat.run(act)
