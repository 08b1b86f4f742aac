"""Deleting the snapshots that `thinning` finds aren't worth their space."""

from sqlalchemy import Connection, delete, func, select

from homeroom.store import thinning
from homeroom.store.schema import IS_THERE, entries, snapshots, tables
from homeroom.store.sqlite_file import MARK_UNCLEAN, QUICK_TO_REBUILD
from homeroom.store.transactions import Transactions


def make_room(db: Connection, table: str, shape: str, size: int, position: int) -> None:
    """For a new snapshot. Those that it makes spare go first, so that it can use their space."""
    ours = snapshots.c.table_id == table
    db.execute(delete(snapshots).where(ours, snapshots.c.shape != shape))
    if spare := _spare(db, table, size, position):
        db.execute(delete(snapshots).where(ours, snapshots.c.number.in_(spare)))


def thin(transactions: Transactions, table: str) -> int:
    """One to a transaction, so that play goes on. Returns how many were deleted."""
    ours = snapshots.c.table_id == table
    newest = select(func.max(snapshots.c.number)).where(ours).correlate(None).scalar_subquery()
    with transactions.reading() as db:
        size = db.scalar(select(func.length(snapshots.c.body)).where(ours, snapshots.c.number == newest))
        spare = _spare(db, table, size or 0)
    for number in spare:
        with transactions.writing() as db:
            db.execute(delete(snapshots).where(ours, snapshots.c.number == number))
    return len(spare)


def thin_all(transactions: Transactions) -> None:
    """Homeroom 0.1.0 kept every snapshot."""
    deleted = sum(thin(transactions, table) for table in transactions.all(str, select(tables.c.id).where(IS_THERE)))
    if deleted and transactions.file:
        with transactions.writing() as db:
            db.exec_driver_sql(MARK_UNCLEAN)
        transactions.file.clean(largest=QUICK_TO_REBUILD)


def _spare(db: Connection, table: str, size: int, *coming: int) -> list[int]:
    """Their numbers. `coming` is the position of a snapshot that is about to be added."""
    taken = select(snapshots.c.number).where(snapshots.c.table_id == table)
    query = select(entries.c.position, entries.c.number).where(entries.c.table_id == table, entries.c.number.in_(taken))
    numbers = {row.position: row.number for row in db.execute(query)}
    return [numbers[position] for position in thinning.spare([*sorted(numbers), *coming], size)]
