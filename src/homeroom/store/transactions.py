"""Reading and writing through an engine, with its errors as `StoreError`s."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Select

from homeroom.store.database import translated
from homeroom.store.sqlite_file import SqliteFile

T = TypeVar("T")
Query = Select[*tuple[Any, ...]]


class Transactions:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        path = engine.url.database if engine.dialect.name == "sqlite" else None
        self.file = SqliteFile(Path(path)) if path else None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with translated(), self._engine.begin() as connection:
            yield connection

    @contextmanager
    def writing(self, *, erases: bool = False) -> Iterator[Connection]:
        with self.file.writing(erases=erases) if self.file else nullcontext(), self.reading() as connection:
            yield connection

    def read(self, query: Query) -> Sequence[Sequence[Any]]:
        with self.reading() as db:
            return db.execute(query).all()

    def all(self, kind: Callable[..., T], query: Query) -> list[T]:
        """Each row's columns are the arguments of a `kind`."""
        return [kind(*row) for row in self.read(query)]

    def first(self, kind: Callable[..., T], query: Query) -> T | None:
        return next(iter(self.all(kind, query)), None)
