"""A request for a seat, from the side of whoever made it: taking it back, and hearing how it ended."""

from itertools import islice

from homeroom.host import keys
from homeroom.host.host import AnyTable
from homeroom.host.log import END
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Unidentified
from homeroom.table.tools.seats import ClaimAnswered, ClaimDropped, WithdrawClaim

_ENTRIES_SEARCHED = 200
"""Anyone with a dead key can ask, so the search is short. Later, they hear only that they have no seat."""


def withdraw(table: AnyTable, holder: str) -> None:
    # A command needs a seat to come from. This one is anonymous, so the log doesn't put it down to the GM.
    table.run(GM, WithdrawClaim(id=keys.new_key(), claim=holder))


def why_not_seated(table: AnyTable, holder: str) -> Unidentified | None:
    """If that holder's request for a seat has lately come to nothing."""
    chair = table.table.chair[0].upper() + table.table.chair[1:]
    for entry in islice(table.log.entries(END, backwards=True), _ENTRIES_SEARCHED):
        for fact in entry.facts:
            match fact.event:
                case ClaimAnswered(claim=claim, approved=False) if claim == holder:
                    return Unidentified("claim_refused", f"{chair} said no to your request for that seat.")
                case ClaimDropped(claim=claim, why="spare") if claim == holder:
                    message = f"{chair} let another device or browser into that seat. Play there, or ask again."
                    return Unidentified("claim_spare", message)
                case ClaimDropped(claim=claim) if claim == holder:
                    return Unidentified("claim_withdrawn", "You withdrew your request for that seat.")
    return None
