"""Picking one of the processes that share a database, for work that must not be done twice."""

from sqlalchemy import Connection, Engine, func, select, true
from sqlalchemy.exc import SQLAlchemyError


class SoleWorker:
    """A lock that PostgreSQL frees when its holder's connection ends. A SQLite file has one process anyway."""

    def __init__(self, engine: Engine, lock: int) -> None:
        self._engine, self._lock = engine, lock
        self._connection: Connection | None = None
        self._is_held = False

    def is_this_one(self) -> bool:
        """Takes the lock if it is free. Ask every few seconds, since it is lost along with the connection."""
        if self._engine.dialect.name != "postgresql":
            return True
        try:
            if self._connection is None:
                self._connection = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
                # Back in the pool, it would keep the lock.
                self._connection.detach()
            question = select(true()) if self._is_held else select(func.pg_try_advisory_lock(self._lock))
            self._is_held = bool(self._connection.scalar(question))
        except SQLAlchemyError:
            self.close()
        return self._is_held

    def close(self) -> None:
        connection, self._connection, self._is_held = self._connection, None, False
        if connection:
            connection.close()
