"""Holders: those whom keys are issued to, and the seat that each has."""

from homeroom.host import keys
from homeroom.table.core.model import remembered
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Unidentified
from homeroom.table.core.state import LookedThrough, Seat, Table


def looking_as(seat: str) -> str:
    """The holder for a GM who is looking through a player's eyes."""
    return f"{GM}:{seat}"


def is_through_eyes(holder: str) -> bool:
    return holder.startswith(looking_as(""))


def screen_holder(table: Table) -> str:
    return f"{SCREEN}:{table.screen_renewals}"


@remembered
def ways_in(table: Table, secret: str) -> tuple[str | None, str]:
    """The invite, while it is open, and the screen's key."""
    invite = keys.derived(secret, f"invite {table.invite_renewals}")[:16] if table.invite_open else None
    return invite, keys.derived(secret, f"screen {table.screen_renewals}")[:24]


@remembered
def _onlookers(table: Table) -> dict[str, Seat]:
    """By holder. Each stays one object, on which its seat's view is remembered."""
    seats = table.seats.values()
    return {
        **{looking_as(seat.id): seat if seat.is_gm else LookedThrough(**vars(seat)) for seat in seats},
        screen_holder(table): Seat(id=SCREEN, name="The screen", holder=screen_holder(table)),
    }


def seat_of(table: Table, holder: str) -> Seat:
    if seat := table.seat_held_by(holder) or _onlookers(table).get(holder):
        return seat
    if holder in table.claims:
        nobody = "Nobody has" if table.has_no_gm else f"The {table.seats[GM].name} hasn’t"
        raise Unidentified("claim_waiting", f"{nobody} answered your request yet.")
    raise Unidentified("seat_gone", f"This device no longer has a seat at this table. {way_in(table)}")


def way_in(table: Table) -> str:
    return (
        f"Ask {table.chair} to show the invite, which is in the Menu, and scan it. "
        "If you have played here, you can then tap your name to get your seat back, with all that was yours."
    )
