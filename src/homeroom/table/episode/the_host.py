"""What the server's host can do at a table with no GM. Each is said in the log."""

from typing import Literal

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import TableEvent
from homeroom.table.core.lines import public
from homeroom.table.episode.duty import HandOver
from homeroom.table.story.people.seat_names import HOSTS_SEAT, UNNAMED
from homeroom.table.tools.seats import AnswerClaim, take_seat


class SeatHost(TableCommand):
    role = "host"
    anonymous = True
    type: Literal["seat_host"] = "seat_host"

    def decide(self, act: AnyAct) -> None:
        if HOSTS_SEAT in act.table.seats:
            act.tell()
        else:
            take_seat(act, UNNAMED, has_phone=True, id=HOSTS_SEAT)


class AnswerClaimAsHost(AnswerClaim):
    role = "host"
    anonymous = True
    type: Literal["answer_claim_as_host"] = "answer_claim_as_host"  # type: ignore[assignment]


class CaseSpoiled(TableEvent):
    """Changes nothing, but no undo can take its line out of the log."""

    stored_as = "case_spoiled"
    lasting = True


class BackedUp(CaseSpoiled):
    stored_as = "backed_up"


class AnnounceBackup(TableCommand):
    role = "host"
    anonymous = True
    type: Literal["announce_backup"] = "announce_backup"

    def decide(self, act: AnyAct) -> None:
        act.record(BackedUp(), public("The host has made a backup, which holds all of this table’s secrets.", "safety"))


class Spoil(TableCommand):
    role = "host"
    anonymous = True
    type: Literal["spoil"] = "spoil"
    by: Literal["seat", "export"]

    def decide(self, act: AnyAct) -> None:
        did = f"taken the {act.gm_title}’s seat" if self.by == "seat" else "exported this table"
        act.record(CaseSpoiled(), public(f"The host has {did}, and can read all of its secrets.", "safety"))
        if self.by == "seat":
            HandOver(id=self.id, duty="off").decide(act)
