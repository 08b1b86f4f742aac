"""A roll that waits: for its target to oppose, for the Director's terms, or for its dice."""

from collections.abc import Iterator

from pydantic import Field

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.odds.chances import terms_for
from homeroom.games.hibrid.rules.objections import as_read_by
from homeroom.games.hibrid.rules.rolls.answering import may_cancel, why_not_rolled
from homeroom.games.hibrid.rules.rolls.resolution import describe
from homeroom.games.hibrid.rules.rolls.tasks import can_be_opposed, stage_of, usual_opposition
from homeroom.games.hibrid.views.characters import sheet_of
from homeroom.games.hibrid.views.inputs import (
    HIDDEN,
    REAL_D20,
    damage_dice,
    difficulty_input,
    modifier_input,
    name_input,
)
from homeroom.games.hibrid.views.setting import Setting, setting
from homeroom.table.core.act import why_no_rolling
from homeroom.table.core.phrases import read
from homeroom.table.core.state import Seat, Table
from homeroom.table.core.wording import mid_sentence
from homeroom.table.story.people.characters import called_for, falls_to, plays
from homeroom.table.views.prompts import Input, Option, Prompt, available, option


class DicePrompt(Prompt):
    """With what a page needs besides to draw it."""

    setting: Setting = Field(exclude=True)
    modifiers: dict[str, int] = Field(exclude=True)
    usual: tuple[str, ...] = Field(exclude=True)
    """The modifiers that a page offers first."""
    suggested: str | None = Field(default=None, exclude=True)
    """The one that a page starts on, if not the default."""
    for_an_npc: bool = Field(exclude=True)
    queued: bool = Field(default=False, exclude=True)
    """Another roll of this seat's comes first, so a page folds this one."""


def roll_prompts(table: Table, story: HibridState, seat: Seat) -> Iterator[Prompt]:
    has_a_roll = False
    for task in story.tasks.values():
        if prompt := _prompt(table, story, seat, task):
            is_own_roll = prompt.kind == "roll" and prompt.mine
            yield prompt.but(queued=True) if is_own_roll and has_a_roll else prompt
            has_a_roll |= is_own_roll


def _prompt(table: Table, story: HibridState, seat: Seat, task: Task) -> Prompt | None:
    stage, actor, target = stage_of(story, task), story.cast[task.actor], story.cast.get(task.target or "")
    has_answered = task.unopposed or (task.opposing and not task.secret)
    if stage == "judging" and seat.is_gm:
        return _objection(story, seat, task) if task.objection else _judge(story, seat, task)
    if stage == "opposing" and target and plays(seat, target):
        return _oppose(table, story, seat, task, target)
    if stage in ("rolling", None) and plays(seat, actor):
        return _roll(table, story, seat, task)
    if plays(seat, actor):
        return _awaited(story, seat, task)
    if not (has_answered and target and plays(seat, target)):
        return None
    return _resisting(task, target) if task.use else _awaited(story, seat, task)


def _title(story: HibridState, seat: Seat, task: Task) -> str:
    if task.what or task.target or task.use:
        what = read(describe(story, task), seat.id)
    else:
        what = f"A roll for {mid_sentence(called_for(seat, story.cast[task.actor]))}"
    return f"{what}, with {task.using}" if task.using else what


def _calling_off(story: HibridState, seat: Seat, task: Task) -> tuple[Option, ...]:
    return (option("Call it off", "cancel_task", task=task.id),) if may_cancel(seat, story, task) else ()


def _knowledge(story: HibridState, seat: Seat, task: Task) -> tuple[str, ...]:
    skill, field = story.genre.skills.get(task.using or ""), story.cast[task.actor].field_of_knowledge
    return (f"Field of Knowledge: {field}",) if seat.is_gm and field and skill and skill.field_of_knowledge else ()


def _opposition(task: Task) -> str:
    die = f", and your d20 is in: {task.opposing_face}" if task.opposing_face else ""
    return f"You oppose with {task.opposing}{die}."


def _resisting(task: Task, target: Person) -> Prompt:
    """The target of an Aspect isn't told whose it is."""
    why = f"{_opposition(task)} Waiting for the other roll." if task.opposing else "Waiting for its roll."
    text = f"Something unseen is reaching for {target.name}"
    return Prompt(id=f"task-{task.id}", kind="awaited", text=text, details=(why,), mine=False, options=())


def _awaited(story: HibridState, seat: Seat, task: Task) -> Prompt:
    if task.objection:
        why = f"{task.objection} The Director is deciding whether to allow it."
    elif stage_of(story, task) == "judging":
        why = f"{'It isn’t opposed. ' if task.unopposed else ''}The Director is deciding how hard it is."
    elif task.unopposed:
        why = "It isn’t opposed, and they have yet to roll."
    elif task.opposing:
        why = f"{_opposition(task)} Waiting for {mid_sentence(called_for(seat, story.cast[task.actor]))} to roll."
    else:
        why = "They are deciding whether to oppose."
    return Prompt(
        id=f"task-{task.id}",
        kind="awaited",
        text=_title(story, seat, task),
        details=(why,),
        mine=False,
        options=_calling_off(story, seat, task),
    )


def _objection(story: HibridState, seat: Seat, task: Task) -> Prompt:
    refusal = "They choose again" if task.opposing else "Don’t allow it"
    wish = f"They want to oppose with {task.opposing}. " if task.opposing else ""
    return Prompt(
        id=f"task-{task.id}",
        kind="objection",
        text=_title(story, seat, task),
        details=(*_knowledge(story, seat, task), wish + as_read_by(seat, story, task.objection)),
        rule="V25",
        mine=True,
        options=(
            option(refusal, "judge", kind="disallow", task=task.id, allow=False),
            option("Allow it", "judge", kind="allow", main=True, task=task.id, allow=True),
            *(_calling_off(story, seat, task) if task.opposing else ()),
        ),
    )


def _judge(story: HibridState, seat: Seat, task: Task) -> Prompt:
    genre = story.genre
    terms: list[Input] = [
        HIDDEN.but(default=task.hidden),
        name_input("using", "Rolled with", genre.modifiers, task.using).but(seldom=True),
    ]
    if task.target and genre.weapons:
        terms.append(name_input("damage", "Damage", genre.weapons).but(seldom=True))
    options = [option("Set", "judge", difficulty_input(setting(genre)), *terms, main=True, task=task.id)]
    if can_be_opposed(story, task):
        opposing = name_input("opposing", "Or they oppose with", genre.modifiers, usual_opposition(story, task))
        face = REAL_D20.but(name="opposing_face", label="Their real d20")
        options.append(
            option("Opposed", "judge", opposing, face, *terms, kind="judge_opposed", task=task.id, difficulty=None)
        )
    unopposed = ("They don’t oppose it, so it is rolled against a difficulty.",) if task.unopposed else ()
    return Prompt(
        id=f"task-{task.id}",
        kind="judge",
        text=_title(story, seat, task),
        details=(*_knowledge(story, seat, task), *unopposed),
        rule="V20" if task.unopposed else None,
        mine=True,
        options=(*options, *_calling_off(story, seat, task)),
    )


def _oppose(table: Table, story: HibridState, seat: Seat, task: Task, target: Person) -> Prompt:
    held, modifiers = None if seat.is_gm else why_no_rolling(table), sheet_of(story, target).modifiers or {}
    using = modifier_input("Oppose with", modifiers, usual_opposition(story, task))
    fights_with = max(story.genre.fighting, key=lambda name: modifiers.get(name, 0))
    answers = (
        option("Oppose", "oppose", using, REAL_D20, main=True, preview=True, task=task.id),
        option("Don’t oppose", "oppose", kind="let_it_happen", task=task.id, let_it_happen=True),
    )
    return DicePrompt(
        id=f"task-{task.id}",
        kind="oppose",
        text=_title(story, seat, task),
        details=(held,) if held else (),
        mine=falls_to(seat, table, target),
        options=(*available(answer.unless(held) for answer in answers), *_calling_off(story, seat, task)),
        setting=setting(story.genre),
        modifiers=modifiers,
        usual=tuple(story.genre.fighting if task.damage else story.genre.skills),
        for_an_npc=target.is_npc,
        suggested=fights_with if table.has_no_gm and task.damage else None,
    )


def _roll(table: Table, story: HibridState, seat: Seat, task: Task) -> Prompt:
    actor, stopped = story.cast[task.actor], why_not_rolled(story, task)
    why_not = stopped or (None if seat.is_gm else why_no_rolling(table))
    modifiers = sheet_of(story, actor).modifiers or {}
    using = () if task.using else (modifier_input("Roll with", modifiers),)
    dice = (REAL_D20, *damage_dice("damage_faces", task.damage))
    roll = option("Roll", "roll_task", *using, *dice, main=True, preview=True, task=task.id)
    return DicePrompt(
        id=f"task-{task.id}",
        kind="roll",
        text=_title(story, seat, task),
        details=(*_knowledge(story, seat, task), why_not or f"Against {terms_for(seat, story, task)}."),
        # The roll of someone who has been knocked out is the Director's to call off, or to overrule.
        mine=seat.is_gm if stopped else falls_to(seat, table, actor),
        options=(*available([roll.unless(why_not)]), *_calling_off(story, seat, task)),
        setting=setting(story.genre),
        modifiers=modifiers,
        usual=tuple(story.genre.skills),
        for_an_npc=actor.is_npc,
    )
