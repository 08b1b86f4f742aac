"""Using an Aspect: asking, and what the Director or the target makes of it (V10 to V15)."""

from typing import Literal

from homeroom.games.hibrid.model.genre import Amount, Aspect, Genre, Number
from homeroom.games.hibrid.model.limits import MOST_PINNED_EACH, check_limit
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task, Use
from homeroom.games.hibrid.rules.aspects.jaunt_moments import action_in_words, what_followed
from homeroom.games.hibrid.rules.base import HibridCommand, Play, find, find_own
from homeroom.games.hibrid.rules.calling_off import call_off
from homeroom.games.hibrid.rules.effects import UseClosed, UseOpened, UsePassedOn, effect_of, pay, take_effect
from homeroom.games.hibrid.rules.harm import check_faces
from homeroom.games.hibrid.rules.insights import DECLINED
from homeroom.games.hibrid.rules.objections import out_of_turn
from homeroom.games.hibrid.rules.rolls.attempts import D20Face, modifier_named
from homeroom.games.hibrid.rules.rolls.tasks import advance, can_be_opposed
from homeroom.games.hibrid.rules.rounds import Actions, take_action
from homeroom.table.core.commands import EntryNumber
from homeroom.table.core.model import Id, Name, Prose
from homeroom.table.core.readers import Audience
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.state import Seat
from homeroom.table.core.wording import counted
from homeroom.table.story.people.characters import plays, privately
from homeroom.table.tools.talk import TypedFaces

_NEEDS_WORDS = {
    "foresee": "Name the moment that you look at.",
    "force": "Pick a target, or say what you move.",
    "leap": "Say where you go.",
    "rewind": "Pick a choice or an action in the log, or describe one.",
    "narrate": "Say what you do.",
}


def cost_in_words(genre: Genre, aspect: str, *, rolled: bool = False) -> str:
    kind, parts = genre.kind_of(aspect), []
    if kind.stun:
        parts.append(f"{kind.stun.written(rolled=rolled)} STUN")
    if kind.negative_ite:
        parts.append(f"{counted(kind.negative_ite, 'point')} of negative Ité")
    return " and ".join(parts) or "nothing"


def check_may_use(story: HibridState, user: Person) -> None:
    if user.aspect and story.genre.aspects[user.aspect].effect in ("read", "foresee"):
        pinned = sum(insight.character == user.id for insight in story.insights.values())
        check_limit(pinned + 1, MOST_PINNED_EACH, f"readings and visions pinned for {user.name}", "Put some away.")
    if any(use.character == user.id for use in story.uses.values()):
        raise Refusal("already_waiting", f"{user.name}’s last use of it is still waiting.")


class UseAspect(HibridCommand):
    """Use a character's Aspect. It takes an action, and waits for the Director or for its target's player."""

    role = "seat"
    spoken = ("text",)
    type: Literal["use_aspect"] = "use_aspect"
    character: Id
    target: Id | None = None
    text: Prose = ""
    """The question, the moment, the thing moved, the place, or the action that was never rolled."""
    entry: EntryNumber | None = None
    """The action or the choice that a Temporal Jaunt goes back to."""
    distance: Amount | None = None
    kilograms: Amount | None = None
    roll_cost: bool = False
    cost_faces: TypedFaces | None = None
    roll_damage: bool = False
    damage_faces: TypedFaces | None = None
    actions: Actions | None = None

    def decide(self, act: Play) -> None:
        user, name = self.user_and_aspect(act)
        aspect, text = act.story.genre.aspects[name], self.text
        entry = self.entry if aspect.effect == "rewind" else None
        action = "" if entry is None else action_in_words(act, entry, user)
        target = self._target(act, user, aspect)
        if not (text or action or target):
            raise Refusal("text_needed", _NEEDS_WORDS[aspect.effect])
        self._check_limits(act, user, aspect)
        check_faces(act, act.story.genre.kind_of(name).stun, self.cost_faces)
        check_faces(act, aspect.damage, self.damage_faces)
        check_may_use(act.story, user)
        actions = take_action(act, user, self.actions)
        given = self.model_dump(
            include={"distance", "kilograms", "roll_cost", "cost_faces", "roll_damage", "damage_faces"}
        )
        use = Use(
            id=act.create(),
            character=user.id,
            aspect=name,
            target=target,
            text=text,
            entry=entry,
            action=action,
            since=None if entry is None else what_followed(act, entry),
            actions=actions,
            objection=out_of_turn(act.seat, act.story, user),
            **given,
        )
        sent = " It has been sent to the Director." if aspect.effect == "rewind" and not act.table.has_no_gm else ""
        act.record(UseOpened(use=use), privately(user, f"reaches for {name}.{sent}", rule="V13"))

    def user_and_aspect(self, act: Play) -> tuple[Person, str]:
        user = find_own(act, self.character)
        if user.aspect is None:
            raise Refusal("no_aspect", f"{user.name} has no Aspect.")
        return user, user.aspect

    def _target(self, act: Play, user: Person, aspect: Aspect) -> str | None:
        if aspect.effect != "read" and not (aspect.effect == "force" and aspect.damage and self.target):
            return None
        target = find(act, self.target) if self.target else None
        if target is None or target.id == user.id or target.fate:
            raise Refusal("no_target", "Pick someone else, and alive, to use it on.")
        return target.id

    def _check_limits(self, act: Play, user: Person, aspect: Aspect) -> None:
        reach = act.story.stat(user, "Range")
        if aspect.reach == "range" and (self.distance or 0) > reach:
            act.forbid("out_of_range", f"That is {self.distance} m away, and {user.name}’s Range is {reach} m.")
        if aspect.kilograms is not None and (self.kilograms or 0) > aspect.kilograms:
            act.forbid(
                "too_heavy", f"That is {self.kilograms} kg, and {user.aspect} moves {aspect.kilograms} kg at most."
            )


def is_target(seat: Seat, story: HibridState, use: Use) -> bool:
    """Its target hears nothing of it until the Director has allowed it."""
    return use.target is not None and not use.objection and plays(seat, story.cast[use.target])


def task_for(story: HibridState, use: Use) -> Task:
    using = story.genre.kind_of(use.aspect).rolled_with
    return Task(id=use.id, actor=use.character, using=using, target=use.target, actions=use.actions, use=use)


def can_resist(story: HibridState, use: Use) -> bool:
    return story.genre.kind_of(use.aspect).opposed_by is not None and can_be_opposed(story, task_for(story, use))


def _no_such_use() -> Missing:
    return Missing("no_such_use", "That is no longer waiting.")


def _close(act: Play, use: str) -> Use:
    found = act.story.uses.get(use)
    if found is None or not (act.seat.is_gm or is_target(act.seat, act.story, found)):
        raise _no_such_use()
    act.check_may_roll()
    act.record(UseClosed(use=found.id))
    return found.but(objection="")


def _check_may_answer(act: Play, use: Use, text: str, *, decline: bool = False) -> None:
    if effect_of(act.story, use) != "read" and (decline or (text and not act.seat.is_gm)):
        raise Refusal("not_a_read", "Only a Read is answered or declined.")


class _AnswerToUse(HibridCommand):
    spoken = ("text",)
    use: Id

    def heard_by(self, story: HibridState) -> Audience:
        use = story.uses.get(self.use)
        is_private = use and effect_of(story, use) in ("read", "foresee", "narrate")
        return story.cast[use.character].players if use and is_private else None


class AllowAspect(_AnswerToUse):
    """Let an Aspect work, with no roll. `text` answers a Read, or tells a vision. A player can `decline` a Read."""

    role = "seat"
    type: Literal["allow_aspect"] = "allow_aspect"
    text: Prose = ""
    decline: bool = False
    pass_on: bool = False
    """For the Director: only set its `objection` aside, and leave the answer to its target's player."""

    def decide(self, act: Play) -> None:
        if self.pass_on:
            self._pass_on(act)
            return
        use = _close(act, self.use)
        act.players.extend(act.story.cast[use.character].players)
        effect = effect_of(act.story, use)
        if effect == "rewind":
            raise Refusal("needs_outcome", "Approve a Jaunt with its new outcome.")
        _check_may_answer(act, use, self.text, decline=self.decline)
        if effect == "read" and not (self.text or self.decline):
            raise Refusal("text_needed", "Write what they find first.")
        take_effect(act, use, DECLINED if self.decline else self.text)
        pay(act, use)

    def _pass_on(self, act: Play) -> None:
        use = act.story.uses.get(self.use)
        if use is None or not (act.seat.is_gm and use.objection):
            raise _no_such_use()
        line = privately(act.story.cast[use.character], "may go ahead.")
        act.record(UsePassedOn(use=use.but(objection="")), line)


class ResistAspect(_AnswerToUse):
    """Have the target oppose an Aspect. Its user then rolls, and pays either way."""

    role = "seat"
    is_heard_later = True
    type: Literal["resist_aspect"] = "resist_aspect"
    face: D20Face | None = None
    text: Prose = ""
    """As for `allow_aspect`, if the roll succeeds."""

    def decide(self, act: Play) -> None:
        use, story = _close(act, self.use), act.story
        if not can_resist(story, use):
            raise Refusal("cannot_oppose", "Nobody is in a state to oppose that.")
        _check_may_answer(act, use, self.text)
        task = task_for(story, use.but(answer=self.text)).but(
            opposing=story.genre.kind_of(use.aspect).opposed_by,
            opposing_face=self.face,
            ready=story.cast[use.character].is_npc,
        )
        advance(act, task)


class TestAspect(_AnswerToUse):
    """Call for a roll before an Aspect works. Its user pays either way."""

    role = "gm"
    is_heard_later = True
    type: Literal["test_aspect"] = "test_aspect"
    difficulty: Number
    hidden: bool = False
    using: Name | None = None
    text: Prose = ""
    """As for `allow_aspect`, if the roll succeeds."""

    def decide(self, act: Play) -> None:
        use = _close(act, self.use).but(answer=self.text)
        task = task_for(act.story, use).but(difficulty=self.difficulty, hidden=self.hidden)
        advance(act, task.but(using=modifier_named(act, self.using)) if self.using else task)


def may_cancel_use(seat: Seat, story: HibridState, use: Use) -> bool:
    return seat.is_gm or (plays(seat, story.cast[use.character]) and not use.tested)


class CancelAspect(HibridCommand):
    """Call off a use, such as one out of sight. It costs nothing, and its action is given back."""

    role = "seat"
    type: Literal["cancel_aspect"] = "cancel_aspect"
    use: Id

    def decide(self, act: Play) -> None:
        use = act.story.uses.get(self.use)
        if use is None or not plays(act.seat, act.story.cast[use.character]):
            raise _no_such_use()
        user = act.story.cast[use.character]
        if not may_cancel_use(act.seat, act.story, use):
            raise Refusal("already_rolled", "It has been rolled for, so only the Director can call it off.")
        call_off(act, use, privately(user, "can’t make it happen, and pays nothing."))
