"""Dropping a roll or an Aspect that still waits, and giving its action back."""

from homeroom.games.hibrid.model.state import HibridState, Task, Use
from homeroom.games.hibrid.rules.base import HibridEvent, Play
from homeroom.games.hibrid.rules.rounds import ActionReturned
from homeroom.table.core.lines import Line
from homeroom.table.core.model import without


class CalledOff(HibridEvent):
    stored_as = "called_off"

    action: str
    """A task or a use."""

    def holds(self, story: HibridState) -> bool:
        return self.action in story.tasks or self.action in story.uses

    def apply(self, story: HibridState) -> HibridState:
        return story.but(tasks=without(story.tasks, self.action), uses=without(story.uses, self.action))


def actor_of(waiting: Task | Use) -> str:
    return waiting.actor if isinstance(waiting, Task) else waiting.character


def has_action_to_return(story: HibridState, waiting: Task | Use) -> bool:
    """Whether it took one of the actions that are being counted now."""
    was_free = isinstance(waiting, Task) and (waiting.called or waiting.second_go)
    actor = story.cast[actor_of(waiting)]
    return not was_free and waiting.id not in story.lapsed and actor.acted > 0 and actor.actions == waiting.actions


def call_off(act: Play, waiting: Task | Use, *lines: Line) -> None:
    returns = has_action_to_return(act.story, waiting)
    dropped = act.record(CalledOff(action=waiting.id), *lines)
    if returns:
        act.record(ActionReturned(character=actor_of(waiting)), cause=dropped)
