"""What the log folds into."""

from dataclasses import dataclass
from typing import Generic, Literal

from homeroom.table.core.memory import Jotting
from homeroom.table.core.model import Model
from homeroom.table.core.readers import GM
from homeroom.table.core.story import S

Duty = Literal["off", "foes", "all"]
"""How much of the GM's work the Substitute does."""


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
    substitute: Duty = "off"
    seed: int | None = None
    """What its first episode is written from. No view has it."""
    fault: bool = False
    """The Substitute has failed at something, and waits to be asked to try again."""

    @property
    def has_no_gm(self) -> bool:
        return self.substitute == "all"

    @property
    def present(self) -> list[Seat]:
        """The players who have a say: those on a phone, and not away."""
        return [seat for seat in self.players if seat.holder and not seat.away]

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.is_gm]

    def seat_held_by(self, holder: str) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.holder == holder), None)

    def seat_called(self, name: str) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.name.casefold() == name.casefold()), None)

    def with_seat(self, seat: Seat) -> "Table":
        return self.but(seats={**self.seats, seat.id: seat})


@dataclass(frozen=True)
class State(Generic[S]):
    table: Table
    story: S


def may_read(seat: Seat, jotting: Jotting) -> bool:
    """A private one is kept from the GM too, even through its writer's eyes."""
    return jotting.shared or (jotting.seat == seat.id and not isinstance(seat, LookedThrough))
