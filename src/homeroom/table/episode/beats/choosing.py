"""An episode's choices: posing one, settling it by the votes, and taking it back."""

from statistics import multimode
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.memory import Choice
from homeroom.table.core.prep import Branch, Question
from homeroom.table.core.state import State
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import clipped, counted
from homeroom.table.episode.effects import bring_about, come_round
from homeroom.table.episode.hooks import send
from homeroom.table.episode.narrating import note_if_new
from homeroom.table.episode.party import outvoted, voters, winner
from homeroom.table.episode.progress import advance, now
from homeroom.table.episode.stakes import stakes_in_words
from homeroom.table.story.case.case import Happening
from homeroom.table.story.case.parts import Outcome
from homeroom.table.story.plot.choices import put_to_the_vote
from homeroom.table.story.plot.clocks import narrated
from homeroom.table.story.plot.recaps.excerpts import without_its_time

_COMES_BACK = "Choices like this one can come back before the showdown, for better or for worse."
"""Said once an episode, since it is true of most."""


def worded(story: Story[Any], event: str, text: str) -> str:
    you, friend = now(story).progress.names.get(event, ("", ""))
    for blank, name in (("you", you), ("friend", friend)):
        text = text.replace(f"{{{blank}}}", name).replace(f"{{{blank.title()}}}", name[:1].upper() + name[1:])
    return _in_full_once(text, you)


def _in_full_once(text: str, name: str) -> str:
    """
    >>> _in_full_once("Roxy Vance’s dog is in Roxy Vance’s bed. Roxy Vance sighs.", "Roxy Vance")
    'Roxy Vance’s dog is in Roxy’s bed. Roxy sighs.'
    """
    first, _, rest = name.partition(" ")
    if not rest or first.endswith(".") or first.casefold() == "the":
        return text
    before, once, after = text.partition(name)
    return before + once + after.replace(name, first)


def pose(act: Act[S], event: Happening, seat: str | None) -> None:
    """Even one player's choice is worded for all, since they are all told of it afterwards."""
    texts = (_with_its_time(worded(act.story, event.title, way.text), way) for way in event.part.options)
    options = tuple(Branch(text=text) for text in texts)
    question = Question(text=worded(act.story, event.title, event.part.question), options=options)
    wait_for(act, put_to_the_vote(act, question, seat, act.table.players))


def _with_its_time(text: str, outcome: Outcome) -> str:
    """Time is the one cost that a player can't afford to find out afterwards."""
    ticks = outcome.effects.count("time")
    return f"{clipped(text, 280)} (takes {counted(ticks, 'tick')})" if ticks else text


def wait_for(act: Act[S], choice: str) -> None:
    advance(act, phase="choice", choice=choice, after_choice=now(act.story).progress.phase)


def picked(state: State[Any], choice: Choice) -> int | None:
    """The option that the votes give, once nobody is left to wait for."""
    if choice.chosen is not None:
        return choice.chosen
    if choice.seat is None:
        return winner(state, choice.votes) if not choice.tied else _tie_broken(state, choice)
    is_here = choice.seat in (seat.id for seat in state.table.present)
    return None if is_here or not state.table.present else 0


def _tie_broken(state: State[Any], choice: Choice) -> int:
    votes = (choice.votes.get(seat.id) for seat in voters(state))
    return next((vote for vote in votes if vote is not None and vote in choice.tied), choice.tied[0])


def _was_decided_by_the_gm(choice: Choice) -> bool:
    return choice.chosen is not None and multimode(choice.votes.values()) != [choice.chosen]


def settle_choice(act: Act[S], option: int | None) -> None:
    """`option` is None if a GM has called the choice off."""
    _, case, progress = now(act.story)
    choice = act.story.choices.get(progress.choice)
    if choice and option is not None and not _was_decided_by_the_gm(choice):
        ways = [f"“{without_its_time(way.text)}”" for way in choice.options]
        votes = {seat: ways[vote] for seat, vote in choice.votes.items()}
        if lines := outvoted(act.state, votes, ways[option], secret=choice.secret):
            act.tell(*lines)
    if choice and choice.chosen is None:
        send(act, "close_choice", choice=choice.id, option=option)
    advance(act, phase=progress.after_choice)
    if choice is None or option is None or (event := case.events.get(progress.event)) is None:
        return
    outcome = event.part.options[option]
    advance(act, decided=progress.decided | {event.title: option})
    if choice.seat:
        way, who = choice.options[option].text, progress.names.get(event.title, ("One of you",))[0]
        line = Line(text=way, label=choice.text, kind="reward", audience=EVERYONE)
        sentence = f"A choice comes up: “{choice.text}” {who} picks “{without_its_time(way)}”"
        act.tell(line.noted("chose", f"{clipped(choice.text)} → {way}", sentence=sentence))
    if outcome.then:
        line = narrated(act.story, worded(act.story, event.title, outcome.then))
        act.tell(line.noted("narrated") if choice.seat else line)
    if outcome.later and note_if_new(act, _COMES_BACK):
        act.tell(public(_COMES_BACK))
    bring_about(act, *outcome.effects)


def outcomes(story: Story[Any]) -> list[tuple[str, Outcome]]:
    _, case, progress = now(story)
    return [(title, case.events[title].part.options[option]) for title, option in progress.decided.items()]


def traced(story: Story[Any], event: str, outcome: Outcome, words: str) -> str:
    """A consequence comes long after its choice, so it starts by saying which that was."""
    option = worded(story, event, outcome.text).replace("*", "").strip()
    stop = "" if option.rstrip("”’").endswith((".", "?", "!", "…")) else "."
    who = now(story).progress.names.get(event, ("you",))[0]
    return f"In “{event}”, {who} chose: *{option}{stop}* {worded(story, event, words)}"


def can_take_back_choice(story: Story[Any]) -> bool:
    progress = now(story).progress
    return progress.phase == "stop" and progress.event in progress.decided


def take_back_choice(act: Act[S]) -> None:
    """For a power. The latest choice is open again. Time that it cost, and what it taught, stay as they are."""
    _, case, progress = now(act.story)
    effects = dict(outcomes(act.story))[progress.event].effects
    advance(
        act,
        decided={title: option for title, option in progress.decided.items() if title != progress.event},
        edges=max(0, progress.edges - effects.count("edge")),
        prices=max(0, progress.prices - effects.count("price")),
    )
    left = now(act.story).progress
    if (left.edges, left.prices) != (progress.edges, progress.prices):
        gone = stakes_in_words(progress.edges - left.edges, progress.prices - left.prices)
        act.tell(public(f"That takes back {gone}, which leaves {stakes_in_words(left.edges, left.prices)}."))
    come_round(act)
    before = act.story.choices.get(progress.choice)
    pose(act, case.events[progress.event], before.seat if before and before.seat in act.table.seats else None)
