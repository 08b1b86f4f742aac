"""What the subcommands share: reading a file, and ending badly."""

from pathlib import Path
from typing import NoReturn

import typer

from homeroom.table.files import LARGEST_FILE, text_of

BAD_INPUT = 2


def fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


def read_file(path: Path) -> str:
    with path.open("rb") as file:
        return text_of(file.read(LARGEST_FILE + 1))
