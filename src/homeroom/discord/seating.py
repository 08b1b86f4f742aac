"""Taking a seat from Discord, or asking for one that is there already."""

from contextlib import suppress

from pydantic import ValidationError

from homeroom.discord.messages import Button, Done, Message, Route, choice, menu, stale, turned_to
from homeroom.discord.players import Visitor
from homeroom.discord.text import bold, one_line
from homeroom.host import claims, keys
from homeroom.host.host import AnyTable
from homeroom.store.discord_rows import MemberRow
from homeroom.table.core.model import stamp
from homeroom.table.core.refusal import Missing, Refusal, malformed
from homeroom.table.tools.seats import ClaimSeat, Join


def seat_buttons(table: str) -> tuple[Button, ...]:
    return (
        Button(label="Take a seat", route=Route("join", table), main=True),
        Button(label="My seat is here already", route=Route("seats", table)),
    )


def waiting_buttons(table: str) -> tuple[Button, ...]:
    return (
        Button(label="Am I in?", route=Route("play", table), main=True),
        Button(label="Take it back", route=Route("withdraw", table)),
    )


def _table(visitor: Visitor) -> AnyTable:
    return visitor.host.table(visitor.link().table_id)


def _holder(visitor: Visitor, table: AnyTable) -> str:
    member = visitor.host.discord.member(table.id, visitor.user)
    return member.holder if member else ""


def _admit(visitor: Visitor, table: AnyTable, command: Join | ClaimSeat) -> str:
    """Being in the linked channel is the invite, for as long as the invite is open."""
    earlier = _holder(visitor, table)
    holder, _ = table.admit(table.invite, command)
    visitor.host.discord.set_member(MemberRow(table.id, visitor.user, holder))
    if earlier in table.table.claims:
        with suppress(Missing):
            claims.withdraw(table, earlier)
    return holder


def join(visitor: Visitor, name: str | None = None) -> Done | Message:
    table = _table(visitor)
    if table.table.seat_held_by(_holder(visitor, table)):
        return Done()
    try:
        _admit(visitor, table, Join(id=keys.new_key(), name=name or visitor.name))
    except ValidationError as error:
        raise malformed(error) from None
    except Refusal as refusal:
        if refusal.code != "name_taken":
            raise
        return seats(visitor).but(text=f"{one_line(refusal.message)} To go by another name, give it to /join.")
    return Done()


def seats(visitor: Visitor, page: int | None = None) -> Message:
    table = _table(visitor)
    table.check_invite(table.invite)
    if not table.table.players:
        return Message(text="Nobody has a seat yet.", rows=(seat_buttons(table.id)[:1],))
    choices = (choice(stamp(seat.id), f"I’m {seat.name}") for seat in table.table.players)
    text = "Which is yours? Once you are let in, any other device on that seat is signed out."
    return Message(text=text, rows=(menu("Ask for a seat…", Route("claim", table.id), choices, page),))


def claim(visitor: Visitor, picked: str) -> Done | Message:
    if (page := turned_to(picked)) is not None:
        return seats(visitor, page)
    table = _table(visitor)
    holder = _holder(visitor, table)
    if own := table.table.seat_held_by(holder):
        raise Refusal("already_seated", f"You already have a seat here, as {own.name}.")
    if (seat := next((seat for seat in table.table.players if stamp(seat.id) == picked), None)) is None:
        raise stale()
    if holder not in table.table.claims or table.table.claims[holder].seat != seat.id:
        holder = _admit(visitor, table, ClaimSeat(id=keys.new_key(), seat=seat.id))
    if (waiting := table.table.claims.get(holder)) is None:
        return Done()
    text = f"You have asked for the seat of {bold(seat.name)}. Say that your number is **{waiting.number}**."
    return Message(text=text, rows=(waiting_buttons(table.id),))


def withdraw(visitor: Visitor) -> Message:
    table = _table(visitor)
    if (holder := _holder(visitor, table)) not in table.table.claims:
        raise stale()
    claims.withdraw(table, holder)
    return Message(text="You withdrew your request for that seat.", rows=(seat_buttons(table.id),))
