"""A task's way to the dice: the target may oppose, the Director sets the terms, and the actor says when."""

from typing import Literal, Self

from homeroom.games.hibrid.model.limits import MOST_WAITING_ROLLS, MOST_WAITING_ROLLS_EACH, check_limit
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.odds.exact import chance_of_knockout, penalty
from homeroom.games.hibrid.rules.base import HibridEvent, Play
from homeroom.games.hibrid.rules.rolls.resolution import chance_of, resolve
from homeroom.table.core.commands import Preview
from homeroom.table.core.lines import Line
from homeroom.table.core.model import without
from homeroom.table.core.state import Seat, State

Stage = Literal["opposing", "judging", "rolling"]


class TaskWaits(HibridEvent):
    stored_as = "task_waits"

    task: Task
    already_open: bool

    def holds(self, story: HibridState) -> bool:
        here = all(one in story.cast for one in (self.task.actor, self.task.target) if one)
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
    if can_be_opposed(story, task) and (task.damage or story.difficulty is not None):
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


class Chance(Preview):
    template = "chance.html"

    doing: str = ""
    """Who does what to whom, where it is aimed at someone."""
    success: str | None = None
    """An exact fraction. None while the terms are unknown, or would give a hidden number away."""
    terms: str = ""
    knockout: str | None = None
    """The chance that a blow, if it lands, knocks its target out."""
    note: str = ""

    def without_odds(self) -> Self:
        return self.but(success=None, knockout=None)


def is_veiled(seat: Seat, story: HibridState, task: Task) -> bool:
    """Whether its chance rests on a number that the seat hasn't been shown."""

    def is_unknown(character: str | None, using: str | None) -> bool:
        one = story.cast[character or ""]
        shown = "numbers" in one.revealed or one.seen_rolling.get(using or "") == story.modifier(one, using or "")
        # A known number would say who the one unseen is.
        return one.is_npc and not (shown and one.place == "scene")

    sides = ((task.actor, task.using), (task.target, task.opposing)) if task.opposing else ()
    return not seat.is_gm and (task.hidden or any(is_unknown(*side) for side in sides))


def terms_for(seat: Seat, story: HibridState, task: Task) -> str:
    """What the task is rolled against, as far as that seat may know."""
    hidden = is_veiled(seat, story, task)
    if task.opposing:
        modifier = story.modifier(story.cast[task.target or ""], task.opposing)
        return f"d20 + {task.opposing}" + ("" if hidden else f" {modifier}")
    return "a hidden number" if hidden else str(task.difficulty)


def asked_first(shown: Chance, objection: str) -> Chance:
    return shown.but(note=f"{objection} The Director is asked first. {shown.note}".strip()) if objection else shown


def chance(seat: Seat, story: HibridState, task: Task) -> Chance:
    task = with_standing_terms(story, task)
    stage, target, note = stage_of(story, task), story.cast.get(task.target or ""), ""
    mine, lost = (
        story.modifier(story.cast[task.actor], task.using or ""),
        penalty(task.actions, story.rules.multi_action),
    )
    rolling = f"{task.using} {mine:+}" + (f", −{lost} for {task.actions} actions," if lost else "")
    if stage == "judging":
        note = "With no difficulty here, you’ll be asked for the terms."
        return Chance(terms=rolling.rstrip(","), note=note if seat.is_gm else "The Director says how hard it is.")
    if stage == "opposing" and target:
        task = task.but(opposing=usual_opposition(story, task))
        note = f"If {target.name} opposes with that. It’s their choice."
    terms = f"{rolling} against {terms_for(seat, story, task)}"
    if is_veiled(seat, story, task):
        return Chance(terms=terms, note="The chance would give a hidden number away.")
    shown = Chance(success=str(chance_of(story, task)), terms=terms, note=note)
    if seat.is_gm and target and task.damage:
        plus, armv = story.cast[task.actor].attributes.get(task.damage.plus or "", 0), story.stat(target, "ARMV")
        knockout = chance_of_knockout(task.damage, story.stun(target), rolled=task.roll_damage, plus=plus, armv=armv)
        return shown.but(knockout=str(knockout))
    return shown
