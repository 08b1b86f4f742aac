"""A whole table as one file: a ZIP of table.json, log.jsonl and images/. It holds no key and no invite."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any

from pydantic import ValidationError

from homeroom.games import GAMES
from homeroom.host.images import LARGEST_IMAGE, cleaned
from homeroom.host.log import END, row_of
from homeroom.store.store import EntryRow, Store, TableRow
from homeroom.table import codec
from homeroom.table.characters import Troupe
from homeroom.table.events import Entry, applied, holds
from homeroom.table.game import Game
from homeroom.table.model import Model, Name
from homeroom.table.pictures import PictureAdded
from homeroom.table.refusal import Malformed, malformed
from homeroom.table.rewind import struck_by
from homeroom.table.state import State

FORMAT = 1
LARGEST_IMPORT = 500 * 1024 * 1024
_LONGEST_ENTRY = 16 * 1024 * 1024


class _Format(Model, extra="ignore"):
    format: int


class _Contents(_Format):
    game: Name
    name: Name
    entries: int


def write(store: Store, table: TableRow, file: IO[bytes]) -> None:
    """Strikes aren't written: they follow from the log, so that any first part of it is a whole table."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        number = count = 0
        with archive.open("log.jsonl", "w", force_zip64=True) as log:
            while rows := store.entries_after(table.id, number, limit=1000):
                log.writelines(f"{row.body}\n".encode() for row in rows)
                number, count = rows[-1].number, count + len(rows)
        for image in store.image_ids(table.id):
            archive.writestr(f"images/{image}.webp", store.image(table.id, image) or b"", zipfile.ZIP_STORED)
        contents = _Contents(format=FORMAT, game=table.game, name=table.name, entries=count)
        archive.writestr("table.json", contents.model_dump_json())


@dataclass(frozen=True)
class Imported:
    game: str
    name: str
    rows: list[EntryRow]
    images: dict[str, bytes]


def _bad(problem: str) -> Malformed:
    return Malformed("bad_import", f"That file can’t be imported: {problem}")


def read(file: IO[bytes]) -> Imported:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_IMPORT:
                raise Malformed("too_large", "An import can be at most 500 MB unpacked.")
            return _read(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError):
        raise _bad("it is cut off or damaged, or isn’t a table’s export.") from None


def _member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    if name not in archive.namelist():
        raise _bad(f"{name} is missing from it.")
    return archive.open(name)


def _read(archive: zipfile.ZipFile) -> Imported:
    try:
        text = _member(archive, "table.json").read(10_000)
        if _Format.model_validate_json(text).format > FORMAT:
            raise _bad("it is from a newer Homeroom. Upgrade to open it.")
        contents = _Contents.model_validate_json(text)
    except ValidationError as error:
        raise _bad(f"in table.json, {malformed(error).message}") from None
    if contents.game not in GAMES:
        raise _bad(f"it is of a game that this Homeroom doesn’t have, “{contents.game}”.")
    game = GAMES[contents.game]
    entries = struck_by(list(_entries(game, _member(archive, "log.jsonl"))))
    if len(entries) != contents.entries:
        raise _bad(f"its log is cut off: it has {len(entries)} of {contents.entries} entries.")
    _replay(game, entries)
    pictures = (
        fact.event.picture.id for entry in entries for fact in entry.facts if isinstance(fact.event, PictureAdded)
    )
    images = {one: _image(_member(archive, f"images/{one}.webp").read(LARGEST_IMAGE + 1)) for one in pictures}
    return Imported(
        game.key, contents.name, [row_of(entry, position) for position, entry in enumerate(entries, start=1)], images
    )


def _image(content: bytes) -> bytes:
    """Checked by decoding it, and kept as it is: encoding it again would blur it a little with each move."""
    cleaned(content)
    if content[8:12] != b"WEBP":
        raise _bad("one of its images isn’t WebP.")
    return content


def _entries(game: Game[Any], log: IO[bytes]) -> Iterator[Entry]:
    last = 0
    for line, text in enumerate(iter(lambda: log.readline(_LONGEST_ENTRY), b""), start=1):
        try:
            entry = codec.read_entry(game, text)
        except ValidationError as error:
            raise _bad(f"in entry {line}, {malformed(error).message}") from None
        except ValueError as error:
            raise _bad(f"in entry {line}, {error}.") from None
        if not last < entry.number < END:
            raise _bad(f"entry {line} has a number that is repeated or out of order.")
        last = entry.number
        yield entry


def _taken(state: State[Any], ids: Iterable[str]) -> str | None:
    """One that already names something lasting. What is only waiting can pass its id on, as an Aspect to its roll."""
    table, cast = state.table, state.game.cast if isinstance(state.game, Troupe) else {}
    named = (cast, table.seats, table.notes, table.scenes, table.pictures)
    return next((one for one in ids if any(one in things for things in named)), None)


def _replay(game: Game[Any], entries: list[Entry]) -> None:
    """Every event that stands must find what it needs, and every seat's view must come of the result."""
    state: State[Any] = game.first_state
    line = 0
    try:
        for line, entry in enumerate(entries, start=1):
            if repeated := _taken(state, entry.created):
                raise _bad(f"entry {line} repeats the id {repeated[:64]}.")
            for place, fact in enumerate(entry.facts):
                if place in entry.struck:
                    continue
                if not holds(state, fact.event):
                    raise _bad(
                        f"in entry {line}, {fact.event.stored_as} repeats an id, or needs something that isn’t there."
                    )
                state = applied(state, fact.event)
        for seat in state.table.seats.values():
            game.view(state, seat)
    except (LookupError, AssertionError, ValueError):
        raise _bad(f"by entry {line}, it refers to something that isn’t there.") from None
