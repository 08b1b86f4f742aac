"""Opening the tables from a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from homeroom.cli.output import fail
from homeroom.cli.settings import DATABASE_FILE, data_folder, host_key
from homeroom.host.host import Host
from homeroom.store.database import StoreError, open_database
from homeroom.store.store import Store


def existing_file(data: Path | None) -> Path:
    if not (file := data_folder(data) / DATABASE_FILE).exists():
        fail(f"There are no tables in {file.parent}.")
    return file


def open_host(data: Path | None, database: str | None) -> Host:
    key = host_key(data)
    return Host(Store(open_database(database or data_folder(data) / DATABASE_FILE)), key)


@contextmanager
def reporting_store_errors() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        fail(str(error), 1)
