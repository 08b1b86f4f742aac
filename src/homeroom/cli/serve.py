"""`homeroom serve` and `homeroom demo`."""

import os
import re
import socket
from contextlib import AbstractContextManager, ExitStack, closing
from pathlib import Path
from typing import Annotated

import segno
import typer
from filelock import FileLock, Timeout

from homeroom.cli.links import TerminalLinks
from homeroom.cli.opening import open_host, reporting_store_errors
from homeroom.cli.output import fail
from homeroom.cli.settings import DATABASE_FILE, Data, Database, data_folder, host_key, move_out_of_store_python
from homeroom.cli.stopping import outlives_terminal, until_stopped
from homeroom.games import GAMES
from homeroom.host import keys
from homeroom.host.demo import create_demo, demo_title
from homeroom.host.links import HostLinks
from homeroom.web.addresses import THIS_COMPUTER, addresses, url_for

EVERY_ADDRESS = "0.0.0.0"


@reporting_store_errors()
def serve(
    context: typer.Context,
    host: Annotated[str, typer.Option(envvar="HOMEROOM_HOST", help="The address to listen on.")] = EVERY_ADDRESS,
    port: Annotated[int, typer.Option(envvar="HOMEROOM_PORT", min=0, max=65535, help="0 picks a free one.")] = 8994,
    data: Data = None,
    database: Database = None,
    public_url: Annotated[
        str | None, typer.Option(envvar="HOMEROOM_PUBLIC_URL", help="The address to put in invites.")
    ] = None,
    workers: Annotated[
        int, typer.Option(envvar="HOMEROOM_WORKERS", min=1, max=64, help="More than one needs --database.")
    ] = 1,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", envvar="HOMEROOM_NO_BROWSER", help="Don't open a browser.")
    ] = False,
) -> None:
    """Run the table."""
    # Imported here so that the other commands start without the web framework.
    from homeroom.cli.server import Setup, run

    if public_url and not re.fullmatch(r"https?://[^/\s?#]+/?", public_url):
        fail("--public-url is a scheme and a host with no path, like https://table.example.org.")
    if workers > 1 and not database:
        fail("More than one worker needs PostgreSQL. Give --database.")
    if not data:
        move_out_of_store_python()
    # Made now, before several workers could each make one.
    host_key(data)
    links = HostLinks(data_folder(data))
    setup = Setup(
        data=data_folder(data),
        database=database,
        listens_on=host,
        public_url=public_url and public_url.rstrip("/"),
        lobby=keys.new_id(),
        outlives_terminal=outlives_terminal(),
    )
    with ExitStack() as running:
        running.enter_context(until_stopped())
        listeners = [running.enter_context(_listen(host, port))]
        port = listeners[0].getsockname()[1]
        if host == "::":
            # A socket of its own, so that an IPv4 proxy or visitor is known by its usual address.
            listeners.append(running.enter_context(_listen(EVERY_ADDRESS, port)))
        if not database:
            running.enter_context(_sole_use_of(setup.data))
            links.cancel_all()
        with closing(open_host(data, database)) as tables:
            if not database and tables.discord.bot():
                tables.discord.set_bot(None)  # Left by a run that was killed.
            for game in [key for key in GAMES if GAMES[key].starter] if context.info_name == "demo" else ():
                if all((row.game, row.name) != (game, demo_title(game)) for row in tables.tables()):
                    create_demo(tables, game)
        here = setup.public_url or url_for("localhost" if host in (EVERY_ADDRESS, "::") else host, port)
        terminal = TerminalLinks(links, here)
        running.enter_context(terminal.while_running())
        best = addresses(host, port, setup.public_url)[0]
        _announce("PostgreSQL" if database else str(setup.data), f"{best.url}/lobby/{setup.lobby}", best.label)
        terminal.offer(open_browser=not no_browser)
        run(setup, listeners, workers)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        fail(
            f"Homeroom can't listen on {host}, port {port}: {why}. Is it running already? If not, try another --port.",
            1,
        )


def _sole_use_of(folder: Path) -> AbstractContextManager[object]:
    # SQLite would open it without complaint, and the first that anyone knew would be a refused command.
    if (file := folder / DATABASE_FILE).exists() and not os.access(file, os.W_OK):
        fail(f"{file} is read-only. Make it writable, or choose another folder with --data.", 1)
    held = ExitStack()
    try:
        held.enter_context(FileLock(folder / "server.lock", blocking=False))
    except Timeout:
        fail(f"Another Homeroom is already using {folder}. Stop it, or choose another folder with --data.", 1)
    return held


def _announce(kept_in: str, lobby: str, network: str) -> None:
    typer.echo(f"Homeroom is running. Your tables are saved in {kept_in}. Ctrl-C stops it.\n")
    typer.echo(f"Players scan this, or open {lobby}")
    # Two rows of the code to a line, so that all of this fits a console of 30.
    segno.make(lobby, micro=False).terminal(compact=True, border=2)
    if network == THIS_COMPUTER:
        typer.echo("Only this computer can reach that address, so phones can't join yet.")
    typer.echo()
