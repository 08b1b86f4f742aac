"""A table's log as people read it, a page at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from homeroom.host.log import StoredLog
from homeroom.table.core.events import Entry
from homeroom.table.core.lines import is_desk_work
from homeroom.table.core.masks_back import with_masks_back
from homeroom.table.core.readers import GM
from homeroom.table.core.spelling import searchable
from homeroom.table.core.state import Table
from homeroom.table.views.log import EntryView, entry_view


@dataclass(frozen=True)
class ShownLog:
    stored: StoredLog[Any]
    table: Table
    """It says which masks have been put back."""

    def entries(self, number: int, *, backwards: bool) -> Iterator[Entry]:
        stored = self.stored.entries(number, backwards=backwards)
        return (with_masks_back(entry, self.table.masks_back) for entry in stored)

    def page_after(self, seat: str, number: int, size: int, search: str = "", *, prep: bool = False) -> list[EntryView]:
        return list(islice(_visible(self.entries(number, backwards=False), seat, search, prep=prep), size))

    def page_before(
        self, seat: str, number: int, size: int, search: str = "", *, prep: bool = False
    ) -> list[EntryView]:
        """Oldest first, like every page."""
        return list(islice(_visible(self.entries(number, backwards=True), seat, search, prep=prep), size))[::-1]

    def prep_before(self, number: int, size: int, search: str = "") -> list[EntryView]:
        """Work at the desk, newest first."""
        entries = (entry for entry in self.entries(number, backwards=True) if is_desk_work(entry.lines))
        return list(islice(_visible(entries, GM, search, prep=True), size))


def _visible(entries: Iterable[Entry], seat: str, search: str, *, prep: bool) -> Iterator[EntryView]:
    # Pages are filled with what the seat may see: a short one would give away how much it may not.
    wanted = searchable(search).split()
    for seen in filter(None, (entry_view(entry, seat, with_prep=prep) for entry in entries)):
        text = searchable(" ".join(f"{line.label} {line.text}" for line in seen.lines)) if wanted else ""
        if all(word in text for word in wanted):
            yield seen
