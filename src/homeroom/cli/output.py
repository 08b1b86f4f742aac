"""What the subcommands share: reading a file, writing text, and ending badly."""

import io
import sys
from pathlib import Path
from typing import NoReturn

import typer

from homeroom.table.files.toml import LARGEST_FILE, text_of

BAD_INPUT = 2


def fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


def write_any_character() -> None:
    """A file or a pipe gets UTF-8, where Windows would use a code page. A terminal gets what it can show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def read_file(path: Path) -> str:
    with path.open("rb") as file:
        return text_of(file.read(LARGEST_FILE + 1))
