"""Checking an export from end to end before any of it is stored. It is never all in memory."""

import errno
import pickle
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from pydantic import ValidationError

from homeroom.games import GAMES
from homeroom.host.files.album import Album
from homeroom.host.files.archive import FORMAT, LARGEST_IMPORT, Contents, Format
from homeroom.host.files.heavy import in_own_process
from homeroom.host.files.images import LARGEST_IMAGE, is_cleaned
from homeroom.host.log import END, row_of
from homeroom.host.long_work import LONG_WORK
from homeroom.store.store import EntryRow, ImageRow, Part, SnapshotRow
from homeroom.store.thinning import RECENT_PERIODS, SNAPSHOT_EVERY
from homeroom.table import codec
from homeroom.table.core.events import Entry, Mark, holds, with_fact
from homeroom.table.core.refusal import Malformed, Refusal, malformed
from homeroom.table.core.rewind import Struck, struck_by
from homeroom.table.core.state import State
from homeroom.table.game import Game

SECONDS = 600
_LONGEST_ENTRY = 16 * 1024 * 1024
_LARGEST_STATE = 64 * 1024 * 1024
_SMALL = 1024 * 1024
"""An export that unpacks to no more than this is checked in less time than a process takes to start."""
_PART = 256 * 1024
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)

Keep = Callable[[Part], None]


@dataclass(frozen=True)
class Imported:
    game: str
    name: str
    parts: Iterator[Part]


def _bad(problem: str) -> Malformed:
    return Malformed("bad_import", f"That file can’t be imported: {problem}")


def _too_large(what: str) -> Malformed:
    return Malformed("too_large", f"{what} `homeroom import` has no such limit.")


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
            contents = in_own_process(check, SECONDS, _too_large("That import takes too much time or memory."))
        else:
            contents = check()
        with parts.open("rb") as kept:
            yield Imported(contents.game, contents.name, LONG_WORK.each(iter(partial(pickle.load, kept), None)))


def _is_small(export: Path) -> bool:
    if export.stat().st_size > _SMALL:
        return False
    with _opened(export) as archive:
        members = archive.infolist()
    # The other methods unpack without regard to the size that a member claims.
    plain = all(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members)
    return plain and sum(member.file_size for member in members) <= _SMALL


@contextmanager
def _opened(export: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(export) as archive:
            yield archive
    except _DAMAGED as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise _bad("it is cut off or damaged, or isn’t a table’s export.") from None


class _Folder:
    """The part of a ZIP that has the table. Whoever unpacks an export and zips it again puts a folder around it."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        # Some of Windows' tools write backslashes.
        self._members = {"/" + name.replace("\\", "/").lstrip("/"): name for name in archive.namelist()}
        found = [name for name in self._members if name.endswith("/table.json") and "/__MACOSX/" not in name]
        if len(found) > 1:
            raise _bad("it holds several tables. Zip each one’s folder by itself.")
        self._path = found[0].removesuffix("table.json") if found else "/"

    def __contains__(self, name: str) -> bool:
        return self._path + name in self._members

    def open(self, name: str) -> IO[bytes]:
        if name not in self:
            raise _bad(f"{name} is missing from it.")
        return self._archive.open(self._members[self._path + name])


def _check(export: Path, parts: Path, *, limited: bool) -> Contents:
    """Writes the table's parts to a file, with None after the last."""
    with needing_room(), parts.open("wb") as kept, _opened(export) as archive:

        def keep(part: Part) -> None:
            if limited and isinstance(part, SnapshotRow) and len(part.body) > _LARGEST_STATE:
                raise _too_large("An import’s cards, scenes and characters can come to at most 64 MB.")
            pickle.dump(part, kept)

        if limited and sum(member.file_size for member in archive.infolist()) > LARGEST_IMPORT:
            raise _too_large("An import can be at most 500 MB unpacked.")
        folder = _Folder(archive)
        contents = _contents(folder)
        log = _Log(GAMES[contents.game], folder, _LONGEST_ENTRY if limited else -1)
        if log.length != contents.entries:
            raise _bad(f"its log is cut off: it has {log.length} of {contents.entries} entries.")
        album = Album()
        state = _replay(log, album, keep)
        undone = (picture for picture in album.undone if f"images/{picture}.webp" in folder)
        for picture in {*state.story.pictures, *undone}:
            keep(_image(folder, picture))
        pickle.dump(None, kept)
    return contents


def _contents(folder: _Folder) -> Contents:
    try:
        text = folder.open("table.json").read(10_000)
        if Format.model_validate_json(text).format > FORMAT:
            raise _bad("it is from a newer Homeroom. Upgrade to open it.")
        contents = Contents.model_validate_json(text)
    except ValidationError as error:
        raise _bad(f"in table.json, {malformed(error).message}") from None
    if contents.game not in GAMES:
        raise _bad(f"it is of a game that this Homeroom doesn’t have, “{contents.game}”.")
    return contents


def _image(folder: _Folder, picture: str) -> ImageRow:
    """Checked by decoding it, and kept as it is: encoding it again would blur it a little with each move."""
    name = f"images/{picture}.webp"
    if not is_cleaned(content := folder.open(name).read(LARGEST_IMAGE + 1)):
        raise _bad(f"{name} isn’t a whole WebP image of at most 1600 pixels a side.")
    return ImageRow(picture, content)


class _Log:
    """Read twice: first for its undos, which say what in it is struck."""

    def __init__(self, game: Game[Any], folder: _Folder, longest_entry: int) -> None:
        self.game, self._folder, self._longest_entry = game, folder, longest_entry
        self.length = 0
        undos = []
        for entry in self._as_written():
            self.length += 1
            if entry.events(Struck):
                undos.append(entry)
        standing = (fact.event for entry in struck_by(undos) for fact in entry.standing())
        self._struck: set[Mark] = {mark for event in standing if isinstance(event, Struck) for mark in event.marks}

    def __iter__(self) -> Iterator[Entry]:
        for entry in self._as_written():
            yield replace(entry, struck=frozenset(mark[1] for mark, _ in entry.marked() if mark in self._struck))

    def _as_written(self) -> Iterator[Entry]:
        last = 0
        with self._folder.open("log.jsonl") as log:
            for line, text in enumerate(iter(partial(log.readline, self._longest_entry), b""), start=1):
                if len(text) == self._longest_entry:
                    raise _too_large(f"Entry {line} of that import is over 16 MB.")
                try:
                    entry = codec.read_entry(self.game, text)
                except ValidationError as error:
                    raise _bad(f"in entry {line}, {malformed(error).message}") from None
                except ValueError as error:
                    raise _bad(f"in entry {line}, {error}.") from None
                # Numbers have to be left for the entries to come.
                if not last < entry.number < END // 2:
                    raise _bad(f"entry {line} has a number that is repeated or out of order.")
                last = entry.number
                yield entry


def _replay(log: _Log, album: Album, keep: Keep) -> State[Any]:
    """Every event that stands must find what it needs, and every seat's view must come of the result."""
    game, rows = log.game, list[EntryRow]()
    state: State[Any] = game.first_state
    line = unkept = snapshot_due = 0
    try:
        for line, entry in enumerate(log, start=1):
            state = _after(state, entry, line)
            album.read(entry)
            rows.append(row_of(entry, line))
            unkept += len(rows[-1].body)
            to_come = log.length - line
            is_recent = not to_come or (line % SNAPSHOT_EVERY == 0 and to_come < RECENT_PERIODS * SNAPSHOT_EVERY)
            if unkept > _PART or len(rows) == 5 * SNAPSHOT_EVERY or is_recent:
                keep(rows)
                rows, unkept, snapshot_due = [], 0, snapshot_due - unkept
                # The older ones are together no larger than the log, and the store thins them further.
                if snapshot_due <= 0 or is_recent:
                    keep(snapshot := SnapshotRow(entry.number, codec.state_shape(game), codec.write_state(state)))
                    snapshot_due = len(snapshot.body)
        for seat in state.table.seats.values():
            game.view(state, seat)
    except (LookupError, AssertionError, ValueError):
        raise _bad(f"by entry {line}, it refers to something that isn’t there.") from None
    return state


def _after(state: State[Any], entry: Entry, line: int) -> State[Any]:
    if repeated := _taken(state, entry.created):
        raise _bad(f"entry {line} repeats the id {repeated[:64]}.")
    for fact in entry.standing():
        if not holds(state, fact.event):
            raise _bad(f"in entry {line}, {fact.event.stored_as} repeats an id, or needs something that isn’t there.")
        state = with_fact(state, fact, entry.number)
    return state


def _taken(state: State[Any], ids: Iterable[str]) -> str | None:
    """An id that is in use already. Pending actions don't count: an Aspect's use passes its id to its roll."""
    story = state.story
    named = (state.table.seats, story.cast, story.notes, story.scenes, story.pictures)
    return next((new_id for new_id in ids if any(new_id in things for things in named)), None)
