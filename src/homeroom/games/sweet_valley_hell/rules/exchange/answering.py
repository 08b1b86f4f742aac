"""Moving a waiting exchange on: laying out, answering, typing in real dice, calling it off."""

from typing import Literal

from homeroom.dice.notation import written
from homeroom.dice.sources import faces_for
from homeroom.games.sweet_valley_hell.model.state import PendingExchange, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand, find_own
from homeroom.games.sweet_valley_hell.rules.exchange.pending import (
    ExchangeCancelled,
    ExchangeLaidOut,
    ExchangeOverruled,
    SideSettled,
    answer,
    awaits_faces,
    find_exchange,
    hindrance,
    players_in,
)
from homeroom.games.sweet_valley_hell.rules.exchange.pools import leading_side
from homeroom.games.sweet_valley_hell.rules.exchange.resolution import resolve
from homeroom.games.sweet_valley_hell.rules.exchange.starting import Spending
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.model import Id
from homeroom.table.core.phrases import say
from homeroom.table.core.refusal import Forbidden, Refusal
from homeroom.table.core.state import Seat
from homeroom.table.episode.progress import awaits_roll_of
from homeroom.table.story.people.characters import plays
from homeroom.table.tools.talk import TypedFaces


def _check_unhindered(act: Play, exchange: PendingExchange) -> None:
    if reason := hindrance(act.story, exchange, act.seat):
        raise Refusal("not_allowed", reason)
    if hindrance(act.story, exchange):
        raise Refusal("not_laid_out", "The Principal lays out first.")


class AllowExchange(ValleyCommand):
    """Let a player answer a held foe, with its pool as it is now laid out, or overrule what hinders an exchange."""

    role = "gm"
    type: Literal["allow_exchange"] = "allow_exchange"
    exchange: Id

    def decide(self, act: Play) -> None:
        exchange = find_exchange(act, self.exchange)
        _check_unhindered(act, exchange.but(overruled=True))
        if reason := hindrance(act.story, exchange, act.seat):
            act.forbid("not_allowed", reason, exchange.leader, exchange.answerer)
            act.record(ExchangeOverruled(bout=exchange.id))
        if exchange.laid_out or exchange.leader is None:
            if reason:
                return
            raise Refusal("already_laid_out", "That pool is already laid out.")
        text = say(
            "{leader} lays out {pool}.",
            leader=act.story.cast[exchange.leader],
            pool=written(leading_side(act.story, exchange).pool),
        )
        act.record(ExchangeLaidOut(bout=exchange.id), public(text, rule="S16"))


class Answer(Spending):
    """Answer a pool that has been laid out against your character, and roll."""

    role = "seat"
    type: Literal["answer"] = "answer"
    exchange: Id

    def decide(self, act: Play) -> None:
        act.check_may_roll()
        answer(act, self.pending(act), self.funds, typed=self.real_dice, seen=self.seen)

    def pending(self, act: Play) -> PendingExchange:
        exchange = find_exchange(act, self.exchange)
        find_own(act, exchange.answerer)
        if exchange.locked:
            raise Refusal("spending_locked", "The spending is locked. All that is left is to type the faces.")
        if not exchange.laid_out:
            raise Refusal("not_laid_out", "The Principal lays out first.")
        _check_unhindered(act, exchange)
        return exchange


def types_for(seat: Seat, story: ValleyState, character: str | None) -> bool:
    return seat.is_gm or (character is not None and plays(seat, story.cast[character]))


class TypeFaces(ValleyCommand):
    """Give the faces of one side's real dice, in the order of its pool. With no faces, the table rolls for it."""

    role = "seat"
    type: Literal["type_faces"] = "type_faces"
    exchange: Id
    side: Literal["leader", "answerer"]
    faces: TypedFaces | None = None

    def decide(self, act: Play) -> None:
        act.check_may_roll()
        exchange = find_exchange(act, self.exchange)
        place = 0 if self.side == "leader" else 1
        if not types_for(act.seat, act.story, exchange.answerer if place else exchange.leader):
            raise Forbidden("not_yours", "You can only type in your own dice.")
        if not exchange.locked or not awaits_faces(exchange.locked[place]):
            raise Refusal("no_faces_wanted", "That side isn’t waiting for real dice.")
        _check_unhindered(act, exchange)
        side = exchange.locked[place]
        side = side.but(faces=faces_for(side.pool, act.dice, self.faces), typed=self.faces is not None)
        other = exchange.locked[1 - place]
        if awaits_faces(other):
            act.record(SideSettled(bout=exchange.id, place=place, side=side))
        else:
            resolve(act, exchange, (other, side) if place else (side, other))


def may_cancel(seat: Seat, story: ValleyState, exchange: PendingExchange) -> bool:
    """A player can take back their own challenge or move until their dice are in, or one that can't be rolled."""
    if seat.is_gm:
        return True
    starter = exchange.starter or (exchange.answerer if awaits_roll_of(story, exchange.answerer) else None)
    started_it = starter is not None and plays(seat, story.cast[starter])
    rolled = any(side.faces for side in exchange.locked or () if side.character == starter)
    return (started_it and not rolled) or hindrance(story, exchange, seat) is not None


class CancelExchange(ValleyCommand):
    """Call off a waiting exchange. Nothing is spent."""

    role = "seat"
    type: Literal["cancel_exchange"] = "cancel_exchange"
    exchange: Id

    def decide(self, act: Play) -> None:
        exchange = find_exchange(act, self.exchange)
        if not may_cancel(act.seat, act.story, exchange):
            raise Forbidden("not_yours", "Only the Principal can call this exchange off.")
        text = f"The {exchange.skill.title()} exchange is called off. Nothing is spent."
        # One that waits for real dice may never have been announced.
        audience = tuple(players_in(act.story, exchange)) if exchange.locked else EVERYONE
        act.record(ExchangeCancelled(bout=exchange.id), Line(text=text, audience=audience))
