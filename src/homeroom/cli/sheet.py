"""`homeroom sheet`."""

from pathlib import Path
from typing import Annotated

import typer

from homeroom.cli.output import read_file
from homeroom.games import game_of
from homeroom.store.whole_file import whole_file
from homeroom.table.files.papers import Paper
from homeroom.table.terminal import Json


def sheet(
    character: Annotated[Path, typer.Argument(help="A character's TOML file.")],
    as_json: Json = False,
    html: Annotated[Path | None, typer.Option(help="Also write a page to print.")] = None,
) -> None:
    """Check a character, and show its whole sheet."""
    text = read_file(character)
    game = game_of(text)
    paper = game.read_character(text)
    if html:
        # Imported here so that checking a character doesn't wait for the web framework to load.
        from homeroom.web.pages.printing import sheet_as_file

        with whole_file(html, replace=True) as draft:
            draft.write_text(sheet_as_file(game, paper), "utf-8")
    typer.echo(paper.model_dump_json(exclude={"boxes", "spaces"}) if as_json else _in_words(paper))


def _in_words(paper: Paper) -> str:
    numbers = (", ".join(f"{name} {value}" for name, value in table.items()) for table in (paper.skills, paper.stats))
    sections = (f"{label}: {text}" for label, text in paper.sections.items() if text)
    return "\n".join([f"{paper.name} {paper.subtitle}".strip(), *numbers, *sections])
