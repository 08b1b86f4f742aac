"""Starting an exchange (S15, S16, S19, S30)."""

from typing import Literal

from homeroom.dice.notation import parse_pool, written
from homeroom.games.sweet_valley_hell.model.character import Character, Skill
from homeroom.games.sweet_valley_hell.model.money import Funds, Money, Pops
from homeroom.games.sweet_valley_hell.model.state import Obstacle, PendingExchange, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand, find, find_own
from homeroom.games.sweet_valley_hell.rules.exchange.pending import answer, hindrance, open_exchange
from homeroom.games.sweet_valley_hell.rules.exchange.pools import check_spending, leading_side
from homeroom.games.sweet_valley_hell.rules.exchange.turns import DueSet
from homeroom.games.sweet_valley_hell.rules.offers import Choice
from homeroom.games.sweet_valley_hell.rules.standing import (
    as_known_to,
    as_told_to,
    cannot_be_faced,
    cannot_start,
    lacks,
    no_contest,
)
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.model import Id, Name, Text
from homeroom.table.core.phrases import Phrase, say
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import Table
from homeroom.table.story.people.characters import privately

ALREADY_WAITING = "That exchange is already waiting. Finish it, or call it off."


def between_sessions(story: ValleyState) -> str | None:
    return None if story.in_session else "No session is running. The Principal starts each one."


def unrolled(table: Table) -> str:
    """What is said of a Fight that is no contest."""
    return "No dice: " + (
        "it can’t be beaten in a Fight. Use Sosh." if table.has_no_gm else "the Principal says what happens."
    )


def challenged_by(story: ValleyState, character: str) -> set[str | None]:
    """Those with whom it has started an exchange that still waits."""
    started = (exchange for exchange in story.exchanges.values() if exchange.starter == character)
    return {exchange.leader if exchange.answerer == character else exchange.answerer for exchange in started}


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

    def decline(self, act: Play, source: Character, target: Character, text: str) -> None:
        if not source.is_npc:
            act.tell(privately(source, f"will hear what happens from the {act.gm_title}, aloud."))


class Spending(ValleyCommand):
    pops: Pops = 0
    money: Money = 0
    real_dice: bool = False
    """Lock the spending, then send the faces with `type_faces`."""
    seen: Text | None = None
    """The other side's pool as the sender saw it. If it has changed, nothing is spent."""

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
        actor, target = self.opponents(act)
        for reason in self.objections(act, actor, target):
            act.forbid("not_allowed", reason, actor.id, target.id)
        if no_contest(self.skill, actor, target):
            self._leave_to_principal(act, actor, target)
            return
        if target.id in challenged_by(act.story, actor.id):
            raise Refusal("already_waiting", ALREADY_WAITING)
        exchange = self.pending(act, actor, target)
        if target.is_npc and hindrance(act.story, exchange):
            # Only a secret can be in the way by now. To the player, it is as if the foe were held.
            exchange = exchange.but(laid_out=False)
        aim = say("{skill} {target}", skill=self.skill.title(), target=target)
        if not exchange.laid_out:
            self._wait(act, exchange, say("{actor} wants to {aim}.", actor=actor, aim=aim))
        elif exchange.answerer == actor.id:
            answer(act, exchange, self.funds, typed=self.real_dice, seen=self.seen)
        elif target.is_npc:
            answer(act, exchange, Funds(), typed=False, seen=None)
        else:
            pool = written(leading_side(act.story, exchange).pool)
            self._wait(act, exchange, say("{actor} lays out {pool} to {aim}.", actor=actor, pool=pool, aim=aim))
        if actor.due:
            act.record(DueSet(foes=(actor.id,), due=False))

    def opponents(self, act: Play) -> tuple[Character, Character]:
        actor, target = find_own(act, self.character), find(act, self.target)
        if actor.id == target.id:
            raise Refusal("same_character", "An exchange takes two different characters.")
        if self.secret and not (actor.is_npc and target.is_npc):
            raise Refusal("not_secret", "Only an exchange between two NPCs can be rolled in secret.")
        for character in (actor, target):
            if character.place == "mob":
                raise Refusal("in_a_mob", f"{character.name} is in a mob, and acts with it.")
            if reason := as_told_to(act.seat, character, lacks(as_known_to(act.seat, character), self.skill)):
                raise Refusal("nothing_to_roll", reason)
        return actor, target

    def objections(self, act: Play, actor: Character, target: Character) -> list[str]:
        """Those that the sender may know of."""
        unfaceable = as_told_to(act.seat, target, cannot_be_faced(as_known_to(act.seat, target), self.skill))
        unable = as_told_to(act.seat, actor, cannot_start(actor, self.skill))
        unplayed = (one for one in (actor, target) if not (one.is_npc or act.table.seats.keys() & one.players))
        backstage = [f"{one.name} is backstage, with no player." for one in unplayed if not one.finished]
        return [*filter(None, (between_sessions(act.story), unable, unfaceable)), *backstage]

    def pending(self, act: Play, actor: Character, target: Character) -> PendingExchange:
        exchange = PendingExchange(
            id="",
            skill=self.skill,
            leader=target.id,
            answerer=actor.id,
            starter=actor.id,
            secret=self.secret,
            overruled=bool(act.overruled),
        )
        if target.is_npc and not actor.is_npc:
            return exchange.but(laid_out=act.seat.is_gm or not target.held)
        check_spending(act.story, actor, target, self.skill, self.funds)
        return exchange.but(leader=actor.id, answerer=target.id, lead_funds=self.funds, lead_typed=self.real_dice)

    def _wait(self, act: Play, exchange: PendingExchange, text: Phrase) -> None:
        open_exchange(act, exchange, public(text, rule="S16"))

    def _leave_to_principal(self, act: Play, actor: Character, target: Character) -> None:
        text = say("{actor} goes to Fight {target}. {why}", actor=actor, target=target, why=unrolled(act.table))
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
        character, exchange = self.pending(act)
        same = exchange.answerer, exchange.skill, exchange.obstacle
        if any((other.answerer, other.skill, other.obstacle) == same for other in act.story.exchanges.values()):
            raise Refusal("already_waiting", f"{character.name} already has that in the way.")
        unfaceable = as_told_to(act.seat, character, cannot_be_faced(character, self.skill))
        for reason in filter(None, (between_sessions(act.story), unfaceable)):
            act.forbid("not_allowed", reason, character.id)
        exchange = exchange.but(overruled=bool(act.overruled))
        if character.is_npc:
            answer(act, exchange, Funds(), typed=False, seen=None)
            return
        pool = written(leading_side(act.story, exchange).pool)
        text = say(
            "{it} lays out {pool} against {who}’s {skill}.",
            it=self.name,
            pool=pool,
            who=character,
            skill=self.skill.title(),
        )
        open_exchange(act, exchange, public(text, rule="S19"))

    def pending(self, act: Play) -> tuple[Character, PendingExchange]:
        character = find(act, self.character)
        if character.die(self.skill) is None or lacks(character, self.skill):
            raise Refusal("nothing_to_roll", f"{character.name} has no {self.skill.title()} die to roll.")
        obstacle = Obstacle(name=self.name, pool=parse_pool(self.pool))
        return character, PendingExchange(
            id="", skill=self.skill, leader=None, obstacle=obstacle, answerer=character.id, starter=None
        )
