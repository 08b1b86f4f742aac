"""Allowances and awards (S6 to S9)."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.model.money import Funds, Money, Pops
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand, ValleyEvent
from homeroom.table.core.lines import aside, public
from homeroom.table.core.model import Id, Label
from homeroom.table.core.readers import GM
from homeroom.table.core.state import Seat
from homeroom.table.core.wording import counted
from homeroom.table.story.sessions import sitting

MOST_AWARDED = 99
POPS_LAPSE = "Unspent Pops don’t carry over to the next session."
PRINCIPALS_OWN = Funds(pops=2, money=100)
PRINCIPALS_PER_PLAYER = Funds(pops=1, money=200)


class AllowancePaid(ValleyEvent):
    stored_as = "allowance_paid"

    seat: str
    session: int
    allowance: Funds
    to_principal: Funds
    in_place_of: str | None = None
    """A removed seat, for which the Principal was paid already."""
    adds_a_place: bool = False

    def holds(self, story: ValleyState) -> bool:
        return story.in_session and story.session == self.session and self.seat not in story.paid

    def apply(self, story: ValleyState) -> ValleyState:
        story = story.with_purse(self.seat, story.purse(self.seat) + self.allowance)
        others = (seat for seat in story.paid if seat != self.in_place_of)
        story = story.with_purse(GM, story.purse(GM) + self.to_principal)
        return story.but(paid=(*others, self.seat), places_added=story.places_added + self.adds_a_place)


class ShareReturned(ValleyEvent):
    """What the Principal had for a removed seat, whose place has been paid for twice."""

    stored_as = "share_returned"

    seat: str
    funds: Funds

    def holds(self, story: ValleyState) -> bool:
        return self.seat in story.paid and story.purse(GM).covers(self.funds)

    def apply(self, story: ValleyState) -> ValleyState:
        others = tuple(seat for seat in story.paid if seat != self.seat)
        story = story.with_purse(GM, story.purse(GM) - self.funds)
        return story.but(paid=others, places_added=max(0, story.places_added - 1))


class PopsAwarded(ValleyEvent):
    stored_as = "pops_awarded"

    seat: str
    pops: int

    def apply(self, story: ValleyState) -> ValleyState:
        return story.with_purse(self.seat, story.purse(self.seat) + Funds(pops=self.pops))


class FundsSpent(ValleyEvent):
    """On something other than a roll."""

    stored_as = "funds_spent"

    seat: str
    funds: Funds

    def holds(self, story: ValleyState) -> bool:
        return story.purse(self.seat).covers(self.funds)

    def apply(self, story: ValleyState) -> ValleyState:
        return story.with_purse(self.seat, story.purse(self.seat) - self.funds)


class PurseSet(ValleyEvent):
    stored_as = "purse_set"

    seat: str
    pops: int | None
    money: int | None

    def apply(self, story: ValleyState) -> ValleyState:
        changes = self.model_dump(include={"pops", "money"}, exclude_none=True)
        return story.with_purse(self.seat, story.purse(self.seat).but(**changes))


def pay_allowance(act: Play, seat: Seat, *, late: bool = True) -> None:
    """Once a session, however often the player comes and goes. The Principal is paid once for each place."""
    story = act.story
    if story.in_session and seat.id not in story.paid:
        allowance = Funds(pops=story.rules.pops, money=story.rules.money)
        removed = next((paid for paid in story.paid if paid not in act.table.seats), None)
        event = AllowancePaid(
            seat=seat.id,
            session=story.session,
            allowance=allowance,
            to_principal=Funds() if removed else PRINCIPALS_PER_PLAYER,
            in_place_of=removed,
            adds_a_place=late and not removed,
        )
        fresh = f"starts the {sitting(act.table)} with {allowance}"
        how = f"adds {allowance} to what was left" if story.purse(seat.id) else fresh
        act.record(event, public(f"{seat.name} {how}.", "reward", "S6"))


def return_share(act: Play, seat: Seat, same_player: Seat | None) -> None:
    """The Principal ends up with the same whether a seat is removed before or after another is taken in its place."""
    story = act.story
    paid_twice = same_player.id in story.paid if same_player else story.places_added > 0
    if story.in_session and seat.id in story.paid and paid_twice:
        funds = PRINCIPALS_PER_PLAYER.within(story.spendable(GM))
        lines = [aside(f"The Principal gives back {funds}, which came with {seat.name}’s seat.")] if funds else []
        act.record(ShareReturned(seat=seat.id, funds=funds), *lines)


def award(act: Play, seat: Seat, pops: int, reason: str, rule: str) -> None:
    # With no GM, the lines around it all speak of characters.
    earner = (act.table.has_no_gm and act.story.own_character(seat.id)) or seat
    text = f"{earner.name} earns {counted(pops, 'Pop')}" + (f": {reason}" if reason else ".")
    act.record(PopsAwarded(seat=seat.id, pops=pops), public(text, "reward", rule).noted("earned"))


class AwardPops(ValleyCommand):
    """Reward a player for brave or epic play."""

    role = "gm"
    spoken = ("reason",)
    type: Literal["award_pops"] = "award_pops"
    seat: Id
    pops: Annotated[int, Field(ge=1, le=MOST_AWARDED)] = 1
    reason: Label = ""

    def decide(self, act: Play) -> None:
        award(act, act.player(self.seat), self.pops, self.reason, "S8")
        if not act.story.in_session and act.story.rules.leftovers == "lost":
            act.tell(public(POPS_LAPSE, rule="S9"))


class SetPurse(ValleyCommand):
    """Set the Pops or the money in any purse, the Principal's included."""

    role = "gm"
    type: Literal["set_purse"] = "set_purse"
    seat: Id
    pops: Pops | None = None
    money: Money | None = None

    def decide(self, act: Play) -> None:
        # People see a purse without what waiting real dice have locked, so that is kept on top of the new amount.
        locked = act.story.locked_funds(self.seat)
        event = PurseSet(
            seat=self.seat,
            pops=None if self.pops is None else self.pops + locked.pops,
            money=None if self.money is None else self.money + locked.money,
        )
        purse = event.apply(act.story).spendable(self.seat)
        if self.seat == GM:
            act.record(event, aside(f"The Principal’s purse is set to {purse}."))
        else:
            act.record(event, public(f"{act.player(self.seat).name}’s purse is set to {purse}."))
