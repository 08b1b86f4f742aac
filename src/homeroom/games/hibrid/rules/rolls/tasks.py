"""A task's way to the dice: the target may oppose, the Director sets the terms, and the actor says when."""

from typing import Literal

from homeroom.games.hibrid.model.limits import MOST_WAITING_ROLLS, MOST_WAITING_ROLLS_EACH, check_limit
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.rules.base import HibridEvent, Play
from homeroom.games.hibrid.rules.rolls.resolution import resolve
from homeroom.table.core.lines import Line
from homeroom.table.core.model import without
from homeroom.table.core.state import State

Stage = Literal["opposing", "judging", "rolling"]


class TaskWaits(HibridEvent):
    stored_as = "task_waits"

    task: Task
    already_open: bool

    def holds(self, story: HibridState) -> bool:
        here = all(character in story.cast for character in (self.task.actor, self.task.target) if character)
        return here and self.already_open == (self.task.id in story.tasks)

    def basis(self, state: State[HibridState]) -> object:
        return state.story.tasks.get(self.task.id)

    def apply(self, story: HibridState) -> HibridState:
        return story.but(tasks={**story.tasks, self.task.id: self.task})


class TaskClosed(HibridEvent):
    stored_as = "task_closed"

    task: str

    def holds(self, story: HibridState) -> bool:
        return self.task in story.tasks

    def basis(self, state: State[HibridState]) -> object:
        """A roll falls with the terms that it was made on."""
        return state.story.tasks.get(self.task)

    def apply(self, story: HibridState) -> HibridState:
        return story.but(tasks=without(story.tasks, self.task))


def can_be_opposed(story: HibridState, task: Task) -> bool:
    target = story.cast.get(task.target or "")
    return target is not None and not (task.unopposed or target.surprised or story.is_out(target))


def stage_of(story: HibridState, task: Task) -> Stage | None:
    """What the task waits for, if anything."""
    if task.objection:
        return "judging"
    if task.difficulty is None and task.opposing is None:
        return "opposing" if can_be_opposed(story, task) and not story.cast[task.target or ""].is_npc else "judging"
    # Someone who has been knocked out while their action waited doesn't finish it unasked.
    stopped = story.is_out(story.cast[task.actor]) and not task.regardless
    return None if task.ready and not stopped else "rolling"


def asked_to_oppose(story: HibridState, task: Task) -> tuple[str, ...]:
    """The target's players, if the task has been put to them. An Aspect's target isn't told whose it is."""
    was_asked = stage_of(story, task) == "opposing" or task.opposing or task.unopposed
    return story.cast[task.target].players if task.target and was_asked and not task.use else ()


def usual_opposition(story: HibridState, task: Task) -> str:
    if task.use:
        return story.genre.kind_of(task.use.aspect).opposed_by or story.genre.rolls.dodge
    return story.genre.rolls.dodge if task.damage or not task.using else task.using


def with_standing_terms(story: HibridState, task: Task) -> Task:
    """Spare the Director a question: an NPC dodges a blow, and the scene's difficulty serves if there is one."""
    if stage_of(story, task) != "judging" or task.objection:
        return task
    if task.if_unopposed is not None:
        return task.but(difficulty=task.if_unopposed)
    if can_be_opposed(story, task) and (task.damage or story.standoff or story.difficulty is not None):
        return task.but(opposing=usual_opposition(story, task))
    if story.difficulty is None:
        return task
    return task.but(difficulty=story.difficulty, hidden=task.hidden or story.difficulty_hidden)


def check_room_to_wait(story: HibridState, *actors: Person) -> None:
    """For one more roll by each of them."""
    remedy = "Roll some, or call them off."
    for actor in actors:
        theirs = sum(task.actor == actor.id for task in story.tasks.values())
        check_limit(theirs + 1, MOST_WAITING_ROLLS_EACH, f"rolls waiting for {actor.name}", remedy)
    check_limit(len(story.tasks) + len(actors), MOST_WAITING_ROLLS, "rolls waiting at a table", remedy)


def advance(act: Play, task: Task, *lines: Line) -> None:
    """Roll the task if nothing is left to wait for. `lines` are told if it has to wait."""
    task, is_open = with_standing_terms(act.story, task), task.id in act.story.tasks
    if stage_of(act.story, task):
        if not is_open:
            check_room_to_wait(act.story, act.story.cast[task.actor])
            # The roll for an Aspect goes on under the id that its use was given.
            if task.use is None or task.id != task.use.id:
                act.created.append(task.id)
        act.record(TaskWaits(task=task, already_open=is_open), *lines)
        return
    if is_open:
        act.record(TaskClosed(task=task.id))
    resolve(act, task)
