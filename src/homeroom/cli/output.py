"""How every subcommand ends badly."""

from typing import NoReturn

import typer

BAD_INPUT = 2


def fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)
