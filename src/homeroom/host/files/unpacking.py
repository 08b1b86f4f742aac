"""Opening an export's ZIP, however it has been packed since."""

import errno
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from homeroom.table.core.refusal import Malformed

_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def bad_import(problem: str) -> Malformed:
    return Malformed("bad_import", f"That file can’t be imported: {problem}")


def too_large(what: str) -> Malformed:
    return Malformed("too_large", f"{what} `homeroom import` has no such limit.")


@contextmanager
def opened(export: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(export) as archive:
            yield archive
    except _DAMAGED as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise bad_import("it is cut off or damaged, or isn’t a table’s export.") from None


class Folder:
    """The part of a ZIP that has the table. Whoever unpacks an export and zips it again puts a folder around it."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        # Some of Windows' tools write backslashes.
        self._members = {"/" + name.replace("\\", "/").lstrip("/"): name for name in archive.namelist()}
        found = [name for name in self._members if name.endswith("/table.json") and "/__MACOSX/" not in name]
        if len(found) > 1:
            raise bad_import("it holds several tables. Zip each one’s folder by itself.")
        self._path = found[0].removesuffix("table.json") if found else "/"

    def __contains__(self, name: str) -> bool:
        return self._path + name in self._members

    def open(self, name: str) -> IO[bytes]:
        if name not in self:
            raise bad_import(f"{name} is missing from it.")
        return self._archive.open(self._members[self._path + name])
