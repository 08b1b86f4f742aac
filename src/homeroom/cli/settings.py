"""Where the tables are kept."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from homeroom.cli.output import fail
from homeroom.host.keys import host_key_in

DATABASE_FILE = "homeroom.sqlite3"

Data = Annotated[Path | None, typer.Option(envvar="HOMEROOM_DATA", help="The folder that holds your tables.")]
Database = Annotated[
    str | None, typer.Option(envvar="HOMEROOM_DATABASE", help="A postgresql:// URL, in place of SQLite.")
]


def data_folder(data: Path | None) -> Path:
    if data:
        return data
    usual = user_data_path("homeroom", appauthor=False)
    return windows_folder(Path.home(), usual) if sys.platform == "win32" else usual


def windows_folder(home: Path, in_app_data: Path) -> Path:
    """Outside AppData, unless there are tables in it already.

    What the Microsoft Store's Python writes to AppData goes to a folder of its own, which is deleted with that Python.
    """
    own = home / "HomeroomData"
    redirected = in_app_data.parent.glob(f"Packages/PythonSoftwareFoundation.*/LocalCache/Local/{in_app_data.name}")
    folders = [own, in_app_data, *sorted(redirected, key=lambda folder: -folder.stat().st_mtime)]
    # With PostgreSQL, a folder holds only the host key.
    return next((one for name in (DATABASE_FILE, "host-key") for one in folders if (one / name).exists()), own)


def host_key(data: Path | None) -> str:
    folder = data_folder(data)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return os.environ.get("HOMEROOM_HOST_KEY") or host_key_in(folder)
    except OSError as error:
        fail(f"Homeroom can't keep its data in {folder}: {error.strerror}. Choose another folder with --data.", 1)
