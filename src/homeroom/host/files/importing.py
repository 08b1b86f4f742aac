"""Checking an export from end to end before any of it is stored. It is never all in memory."""

import pickle
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from pydantic import ValidationError

from homeroom.games import GAMES
from homeroom.host.files.album import Album
from homeroom.host.files.archive import FORMAT, LARGEST_IMPORT, Contents, Format
from homeroom.host.files.heavy import in_own_process
from homeroom.host.files.images import LARGEST_IMAGE, is_cleaned
from homeroom.host.files.replaying import WrittenLog, replay
from homeroom.host.files.unpacking import Folder, bad_import, opened, too_large
from homeroom.host.long_work import LONG_WORK
from homeroom.store.store import ImageRow, Part, SnapshotRow
from homeroom.table.core.refusal import Refusal, malformed

SECONDS = 600
_LONGEST_ENTRY = 16 * 1024 * 1024
_LARGEST_STATE = 64 * 1024 * 1024
_SMALL = 1024 * 1024
"""An export that unpacks to no more than this is checked in less time than a process takes to start."""


@dataclass(frozen=True)
class Imported:
    game: str
    name: str
    parts: Iterator[Part]


@contextmanager
def needing_room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal("no_room", f"There is no room for a temporary file: {error.strerror}.") from None


@contextmanager
def checked(file: IO[bytes], *, limited: bool = True) -> Iterator[Imported]:
    with needing_room(), TemporaryDirectory(prefix="homeroom-") as folder:
        export, parts = Path(folder, "export"), Path(folder, "parts")
        if file.seekable():
            file.seek(0)
        with export.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        check = partial(_check, export, parts, limited=limited)
        if limited and not _is_small(export):
            contents = in_own_process(check, SECONDS, too_large("That import takes too much time or memory."))
        else:
            contents = check()
        with parts.open("rb") as kept:
            yield Imported(contents.game, contents.name, LONG_WORK.each(iter(partial(pickle.load, kept), None)))


def _is_small(export: Path) -> bool:
    if export.stat().st_size > _SMALL:
        return False
    with opened(export) as archive:
        members = archive.infolist()
    # The other methods unpack without regard to the size that a member claims.
    plain = all(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members)
    return plain and sum(member.file_size for member in members) <= _SMALL


def _check(export: Path, parts: Path, *, limited: bool) -> Contents:
    """Writes the table's parts to a file, with None after the last."""
    with needing_room(), parts.open("wb") as kept, opened(export) as archive:

        def keep(part: Part) -> None:
            if limited and isinstance(part, SnapshotRow) and len(part.body) > _LARGEST_STATE:
                raise too_large("An import’s cards, scenes and characters can come to at most 64 MB.")
            pickle.dump(part, kept)

        if limited and sum(member.file_size for member in archive.infolist()) > LARGEST_IMPORT:
            raise too_large("An import can be at most 500 MB unpacked.")
        folder = Folder(archive)
        contents = _contents(folder)
        log = WrittenLog(GAMES[contents.game], folder, _LONGEST_ENTRY if limited else -1)
        if log.length != contents.entries:
            raise bad_import(f"its log is cut off: it has {log.length} of {contents.entries} entries.")
        album = Album()
        state = replay(log, album, keep)
        undone = (picture for picture in album.undone if f"images/{picture}.webp" in folder)
        for picture in {*state.story.pictures, *undone}:
            keep(_image(folder, picture))
        pickle.dump(None, kept)
    return contents


def _contents(folder: Folder) -> Contents:
    try:
        text = folder.open("table.json").read(10_000)
        if Format.model_validate_json(text).format > FORMAT:
            raise bad_import("it is from a newer Homeroom. Upgrade to open it.")
        contents = Contents.model_validate_json(text)
    except ValidationError as error:
        raise bad_import(f"in table.json, {malformed(error).message}") from None
    if contents.game not in GAMES:
        raise bad_import(f"it is of a game that this Homeroom doesn’t have, “{contents.game}”.")
    return contents


def _image(folder: Folder, picture: str) -> ImageRow:
    """Checked by decoding it, and kept as it is: encoding it again would blur it a little with each move."""
    name = f"images/{picture}.webp"
    if not is_cleaned(content := folder.open(name).read(LARGEST_IMAGE + 1)):
        raise bad_import(f"{name} isn’t a whole WebP image of at most 1600 pixels a side.")
    return ImageRow(picture, content)
