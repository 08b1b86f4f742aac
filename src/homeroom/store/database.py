"""Opening a database, SQLite or PostgreSQL, and bringing it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from homeroom.store.schema import metadata

NEWEST = "0001"
"""The last migration. Knowing it spares each start the loading of Alembic."""
_MIGRATION_LOCK = 0x486F6D65


class StoreError(Exception):
    """The database couldn't be read or written. A write may or may not have been stored."""


@contextmanager
def translated(doing: str = "") -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise StoreError(f"{doing}{str(error.orig).strip().splitlines()[0]}.") from error
    except PoolTimeout as error:
        raise StoreError(f"{doing}the database is too busy.") from error


def open_database(place: Path | str) -> Engine:
    """A path is a SQLite file, and a string a `postgresql://` URL."""
    engine = _sqlite(place) if isinstance(place, Path) else _postgresql(place)
    name = place if isinstance(place, Path) else "The database"
    with translated(f"{name} can’t be opened: "), engine.begin() as connection:
        # Python's sqlite3 opens no transaction for DDL by itself, and half a migration must not be left behind.
        sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        known = inspect(connection).has_table("alembic_version")
        version = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() if known else None
        if version is not None and version > NEWEST:
            raise StoreError(f"{name} was saved by a newer Homeroom. Upgrade to open it.")
        if version is None:
            _create(connection)
        elif version != NEWEST:
            if isinstance(place, Path):
                back_up(place, place.with_name(f"{place.stem}.before-{NEWEST}{place.suffix}"))
            _migrate(connection)
    return engine


def _sqlite(path: Path) -> Engine:
    if not path.exists():
        path.touch(mode=0o600)
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=FAST"):
        connection.execute(f"PRAGMA {setting}")


def _postgresql(address: str) -> Engine:
    try:
        url = make_url(address)
        if url.get_backend_name() not in ("postgresql", "postgres"):
            raise ArgumentError
        options = {"connect_timeout": 5}
        return create_engine(
            url.set(drivername="postgresql+psycopg"), hide_parameters=True, pool_pre_ping=True, connect_args=options
        )
    except (ArgumentError, ValueError):
        raise StoreError("--database takes a URL like postgresql://user@host/name.") from None
    except ImportError:
        raise StoreError("PostgreSQL needs Homeroom’s postgres extra: pip install '.[postgres]'.") from None


def _create(connection: Connection) -> None:
    """As the migrations would leave it, with Alembic's own record of that."""
    metadata.create_all(connection)
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.execute(text("INSERT INTO alembic_version VALUES (:newest)"), {"newest": NEWEST})


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "homeroom.store:migrations")
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def back_up(path: Path, copy: Path) -> None:
    """Copy a SQLite database as of one moment, even while it is being written to."""
    copy.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        raise StoreError(f"{copy} couldn’t be written: {error}.") from error
