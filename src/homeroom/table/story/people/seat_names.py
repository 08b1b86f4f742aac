"""What a seat is called. One that was taken with no name goes by its character's."""

from typing import Any, Literal

from homeroom.table.core.act import Act
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import TableEvent
from homeroom.table.core.lines import public
from homeroom.table.core.model import Name
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import Seat, Table

HOSTS_SEAT = "host"
"""At a table with no GM, the id of the player's seat that the host is given, by which they find it again."""
UNNAMED = "Player 1"


def is_unnamed(seat: Seat) -> bool:
    return (seat.id, seat.name) == (HOSTS_SEAT, UNNAMED)


class SeatRenamed(TableEvent):
    stored_as = "seat_renamed"

    seat: str
    name: str

    def holds(self, table: Table) -> bool:
        return self.seat in table.seats

    def apply(self, table: Table) -> Table:
        return table.with_seat(table.seats[self.seat].but(name=self.name))


class SeatNameChosen(SeatRenamed):
    """An undo can't give back a name that someone else may have taken since."""

    stored_as = "seat_name_chosen"
    lasting = True


def name_after_character(act: Act[Any], seat: str | None, name: str) -> None:
    if (owner := act.table.seats.get(seat or "")) and is_unnamed(owner) and not act.table.seat_called(name):
        act.record(SeatRenamed(seat=owner.id, name=name))


class RenameSeat(TableCommand):
    """Change the name that you go by as a player."""

    role = "seat"
    type: Literal["rename_seat"] = "rename_seat"
    name: Name

    def decide(self, act: AnyAct) -> None:
        seat = act.player(act.seat.id)
        if act.table.seat_called(self.name) not in (None, seat):
            raise Refusal("name_taken", f"{self.name} is already at this table. Add an initial.")
        # A seat with no name of its own has its character's, and the character keeps it.
        is_shared = any(one.name == seat.name and one.seat == seat.id for one in act.story.cast.values())
        words = f"{seat.name}’s player is called" if is_shared else f"{seat.name} now goes by"
        lines = [public(f"{words} {self.name}.")] if self.name != seat.name else []
        act.record(SeatNameChosen(seat=seat.id, name=self.name), *lines)


def greeting(name: str) -> str:
    """
    >>> greeting("Ana"), greeting(UNNAMED)
    ('Hi, Ana!', 'Hi there!')
    """
    return "Hi there!" if name == UNNAMED else f"Hi, {name}!"
