"""The subcommands, and the one that runs when none is named."""

from typing import Any

import typer
from typer.core import TyperGroup

from homeroom.cli.roll import roll
from homeroom.cli.serve import serve


class _ServeByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:  # noqa: ANN401 (Typer keeps its context type private)
        if not args or (args[0].startswith("-") and args[0] != "--help"):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


app = typer.Typer(
    cls=_ServeByDefault,
    help="A game table for your group. With no command, it runs the table.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(roll)
