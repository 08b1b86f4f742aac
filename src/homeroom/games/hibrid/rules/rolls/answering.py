"""Moving a waiting task on: opposing, judging, rolling, calling it off."""

from typing import Literal

from homeroom.games.hibrid.model.genre import Number
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.rules.base import HibridCommand, HibridEvent, Play
from homeroom.games.hibrid.rules.calling_off import call_off
from homeroom.games.hibrid.rules.harm import check_faces, read_damage
from homeroom.games.hibrid.rules.objections import not_for_fighting
from homeroom.games.hibrid.rules.rolls.attempts import D20Face, modifier_named
from homeroom.games.hibrid.rules.rolls.calls import sum_up
from homeroom.games.hibrid.rules.rolls.tasks import (
    Stage,
    advance,
    asked_to_oppose,
    can_be_opposed,
    stage_of,
    usual_opposition,
)
from homeroom.table.core.lines import aside, public
from homeroom.table.core.model import Id, Name
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.state import Seat
from homeroom.table.episode.progress import awaits_roll_of
from homeroom.table.story.people.characters import plays, privately
from homeroom.table.tools.talk import TypedFaces


def _waiting(act: Play, task: str, stage: Stage | None = None) -> Task:
    """The task, if it is at that stage and this seat may move it on."""
    found = act.story.tasks.get(task)
    if found is not None:
        whose = (
            act.story.cast[found.target or ""] if stage == "opposing" and found.target else act.story.cast[found.actor]
        )
        if stage in (None, stage_of(act.story, found)) and plays(act.seat, whose):
            return found
    raise Missing("no_such_task", "That roll is no longer waiting for this.")


class Oppose(HibridCommand):
    """Oppose what is being done to your character, which takes no action, or let it be rolled against a difficulty."""

    role = "seat"
    type: Literal["oppose"] = "oppose"
    task: Id
    using: Name | None = None
    face: D20Face | None = None
    let_it_happen: bool = False

    def decide(self, act: Play) -> None:
        act.check_may_roll()
        task = self.answered(act)
        if self.let_it_happen:
            advance(act, task.but(unopposed=True, opposing=None, objection=""))
        elif task.objection:
            advance(act, task, privately(act.story.cast[task.target or ""], f"asks to oppose with {task.opposing}."))
        else:
            advance(act, task)

    def answered(self, act: Play) -> Task:
        task = _waiting(act, self.task, "opposing")
        using = modifier_named(act, self.using) if self.using else usual_opposition(act.story, task)
        objection = not_for_fighting(act.seat, act.story, task, using)
        return task.but(opposing=using, opposing_face=self.face, objection=objection)


class Judge(HibridCommand):
    """Set the terms of a waiting task: a difficulty or, with none, its target's opposition."""

    role = "gm"
    type: Literal["judge"] = "judge"
    task: Id
    difficulty: Number | None = None
    opposing: Name | None = None
    opposing_face: D20Face | None = None
    hidden: bool | None = None
    """Left out, it stays as it was."""
    using: Name | None = None
    """To have it rolled with something else."""
    damage: Name | None = None
    allow: bool | None = None
    """In place of terms, for a task with an `objection`: let it go on as the player has it, or turn it down."""

    def decide(self, act: Play) -> None:
        task = _waiting(act, self.task)
        if self.allow is not None:
            _rule_on_objection(act, task, allowed=self.allow)
            return
        if self.difficulty is None and not can_be_opposed(act.story, task):
            raise Refusal("needs_difficulty", "Nobody can oppose this, so it needs a difficulty.")
        opposing = modifier_named(act, self.opposing) if self.opposing else usual_opposition(act.story, task)
        task = task.but(
            difficulty=self.difficulty,
            opposing=opposing if self.difficulty is None else None,
            opposing_face=self.opposing_face or task.opposing_face,
            hidden=task.hidden if self.hidden is None else self.hidden,
            objection="",
            using=modifier_named(act, self.using) if self.using else task.using,
            # A player sees the chance before the roll, unless the die is already on the table.
            ready=task.using is not None and (task.face is not None or act.story.cast[task.actor].is_npc),
        )
        if self.damage and task.target:
            task = task.but(damage=read_damage(self.damage, act.story, any_at_all=True), damage_faces=None)
        advance(act, task)


def _rule_on_objection(act: Play, task: Task, *, allowed: bool) -> None:
    if not task.objection:
        raise Missing("no_such_task", "That roll is no longer waiting for this.")
    asker = act.story.cast[task.target if task.opposing and task.target else task.actor]
    if allowed:
        advance(act, task.but(objection=""), privately(asker, "may go ahead."))
    elif task.opposing:
        again = task.but(objection="", opposing=None, opposing_face=None)
        advance(act, again, privately(asker, f"can’t oppose that with {task.opposing}, and chooses again."))
    else:
        call_off(act, task, privately(asker, f"can’t do that. {task.objection}"))


def why_not_rolled(story: HibridState, task: Task) -> str | None:
    actor = story.cast[task.actor]
    if story.is_out(actor) and not (task.second_go or task.called):
        return f"{actor.name} is {story.condition(actor)}."
    return None


class RollTask(HibridCommand):
    """Roll a task whose terms are set."""

    role = "seat"
    type: Literal["roll_task"] = "roll_task"
    task: Id
    using: Name | None = None
    """Where the Director left the choice open."""
    face: D20Face | None = None
    damage_faces: TypedFaces | None = None

    def decide(self, act: Play) -> None:
        act.check_may_roll()
        task = self.answered(act)
        if reason := why_not_rolled(act.story, task):
            act.forbid("no_action", reason, task.actor, task.target)
        check_faces(act, task.damage, self.damage_faces)
        advance(
            act,
            task.but(ready=True, regardless=True, face=self.face, damage_faces=self.damage_faces or task.damage_faces),
        )

    def answered(self, act: Play) -> Task:
        task = _waiting(act, self.task, "rolling")
        if task.using is None and self.using is None:
            raise Refusal("using_needed", "Pick a skill or an attribute to roll with.")
        return task.but(using=task.using or modifier_named(act, self.using or ""))


def may_cancel(seat: Seat, story: HibridState, task: Task) -> bool:
    """A player can think better of their own attempt or move, but not of a roll that they were asked for."""
    is_asked = task.called and not awaits_roll_of(story, task.actor)
    return seat.is_gm or (plays(seat, story.cast[task.actor]) and not (is_asked or task.second_go or task.use))


class CancelTask(HibridCommand):
    """Call off a waiting roll. Its action is given back, if it was one of this round's."""

    role = "seat"
    type: Literal["cancel_task"] = "cancel_task"
    task: Id

    def decide(self, act: Play) -> None:
        task = _waiting(act, self.task)
        if not may_cancel(act.seat, act.story, task):
            raise Refusal("not_yours", "Only the Director can call this roll off.")
        actor = act.story.cast[task.actor]
        line = privately(actor, "doesn’t roll after all.")
        call_off(act, task, line.but(audience=(*actor.players, *asked_to_oppose(act.story, task))))
        sum_up(act, task)


class DifficultySet(HibridEvent):
    stored_as = "difficulty_set"

    difficulty: int | None
    hidden: bool

    def apply(self, story: HibridState) -> HibridState:
        return story.but(difficulty=self.difficulty, difficulty_hidden=self.hidden)


class SetDifficulty(HibridCommand):
    """Set what attempts are rolled against without asking. With no `difficulty`, the Director is asked each time."""

    role = "gm"
    type: Literal["set_difficulty"] = "set_difficulty"
    difficulty: Number | None = None
    hidden: bool | None = None
    """Left out, it stays as it was."""

    def decide(self, act: Play) -> None:
        hidden = act.story.difficulty_hidden if self.hidden is None else self.hidden
        event = DifficultySet(difficulty=self.difficulty, hidden=hidden)
        against = standing_terms(event.apply(act.story))
        lines = [public(f"Attempts are now against {against}." if against else "The Director will judge each attempt.")]
        act.record(event, *lines, *([aside(f"It is {self.difficulty}.")] if hidden and against else []))


def standing_terms(story: HibridState) -> str | None:
    """What attempts are rolled against, as players may know it."""
    return None if story.difficulty is None else "a hidden number" if story.difficulty_hidden else str(story.difficulty)
