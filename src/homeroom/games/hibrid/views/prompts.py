"""What waits for a seat. The target of an Aspect is told what is being done, and never by whom."""

from homeroom.games.hibrid.model.genre import Effect
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import Answer, HibridState, Insight, Task, Use
from homeroom.games.hibrid.rules.aspects.insights import answers_for
from homeroom.games.hibrid.rules.aspects.using import can_resist, is_target
from homeroom.games.hibrid.rules.rolls.answering import may_cancel
from homeroom.games.hibrid.rules.rolls.resolution import describe
from homeroom.games.hibrid.rules.rolls.tasks import Stage, can_be_opposed, stage_of, terms_for, usual_opposition
from homeroom.table.core.model import Model
from homeroom.table.core.state import Seat, Table
from homeroom.table.story.characters import called_for, falls_to, plays


class WaitingRoll(Model):
    id: str
    what: str
    stage: Stage
    using: str | None
    against: str | None
    mine: bool
    """It waits for this seat, which isn't merely able to stand in."""
    modifiers: dict[str, int] | None
    """Of the character whose turn it is to answer. Given only to a seat that may."""
    opposition: str | None
    """What its target would usually oppose with, if they can."""
    unopposed: bool
    """Its target has chosen not to."""
    damage_dice: str | None
    can_cancel: bool
    objection: str = ""
    """Why the Director has to allow it first."""
    opposing: str | None = None
    """What its target's player has asked to oppose with, while that waits for the Director."""
    hidden: bool = False
    knows: str = ""
    """For the Director: the actor's Field of Knowledge, when the skill is the one that covers it."""


class WaitingUse(Model):
    id: str
    title: str
    text: str
    effect: Effect
    mine: bool
    can_answer: bool
    can_cancel: bool
    resist_with: str | None
    limits: tuple[str, ...] = ()
    truths: tuple[str, ...] = ()
    """For the Director: what the target has to hide."""
    tested: bool = False
    objection: str = ""
    """Why the Director has to allow it first."""
    passes_on: bool = False
    """Once allowed, it is for a player to answer."""
    entry: int | None = None
    """What a Temporal Jaunt goes back to."""


class WaitingQuestion(Model):
    insight: str
    title: str
    question: str
    mine: bool
    truths: tuple[str, ...] = ()


class Pinned(Model):
    id: str
    whose: str
    title: str
    vision: str
    answers: tuple[Answer, ...]
    asking: str | None
    questions_left: int
    mine: bool


def rolls(table: Table, story: HibridState, seat: Seat) -> tuple[WaitingRoll, ...]:
    return tuple(filter(None, (_roll(table, story, seat, task) for task in story.tasks.values())))


def _roll(table: Table, story: HibridState, seat: Seat, task: Task) -> WaitingRoll | None:
    stage, actor = stage_of(story, task) or "rolling", story.cast[task.actor]
    whose = {"rolling": actor, "opposing": story.cast.get(task.target or ""), "judging": None}[stage]
    may_answer = whose is not None and plays(seat, whose)
    asked_to_oppose = task.opposing if task.objection else None
    if not (may_answer or plays(seat, actor) or (asked_to_oppose and plays(seat, story.cast[task.target or ""]))):
        return None
    skill = story.genre.skills.get(task.using or "")
    return WaitingRoll(
        id=task.id,
        what=describe(story, task) if task.what or task.target or task.use else f"A roll for {called_for(seat, actor)}",
        stage=stage,
        using=task.using,
        against=terms_for(seat, story, task) if stage == "rolling" else None,
        mine=falls_to(seat, table, whose),
        modifiers={name: story.modifier(whose, name) for name in story.genre.modifiers}
        if whose and may_answer
        else None,
        opposition=usual_opposition(story, task) if can_be_opposed(story, task) else None,
        unopposed=task.unopposed,
        damage_dice=task.damage.dice if task.damage and stage == "rolling" else None,
        can_cancel=may_cancel(seat, story, task),
        objection=task.objection,
        opposing=asked_to_oppose,
        hidden=task.hidden,
        knows=actor.field_of_knowledge if seat.is_gm and skill and skill.field_of_knowledge else "",
    )


def _truths(seat: Seat, target: Person | None) -> tuple[str, ...]:
    if target is None or not seat.is_gm:
        return ()
    return tuple(filter(None, (*(secret.text for secret in target.secrets), target.angst, target.texts.get("notes"))))


def uses(table: Table, story: HibridState, seat: Seat) -> tuple[WaitingUse, ...]:
    mine = (use for use in story.uses.values() if plays(seat, story.cast[use.character]) or is_target(seat, story, use))
    return tuple(_use(table, story, seat, use) for use in mine)


def _use(table: Table, story: HibridState, seat: Seat, use: Use) -> WaitingUse:
    aspect, user, target = story.genre.aspects[use.aspect], story.cast[use.character], story.cast.get(use.target or "")
    owner, can_answer = plays(seat, user), seat.is_gm or is_target(seat, story, use)
    if owner:
        title = f"{user.name}: {use.aspect}" + (f" on {called_for(seat, target)}" if target else "")
    else:
        assert target is not None
        read = f"Someone is reaching into {target.name}’s {aspect.senses}"
        title = read if aspect.effect == "read" else f"An unseen force is about to hit {target.name}"
    passes_on = seat.is_gm and bool(use.objection) and not falls_to(seat, table, target)
    return WaitingUse(
        id=use.id,
        title=title,
        text=use.text if owner or aspect.effect == "read" else "",
        effect=aspect.effect,
        mine=passes_on or (can_answer and falls_to(seat, table, target)),
        can_answer=can_answer,
        can_cancel=seat.is_gm or (owner and not use.tested),
        resist_with=story.genre.kind_of(use.aspect).opposed_by if can_answer and can_resist(story, use) else None,
        limits=_limits(story, use) if owner else (),
        truths=_truths(seat, target) if aspect.effect == "read" else (),
        tested=owner and use.tested,
        objection=use.objection,
        passes_on=passes_on,
        entry=use.entry if owner else None,
    )


def _limits(story: HibridState, use: Use) -> tuple[str, ...]:
    aspect = story.genre.aspects[use.aspect]
    reach = {"range": f"Range {story.stat(story.cast[use.character], 'Range')} m", "sight": "Needs line of sight"}
    found = (
        reach.get(aspect.reach),
        use.distance is not None and f"{use.distance} m away",
        aspect.kilograms is not None and not use.target and f"Moves up to {aspect.kilograms} kg",
        use.kilograms is not None and f"It weighs {use.kilograms} kg",
    )
    return tuple(limit for limit in found if isinstance(limit, str))


def questions(table: Table, story: HibridState, seat: Seat) -> tuple[WaitingQuestion, ...]:
    asked = (one for one in story.insights.values() if one.asking is not None and answers_for(seat, story, one))
    return tuple(
        WaitingQuestion(
            insight=one.id,
            title=f"{story.cast[one.character].name} asks. {one.title}" if seat.is_gm else f"Someone is in {one.title}",
            question=one.asking or "",
            mine=falls_to(seat, table, story.cast.get(one.target or "")),
            truths=_truths(seat, story.cast.get(one.target or "")),
        )
        for one in asked
    )


def pinned(table: Table, story: HibridState, seat: Seat) -> tuple[Pinned, ...]:
    return tuple(
        _pinned(table, story, seat, one) for one in story.insights.values() if plays(seat, story.cast[one.character])
    )


def _pinned(table: Table, story: HibridState, seat: Seat, insight: Insight) -> Pinned:
    owner = story.cast[insight.character]
    return Pinned(
        id=insight.id,
        whose=owner.name,
        title=insight.title,
        vision=insight.vision,
        answers=insight.answers,
        asking=insight.asking,
        questions_left=insight.questions_left,
        mine=falls_to(seat, table, owner),
    )
