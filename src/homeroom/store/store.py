"""Reading and writing tables: their logs, snapshots, keys and images."""

import threading
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import asdict, dataclass, field, replace

from sqlalchemy import ColumnElement, Connection, Engine, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from homeroom.store import notices, spare_snapshots
from homeroom.store.batching import Batcher
from homeroom.store.discord_rows import DiscordRows
from homeroom.store.erasing import Eraser
from homeroom.store.schema import ARRIVING, IS_THERE, entries, images, keys, snapshots, tables
from homeroom.store.sole_worker import SoleWorker
from homeroom.store.transactions import Transactions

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
        self._db = Transactions(engine)
        self._file = self._db.file
        self._writer = Batcher(self._write, Clash)
        self._eraser = Eraser(self._db)
        self._has_thinned = False
        self.discord = DiscordRows(self._db)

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
        self._eraser.finish(abandoned_before)
        if not self._has_thinned:
            spare_snapshots.thin_all(self._db)
            self._has_thinned = True

    def create_table(self, table: TableRow, key: KeyRow | None, log: Sequence[EntryRow] = ()) -> None:
        with self._db.writing() as db:
            db.execute(insert(tables), asdict(table))
            if key:
                _add_key(db, table.id, key)
            if log:
                _add(db, table.id, list(log))

    def import_table(self, table: TableRow, key: KeyRow | None, parts: Iterable[Part]) -> None:
        """It appears whole or not at all. Other tables' entries are stored between its parts."""
        self.create_table(replace(table, opened=ARRIVING), key)
        try:
            for part in parts:
                with self._db.writing() as db:
                    _add(db, table.id, part)
            spare_snapshots.thin(self._db, table.id)
            with self._db.writing() as db:
                db.execute(update(tables).where(tables.c.id == table.id).values(opened=table.opened))
        except BaseException:
            self._eraser.erase(table.id)
            raise

    def table(self, table: str) -> TableRow | None:
        return self._db.first(TableRow, select(tables).where(tables.c.id == table, IS_THERE))

    def tables(self) -> list[TableRow]:
        return self._db.all(TableRow, select(tables).where(IS_THERE).order_by(tables.c.created.desc()))

    def last_played(self) -> dict[str, int | None]:
        """By table: the number of its latest heading, which work at the desk doesn't move."""
        headings = select(entries.c.number).where(entries.c.table_id == tables.c.id, entries.c.heading.is_(True))
        latest = headings.order_by(entries.c.number.desc()).limit(1).scalar_subquery()
        return {row[0]: row[1] for row in self._db.read(select(tables.c.id, latest).where(IS_THERE))}

    def change_table(self, table: str, **changes: object) -> None:
        with self._db.writing() as db:
            db.execute(update(tables).where(tables.c.id == table, IS_THERE).values(changes))

    def delete_table(self, table: str) -> None:
        self._eraser.delete(table)

    def add_key(self, table: str, key: KeyRow) -> None:
        with self._db.writing() as db:
            _add_key(db, table, key)

    def holder(self, table: str, key_hash: str) -> str | None:
        return self._db.first(str, select(keys.c.holder).where(keys.c.hash == key_hash, keys.c.table_id == table))

    def image(self, table: str, image: str) -> bytes | None:
        return self._db.first(bytes, select(images.c.content).where(images.c.table_id == table, images.c.id == image))

    def image_ids(self, table: str) -> list[str]:
        return self._db.all(str, select(images.c.id).where(images.c.table_id == table))

    def erase_images(self, table: str, ids: Sequence[str]) -> None:
        with self._db.writing(erases=True) as db:
            _erase_images(db, table, ids)

    def contents(self, table: str) -> Generator[EntryRow | ImageRow, None, None]:
        """The log and then the images, as of one moment."""
        log = select(*_ENTRY).where(entries.c.table_id == table).order_by(entries.c.number)
        kept = select(images.c.id, images.c.content).where(images.c.table_id == table)
        with self._db.reading() as db:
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
        found = self._db.read(query)
        rows = [EntryRow(*row[1:]) for row in found]
        return SnapshotRow(rows[0].number, shape, found[0][0]) if found and found[0][0] else None, rows

    def notify(self, *words: str) -> None:
        if self.shared:
            with self._db.reading() as db:
                for word in words:
                    notices.send(db, word)

    def listen(self, hear: Callable[[str], None], stop: threading.Event) -> None:
        notices.listen(self._engine, hear, stop)

    def sole_worker(self, lock: int) -> SoleWorker:
        return SoleWorker(self._engine, lock)

    def _write(self, commits: Sequence[Commit]) -> None:
        # In one order on every server, so that two batches can't each wait for the other's rows.
        commits = sorted(commits, key=lambda commit: commit.table)
        erases = any(commit.erased for commit in commits)
        with self._db.writing(erases=erases) as db:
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
        if snapshot := commit.snapshot:
            spare_snapshots.make_room(db, table, snapshot.shape, len(snapshot.body), commit.entry.position)
            _add(db, table, snapshot)
        if commit.key:
            _add_key(db, table, commit.key)
        for image in commit.images:
            _add(db, table, ImageRow(*image))
        if commit.erased:
            _erase_images(db, table, commit.erased)
        if self.shared:
            notices.send(db, table)

    def _entries(
        self, table: str, which: ColumnElement[bool], limit: int | None = None, *, backwards: bool = False
    ) -> list[EntryRow]:
        order = entries.c.number.desc() if backwards else entries.c.number
        query = select(*_ENTRY).where(entries.c.table_id == table, which).order_by(order).limit(limit)
        return self._db.all(EntryRow, query)


def _add(db: Connection, table: str, part: Part) -> None:
    if isinstance(part, list):
        db.execute(_ADD_ENTRY, [{"table_id": table, **vars(row)} for row in part])
    else:
        db.execute(insert(images if isinstance(part, ImageRow) else snapshots), {"table_id": table, **vars(part)})


def _add_key(db: Connection, table: str, key: KeyRow) -> None:
    db.execute(insert(keys), {"table_id": table, **vars(key)})


def _erase_images(db: Connection, table: str, ids: Sequence[str]) -> None:
    db.execute(delete(images).where(images.c.table_id == table, images.c.id.in_(ids)))
