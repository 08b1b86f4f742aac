"""Opening a database, SQLite or PostgreSQL, and bringing it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from homeroom.store import sqlite_file
from homeroom.store.schema import metadata
from homeroom.store.sqlite_file import SqliteFile
from homeroom.store.whole_file import whole_file

NEWEST = "0003"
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
            if sqlite:
                connection.exec_driver_sql(sqlite_file.MARK_CLEAN)
        elif version != NEWEST:
            if isinstance(place, Path):
                back_up(place, SqliteFile(place).copy_before(NEWEST), replace=True)
            _migrate(connection)
    if isinstance(place, Path):
        SqliteFile(place).clean()
    return engine


def _sqlite(path: Path) -> Engine:
    if not path.exists():
        path.touch(mode=0o600)
    SqliteFile(path).make_room_to_open()
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    event.listen(engine, "connect", sqlite_file.set_up)
    return engine


def _postgresql(address: str) -> Engine:
    try:
        url = make_url(address)
        if url.get_backend_name() not in ("postgresql", "postgres"):
            raise ArgumentError
        # A database made under LANG=C has no encoding of its own, and would hand back bytes.
        options = {"connect_timeout": 5, "client_encoding": "utf8"}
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


def is_up_to_date(path: Path) -> bool:
    """Whether a SQLite database can be opened without migrating it."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
        return bool(connection.execute("SELECT version_num FROM alembic_version").fetchone() == (NEWEST,))
    return False


def back_up(path: Path, copy: Path, *, replace: bool = False) -> None:
    """Copy a SQLite database as of one moment, even while it is being written to. Free pages are left out."""
    try:
        with whole_file(copy, replace=replace, private=True) as draft, closing(sqlite3.connect(path)) as source:
            source.execute("VACUUM INTO ?", [str(draft)])
    except FileExistsError:
        raise
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"{copy} couldn’t be written: {getattr(error, 'strerror', error)}.") from error
