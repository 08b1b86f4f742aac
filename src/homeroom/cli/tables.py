"""`homeroom export`, `import` and `backup`."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from homeroom.cli.opening import existing_file, open_host, reporting_store_errors
from homeroom.cli.output import fail
from homeroom.cli.settings import Data, Database
from homeroom.host import no_gm
from homeroom.host.host import Host
from homeroom.store.database import StoreError, back_up, is_up_to_date
from homeroom.store.whole_file import whole_file
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import listed


@reporting_store_errors()
def export(
    table: Annotated[str, typer.Argument(help="Its name, or its id.")],
    file: Path,
    spoil: Annotated[bool, typer.Option("--spoil", help="Go ahead at a table that the Substitute runs.")] = False,
    data: Data = None,
    database: Database = None,
) -> None:
    """Write a table to one file."""
    if not database:
        existing_file(data)
    with closing(open_host(data, database)) as host:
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
    if database:
        fail("Back a PostgreSQL database up with pg_dump.")
    back_up(source := existing_file(data), file)
    typer.echo(f"Every table is in {file}.")
    # Making a backup must never be what migrates a database.
    if is_up_to_date(source):
        with suppress(StoreError), closing(open_host(data, None)) as host:
            if told := no_gm.announce_backup(host):
                typer.echo(f"It holds the answers to the Substitute’s case at {listed(told)}. The players are told.")
