"""Opening the SQLite file and bringing it up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError


class StoreError(Exception):
    """The database couldn't be read or written. A write may or may not have been stored."""


def open_database(path: Path) -> Engine:
    path.touch(mode=0o600)
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    event.listen(engine, "connect", _make_durable)
    config = Config()
    config.set_main_option("script_location", "homeroom.store:migrations")
    try:
        with engine.begin() as connection:
            # Python's sqlite3 opens no transaction for DDL by itself, and half a migration must not be left behind.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        raise StoreError(f"{path} can’t be opened: {error.orig}.") from error
    except CommandError as error:
        raise StoreError(f"{path} was saved by a newer Homeroom. Upgrade to open it.") from error
    return engine


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {setting}")
