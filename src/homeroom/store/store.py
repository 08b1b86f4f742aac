"""Every read and write of the database."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, Select, delete, insert, select, update
from sqlalchemy.exc import DBAPIError

from homeroom.store.database import StoreError
from homeroom.store.schema import entries, keys, snapshots, tables


@dataclass(frozen=True)
class TableRow:
    id: str
    game: str
    name: str
    secret: str
    created: int


@dataclass(frozen=True)
class EntryRow:
    position: int
    number: int
    command: str | None
    fingerprint: str | None
    body: str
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

    entry: EntryRow
    strikes: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """Earlier entries' numbers, with the places now struck in each."""
    rewound_to: int | None = None
    """Snapshots from this entry on are no longer true."""
    snapshot: SnapshotRow | None = None
    key: KeyRow | None = None


class Store:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def close(self) -> None:
        self._engine.dispose()

    def create_table(self, table: TableRow, key: KeyRow) -> None:
        with self._transaction() as db:
            db.execute(insert(tables), asdict(table))
            db.execute(insert(keys), {"table_id": table.id, **asdict(key)})

    def table(self, table: str) -> TableRow | None:
        return next((TableRow(*row) for row in self._read(select(tables).where(tables.c.id == table))), None)

    def tables(self) -> list[TableRow]:
        return [TableRow(*row) for row in self._read(select(tables).order_by(tables.c.created.desc()))]

    def add_key(self, table: str, key: KeyRow) -> None:
        with self._transaction() as db:
            db.execute(insert(keys), {"table_id": table, **asdict(key)})

    def holder(self, table: str, key_hash: str) -> str | None:
        query = select(keys.c.holder).where(keys.c.hash == key_hash, keys.c.table_id == table)
        return next((holder for (holder,) in self._read(query)), None)

    def commit(self, table: str, commit: Commit) -> None:
        with self._transaction() as db:
            db.execute(insert(entries), {"table_id": table, **asdict(commit.entry)})
            for number, struck in commit.strikes.items():
                entry = (entries.c.table_id == table) & (entries.c.number == number)
                db.execute(update(entries).where(entry).values(struck=struck))
            if commit.rewound_to is not None:
                untrue = (snapshots.c.table_id == table) & (snapshots.c.number >= commit.rewound_to)
                db.execute(delete(snapshots).where(untrue))
            if commit.snapshot:
                db.execute(insert(snapshots), {"table_id": table, **asdict(commit.snapshot)})
            if commit.key:
                db.execute(insert(keys), {"table_id": table, **asdict(commit.key)})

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

    def snapshot_before(self, table: str, number: int, shape: str) -> SnapshotRow | None:
        query = (
            select(snapshots.c.number, snapshots.c.shape, snapshots.c.body)
            .where(snapshots.c.table_id == table, snapshots.c.number < number, snapshots.c.shape == shape)
            .order_by(snapshots.c.number.desc())
            .limit(1)
        )
        return next((SnapshotRow(*row) for row in self._read(query)), None)

    def _entries(
        self, table: str, which: ColumnElement[bool], limit: int | None = None, *, backwards: bool = False
    ) -> list[EntryRow]:
        query = (
            select(*(column for column in entries.c if column is not entries.c.table_id))
            .where(entries.c.table_id == table, which)
            .order_by(entries.c.number.desc() if backwards else entries.c.number)
            .limit(limit)
        )
        return [EntryRow(*row) for row in self._read(query)]

    def _read(self, query: Select[*tuple[Any, ...]]) -> Sequence[Sequence[Any]]:
        with self._transaction() as db:
            return db.execute(query).all()

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            raise StoreError(str(error.orig)) from error
