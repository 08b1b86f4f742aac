"""Checking an export's log by folding it, which also gives the rows and snapshots to store."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import ValidationError

from homeroom.host.files.album import Album
from homeroom.host.files.unpacking import Folder, bad_import, too_large
from homeroom.host.log import END, row_of
from homeroom.store.store import EntryRow, Part, SnapshotRow
from homeroom.store.thinning import RECENT_PERIODS, SNAPSHOT_EVERY
from homeroom.table import codec
from homeroom.table.core.events import Entry, Mark, holds, with_fact
from homeroom.table.core.refusal import malformed
from homeroom.table.core.rewind import Struck, struck_by
from homeroom.table.core.state import State
from homeroom.table.game import Game

_PART = 256 * 1024

Keep = Callable[[Part], None]


class WrittenLog:
    """Read twice: first for its undos, which say what in it is struck."""

    def __init__(self, game: Game[Any], folder: Folder, longest_entry: int) -> None:
        self.game, self._folder, self._longest_entry = game, folder, longest_entry
        self.length = 0
        undos = []
        for entry in self._as_written():
            self.length += 1
            if entry.events(Struck):
                undos.append(entry)
        standing = (fact.event for entry in struck_by(undos) for fact in entry.standing())
        self._struck: set[Mark] = {mark for event in standing if isinstance(event, Struck) for mark in event.marks}

    def __iter__(self) -> Iterator[Entry]:
        for entry in self._as_written():
            yield replace(entry, struck=frozenset(mark[1] for mark, _ in entry.marked() if mark in self._struck))

    def _as_written(self) -> Iterator[Entry]:
        last = 0
        with self._folder.open("log.jsonl") as log:
            for line, text in enumerate(iter(partial(log.readline, self._longest_entry), b""), start=1):
                if len(text) == self._longest_entry:
                    raise too_large(f"Entry {line} of that import is over 16 MB.")
                try:
                    entry = codec.read_entry(self.game, text)
                except ValidationError as error:
                    raise bad_import(f"in entry {line}, {malformed(error).message}") from None
                except ValueError as error:
                    raise bad_import(f"in entry {line}, {error}.") from None
                # Numbers have to be left for the entries to come.
                if not last < entry.number < END // 2:
                    raise bad_import(f"entry {line} has a number that is repeated or out of order.")
                last = entry.number
                yield entry


def replay(log: WrittenLog, album: Album, keep: Keep) -> State[Any]:
    """Every event that stands must find what it needs, and every seat's view must come of the result."""
    game, rows = log.game, list[EntryRow]()
    state: State[Any] = game.first_state
    line = unkept = snapshot_due = 0
    try:
        for line, entry in enumerate(log, start=1):
            state = _after(state, entry, line)
            album.read(entry)
            rows.append(row_of(entry, line))
            unkept += len(rows[-1].body)
            to_come = log.length - line
            is_recent = not to_come or (line % SNAPSHOT_EVERY == 0 and to_come < RECENT_PERIODS * SNAPSHOT_EVERY)
            if unkept > _PART or len(rows) == 5 * SNAPSHOT_EVERY or is_recent:
                keep(rows)
                rows, unkept, snapshot_due = [], 0, snapshot_due - unkept
                # The older ones are together no larger than the log, and the store thins them further.
                if snapshot_due <= 0 or is_recent:
                    keep(snapshot := SnapshotRow(entry.number, codec.state_shape(game), codec.write_state(state)))
                    snapshot_due = len(snapshot.body)
        for seat in state.table.seats.values():
            game.view(state, seat)
    except (LookupError, AssertionError, ValueError):
        raise bad_import(f"by entry {line}, it refers to something that isn’t there.") from None
    return state


def _after(state: State[Any], entry: Entry, line: int) -> State[Any]:
    # An NPC who is brought back has their old id, and is struck out if their deletion is undone.
    created = (new_id for new_id in entry.created if not (entry.struck and new_id in state.story.cast))
    if repeated := _taken(state, created):
        raise bad_import(f"entry {line} repeats the id {repeated[:64]}.")
    for fact in entry.standing():
        if not holds(state, fact.event):
            raise bad_import(
                f"in entry {line}, {fact.event.stored_as} repeats an id, or needs something that isn’t there."
            )
        state = with_fact(state, fact, entry.number)
    return state


def _taken(state: State[Any], ids: Iterable[str]) -> str | None:
    """An id that is in use already. Pending actions don't count: an Aspect's use passes its id to its roll."""
    story = state.story
    named = (state.table.seats, story.cast, story.notes, story.scenes, story.pictures)
    return next((new_id for new_id in ids if any(new_id in things for things in named)), None)
