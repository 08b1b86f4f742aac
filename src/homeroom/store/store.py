"""Every read and write of the database."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, Select, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from homeroom.store import notices
from homeroom.store.batching import Batcher
from homeroom.store.database import translated
from homeroom.store.schema import entries, images, keys, snapshots, tables

_ENTRY = [column for column in entries.c if column is not entries.c.table_id]
_ADD_ENTRY = insert(entries)


class Clash(Exception):
    """Nothing was stored: the position or the command's id is taken, or the table is gone."""


@dataclass(frozen=True)
class TableRow:
    id: str
    game: str
    name: str
    secret: str
    created: int
    archived: bool = False
    lobby: str | None = None
    """Which run's QR code leads here, and to which of its invites."""
    opened: int = 0


@dataclass(frozen=True)
class EntryRow:
    position: int
    number: int
    command: str | None
    fingerprint: str | None
    body: str
    heading: bool = False
    struck: Sequence[int] = ()


@dataclass(frozen=True)
class SnapshotRow:
    number: int
    shape: str
    body: str


@dataclass(frozen=True)
class KeyRow:
    hash: str
    holder: str


@dataclass(frozen=True)
class Commit:
    """An entry, and all that has to be stored with it or not at all."""

    table: str
    entry: EntryRow
    strikes: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """Earlier entries' numbers, with the places now struck in each."""
    rewound_to: int | None = None
    """Snapshots from this entry on are no longer true."""
    snapshot: SnapshotRow | None = None
    key: KeyRow | None = None
    image: tuple[str, bytes] | None = None


class Store:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.shared = engine.dialect.name == "postgresql"
        """Other servers may be writing to it too."""
        self._writer = Batcher(self._write, Clash)

    def close(self) -> None:
        self._writer.close()
        self._engine.dispose()

    def create_table(
        self, table: TableRow, key: KeyRow, log: Sequence[EntryRow] = (), pictures: Mapping[str, bytes] | None = None
    ) -> None:
        with self._transaction() as db:
            db.execute(insert(tables), asdict(table))
            db.execute(insert(keys), {"table_id": table.id, **asdict(key)})
            for start in range(0, len(log), 1000):
                db.execute(_ADD_ENTRY, [{"table_id": table.id, **vars(row)} for row in log[start : start + 1000]])
            for image, content in (pictures or {}).items():
                db.execute(insert(images), {"table_id": table.id, "id": image, "content": content})

    def table(self, table: str) -> TableRow | None:
        return next((TableRow(*row) for row in self._read(select(tables).where(tables.c.id == table))), None)

    def tables(self) -> list[TableRow]:
        return [TableRow(*row) for row in self._read(select(tables).order_by(tables.c.created.desc()))]

    def change_table(self, table: str, **changes: object) -> None:
        with self._transaction() as db:
            db.execute(update(tables).where(tables.c.id == table).values(changes))

    def delete_table(self, table: str) -> None:
        with self._transaction() as db:
            db.execute(delete(tables).where(tables.c.id == table))

    def add_key(self, table: str, key: KeyRow) -> None:
        with self._transaction() as db:
            db.execute(insert(keys), {"table_id": table, **asdict(key)})

    def holder(self, table: str, key_hash: str) -> str | None:
        query = select(keys.c.holder).where(keys.c.hash == key_hash, keys.c.table_id == table)
        return next((holder for (holder,) in self._read(query)), None)

    def image(self, table: str, image: str) -> bytes | None:
        query = select(images.c.content).where(images.c.table_id == table, images.c.id == image)
        return next((content for (content,) in self._read(query)), None)

    def image_ids(self, table: str) -> list[str]:
        return [image for (image,) in self._read(select(images.c.id).where(images.c.table_id == table))]

    def commit(self, commit: Commit) -> Future[None]:
        """Done once it is on disk. It fails with Clash or StoreError."""
        return self._writer.submit(commit)

    def entry(self, table: str, number: int) -> EntryRow | None:
        return next(iter(self._entries(table, entries.c.number == number)), None)

    def entry_for(self, table: str, command: str) -> EntryRow | None:
        return next(iter(self._entries(table, entries.c.command == command)), None)

    def entries_after(self, table: str, number: int, limit: int | None = None) -> list[EntryRow]:
        """Oldest first."""
        return self._entries(table, entries.c.number > number, limit)

    def entries_before(self, table: str, number: int, limit: int) -> list[EntryRow]:
        """Newest first."""
        return self._entries(table, entries.c.number < number, limit, backwards=True)

    def headings(self, table: str) -> list[EntryRow]:
        return self._entries(table, entries.c.heading.is_(True))

    def since(self, table: str, number: int, shape: str) -> tuple[SnapshotRow | None, list[EntryRow]]:
        """The last snapshot before that entry, and the entries from the snapshot's own on.

        In one statement, so that another server's undo can't come between the two.
        """
        usable = (snapshots.c.table_id == table, snapshots.c.number < number, snapshots.c.shape == shape)
        start = select(snapshots.c.number).where(*usable).order_by(snapshots.c.number.desc()).limit(1)
        first = start.correlate(None).scalar_subquery()
        own = (snapshots.c.table_id == table) & (snapshots.c.number == entries.c.number) & (entries.c.number == first)
        query = (
            select(snapshots.c.body, *_ENTRY)
            .select_from(entries.outerjoin(snapshots, own))
            .where(entries.c.table_id == table, entries.c.number >= func.coalesce(first, 0))
            .order_by(entries.c.number)
        )
        found = self._read(query)
        rows = [EntryRow(*row[1:]) for row in found]
        return SnapshotRow(rows[0].number, shape, found[0][0]) if found and found[0][0] else None, rows

    def notify(self, *words: str) -> None:
        if self.shared:
            with self._transaction() as db:
                for word in words:
                    db.execute(select(func.pg_notify(notices.CHANNEL, word)))

    def listen(self, hear: Callable[[str], None], stop: threading.Event) -> None:
        notices.listen(self._engine, hear, stop)

    def _write(self, commits: Sequence[Commit]) -> None:
        # In one order on every server, so that two batches can't each wait for the other's rows.
        commits = sorted(commits, key=lambda commit: commit.table)
        with self._transaction() as db:
            try:
                db.execute(_ADD_ENTRY, [{"table_id": commit.table, **vars(commit.entry)} for commit in commits])
            except IntegrityError:
                raise Clash from None
            for commit in commits:
                self._write_rest(db, commit)

    def _write_rest(self, db: Connection, commit: Commit) -> None:
        table = commit.table
        for number, struck in commit.strikes.items():
            db.execute(
                update(entries).where(entries.c.table_id == table, entries.c.number == number).values(struck=struck)
            )
        if commit.rewound_to is not None:
            db.execute(delete(snapshots).where(snapshots.c.table_id == table, snapshots.c.number >= commit.rewound_to))
        if commit.snapshot:
            db.execute(insert(snapshots), {"table_id": table, **vars(commit.snapshot)})
        if commit.key:
            db.execute(insert(keys), {"table_id": table, **vars(commit.key)})
        if commit.image:
            db.execute(insert(images), {"table_id": table, "id": commit.image[0], "content": commit.image[1]})
        if self.shared:
            db.execute(select(func.pg_notify(notices.CHANNEL, table)))

    def _entries(
        self, table: str, which: ColumnElement[bool], limit: int | None = None, *, backwards: bool = False
    ) -> list[EntryRow]:
        order = entries.c.number.desc() if backwards else entries.c.number
        query = select(*_ENTRY).where(entries.c.table_id == table, which).order_by(order).limit(limit)
        return [EntryRow(*row) for row in self._read(query)]

    def _read(self, query: Select[*tuple[Any, ...]]) -> Sequence[Sequence[Any]]:
        with self._transaction() as db:
            return db.execute(query).all()

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with translated(), self._engine.begin() as connection:
            yield connection
