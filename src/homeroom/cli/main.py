"""The `homeroom` command, and the subcommand that runs when none is named."""

from typing import Any

import typer
from pydantic import ValidationError
from typer.core import TyperGroup

from homeroom.cli.output import fail, write_any_character
from homeroom.cli.subcommands import subcommands
from homeroom.dice.notation import DiceError
from homeroom.table.core.refusal import Refusal, malformed


class _Commands(TyperGroup):
    """Serves when no command is named, and ends in a sentence when one fails."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:  # noqa: ANN401 (Typer keeps its context type private)
        write_any_character()
        if not args or (args[0].startswith("-") and args[0] != "--help"):
            args = ["serve", *args]
        if wanted := next((found for name, found in subcommands() if name == args[0]), None):
            self.commands = {args[0]: wanted.loaded(args[0])}
        else:
            self.commands = {name: found.listed(name) for name, found in subcommands()}
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> object:  # noqa: ANN401
        try:
            return super().invoke(ctx)
        except (Refusal, DiceError) as error:
            fail(str(error))
        except ValidationError as error:
            fail(malformed(error).message)
        except BrokenPipeError:
            raise
        except OSError as error:
            fail(f"{error.filename or 'That file'} can't be used: {error.strerror}.")


app = typer.Typer(cls=_Commands, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback()
def _homeroom() -> None:
    """A game table for your group. With no command, it runs the table."""
