"""The subcommands that need the games or the database."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import typer

from homeroom.cli.episode import episode
from homeroom.cli.forecast import forecast
from homeroom.cli.links import link
from homeroom.cli.output import fail
from homeroom.cli.serve import serve
from homeroom.cli.tables import backup, export, import_, sheet
from homeroom.games import GAMES
from homeroom.store.database import StoreError
from homeroom.table.game import Game


@contextmanager
def _reporting_store_errors() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        fail(str(error), 1)


def _of_game(game: Game[Any]) -> Sequence[Callable[..., None]]:
    """Those in the game's `terminal` module, if it has one."""
    module = f"{game.package}.terminal"
    return import_module(module).SUBCOMMANDS if find_spec(module) else ()


app = typer.Typer(add_completion=False, rich_markup_mode=None)
_COMMANDS: list[Callable[..., None]] = [serve, link, episode, forecast, sheet, export, backup]
for command in (*_COMMANDS, *(command for game in GAMES.values() for command in _of_game(game))):
    app.command()(_reporting_store_errors()(command))
app.command("import")(_reporting_store_errors()(import_))
app.command("demo", help="Run the table, with a ready one of each game to try.")(_reporting_store_errors()(serve))
