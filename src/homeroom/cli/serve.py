"""`homeroom serve`."""

import os
import re
import socket
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import segno
import typer
import uvicorn
from platformdirs import user_data_path

from homeroom.cli.output import fail
from homeroom.host.host import Host
from homeroom.host.keys import host_key_in
from homeroom.store.database import open_database
from homeroom.store.store import Store
from homeroom.web.addresses import THIS_COMPUTER, addresses, url_for
from homeroom.web.app import create_app
from homeroom.web.site import Site

EVERY_ADDRESS = "0.0.0.0"


def serve(
    host: Annotated[str, typer.Option(envvar="HOMEROOM_HOST", help="The address to listen on.")] = EVERY_ADDRESS,
    port: Annotated[int, typer.Option(envvar="HOMEROOM_PORT", min=0, max=65535, help="0 picks a free one.")] = 8994,
    data: Annotated[
        Path | None, typer.Option(envvar="HOMEROOM_DATA", help="The folder that holds your tables.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(envvar="HOMEROOM_PUBLIC_URL", help="The address to put in invites.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", envvar="HOMEROOM_NO_BROWSER", help="Don't open a browser.")
    ] = False,
) -> None:
    """Run the table."""
    if public_url and not re.fullmatch(r"https?://[^/\s?#]+/?", public_url):
        fail("--public-url is a scheme and a host with no path, like https://table.example.org.")
    folder = data or user_data_path("homeroom", appauthor=False)
    with _listen(host, port) as listener:
        store, key = _open(folder)
        site = Site(Host(store, key), host, public_url.rstrip("/") if public_url else None)
        link = _announce(site, listener.getsockname()[1], key, folder)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        with closing(site.host), suppress(KeyboardInterrupt):
            run(site, listener)


def run(site: Site, listener: socket.socket) -> None:
    config = uvicorn.Config(
        create_app(site),
        # An access log would hold keys and invites, and show who raised the pause card.
        access_log=False,
        log_level="warning",
        ws_per_message_deflate=False,
        ws_max_size=1024,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        fail(
            f"Homeroom can't listen on {host}, port {port}: {why}. Is it running already? If not, try another --port.",
            1,
        )


def _open(folder: Path) -> tuple[Store, str]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        key = os.environ.get("HOMEROOM_HOST_KEY") or host_key_in(folder)
        return Store(open_database(folder / "homeroom.sqlite3")), key
    except OSError as error:
        fail(f"Homeroom can't keep its data in {folder}: {error.strerror}. Choose another folder with --data.", 1)


def _announce(site: Site, port: int, key: str, folder: Path) -> str:
    """Print the ways in. Returns the host's own."""
    here = url_for("localhost" if site.listens_on in (EVERY_ADDRESS, "::") else site.listens_on, port)
    link = f"{site.public_url or here}/host/{quote(key, safe='')}"
    best = addresses(site.listens_on, port, site.public_url)[0]
    lobby = f"{best.url}/lobby/{site.lobby.code}"
    typer.echo(f"Homeroom is running. Your tables are saved in {folder}. Ctrl-C stops it.\n")
    typer.echo(f"Players scan this, or open {lobby}")
    segno.make(lobby, micro=False).terminal(compact=os.name != "nt", border=2)
    if best.label == THIS_COMPUTER:
        typer.echo("Only this computer can reach that address, so phones can't join yet.")
    typer.echo(f"\nThe GM opens this link, and keeps it private:\n{link}\n")
    return link
