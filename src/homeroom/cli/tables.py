"""`homeroom export`, `import`, `backup` and `sheet`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from homeroom.cli.output import fail, read_file
from homeroom.cli.settings import DATABASE_FILE, Data, Database, data_folder, open_host, reporting_store_errors
from homeroom.games import game_of
from homeroom.host import no_gm
from homeroom.host.host import Host
from homeroom.store.database import back_up
from homeroom.store.whole_file import whole_file
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import listed
from homeroom.table.files.papers import Paper
from homeroom.table.terminal import Json


@reporting_store_errors()
def export(
    table: Annotated[str, typer.Argument(help="Its name, or its id.")],
    file: Path,
    spoil: Annotated[bool, typer.Option("--spoil", help="Go ahead at a table that the Substitute runs.")] = False,
    data: Data = None,
    database: Database = None,
) -> None:
    """Write a table to one file."""
    with closing(open_host(data, database, existing=True)) as host:
        rows = host.tables()
        found = [row for row in rows if row.id == table] or [
            row for row in rows if row.name.casefold() == table.casefold()
        ]
        if len(found) != 1:
            choices = listed((f"{row.name} ({row.id})" for row in found or rows), "or")
            fail(
                f"{'Several tables are' if found else 'No table is'} called that."
                + (f" Choose {choices}." if rows else "")
            )
        with whole_file(file) as draft, draft.open("wb") as out:
            _announce_export(host, found[0].id, confirmed=spoil)
            host.export_to(found[0].id, out)
    typer.echo(f"{found[0].name} is in {file}.")


def _announce_export(host: Host, table: str, *, confirmed: bool) -> None:
    try:
        no_gm.announce_export(host.table(table), confirmed=confirmed)
    except Refusal as refusal:
        # A table that can't be opened can still be exported.
        if refusal.confirm:
            fail(f"{refusal.message} To go ahead, add --spoil.")


@reporting_store_errors()
def import_(file: Path, data: Data = None, database: Database = None) -> None:
    """Add a table from its export. Players get their seats back from the invite."""
    with file.open("rb") as source, closing(open_host(data, database)) as host:
        typer.echo(f"{host.import_from(source, limited=False)[0].name} is now on the front page.")


@reporting_store_errors()
def backup(file: Path, data: Data = None, database: Database = None) -> None:
    """Copy the whole database, even while Homeroom runs."""
    source = data_folder(data) / DATABASE_FILE
    if database:
        fail("Back a PostgreSQL database up with pg_dump.")
    if not source.exists():
        fail(f"There are no tables in {source.parent}.")
    back_up(source, file)
    typer.echo(f"Every table is in {file}.")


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
        from homeroom.web.pages.printing import sheet_as_file

        with whole_file(html, replace=True) as draft:
            draft.write_text(sheet_as_file(game, paper), "utf-8")
    typer.echo(paper.model_dump_json(exclude={"boxes", "spaces"}) if as_json else _in_words(paper))


def _in_words(paper: Paper) -> str:
    numbers = (", ".join(f"{name} {value}" for name, value in table.items()) for table in (paper.skills, paper.stats))
    sections = (f"{label}: {text}" for label, text in paper.sections.items() if text)
    return "\n".join([f"{paper.name} {paper.subtitle}".strip(), *numbers, *sections])
