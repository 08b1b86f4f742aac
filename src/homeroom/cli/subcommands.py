"""Finding the subcommands. Only the one that is run is loaded, since loading the games takes over a second."""

import ast
import gc
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import typer
from typer.core import TyperCommand

_PACKAGE = Path(__file__).parents[1]


class Subcommand(NamedTuple):
    module: str
    function: str
    summary: str | None = None
    """In place of the function's docstring."""

    def loaded(self, name: str) -> Any:  # noqa: ANN401 (Typer keeps its command type private)
        # Loading makes many objects that last, and the garbage collector would go through them again and again.
        gc.disable()
        try:
            function = getattr(import_module(f"homeroom.{self.module}"), self.function)
        finally:
            gc.freeze()
            gc.enable()
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(name, help=self.summary)(function)
        return typer.main.get_command(app)

    def listed(self, name: str) -> TyperCommand:
        """Enough for the list in `--help`."""
        return TyperCommand(name, help=self.summary or dict(_public_functions(self.module))[self.function])


_OWN = {
    "serve": Subcommand("cli.serve", "serve"),
    "demo": Subcommand("cli.serve", "serve", "Run the table, with a ready one of each game to try."),
    "link": Subcommand("cli.links", "link"),
    "export": Subcommand("cli.tables", "export"),
    "import": Subcommand("cli.tables", "import_"),
    "backup": Subcommand("cli.tables", "backup"),
    "sheet": Subcommand("cli.sheet", "sheet"),
    "episode": Subcommand("cli.episode", "episode"),
    "forecast": Subcommand("cli.forecast", "forecast"),
    "roll": Subcommand("cli.roll", "roll"),
}


def subcommands() -> Iterator[tuple[str, Subcommand]]:
    """A game's are the public functions of its `terminal` module, if it has one."""
    yield from _OWN.items()
    for path in sorted(_PACKAGE.glob("games/*/terminal.py")):
        module = f"games.{path.parent.name}.terminal"
        yield from ((name, Subcommand(module, name, summary)) for name, summary in _public_functions(module))


def _public_functions(module: str) -> list[tuple[str, str | None]]:
    """With their docstrings, read without running the module."""
    source = _PACKAGE.joinpath(*module.split(".")).with_suffix(".py").read_bytes()
    functions = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    return [(node.name, ast.get_docstring(node)) for node in functions if not node.name.startswith("_")]
