"""Exchanges that wait: for the Principal to lay out, for an answer, or for real dice."""

from homeroom.dice.notation import Pool, written
from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.state import PendingExchange, Side, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyEvent
from homeroom.games.sweet_valley_hell.rules.exchange.pools import both_sides, leading_side, pools_basis
from homeroom.games.sweet_valley_hell.rules.exchange.resolution import ExchangeRolled, resolve, stakes_used
from homeroom.games.sweet_valley_hell.rules.standing import (
    as_known_to,
    as_told_to,
    cannot_be_faced,
    cannot_start,
    lacks,
)
from homeroom.table.core.events import Entry
from homeroom.table.core.lines import Line, public
from homeroom.table.core.phrases import say
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.rewind import Step
from homeroom.table.core.state import Seat, State

MOST_WAITING = 100


class ExchangeOpened(ValleyEvent):
    stored_as = "bout_opened"

    bout: PendingExchange

    def holds(self, story: ValleyState) -> bool:
        return all(side in story.cast for side in (self.bout.leader, self.bout.answerer) if side)

    def apply(self, story: ValleyState) -> ValleyState:
        return story.but(exchanges={**story.exchanges, self.bout.id: self.bout})


class ExchangeEvent(ValleyEvent):
    bout: str
    """The id of the exchange, under the name that logs store it by."""

    def holds(self, story: ValleyState) -> bool:
        return self.bout in story.exchanges

    def changed(self, story: ValleyState, **changes: object) -> ValleyState:
        return story.but(exchanges={**story.exchanges, self.bout: story.exchanges[self.bout].but(**changes)})


class ExchangeLaidOut(ExchangeEvent):
    stored_as = "bout_laid_out"

    def apply(self, story: ValleyState) -> ValleyState:
        return self.changed(story, laid_out=True)


class ExchangeOverruled(ExchangeEvent):
    stored_as = "bout_overruled"

    def apply(self, story: ValleyState) -> ValleyState:
        return self.changed(story, overruled=True)


class ExchangeLocked(ExchangeEvent):
    stored_as = "bout_locked"

    sides: tuple[Side, Side]

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and all(story.spendable(side.purse).covers(side.paid) for side in self.sides)

    def basis(self, state: State[ValleyState]) -> object:
        return pools_basis(state.story, state.story.exchanges[self.bout].skill, self.sides)

    def apply(self, story: ValleyState) -> ValleyState:
        return self.changed(stakes_used(story, self.sides), locked=self.sides)


class SideSettled(ExchangeEvent):
    """One side's faces are in, or it has handed its roll to the table."""

    stored_as = "side_settled"

    place: int
    side: Side

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and story.exchanges[self.bout].locked is not None

    def apply(self, story: ValleyState) -> ValleyState:
        sides = story.exchanges[self.bout].locked or ()
        return self.changed(story, locked=tuple(self.side if at == self.place else old for at, old in enumerate(sides)))


class ExchangeCancelled(ExchangeEvent):
    stored_as = "bout_cancelled"

    def apply(self, story: ValleyState) -> ValleyState:
        return story.calling_off(story.exchanges[self.bout])


def step_of(entry: Entry) -> Step | None:
    """Calling an exchange off is no step of it, so undoing that leaves the exchange waiting again."""
    match entry.facts[0].event:
        case ExchangeOpened(bout=exchange):
            return Step(exchange.id, opens=True)
        case (
            ExchangeOverruled(bout=action)
            | ExchangeLaidOut(bout=action)
            | ExchangeLocked(bout=action)
            | SideSettled(bout=action)
        ):
            return Step(action)
        case ExchangeRolled(bout=str(action)):
            return Step(action, settles=True)
    return None


def too_many_exchanges(story: ValleyState) -> str | None:
    if len(story.exchanges) < MOST_WAITING:
        return None
    return f"At most {MOST_WAITING} exchanges can wait. Roll some, or call them off."


def open_exchange(act: Play, exchange: PendingExchange, *lines: Line) -> PendingExchange:
    if reason := too_many_exchanges(act.story):
        raise Refusal("too_many_exchanges", reason)
    exchange = exchange.but(id=act.create())
    act.record(ExchangeOpened(bout=exchange), *lines)
    return exchange


def find_exchange(act: Play, exchange: str) -> PendingExchange:
    found = act.story.exchanges.get(exchange)
    if found is None or not (act.seat.is_gm or act.seat.id in players_in(act.story, found)):
        raise Missing("no_such_exchange", "That exchange is no longer waiting.")
    return found


def players_in(story: ValleyState, exchange: PendingExchange) -> list[str]:
    return [seat for side in (exchange.leader, exchange.answerer) if side for seat in story.cast[side].players]


def awaits_faces(side: Side) -> bool:
    return side.typed and side.faces is None


def hindrance(story: ValleyState, exchange: PendingExchange, known_to: Seat | None = None) -> str | None:
    """What keeps it from being rolled: all that does, or only what a seat may know of."""
    for character in (story.cast[side] for side in (exchange.leader, exchange.answerer) if side):
        known = as_known_to(known_to, character) if known_to else character
        if known.die(exchange.skill) is None or lacks(known, exchange.skill):
            return _for(known_to, known, lacks(known, exchange.skill)) or "There is no longer anything to roll."
        rule = cannot_start if known.id == exchange.starter else cannot_be_faced
        if not exchange.overruled and (reason := rule(known, exchange.skill)):
            return _for(known_to, known, reason)
    return None


def _for(seat: Seat | None, character: Character, reason: str | None) -> str | None:
    return as_told_to(seat, character, reason) if seat else reason


def answer(act: Play, exchange: PendingExchange, wanted: Funds, *, typed: bool, seen: str | None) -> None:
    """Settle both pools, and roll them unless real dice are wanted."""
    sides = both_sides(act.story, exchange, wanted, typed=typed)
    if seen is not None and seen != written(sides[0].pool):
        now = written(sides[0].pool)
        raise Refusal("pool_changed", f"The other side now lays out {now}. Nothing was spent: look again, then roll.")
    announced = _pools_on_show(act.story, besides=exchange)
    if not any(side.typed for side in sides):
        resolve(act, exchange, sides)
    else:
        if exchange.id not in act.story.exchanges:
            exchange = open_exchange(act, exchange)
        lead, other = (
            side.but(stake=act.story.cast[side.character].stake) if side.character else side for side in sides
        )
        act.record(ExchangeLocked(bout=exchange.id, sides=(lead, other)))
    # Foes share a purse, so this roll may have spent what another was counting on.
    for (leader, waiting), pool in _pools_on_show(act.story, besides=exchange).items():
        if announced.get((leader, waiting), pool) != pool:
            text = say(
                "{leader} now lays out {pool} instead, since that roll drew on the same purse.",
                leader=act.story.cast[leader],
                pool=written(pool),
            )
            act.tell(public(text, rule="S16"))


def _pools_on_show(story: ValleyState, *, besides: PendingExchange) -> dict[tuple[str, str], Pool]:
    """Those that wait for an answer, by leader and exchange."""
    waiting = (one for one in story.exchanges.values() if one.id != besides.id and one.laid_out and not one.locked)
    return {
        (one.leader, one.id): leading_side(story, one).pool
        for one in waiting
        if one.leader and not hindrance(story, one)
    }
