"""What the log folds into."""

from collections import Counter
from dataclasses import dataclass
from typing import Generic, Literal

from homeroom.table.core.memory import Jotting
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.phrases import Mention
from homeroom.table.core.readers import GM
from homeroom.table.core.spelling import alike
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


class MaskBack(Model):
    """From an unmasking that is struck to the entry that struck it, players read the person's alias."""

    person: Mention
    unmasking: tuple[int, int]
    """Its entry, and its place there."""
    until: int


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
    masks_back: tuple[MaskBack, ...] = ()
    said_to_be_away: dict[str, str] = {}
    """By seat, the player who says so, until another agrees."""
    substitute: Duty = "off"
    seed: int | None = None
    """What its first episode is written from. No view has it."""
    fault: bool = False
    """The Substitute has failed at something, and waits to be asked to try again."""

    @property
    def has_no_gm(self) -> bool:
        return self.substitute == "all"

    def chairs(self, seat: Seat) -> bool:
        """Whether that seat settles what isn't the story: who gets in, the pause card, lines, veils and undos."""
        return seat.is_gm or (self.has_no_gm and seat.id in self.seats)

    @property
    def chair(self) -> str:
        """In words that follow "ask"."""
        return "someone at the table" if self.has_no_gm else f"the {self.seats[GM].name}"

    def others_present(self, *seats: str) -> list[Seat]:
        return [seat for seat in self.present if seat.id not in seats]

    def may_agree_to(self, request: UndoRequest, seat: str) -> bool:
        """With no GM. A player agrees to their own only if they are alone."""
        return seat != request.seat or not self.others_present(seat)

    def can_agree_on_absence(self, absentee: str, by: str) -> bool:
        """Whether a third player is here. Not one who is said to be away too, or two who left would stop the game."""
        return bool(self.others_present(absentee, by, *self.said_to_be_away))

    @property
    def present(self) -> list[Seat]:
        """The players who have a say: those on a phone, and not away."""
        return [seat for seat in self.players if seat.holder and not seat.away]

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.is_gm]

    def seat_held_by(self, holder: str) -> Seat | None:
        return _by_holder(self).get(holder)

    def seat_called(self, name: str) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.name.casefold() == name.casefold()), None)

    def seats_named_like(self, name: str) -> list[Seat]:
        """The players whom someone who gives that name may be."""
        return [seat for seat in self.players if alike(seat.name, name)]

    @property
    def lone_claims(self) -> list[Claim]:
        """Those for a seat that nobody else asks for."""
        asked = Counter(claim.seat for claim in self.claims.values())
        return [claim for claim in self.claims.values() if asked[claim.seat] == 1]

    def with_seat(self, seat: Seat) -> "Table":
        return self.but(seats={**self.seats, seat.id: seat})


@remembered
def _by_holder(table: Table) -> dict[str, Seat]:
    return {seat.holder: seat for seat in table.seats.values() if seat.holder}


@dataclass(frozen=True)
class State(Generic[S]):
    table: Table
    story: S


def may_read(seat: Seat, jotting: Jotting) -> bool:
    """A private one is kept from the GM too, even through its writer's eyes."""
    return jotting.shared or (jotting.seat == seat.id and not isinstance(seat, LookedThrough))
