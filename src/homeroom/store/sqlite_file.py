"""The care of a SQLite file: it is whole by itself, keeps nothing deleted, and has room to delete from."""

import glob
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_SETTINGS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    # On macOS a plain sync stops at the drive's cache.
    "fullfsync=ON",
    "checkpoint_fullfsync=ON",
)
MARK_CLEAN, MARK_UNCLEAN = "PRAGMA user_version=1", "PRAGMA user_version=0"
"""Unclean: deleted rows may linger, in pages that Homeroom 0.1.0 freed or in the slack of pages that SQLite moved."""
QUICK_TO_REBUILD = 32 * 1024 * 1024
RESERVE = 8 * 1024 * 1024
"""Deleting is writing too, so this much of the disk is set aside for it."""
_ROOM_TO_OPEN = 256 * 1024


def set_up(connection: sqlite3.Connection, _record: object = None) -> None:
    for setting in _SETTINGS:
        connection.execute(f"PRAGMA {setting}")


@contextmanager
def _connected(path: Path, patience: float) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise sqlite3.OperationalError("the file is gone")
    with closing(sqlite3.connect(path, timeout=patience, isolation_level=None)) as connection:
        set_up(connection)
        yield connection


class SqliteFile:
    """All of this is housekeeping: what fails is left for the next time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._reserve = path.with_name(f"{path.stem}.reserve")
        self._turn = threading.Lock()
        self._busy = False
        self._unmerged = True
        self._log_holds_deleted = True

    @contextmanager
    def writing(self, *, erases: bool = False) -> Iterator[None]:
        """SQLite's own waiting polls, so a run of writes from one thread would shut the others out."""
        with self._turn:
            self._busy = self._unmerged = True
            self._log_holds_deleted |= erases
            yield

    def tidy(self) -> None:
        """Called every few seconds."""
        was_busy, self._busy = self._busy, False
        if self._log_holds_deleted:
            self.empty_log()
        elif self._unmerged and not was_busy:
            self._unmerged = False
            if not self._checkpoint("PASSIVE"):
                self._unmerged = True

    def empty_log(self, patience: float = 0.1) -> None:
        """Move the write-ahead log into the file. Until then, both have pages as they were before a deletion."""
        self._checkpoint("PASSIVE")
        with self._turn:
            if self._checkpoint("TRUNCATE", patience):
                self._unmerged = self._log_holds_deleted = False

    def _checkpoint(self, mode: str, patience: float = 0) -> bool:
        with suppress(sqlite3.Error), _connected(self._path, patience) as connection:
            blocked, pages, moved = connection.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
            return not blocked and pages == moved
        return False

    def clean(self, largest: float = float("inf")) -> None:
        """Rebuild the file if it is marked unclean. Nobody can write meanwhile."""
        with suppress(sqlite3.Error, OSError), _connected(self._path, 1) as connection:
            is_clean, pages, free_pages, page_size = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("user_version", "page_count", "freelist_count", "page_size")
            )
            size = (pages - free_pages) * page_size
            if is_clean or size > min(largest, shutil.disk_usage(self._path.parent).free / 3):
                return
            with self.writing(erases=True):
                connection.execute("VACUUM")
                connection.execute(MARK_CLEAN)
        self.empty_log()

    def copy_before(self, migration: str) -> Path:
        return self._path.with_name(f"{self._path.stem}.before-{migration}{self._path.suffix}")

    def delete_from_copies(self, table: str) -> None:
        """Those that were made before migrations."""
        for copy in self._path.parent.glob(f"{glob.escape(self._path.stem)}.before-????{self._path.suffix}"):
            with suppress(sqlite3.Error), _connected(copy, 1) as connection:
                if connection.execute("DELETE FROM tables WHERE id = ?", [table]).rowcount:
                    connection.execute("VACUUM")

    def keep_reserve(self) -> None:
        with suppress(OSError):
            kept = self._reserve.stat().st_size if self._reserve.exists() else 0
            if kept < RESERVE and shutil.disk_usage(self._path.parent).free > 3 * RESERVE:
                # Random, since a disk that compresses would set nothing aside for zeros.
                self._reserve.write_bytes(os.urandom(RESERVE))

    def make_room_to_open(self) -> None:
        """Even to read, SQLite makes files beside the database."""
        with suppress(OSError):
            if shutil.disk_usage(self._path.parent).free < _ROOM_TO_OPEN:
                os.truncate(self._reserve, max(0, self._reserve.stat().st_size - _ROOM_TO_OPEN))

    def make_room_to_delete(self) -> None:
        with suppress(OSError):
            self._reserve.unlink()
        self.empty_log(patience=1)
