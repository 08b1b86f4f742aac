"""Being away, which holds nobody up. With no GM, the other players can decide that someone is."""

from typing import Literal

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import TableEvent
from homeroom.table.core.lines import public
from homeroom.table.core.model import Id, without
from homeroom.table.core.refusal import Forbidden, Refusal
from homeroom.table.core.state import Seat, Table


class AwayMarked(TableEvent):
    stored_as = "away_marked"

    seat: str
    away: bool

    def apply(self, table: Table) -> Table:
        table = table.but(said_to_be_away=without(table.said_to_be_away, self.seat))
        return table.with_seat(table.seats[self.seat].but(away=self.away))


class AwayProposed(TableEvent):
    stored_as = "away_proposed"

    seat: str
    by: str

    def holds(self, table: Table) -> bool:
        return self.by in table.seats and self.seat in (seat.id for seat in table.present)

    def apply(self, table: Table) -> Table:
        return table.but(said_to_be_away=table.said_to_be_away | {self.seat: self.by})


class MarkAway(TableCommand):
    """Mark a player as away, or back. A player can mark only themselves, unless the table has no GM.

    There, marking another player takes a third's agreement, if there is a third. `away` false turns it down.
    """

    role = "seat"
    type: Literal["mark_away"] = "mark_away"
    seat: Id
    away: bool = True

    def decide(self, act: AnyAct) -> None:
        seat = act.player(self.seat)
        if not self.away and seat.id in act.table.said_to_be_away:
            act.record(AwayMarked(seat=seat.id, away=False), public(f"{seat.name} is still here."))
        elif act.seat.is_gm or seat.id == act.seat.id:
            line = public(f"{seat.name} is {'away' if self.away else 'back'}.")
            act.record(AwayMarked(seat=seat.id, away=self.away), line)
            if not self.away:
                act.game.welcome(act, seat)
        elif act.table.has_no_gm and self.away:
            _propose(act, seat)
        else:
            who = seat.name if act.table.has_no_gm else f"{seat.name} or the {act.gm_title}"
            raise Forbidden("not_yours", f"Only {who} can do that.")


def _propose(act: AnyAct, seat: Seat) -> None:
    table = act.table
    if act.seat.away:
        raise Refusal("not_a_voter", "You are marked away yourself. Come back first.")
    if seat not in table.present:
        raise Refusal("already_away", f"Nobody is waiting for {seat.name}.")
    by = table.said_to_be_away.get(seat.id, act.seat.id)
    if by == act.seat.id and table.can_agree_on_absence(seat.id, by):
        act.record(AwayProposed(seat=seat.id, by=by), public(f"{act.seat.name} thinks that {seat.name} has left."))
    else:
        line = public(f"{act.seat.name} marks {seat.name} away. Play goes on without them until they are back.")
        act.record(AwayMarked(seat=seat.id, away=True), line)
