"""A whole table as one file: a ZIP of table.json, log.jsonl and images/. It holds no key and no invite."""

import zipfile
from contextlib import closing, suppress
from typing import IO

from homeroom.games import GAMES
from homeroom.host.files.album import ABOUT_A_PICTURE, Album
from homeroom.host.long_work import LONG_WORK
from homeroom.store.store import EntryRow, Store, TableRow
from homeroom.table import codec
from homeroom.table.core.model import Model, Name

FORMAT = 2
"""In format 2, entries can list their `players` and lines can refer to characters. Format 1 is a subset of it."""
LARGEST_IMPORT = 500 * 1024 * 1024


class Format(Model, extra="ignore"):
    format: int


class Contents(Format):
    game: Name
    name: Name
    entries: int


def write(store: Store, table: TableRow, file: IO[bytes]) -> None:
    """Strikes aren't written: they follow from the log. Nor is a picture that was removed, replaced or undone."""
    album, count = Album(), 0
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("log.jsonl", "w", force_zip64=True) as log,
        closing(store.contents(table.id)) as rows,
    ):
        for row in LONG_WORK.each(rows):
            if isinstance(row, EntryRow):
                log.write(f"{row.body}\n".encode())
                count += 1
                if ABOUT_A_PICTURE in row.body:
                    # A damaged table can still be exported, to be mended by hand.
                    with suppress(ValueError, LookupError, TypeError):
                        album.read(codec.read_entry(GAMES[table.game], row.body, row.struck))
            elif row.id not in album.removed | album.undone:
                log.close()
                archive.writestr(f"images/{row.id}.webp", row.content, zipfile.ZIP_STORED)
        log.close()
        contents = Contents(format=FORMAT, game=table.game, name=table.name, entries=count)
        archive.writestr("table.json", contents.model_dump_json())
