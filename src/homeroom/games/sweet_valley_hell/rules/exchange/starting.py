"""Starting an exchange (S15, S16, S19, S30)."""

from typing import Literal

from homeroom.dice.notation import parse_pool, written
from homeroom.games.sweet_valley_hell.model.character import Character, Skill
from homeroom.games.sweet_valley_hell.model.money import Funds, Money, Pops
from homeroom.games.sweet_valley_hell.model.state import Obstacle, PendingExchange, ValleyState
from homeroom.games.sweet_valley_hell.odds.advice import advise, with_entrance
from homeroom.games.sweet_valley_hell.odds.chances import Chances, chances
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand, find, find_own
from homeroom.games.sweet_valley_hell.rules.exchange.pending import answer, hindrance, open_bout
from homeroom.games.sweet_valley_hell.rules.exchange.pools import both_sides, check_spending, leading_side
from homeroom.games.sweet_valley_hell.rules.offers import Choice
from homeroom.games.sweet_valley_hell.rules.standing import (
    as_known_to,
    cannot_be_faced,
    cannot_start,
    lacks,
    no_contest,
)
from homeroom.table.core.cast_member import called
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.model import Id, Name, Text
from homeroom.table.core.phrases import Phrase, say
from homeroom.table.core.refusal import Refusal
from homeroom.table.story.characters import privately

ALREADY_WAITING = "That exchange is already waiting. Finish it, or call it off."


def between_sessions(story: ValleyState) -> str | None:
    return None if story.in_session else "No session is running. The Principal starts each one."


def challenged_by(story: ValleyState, character: str) -> set[str | None]:
    """Those with whom it has started an exchange that still waits."""
    started = (bout for bout in story.bouts.values() if bout.starter == character)
    return {bout.leader if bout.answerer == character else bout.answerer for bout in started}


class NoContest(Choice):
    key = "no-contest"
    question = "{source} goes to Fight {target}. It’s no contest: say what happens."
    rule = "S30"
    yes = "Tell them"
    no = "I’ll say it aloud"
    asks_for = "What happens"
    attempt = "Fight with {target}"

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        act.tell(Line(text=text, kind="talk", label=act.gm_title, audience=EVERYONE))

    def decline(self, act: Play, source: Character, target: Character) -> None:
        if not source.is_npc:
            act.tell(privately(source, f"will hear what happens from the {act.gm_title}, aloud."))


class Spending(ValleyCommand):
    brief = True

    pops: Pops = 0
    money: Money = 0
    real_dice: bool = False
    """Lock the spending, then send the faces with `type_faces`."""
    seen: Text | None = None
    """The other side's pool as the sender saw it. If it has changed, nothing is spent."""

    advice: bool = False
    """In a preview: also list every affordable way to spend, and the best."""

    def shown(self, act: Play, bout: PendingExchange, note: str = "") -> Chances:
        """The chances of the one who answers."""
        story = act.story
        theirs, mine = both_sides(story, bout, self.funds)
        me, rival = story.cast[bout.answerer], story.cast.get(bout.leader or "")
        shown = with_entrance(
            chances(mine, theirs, story.rules.ties, note), act, bout.skill, (me, mine), (rival, theirs)
        )
        return shown.but(advice=advise(act.seat, story, me, rival, bout.skill, theirs)) if self.advice else shown

    @property
    def funds(self) -> Funds:
        return Funds(pops=self.pops, money=self.money)


class Exchange(Spending):
    """Start a Fight or Sosh exchange. It is rolled at once, unless someone has yet to lay out, answer or type faces."""

    role = "seat"
    type: Literal["exchange"] = "exchange"
    character: Id
    target: Id
    skill: Skill
    secret: bool = False
    """For two NPCs: only the Principal sees the roll."""

    def decide(self, act: Play) -> None:
        act.check_may_roll()
        actor, target = self._opponents(act)
        for reason in self._objections(act, actor, target):
            act.forbid("not_allowed", reason)
        if no_contest(self.skill, actor, target):
            self._leave_to_principal(act, actor, target)
            return
        if target.id in challenged_by(act.story, actor.id):
            raise Refusal("already_waiting", ALREADY_WAITING)
        bout = self._bout(act, actor, target)
        if target.is_npc and hindrance(act.story, bout):
            # Only a secret can be in the way by now. To the player, it is as if the foe were held.
            bout = bout.but(laid_out=False)
        aim = say("{skill} {target}", skill=self.skill.title(), target=target)
        if not bout.laid_out:
            self._wait(act, bout, say("{actor} wants to {aim}.", actor=actor, aim=aim))
        elif bout.answerer == actor.id:
            answer(act, bout, self.funds, typed=self.real_dice, seen=self.seen)
        elif target.is_npc:
            answer(act, bout, Funds(), typed=False, seen=None)
        else:
            pool = written(leading_side(act.story, bout).pool)
            self._wait(act, bout, say("{actor} lays out {pool} to {aim}.", actor=actor, pool=pool, aim=aim))

    def preview(self, act: Play) -> Chances:
        actor, target = self._opponents(act)
        objections = self._objections(act, actor, target)
        if objections and not act.seat.is_gm:
            raise Refusal("not_allowed", objections[0])
        if no_contest(self.skill, actor, target):
            return Chances(note="No dice for this one. The Principal says what happens.")
        bout, ties, note = self._bout(act, actor, target), act.story.rules.ties, " ".join(objections)
        if bout.answerer == actor.id:
            asked = "The Principal lays out first. You spend and roll after that."
            return self.shown(act, bout, note if bout.laid_out else asked).but(
                rival=f"{self.skill.title()} {called(target)}"
            )
        if not act.seat.is_gm:
            # Another player's dice are theirs to show: a hidden turning may have changed them.
            pool = written(leading_side(act.story, bout).pool)
            return Chances(pool=pool, note=f"You lay out first, then {called(target)} answers.")
        mine, theirs = both_sides(act.story, bout, Funds())
        note = note or ("" if target.is_npc else f"Before {target.name} spends anything.")
        if actor.stake.funds:
            note = f"With the {actor.stake.funds} on its card. {note}".strip()
        return with_entrance(chances(mine, theirs, ties, note), act, self.skill, (actor, mine), (target, theirs))

    def _opponents(self, act: Play) -> tuple[Character, Character]:
        actor, target = find_own(act, self.character), find(act, self.target)
        if actor.id == target.id:
            raise Refusal("same_character", "An exchange takes two different characters.")
        if self.secret and not (actor.is_npc and target.is_npc):
            raise Refusal("not_secret", "Only an exchange between two NPCs can be rolled in secret.")
        for one in (actor, target):
            if one.place == "mob":
                raise Refusal("in_a_mob", f"{one.name} is in a mob, and acts with it.")
            if reason := lacks(as_known_to(act.seat, one), self.skill):
                raise Refusal("nothing_to_roll", reason)
        return actor, target

    def _objections(self, act: Play, actor: Character, target: Character) -> list[str]:
        """Those that the sender may know of."""
        unfaceable = cannot_be_faced(as_known_to(act.seat, target), self.skill)
        return [*filter(None, (between_sessions(act.story), cannot_start(actor, self.skill), unfaceable))]

    def _bout(self, act: Play, actor: Character, target: Character) -> PendingExchange:
        bout = PendingExchange(
            id="",
            skill=self.skill,
            leader=target.id,
            answerer=actor.id,
            starter=actor.id,
            secret=self.secret,
            overruled=bool(act.overruled),
        )
        if target.is_npc and not actor.is_npc:
            return bout.but(laid_out=act.seat.is_gm or not target.held)
        check_spending(act.story, actor, target, self.skill, self.funds)
        return bout.but(leader=actor.id, answerer=target.id, lead_funds=self.funds, lead_typed=self.real_dice)

    def _wait(self, act: Play, bout: PendingExchange, text: Phrase) -> None:
        open_bout(act, bout, public(text, rule="S16"))

    def _leave_to_principal(self, act: Play, actor: Character, target: Character) -> None:
        text = say(
            "{actor} goes to Fight {target}. No dice: the Principal says what happens.", actor=actor, target=target
        )
        with act.secretly(self.secret or "scene" not in (actor.place, target.place)):
            act.tell(public(text))
        if not NoContest().waiting(act.story, actor, target):
            NoContest().offer(act, actor, target, to=None)


class FaceObstacle(ValleyCommand):
    """Put a bare pool in a character's way, such as `2d8` for a locked gym door."""

    role = "gm"
    type: Literal["face_obstacle"] = "face_obstacle"
    character: Id
    skill: Skill
    name: Name = "The obstacle"
    pool: Text

    def decide(self, act: Play) -> None:
        character, bout = self._bout(act)
        same = bout.answerer, bout.skill, bout.obstacle
        if any((other.answerer, other.skill, other.obstacle) == same for other in act.story.bouts.values()):
            raise Refusal("already_waiting", f"{character.name} already has that in the way.")
        for reason in filter(None, (between_sessions(act.story), cannot_be_faced(character, self.skill))):
            act.forbid("not_allowed", reason)
        bout = bout.but(overruled=bool(act.overruled))
        if character.is_npc:
            answer(act, bout, Funds(), typed=False, seen=None)
            return
        pool = written(leading_side(act.story, bout).pool)
        text = say(
            "{it} lays out {pool} against {who}’s {skill}.",
            it=self.name,
            pool=pool,
            who=character,
            skill=self.skill.title(),
        )
        open_bout(act, bout, public(text, rule="S19"))

    def preview(self, act: Play) -> Chances:
        character, bout = self._bout(act)
        theirs, mine = both_sides(act.story, bout, Funds())
        return chances(mine, theirs, act.story.rules.ties, f"{character.name}’s chances, before spending.")

    def _bout(self, act: Play) -> tuple[Character, PendingExchange]:
        character = find(act, self.character)
        if character.die(self.skill) is None or lacks(character, self.skill):
            raise Refusal("nothing_to_roll", f"{character.name} has no {self.skill.title()} die to roll.")
        obstacle = Obstacle(name=self.name, pool=parse_pool(self.pool))
        return character, PendingExchange(
            id="", skill=self.skill, leader=None, obstacle=obstacle, answerer=character.id, starter=None
        )
