"""Every read and write of the database."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, Select, Table, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from homeroom.store import notices, thinning
from homeroom.store.batching import Batcher
from homeroom.store.database import StoreError, translated
from homeroom.store.discord_rows import DiscordRows
from homeroom.store.schema import entries, images, keys, snapshots, tables
from homeroom.store.sole_worker import SoleWorker
from homeroom.store.sqlite_file import MARK_UNCLEAN, QUICK_TO_REBUILD, SqliteFile

_ENTRY = [column for column in entries.c if column is not entries.c.table_id]
_ADD_ENTRY = insert(entries)

_DELETED, _ARRIVING = -1, -2
"""A table's `opened` while it is erased or imported, in many short transactions. Nobody sees it meanwhile."""
_IS_THERE = tables.c.opened >= 0
_ERASED_AT_ONCE = ((images, images.c.id, 4), (snapshots, snapshots.c.number, 16), (entries, entries.c.position, 1024))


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
    episode: str | None = None
    """Where a table with no GM stands, so that listing it needn't open it. It is a copy of what its log says."""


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
class ImageRow:
    id: str
    content: bytes


Part = list[EntryRow] | SnapshotRow | ImageRow
"""As much of a table as is moved at a time."""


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
    images: Sequence[tuple[str, bytes]] = ()
    erased: Sequence[str] = ()
    """Images that go for good."""


class Store:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.shared = engine.dialect.name == "postgresql"
        """Other servers may be writing to it too."""
        self._file = SqliteFile(Path(engine.url.database)) if engine.url.database and not self.shared else None
        self._writer = Batcher(self._write, Clash)
        self._erasing = threading.Lock()
        self._left_to_erase = self._left_to_thin = True
        self.discord = DiscordRows(self._transaction, self._writing)

    def close(self) -> None:
        self._writer.close()
        if self._file:
            self._file.empty_log(patience=1)
        self._engine.dispose()

    def tidy(self, abandoned_before: int) -> None:
        """For a server to call every few seconds. An import that began before that time is taken to have died."""
        if self._file:
            self._file.tidy()
            self._file.keep_reserve()
        if self._left_to_erase:
            self._left_to_erase = False
            unseen = self._read(select(tables.c.id, tables.c.opened, tables.c.created).where(~_IS_THERE))
            for table, opened, created in unseen:
                if opened == _DELETED or created < abandoned_before:
                    self._erase(table)
                else:
                    self._left_to_erase = True
        if self._left_to_thin:
            self._thin_all()
            self._left_to_thin = False

    def _thin_all(self) -> None:
        """Homeroom 0.1.0 kept every snapshot."""
        deleted = sum(self._thin(table.id) for table in self.tables())
        if deleted and self._file:
            with self._writing() as db:
                db.exec_driver_sql(MARK_UNCLEAN)
            self._file.clean(largest=QUICK_TO_REBUILD)

    def _thin(self, table: str) -> int:
        """Delete its spare snapshots, one to a transaction so that play goes on. Returns how many there were."""
        ours = snapshots.c.table_id == table
        newest = select(func.max(snapshots.c.number)).where(ours).correlate(None).scalar_subquery()
        with self._transaction() as db:
            size = db.scalar(select(func.length(snapshots.c.body)).where(ours, snapshots.c.number == newest))
            spare = _spare_snapshots(db, table, size or 0)
        for number in spare:
            with self._writing() as db:
                db.execute(delete(snapshots).where(ours, snapshots.c.number == number))
        return len(spare)

    def create_table(self, table: TableRow, key: KeyRow | None, log: Sequence[EntryRow] = ()) -> None:
        with self._writing() as db:
            db.execute(insert(tables), asdict(table))
            if key:
                db.execute(insert(keys), {"table_id": table.id, **asdict(key)})
            if log:
                _add(db, table.id, list(log))

    def import_table(self, table: TableRow, key: KeyRow | None, parts: Iterable[Part]) -> None:
        """It appears whole or not at all. Other tables' entries are stored between its parts."""
        self.create_table(replace(table, opened=_ARRIVING), key)
        try:
            for part in parts:
                with self._writing() as db:
                    _add(db, table.id, part)
            self._thin(table.id)
            with self._writing() as db:
                db.execute(update(tables).where(tables.c.id == table.id).values(opened=table.opened))
        except BaseException:
            self._erase(table.id)
            raise

    def table(self, table: str) -> TableRow | None:
        query = select(tables).where(tables.c.id == table, _IS_THERE)
        return next((TableRow(*row) for row in self._read(query)), None)

    def tables(self) -> list[TableRow]:
        query = select(tables).where(_IS_THERE).order_by(tables.c.created.desc())
        return [TableRow(*row) for row in self._read(query)]

    def last_played(self) -> dict[str, int | None]:
        """By table: the number of its latest heading, which work at the desk doesn't move."""
        headings = select(entries.c.number).where(entries.c.table_id == tables.c.id, entries.c.heading.is_(True))
        latest = headings.order_by(entries.c.number.desc()).limit(1).scalar_subquery()
        return {row[0]: row[1] for row in self._read(select(tables.c.id, latest).where(_IS_THERE))}

    def change_table(self, table: str, **changes: object) -> None:
        with self._writing() as db:
            db.execute(update(tables).where(tables.c.id == table, _IS_THERE).values(changes))

    def delete_table(self, table: str) -> None:
        """It is gone after one small write, which a full disk has room for. Then its rows are erased."""
        try:
            self.change_table(table, opened=_DELETED)
        except StoreError:
            if not self._file:
                raise
            self._file.make_room_to_delete()
            self.change_table(table, opened=_DELETED)
        self._erase(table)

    def _erase(self, table: str) -> None:
        with self._erasing:
            try:
                for rows, order, size in _ERASED_AT_ONCE:
                    self._erase_rows(table, rows, order, size)
                if self._file:
                    self._file.delete_from_copies(table)
                with self._writing(erases=True) as db:
                    db.execute(delete(tables).where(tables.c.id == table))
                    if self._file:
                        db.exec_driver_sql(MARK_UNCLEAN)
            except StoreError:
                self._left_to_erase = True
            if self._file:
                self._file.empty_log(patience=1)
                self._file.clean(largest=QUICK_TO_REBUILD)

    def _erase_rows(self, table: str, rows: Table, order: ColumnElement[Any], size: int) -> None:
        """Fewer at a time when the disk has no room for the change."""
        ours = rows.c.table_id == table
        while True:
            last = select(order).where(ours).order_by(order.desc()).limit(size).correlate(None)
            try:
                with self._writing(erases=True) as db:
                    if not db.execute(delete(rows).where(ours, order.in_(last))).rowcount:
                        return
            except StoreError:
                if not (self._file and (size := size // 2)):
                    raise
                self._file.make_room_to_delete()

    def add_key(self, table: str, key: KeyRow) -> None:
        with self._writing() as db:
            db.execute(insert(keys), {"table_id": table, **asdict(key)})

    def holder(self, table: str, key_hash: str) -> str | None:
        query = select(keys.c.holder).where(keys.c.hash == key_hash, keys.c.table_id == table)
        return next((holder for (holder,) in self._read(query)), None)

    def image(self, table: str, image: str) -> bytes | None:
        query = select(images.c.content).where(images.c.table_id == table, images.c.id == image)
        return next((content for (content,) in self._read(query)), None)

    def image_ids(self, table: str) -> list[str]:
        return [image for (image,) in self._read(select(images.c.id).where(images.c.table_id == table))]

    def erase_images(self, table: str, ids: Sequence[str]) -> None:
        with self._writing(erases=True) as db:
            _erase_images(db, table, ids)

    def contents(self, table: str) -> Generator[EntryRow | ImageRow, None, None]:
        """The log and then the images, as of one moment."""
        log = select(*_ENTRY).where(entries.c.table_id == table).order_by(entries.c.number)
        kept = select(images.c.id, images.c.content).where(images.c.table_id == table)
        with self._transaction() as db:
            db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ" if self.shared else "BEGIN")
            yield from (EntryRow(*row) for row in db.execute(log.execution_options(yield_per=100)))
            yield from (ImageRow(*row) for row in db.execute(kept.execution_options(yield_per=1)))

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

    def entries_containing(self, table: str, text: str) -> list[EntryRow]:
        return self._entries(table, entries.c.body.contains(text, autoescape=True))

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

    def sole_worker(self, lock: int) -> SoleWorker:
        return SoleWorker(self._engine, lock)

    def _write(self, commits: Sequence[Commit]) -> None:
        # In one order on every server, so that two batches can't each wait for the other's rows.
        commits = sorted(commits, key=lambda commit: commit.table)
        erases = any(commit.erased for commit in commits)
        with self._writing(erases=erases) as db:
            try:
                db.execute(_ADD_ENTRY, [{"table_id": commit.table, **vars(commit.entry)} for commit in commits])
            except IntegrityError:
                raise Clash from None
            for commit in commits:
                self._write_rest(db, commit)
        if erases and self._file:
            self._file.empty_log()

    def _write_rest(self, db: Connection, commit: Commit) -> None:
        table = commit.table
        for number, struck in commit.strikes.items():
            db.execute(
                update(entries).where(entries.c.table_id == table, entries.c.number == number).values(struck=struck)
            )
        if commit.rewound_to is not None:
            db.execute(delete(snapshots).where(snapshots.c.table_id == table, snapshots.c.number >= commit.rewound_to))
        if commit.snapshot:
            _add_snapshot(db, table, commit.snapshot, commit.entry.position)
        if commit.key:
            db.execute(insert(keys), {"table_id": table, **vars(commit.key)})
        for image in commit.images:
            _add(db, table, ImageRow(*image))
        if commit.erased:
            _erase_images(db, table, commit.erased)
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

    @contextmanager
    def _writing(self, *, erases: bool = False) -> Iterator[Connection]:
        with self._file.writing(erases=erases) if self._file else nullcontext(), self._transaction() as connection:
            yield connection


def _add(db: Connection, table: str, part: Part) -> None:
    if isinstance(part, list):
        db.execute(_ADD_ENTRY, [{"table_id": table, **vars(row)} for row in part])
    else:
        db.execute(insert(images if isinstance(part, ImageRow) else snapshots), {"table_id": table, **vars(part)})


def _add_snapshot(db: Connection, table: str, snapshot: SnapshotRow, position: int) -> None:
    """Those that it makes spare go first, so that it can use their space."""
    ours = snapshots.c.table_id == table
    db.execute(delete(snapshots).where(ours, snapshots.c.shape != snapshot.shape))
    if spare := _spare_snapshots(db, table, len(snapshot.body), position):
        db.execute(delete(snapshots).where(ours, snapshots.c.number.in_(spare)))
    _add(db, table, snapshot)


def _spare_snapshots(db: Connection, table: str, size: int, *coming: int) -> list[int]:
    """Their numbers. `coming` is the position of a snapshot that is about to be added."""
    taken = select(snapshots.c.number).where(snapshots.c.table_id == table)
    query = select(entries.c.position, entries.c.number).where(entries.c.table_id == table, entries.c.number.in_(taken))
    numbers = {row.position: row.number for row in db.execute(query)}
    return [numbers[position] for position in thinning.spare([*sorted(numbers), *coming], size)]


def _erase_images(db: Connection, table: str, ids: Sequence[str]) -> None:
    db.execute(delete(images).where(images.c.table_id == table, images.c.id.in_(ids)))
