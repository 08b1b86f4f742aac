"""The subcommands, and the one that runs when none is named."""

from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import typer
from pydantic import ValidationError
from typer.core import TyperGroup

from homeroom.cli.forecast import forecast
from homeroom.cli.links import link
from homeroom.cli.output import fail, write_any_character
from homeroom.cli.roll import roll
from homeroom.cli.serve import serve
from homeroom.cli.tables import backup, export, import_, sheet
from homeroom.dice.notation import DiceError
from homeroom.games import GAMES
from homeroom.store.database import StoreError
from homeroom.table.core.refusal import Refusal, malformed
from homeroom.table.game import Game


class _Commands(TyperGroup):
    """Serves when no command is named, and ends in a sentence when one fails."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:  # noqa: ANN401 (Typer keeps its context type private)
        write_any_character()
        if not args or (args[0].startswith("-") and args[0] != "--help"):
            args = ["serve", *args]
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
        except StoreError as error:
            fail(str(error), 1)


def _subcommands(game: Game[Any]) -> Sequence[Callable[..., None]]:
    """Those in the game's `terminal` module, if it has one."""
    module = f"{game.package}.terminal"
    return import_module(module).SUBCOMMANDS if find_spec(module) else ()


app = typer.Typer(
    cls=_Commands,
    help="A game table for your group. With no command, it runs the table.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
_COMMANDS: list[Callable[..., None]] = [serve, link, roll, forecast, sheet, export, backup]
for command in (*_COMMANDS, *(command for game in GAMES.values() for command in _subcommands(game))):
    app.command()(command)
app.command("import")(import_)
app.command("demo", help="Run the table, with a ready one of each game to try.")(serve)
