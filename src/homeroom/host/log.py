"""One table's stored log, read as entries and states."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Generic

from homeroom.store.store import Commit, EntryRow, KeyRow, SnapshotRow, Store
from homeroom.table import codec
from homeroom.table.engine import Decision
from homeroom.table.events import Entry, fold
from homeroom.table.game import Game
from homeroom.table.state import S, State
from homeroom.table.views import EntryView, entry_view

END = 2**53
"""Beyond every entry's number."""
SNAPSHOT_EVERY = 100
_BATCH = 100


class StoredLog(Generic[S]):
    def __init__(self, store: Store, table: str, game: Game[S]) -> None:
        self._store = store
        self._table = table
        self._game = game

    def entry(self, number: int) -> Entry | None:
        row = self._store.entry(self._table, number)
        return self._read(row) if row else None

    def since(self, number: int) -> tuple[State[S], Sequence[Entry]]:
        snapshot = self._store.snapshot_before(self._table, number, codec.state_shape(self._game))
        state = codec.read_state(self._game, snapshot.body) if snapshot else self._game.first_state
        rows = self._store.entries_after(self._table, snapshot.number if snapshot else 0)
        return state, [self._read(row) for row in rows]

    def state(self) -> State[S]:
        return fold(*self.since(END))

    def tip(self) -> tuple[int, int]:
        """The position and number of the last entry."""
        last = self._store.entries_before(self._table, END, limit=1)
        return (last[0].position, last[0].number) if last else (0, 0)

    def made_by(self, command: str) -> tuple[Entry, str | None] | None:
        """The entry that a command has already made, and the fingerprint of its body."""
        row = self._store.entry_for(self._table, command)
        return (self._read(row), row.fingerprint) if row else None

    def append(
        self, decision: Decision[S], position: int, command: str | None, fingerprint: str | None, key: KeyRow | None
    ) -> None:
        entry, rewound = decision.entry, decision.rewound
        snapshot = None
        if rewound or position % SNAPSHOT_EVERY == 0:
            snapshot = SnapshotRow(entry.number, codec.state_shape(self._game), codec.write_state(decision.state))
        commit = Commit(
            entry=EntryRow(position, entry.number, command, fingerprint, codec.write_entry(entry)),
            strikes={old.number: sorted(old.struck) for old in rewound.changed} if rewound else {},
            rewound_to=rewound.event.since if rewound else None,
            snapshot=snapshot,
            key=key,
        )
        self._store.commit(self._table, commit)

    def page_after(self, seat: str, number: int, size: int) -> list[EntryView]:
        return list(islice(self._visible(seat, number, backwards=False), size))

    def page_before(self, seat: str, number: int, size: int) -> list[EntryView]:
        """Oldest first, like every page."""
        return list(islice(self._visible(seat, number, backwards=True), size))[::-1]

    def _visible(self, seat: str, number: int, *, backwards: bool) -> Iterator[EntryView]:
        # Pages are filled with what the seat may see: a short one would give away how much it may not.
        batch_from = self._store.entries_before if backwards else self._store.entries_after
        while rows := batch_from(self._table, number, _BATCH):
            yield from filter(None, (entry_view(self._read(row), seat) for row in rows))
            number = rows[-1].number

    def _read(self, row: EntryRow) -> Entry:
        return codec.read_entry(self._game, row.body, row.struck)
