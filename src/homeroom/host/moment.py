"""A table as of one entry. It is replaced whole after each commit, so readers need no lock."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Generic

from homeroom.host.log import StoredLog
from homeroom.host.shown_log import ShownLog
from homeroom.table.core.events import Entry
from homeroom.table.core.lines import is_desk_work
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.state import State
from homeroom.table.core.story import S
from homeroom.table.tools.undo import ends_the_offer, why_it_stands
from homeroom.table.views.log import RECENT, EntryView, Recent, entry_view, entry_views

LATEST_PREP = 6


@dataclass(frozen=True)
class Moment(Generic[S]):
    state: State[S]
    position: int
    number: int
    recent: Mapping[str, Recent]
    """For each seat, and for the screen."""
    prep: tuple[EntryView, ...]
    """The latest changes at the GM's desk, newest first."""

    def then(self, entry: Entry, state: State[S], log: StoredLog[S], *, rewound: bool) -> "Moment[S]":
        has_no_gm = state.table.has_no_gm
        if rewound or state.table.seats.keys() - self.recent.keys() or has_no_gm != self.state.table.has_no_gm:
            return Moment(state, self.position + 1, entry.number, *_read_recent(log, state, entry.number))
        views = entry_views(entry, (*state.table.seats, SCREEN))
        recent = {seat: self.recent[seat] for seat in views}
        for seat, seen in views.items():
            if has_no_gm and seat != GM:
                recent[seat] = recent[seat].settled() if ends_the_offer(entry, seat) else recent[seat]
                seen = seen and _as_offered(seen, entry, is_answered=False)
            recent[seat] = recent[seat].then(seen) if seen else recent[seat]
        return Moment(state, self.position + 1, entry.number, recent, (*_as_prep(entry), *self.prep)[:LATEST_PREP])


def load(log: StoredLog[S]) -> Moment[S]:
    state, position, number = log.latest()
    return Moment(state, position, number, *_read_recent(log, state, number))


def _as_offered(seen: EntryView, entry: Entry, *, is_answered: bool) -> EntryView:
    """For a player at a table with no GM."""
    return seen.but(can_undo=seen.can_undo and not (is_answered or why_it_stands(entry)))


def _as_prep(entry: Entry) -> list[EntryView]:
    return [seen] if is_desk_work(entry.lines) and (seen := entry_view(entry, GM, with_prep=True)) else []


def _read_recent(log: StoredLog[S], state: State[S], number: int) -> tuple[dict[str, Recent], tuple[EntryView, ...]]:
    """Prep is looked for only among the entries that are read anyway."""
    found: dict[str, list[EntryView]] = {seat: [] for seat in (*state.table.seats, SCREEN)}
    prep: list[EntryView] = []
    answered: set[str] = set()
    for entry in ShownLog(log, state.table).entries(number + 1, backwards=True):
        if not (wanting := tuple(seat for seat, views in found.items() if len(views) < RECENT)):
            break
        prep += _as_prep(entry) if len(prep) < LATEST_PREP else []
        for seat, seen in entry_views(entry, wanting).items():
            if state.table.has_no_gm and seat != GM:
                seen = seen and _as_offered(seen, entry, is_answered=seat in answered)
                answered |= {seat} if ends_the_offer(entry, seat) else set()
            found[seat] += [seen] if seen else []
    return {seat: reduce(Recent.then, reversed(views), Recent()) for seat, views in found.items()}, tuple(prep)
