"""Each player's private journal."""

from typing import Literal

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import TableEvent
from homeroom.table.core.model import Id, Prose
from homeroom.table.core.refusal import Forbidden
from homeroom.table.core.state import LookedThrough, Table


class JournalWritten(TableEvent):
    stored_as = "journal_written"

    seat: str
    text: str

    def apply(self, table: Table) -> Table:
        return table.but(journals={**table.journals, self.seat: self.text})


def with_added(journal: str, more: str) -> str:
    return journal if more in journal else f"{journal}\n\n{more}".strip()


class WriteJournal(TableCommand):
    """Replace your own private notes. The GM isn't shown them, but can find them in an export."""

    role = "seat"
    type: Literal["write_journal"] = "write_journal"
    text: Prose = ""
    seen: Id | None = None

    def decide(self, act: AnyAct) -> None:
        if isinstance(act.seat, LookedThrough):
            raise Forbidden("player_only", f"{act.seat.name}’s journal is private, so only they can write in it.")
        act.check_unchanged(act.table.journals.get(act.seat.id, ""), self.seen)
        act.record(JournalWritten(seat=act.seat.id, text=self.text))
