"""Erasing a table in many short transactions, so that others play on and a full disk has room for each."""

import threading
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, select, update

from homeroom.store.database import StoreError
from homeroom.store.schema import ARRIVING, DELETED, IS_THERE, entries, images, snapshots, tables
from homeroom.store.sqlite_file import MARK_UNCLEAN, QUICK_TO_REBUILD
from homeroom.store.transactions import Transactions

_AT_ONCE = ((images, images.c.id, 4), (snapshots, snapshots.c.number, 16), (entries, entries.c.position, 1024))


class Eraser:
    def __init__(self, db: Transactions) -> None:
        self._db, self._file = db, db.file
        self._turn = threading.Lock()
        self._has_work_left = True

    def delete(self, table: str) -> None:
        """It is gone after one small write, which a full disk has room for. Then its rows are erased."""
        try:
            self._hide(table)
        except StoreError:
            if not self._file:
                raise
            self._file.make_room_to_delete()
            self._hide(table)
        self.erase(table)

    def _hide(self, table: str) -> None:
        with self._db.writing() as db:
            db.execute(update(tables).where(tables.c.id == table, IS_THERE).values(opened=DELETED))

    def finish(self, abandoned_before: int) -> None:
        """What a crash or a failed write cut short. An import that began before that time is taken to have died."""
        if not self._has_work_left:
            return
        self._has_work_left = False
        hidden = select(tables.c.id, tables.c.opened, tables.c.created).where(~IS_THERE)
        for table, opened, created in self._db.read(hidden):
            if opened == ARRIVING and created >= abandoned_before:
                self._has_work_left = True
            else:
                self.erase(table)

    def erase(self, table: str) -> None:
        """One that is hidden already."""
        with self._turn:
            try:
                for rows, order, size in _AT_ONCE:
                    self._erase_rows(table, rows, order, size)
                if self._file:
                    self._file.delete_from_copies(table)
                with self._db.writing(erases=True) as db:
                    db.execute(delete(tables).where(tables.c.id == table))
                    if self._file:
                        db.exec_driver_sql(MARK_UNCLEAN)
            except StoreError:
                self._has_work_left = True
            if self._file:
                self._file.empty_log(patience=1)
                self._file.clean(largest=QUICK_TO_REBUILD)

    def _erase_rows(self, table: str, rows: Table, order: ColumnElement[Any], size: int) -> None:
        """Fewer at a time when the disk has no room for the change."""
        ours = rows.c.table_id == table
        while True:
            last = select(order).where(ours).order_by(order.desc()).limit(size).correlate(None)
            try:
                with self._db.writing(erases=True) as db:
                    if not db.execute(delete(rows).where(ours, order.in_(last))).rowcount:
                        return
            except StoreError:
                if not (self._file and (size := size // 2)):
                    raise
                self._file.make_room_to_delete()
