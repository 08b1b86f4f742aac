"""Allowances and awards (S6 to S9)."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.model.money import Funds, Money, Pops
from homeroom.games.sweet_valley_hell.model.state import Valley
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand, ValleyEvent
from homeroom.table.core.lines import aside, public
from homeroom.table.core.model import Id, Label
from homeroom.table.core.state import GM, Seat
from homeroom.table.core.wording import counted

PRINCIPALS_OWN = Funds(pops=2, money=100)
PRINCIPALS_PER_PLAYER = Funds(pops=1, money=200)


class AllowancePaid(ValleyEvent):
    stored_as = "allowance_paid"

    seat: str
    session: int
    allowance: Funds
    to_principal: Funds

    def holds(self, game: Valley) -> bool:
        return game.in_session and game.session == self.session and self.seat not in game.paid

    def apply(self, game: Valley) -> Valley:
        game = game.with_purse(self.seat, game.purse(self.seat) + self.allowance)
        return game.with_purse(GM, game.purse(GM) + self.to_principal).but(paid=(*game.paid, self.seat))


class PopsAwarded(ValleyEvent):
    stored_as = "pops_awarded"

    seat: str
    pops: int

    def apply(self, game: Valley) -> Valley:
        return game.with_purse(self.seat, game.purse(self.seat) + Funds(pops=self.pops))


class PurseSet(ValleyEvent):
    stored_as = "purse_set"

    seat: str
    pops: int | None
    money: int | None

    def apply(self, game: Valley) -> Valley:
        changes = self.model_dump(include={"pops", "money"}, exclude_none=True)
        return game.with_purse(self.seat, game.purse(self.seat).but(**changes))


def pay_allowance(act: Play, seat: Seat) -> None:
    """Once a session, however often the player comes and goes."""
    game = act.game
    if game.in_session and seat.id not in game.paid:
        allowance = Funds(pops=game.rules.pops, money=game.rules.money)
        event = AllowancePaid(
            seat=seat.id, session=game.session, allowance=allowance, to_principal=PRINCIPALS_PER_PLAYER
        )
        act.record(event, public(f"{seat.name} gets {allowance}.", "reward", "S6"))


def award(act: Play, seat: Seat, pops: int, reason: str, rule: str) -> None:
    text = f"{seat.name} earns {counted(pops, 'Pop')}" + (f": {reason}" if reason else ".")
    act.record(PopsAwarded(seat=seat.id, pops=pops), public(text, "reward", rule).noted("earned"))


class AwardPops(ValleyCommand):
    """Reward a player for brave or epic play."""

    role = "gm"
    type: Literal["award_pops"] = "award_pops"
    seat: Id
    pops: Annotated[int, Field(ge=1, le=99)] = 1
    reason: Label = ""

    def decide(self, act: Play) -> None:
        award(act, act.player(self.seat), self.pops, self.reason, "S8")


class SetPurse(ValleyCommand):
    """Set the Pops or the money in any purse, the Principal's included."""

    role = "gm"
    type: Literal["set_purse"] = "set_purse"
    seat: Id
    pops: Pops | None = None
    money: Money | None = None

    def decide(self, act: Play) -> None:
        # People see a purse without what waiting real dice have locked, so that is kept on top of the new amount.
        locked = act.game.locked_funds(self.seat)
        event = PurseSet(
            seat=self.seat,
            pops=None if self.pops is None else self.pops + locked.pops,
            money=None if self.money is None else self.money + locked.money,
        )
        purse = event.apply(act.game).spendable(self.seat)
        if self.seat == GM:
            act.record(event, aside(f"The Principal’s purse is set to {purse}."))
        else:
            act.record(event, public(f"{act.player(self.seat).name}’s purse is set to {purse}."))
