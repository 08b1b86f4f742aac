"""What the log folds into."""

from dataclasses import dataclass
from typing import Generic, Literal

from homeroom.table.core.model import Model
from homeroom.table.core.story import S

GM = "gm"
"""The id of the GM's seat, at every table."""

SCREEN = "screen"
"""The id that a read-only screen has in place of a seat's."""


class Seat(Model):
    id: str
    name: str
    holder: str | None
    """Keys are issued to holders, so handing a seat to a new holder voids the old keys. None: it has no phone."""
    away: bool = False

    @property
    def is_gm(self) -> bool:
        return self.id == GM


class LookedThrough(Seat):
    """A player's seat while the GM sits in their place. It is never stored."""


class Claim(Model):
    """Someone without a key says that a seat is theirs."""

    id: str
    seat: str
    number: int
    """Shown on the claimant's screen and the GM's, to tell two claims apart."""


class UndoRequest(Model):
    entry: int
    seat: str
    what: str


class Boundary(Model):
    kind: Literal["line", "veil"]
    text: str


class Table(Model):
    seats: dict[str, Seat]
    claims: dict[str, Claim] = {}
    invite_open: bool = True
    invite_renewals: int = 0
    screen_renewals: int = 0
    paused: bool = False
    rolls_held: bool = False
    odds_shown: bool = True
    journals: dict[str, str] = {}
    boundaries: tuple[Boundary, ...] = ()
    undo_requests: tuple[UndoRequest, ...] = ()

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.is_gm]

    def seat_held_by(self, holder: str) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.holder == holder), None)

    def with_seat(self, seat: Seat) -> "Table":
        return self.but(seats={**self.seats, seat.id: seat})


@dataclass(frozen=True)
class State(Generic[S]):
    table: Table
    story: S
