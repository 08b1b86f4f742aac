"""Where the tables are kept."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from homeroom.cli.output import fail
from homeroom.host.keys import host_key_in

DATABASE_FILE = "homeroom.sqlite3"
_WINDOWS_FOLDER = "HomeroomData"

Data = Annotated[Path | None, typer.Option(envvar="HOMEROOM_DATA", help="The folder that holds your tables.")]
Database = Annotated[
    str | None, typer.Option(envvar="HOMEROOM_DATABASE", help="A postgresql:// URL, in place of SQLite.")
]


def data_folder(data: Path | None) -> Path:
    if data:
        return data
    return windows_folder(Path.home(), _usual_folder()) if sys.platform == "win32" else _usual_folder()


def _usual_folder() -> Path:
    return user_data_path("homeroom", appauthor=False)


def _kept_by_store_pythons(in_app_data: Path) -> list[Path]:
    """What the Microsoft Store's Python writes to AppData goes to a folder of its own. The latest is first."""
    found = in_app_data.parent.glob(f"Packages/PythonSoftwareFoundation.*/LocalCache/Local/{in_app_data.name}")
    return sorted(found, key=lambda folder: -folder.stat().st_mtime)


def move_out_of_store_python() -> None:
    """Its folder is deleted with that Python. Windows won't rename one that is in use, and it then stays in use."""
    if sys.platform == "win32":
        move_to_own_folder(Path.home(), _usual_folder())


def move_to_own_folder(home: Path, in_app_data: Path) -> None:
    in_use = windows_folder(home, in_app_data)
    for folder in _kept_by_store_pythons(in_app_data):
        with suppress(OSError):
            # The Store's Python sees its own copy under AppData's name.
            if (folder / DATABASE_FILE).samefile(in_use / DATABASE_FILE):
                folder.rename(home / _WINDOWS_FOLDER)


def windows_folder(home: Path, in_app_data: Path) -> Path:
    """Outside AppData, unless there are tables in it already."""
    own = home / _WINDOWS_FOLDER
    folders = [own, in_app_data, *_kept_by_store_pythons(in_app_data)]
    # With PostgreSQL, a folder holds only the host key.
    return next((one for name in (DATABASE_FILE, "host-key") for one in folders if (one / name).exists()), own)


def host_key(data: Path | None) -> str:
    folder = data_folder(data)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return os.environ.get("HOMEROOM_HOST_KEY") or host_key_in(folder)
    except OSError as error:
        fail(f"Homeroom can't keep its data in {folder}: {error.strerror}. Choose another folder with --data.", 1)
