"""One table's stored log, read as entries and states."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic

from pydantic import ValidationError

from homeroom.store.store import Commit, EntryRow, SnapshotRow, Store
from homeroom.store.thinning import SNAPSHOT_EVERY
from homeroom.table import codec
from homeroom.table.core.events import Entry, fold
from homeroom.table.core.memory import Recap
from homeroom.table.core.model import Model
from homeroom.table.core.phrases import read
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.state import State
from homeroom.table.core.story import S
from homeroom.table.engine import Decision
from homeroom.table.game import Game
from homeroom.table.story.plot.recaps.recap import recap
from homeroom.table.story.plot.recaps.session import episode_in, played

logger = logging.getLogger(__name__)

END = 2**53
"""Beyond every entry's number."""
_BATCH = 100


class Heading(Model):
    entry: int
    title: str


class Session(Heading):
    scenes: tuple[Heading, ...] = ()


def row_of(entry: Entry, position: int, command: str | None = None, fingerprint: str | None = None) -> EntryRow:
    is_heading = any(line.kind in ("session", "scene") for fact in entry.facts for line in fact.lines)
    return EntryRow(
        position, entry.number, command, fingerprint, codec.write_entry(entry), is_heading, sorted(entry.struck)
    )


@contextmanager
def reading(table: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        logger.warning("Table %s can't be read: %s", table, type(error).__name__)
        message = "This table’s saved data is damaged, or is from a newer Homeroom. It has been left untouched."
        raise Refusal("table_unreadable", message) from error


class StoredLog(Generic[S]):
    def __init__(self, store: Store, table: str, game: Game[S]) -> None:
        self._store = store
        self._table = table
        self._game = game
        self._overdue_at: int | None = None

    def entry(self, number: int) -> Entry | None:
        row = self._store.entry(self._table, number)
        return self.read(row) if row else None

    def since(self, number: int) -> tuple[State[S], Sequence[Entry]]:
        with reading(self._table):
            return self._since(number)[:2]

    def latest(self) -> tuple[State[S], int, int]:
        """The state, with the position and number of the last entry."""
        state, entries, last = self._since(END)
        if last and len(entries) > SNAPSHOT_EVERY:
            # As after an upgrade, when the stored snapshots are of another shape.
            self._overdue_at = last.position + 1
        return fold(state, entries), last.position if last else 0, last.number if last else 0

    def _since(self, number: int) -> tuple[State[S], Sequence[Entry], EntryRow | None]:
        snapshot, rows = self._store.since(self._table, number, codec.state_shape(self._game))
        if rows and rows[-1].position - (rows[0].position - 1 if snapshot else 0) != len(rows):
            raise ValueError("an entry is missing from the log")
        state = self._game.first_state
        if snapshot:
            try:
                state = codec.read_state(self._game, snapshot.body)
            except ValidationError:
                # A snapshot holds nothing that the log doesn't, so a damaged one is passed over.
                return self._since(snapshot.number)
        return state, [self.read(row) for row in rows[bool(snapshot) :]], rows[-1] if rows else None

    def made_by(self, command: str) -> tuple[Entry, str | None] | None:
        """The entry that a command has already made, and the fingerprint of its body."""
        row = self._store.entry_for(self._table, command)
        return (self.read(row), row.fingerprint) if row else None

    def commit_for(self, decision: Decision[S], position: int, command: str | None, fingerprint: str | None) -> Commit:
        entry, rewound = decision.entry, decision.rewound
        snapshot = None
        if rewound or position % SNAPSHOT_EVERY == 0 or position == self._overdue_at:
            snapshot = SnapshotRow(entry.number, codec.state_shape(self._game), codec.write_state(decision.state))
        return Commit(
            table=self._table,
            entry=row_of(entry, position, command, fingerprint),
            strikes={old.number: sorted(old.struck) for old in rewound.changed} if rewound else {},
            rewound_to=rewound.event.since if rewound else None,
            snapshot=snapshot,
        )

    def sessions(self) -> list[Session]:
        """With the scenes of each. Anyone may see these."""
        sessions = [Session(entry=0, title="Before the first session")]
        for entry in map(self.read, self._store.headings(self._table)):
            for line in (line for fact in entry.standing() for line in fact.lines if line.audience is None):
                if line.kind == "session":
                    sessions.append(Session(entry=entry.number, title=f"Session {len(sessions)}"))
                elif line.kind == "scene":
                    sessions[-1] = sessions[-1].but(
                        scenes=(*sessions[-1].scenes, Heading(entry=entry.number, title=read(line.text, SCREEN)))
                    )
            if sessions[1:] and (episode := episode_in([entry])):
                sessions[-1] = sessions[-1].but(title=f"Episode {episode}")
        return sessions

    def recaps(self, state: State[S], seats: Sequence[str], session: int, table_name: str) -> list[Recap]:
        sessions = self.sessions()
        if not 0 <= session < len(sessions):
            raise Missing("no_such_session", f"There has been no session {session}.")
        end = sessions[session + 1].entry if sessions[session + 1 :] else END
        since = self.entries(end, backwards=False) if sessions[session + 1 :] else ()
        later = (fact for entry in since for fact in entry.standing())
        what_happened = played(state, session, self.entries(end, backwards=True), later, self._game.gm_title)
        title = f"Episode {what_happened.episode}" if what_happened.episode else sessions[session].title
        return [recap(f"{table_name}: {title}", what_happened, seat) for seat in seats]

    def entries(self, number: int, *, backwards: bool) -> Iterator[Entry]:
        batch_from = self._store.entries_before if backwards else self._store.entries_after
        while rows := batch_from(self._table, number, _BATCH):
            yield from map(self.read, rows)
            number = rows[-1].number

    def read(self, row: EntryRow) -> Entry:
        with reading(self._table):
            return codec.read_entry(self._game, row.body, row.struck)
