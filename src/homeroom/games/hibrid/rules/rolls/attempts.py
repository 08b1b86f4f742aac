"""Starting a roll: a player attempts something, or the Director calls for one (V18 to V23)."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.hibrid.model.genre import Number
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.rules.base import HibridCommand, Play, find, find_own
from homeroom.games.hibrid.rules.harm import check_faces, read_damage
from homeroom.games.hibrid.rules.objections import objection_to
from homeroom.games.hibrid.rules.rolls.resolution import describe, is_secret
from homeroom.games.hibrid.rules.rolls.tasks import advance
from homeroom.games.hibrid.rules.rounds import Actions, Characters, take_action
from homeroom.table.core import spelling
from homeroom.table.core.lines import aside, public
from homeroom.table.core.model import Id, Label, Name
from homeroom.table.core.phrases import Phrase, say, series
from homeroom.table.core.refusal import Forbidden, Refusal
from homeroom.table.core.state import Table
from homeroom.table.story.people.characters import called_for, is_played
from homeroom.table.tools.talk import TypedFaces

ALREADY_WAITING = "That very roll is already waiting for an answer."
NOBODY_TO_ASK = "No player’s character is here and awake."

D20Face = Annotated[int, Field(ge=1, le=20)]


def modifier_named(act: Play, name: str) -> str:
    return spelling.named(name, act.story.genre.modifiers)


def waiting_attempts(story: HibridState, character: str) -> set[tuple[str | None, str | None, str]]:
    """The skill, target and words of each. The very same can't be attempted again meanwhile."""
    own = (task for task in story.tasks.values() if task.actor == character and not task.called)
    return {(task.using, task.target, task.what) for task in own}


def can_be_called_on(table: Table, story: HibridState, person: Person) -> bool:
    """Whether a roll that is asked of every player is asked of them."""
    return is_played(table, person) and not story.is_out(person)


def _announced(story: HibridState, task: Task) -> Phrase:
    if task.target:
        return say("{what}, using {using}.", what=describe(story, task), using=task.using or "")
    what = f": “{task.what}”" if task.what else ""
    return say("{who} is about to roll {using}{what}.", who=story.cast[task.actor], using=task.using or "", what=what)


class Action(HibridCommand):
    """A roll that takes one of the round's actions."""

    character: Id
    actions: Actions | None = None
    """How many this round holds. Declared with the first."""
    face: D20Face | None = None
    """What a real d20 showed."""

    def task(self, act: Play) -> Task:
        raise NotImplementedError

    def decide(self, act: Play) -> None:
        task = self.task(act)
        if (task.using, task.target, task.what) in waiting_attempts(act.story, task.actor):
            act.forbid("already_waiting", ALREADY_WAITING)
        task = task.but(objection=objection_to(act.seat, act.story, task))
        actions = take_action(act, act.story.cast[task.actor], self.actions, task.target if task.first_aid else None)
        waiting = public(_announced(act.story, task))
        ready = task.but(
            id=act.sources.new_id(), actions=actions, ready=True, regardless=bool(act.overruled), face=self.face
        )
        with act.secretly(is_secret(act.story, task)):
            advance(act, ready, waiting)


class Attempt(Action):
    """Try something with a skill or an attribute. With `damage` and a `target`, it is an attack."""

    role = "seat"
    spoken = ("what",)
    type: Literal["attempt"] = "attempt"
    using: Name
    what: Label = ""
    target: Id | None = None
    damage: Name | None = None
    """A weapon of the genre. The Director may also give a number, or dice."""
    roll_damage: bool = False
    """Roll it, in place of taking the printed average."""
    damage_faces: TypedFaces | None = None
    difficulty: Number | None = None
    """The Director's only, like the three after it. An NPC then doesn't oppose, but a player is asked."""
    opposing_face: D20Face | None = None
    hidden: bool = False
    secret: bool = False

    def task(self, act: Play) -> Task:
        actor, target = find_own(act, self.character), find(act, self.target) if self.target else None
        if not act.seat.is_gm and (self.difficulty is not None or self.opposing_face or self.hidden or self.secret):
            raise Forbidden("gm_only", "Only the Director sets the terms of a roll.")
        if target and (target.id == actor.id or target.fate):
            raise Refusal("bad_target", f"{called_for(act.seat, target)} can’t be the target of that.")
        if self.damage and not target:
            raise Refusal("no_target", "Say whom the blow is for.")
        if self.secret and not all(person.is_npc for person in (actor, target) if person):
            raise Refusal("not_secret", "A roll in secret is for NPCs. For a player, hide the difficulty.")
        damage = read_damage(self.damage, act.story, any_at_all=act.seat.is_gm) if self.damage else None
        check_faces(act, damage, self.damage_faces)
        asks_player = target is not None and not target.is_npc
        return Task(
            id="",
            actor=actor.id,
            what=self.what,
            using=modifier_named(act, self.using),
            target=self.target,
            secret=self.secret,
            damage=damage,
            roll_damage=self.roll_damage,
            damage_faces=self.damage_faces,
            difficulty=None if asks_player else self.difficulty,
            if_unopposed=self.difficulty if asks_player else None,
            hidden=self.hidden,
            opposing_face=self.opposing_face if target and target.is_npc else None,
        )


class FirstAid(Action):
    """Try to stop someone's bleeding. With no `using`, the character's best way is used."""

    role = "seat"
    type: Literal["first_aid"] = "first_aid"
    target: Id
    using: Name | None = None

    def task(self, act: Play) -> Task:
        story, rolls = act.story, act.story.genre.rolls
        actor, target = find_own(act, self.character), find(act, self.target)
        if not story.is_bleeding(target):
            raise Refusal("not_bleeding", f"{called_for(act.seat, target)} isn’t bleeding.")
        best = max(rolls.first_aid, key=lambda using: story.modifier(actor, using))
        using = spelling.named(self.using, rolls.first_aid) if self.using else best
        return Task(
            id="", actor=actor.id, using=using, target=target.id, first_aid=True, difficulty=rolls.first_aid_difficulty
        )


class CallForRoll(HibridCommand):
    """Ask some characters for a roll or, naming none, every player's who is here and awake. It takes no action."""

    role = "gm"
    spoken = ("what",)
    type: Literal["call_for_roll"] = "call_for_roll"
    characters: Characters = ()
    using: Name | None = None
    """Left out, each player chooses."""
    difficulty: Number
    hidden: bool = False
    what: Label = ""

    def decide(self, act: Play) -> None:
        story = act.story
        everyone = [person for person in story.cast.values() if can_be_called_on(act.table, story, person)]
        asked = [find(act, character) for character in dict.fromkeys(self.characters)] or everyone
        if not asked:
            raise Refusal("nobody_here", NOBODY_TO_ASK)
        using = modifier_named(act, self.using) if self.using else None
        seen = [person for person in asked if person.place == "scene"]
        unseen = [person for person in asked if person.place != "scene"]
        if seen:
            act.tell(public(self._asking(seen)))
        if unseen:
            act.tell(aside(self._asking(unseen)))
        call = act.sources.new_id() if len(seen) > 1 else None
        for person in asked:
            task = Task(
                id=act.sources.new_id(),
                actor=person.id,
                what=self.what,
                using=using,
                called=True,
                actions=person.actions,
            )
            advance(
                act,
                task.but(
                    difficulty=self.difficulty, hidden=self.hidden, call=call if person.place == "scene" else None
                ),
            )

    def _asking(self, people: list[Person]) -> Phrase:
        what = f": {self.what}" if self.what else "."
        return say("The Director asks {names} for a roll{what}", names=series(people), what=what)
