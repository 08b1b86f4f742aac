"""What the party does together. Each command is one player's vote, and the plan with most votes is carried out."""

from typing import Any, Literal

from homeroom.table.core.casebook import HintAim, Level, Plan
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import public
from homeroom.table.core.model import Id, Name
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.core.story import Story
from homeroom.table.core.wording import mid_sentence
from homeroom.table.episode import offers
from homeroom.table.episode.hooks import Hosted, game_of
from homeroom.table.episode.known_words import as_asked
from homeroom.table.episode.party import voters
from homeroom.table.episode.progress import now

NOT_YET = "not_yet"
VOTES = " votes: "


class PlanProposed(StoryEvent):
    stored_as = "plan_proposed"

    seat: str
    plan: Plan

    def basis(self, state: State[Any]) -> object:
        book = state.story.casebook
        return len(book.past), book.phase, book.episode and book.episode.progress.stops

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(casebook=story.casebook.but(plans=story.casebook.plans | {self.seat: self.plan}))


class PlansCleared(StoryEvent):
    stored_as = "plans_cleared"

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(casebook=story.casebook.but(plans={}))


def in_words(game: Hosted, state: State[Any], plan: Plan) -> str:
    match plan.kind:
        case "begin_episode":
            return f"Start: {offers.adventures(game, state).get(plan.adventure, 'the episode')}, on {plan.level}"
        case "go":
            return offers.trip_label(state.story, plan.place)
        case "accuse":
            return f"Accuse {plan.who} · {plan.what} · {plan.where}"
        case "ask_hint" if plan.question != "all":
            return f"Ask for a hint: {as_asked(now(state.story).case, plan.question)}"
        case "hang_out":
            friend = state.story.cast.get(plan.character)
            return f"Hang out, in a scene for {friend.name}" if friend else "Hang out"
    return {"ask_hint": "Ask for a hint", "run_away": "Run for it", "go_on": "Go on", NOT_YET: "Not yet"}[plan.kind]


def as_a_wish(game: Hosted, state: State[Any], plan: Plan) -> str:
    """To follow "Ana wanted"."""
    match plan.kind:
        case "begin_episode":
            title = offers.adventures(game, state).get(plan.adventure, "the episode")
            return f"to play {mid_sentence(title) if plan.adventure == offers.NEW else f'“{title}”'} on {plan.level}"
        case "go":
            is_here = plan.place == now(state.story).progress.place
            return "to stay longer" if is_here else f"to go to {mid_sentence(plan.place)}"
        case "accuse":
            return f"to accuse {plan.who} ({mid_sentence(plan.what)}; {mid_sentence(plan.where)})"
        case "ask_hint" if plan.question != "all":
            return f"a hint about “{as_asked(now(state.story).case, plan.question)}”"
        case "hang_out":
            friend = state.story.cast.get(plan.character)
            return f"to hang out, in a scene for {friend.name}" if friend else "to hang out"
    return {"ask_hint": "a hint", "run_away": "to run for it", "go_on": "to go on", NOT_YET: "to wait"}[plan.kind]


def votes_in_words(game: Hosted, state: State[Any]) -> dict[str, str]:
    """By the voter's name."""
    plans = state.story.casebook.plans
    return {seat.name: in_words(game, state, plans[seat.id]) for seat in voters(state) if seat.id in plans}


def may_put_off(state: State[Any]) -> bool:
    """Someone has proposed something, and the party has anything else to do."""
    book = state.story.casebook
    is_forced = book.phase == "stop" and now(state.story).time_is_up and now(state.story).progress.moves <= 0
    return not is_forced and any(plan.kind != NOT_YET for plan in book.plans.values())


class Proposing(TableCommand):
    role = "seat"

    def decide(self, act: AnyAct) -> None:
        game, book = game_of(act), act.story.casebook
        plan = Plan(kind=self.type, **self.model_dump(include=set(Plan.model_fields)))
        if act.seat.id not in (seat.id for seat in act.table.present):
            raise Refusal("not_a_voter", "Only a player who is here has a vote.")
        if act.table.paused:
            raise Refusal("rolls_held", "The game is paused.")
        if plan not in book.plans.values() and not (plan.kind == NOT_YET and may_put_off(act.state)):
            offers.check_offered(offers.plans(game, act.state, act.seat), dict(self))
        has_company = any(seat.id != act.seat.id for seat in voters(act.state))
        lines = [public(f"{act.seat.name}{VOTES}{in_words(game, act.state, plan)}")] if has_company else []
        act.record(PlanProposed(seat=act.seat.id, plan=plan), *lines)


class BeginEpisode(Proposing):
    """Vote to start an episode, at a table with no GM."""

    type: Literal["begin_episode"] = "begin_episode"
    adventure: Id = offers.NEW
    level: Level = "normal"


class GoOn(Proposing):
    """Vote to leave the cold open, or a prepared scene."""

    type: Literal["go_on"] = "go_on"


class Go(Proposing):
    """Vote to go to a place, or to stay longer at this one. Either ticks the clock."""

    type: Literal["go"] = "go"
    place: Name


class HangOut(Proposing):
    """Vote for a scene with that character's friends or family. It heals, and ticks the clock."""

    type: Literal["hang_out"] = "hang_out"
    character: Id


class AskHint(Proposing):
    """Vote for a hint about one question or `all`, which ticks the clock."""

    type: Literal["ask_hint"] = "ask_hint"
    question: HintAim = "all"


class Accuse(Proposing):
    """Vote for these answers to the three questions."""

    type: Literal["accuse"] = "accuse"
    who: Name
    what: Name
    where: Name


class RunAway(Proposing):
    """Vote to give up a fight."""

    type: Literal["run_away"] = "run_away"


class NotYet(Proposing):
    """Vote against what has been proposed."""

    type: Literal["not_yet"] = "not_yet"
