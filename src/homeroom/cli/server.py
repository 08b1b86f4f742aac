"""Running the web application, in this process or in several."""

import asyncio
import logging
import os
import socket
import sys
from pathlib import Path
from typing import Any

import typer
import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from homeroom.cli.opening import open_host
from homeroom.cli.settings import host_key
from homeroom.cli.stopping import on_being_stopped, on_closing_terminal
from homeroom.discord.running import running_bot
from homeroom.host.collector import collect_seldom
from homeroom.host.links import HostLinks
from homeroom.host.long_work import LONG_WORK
from homeroom.table.core.model import Model
from homeroom.web.app import create_app
from homeroom.web.site import Site

_SETUP = "_HOMEROOM_SETUP"

# A browser sends the cookies of every app on this machine in one header line, and 8 KB is the default for a socket.
# The websockets library reads this when Uvicorn first imports it.
os.environ.setdefault("WEBSOCKETS_MAX_LINE_LENGTH", str(256 * 1024))

OPTIONS: dict[str, Any] = {
    # Windows' default loop closes the listener for good when a connection drops while it is being accepted.
    "loop": "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
    # An access log would hold keys and invites, and show who raised the pause card.
    "access_log": False,
    "log_level": "warning",
    "ws_per_message_deflate": False,
    "ws_max_size": 1024,
    "server_header": False,
    "timeout_graceful_shutdown": 3,
    # The default of 5 seconds can kill a worker that is only slow to start on a busy machine.
    "timeout_worker_healthcheck": 30,
}


class Setup(Model):
    data: Path
    database: str | None
    listens_on: str
    public_url: str | None
    lobby: str
    outlives_terminal: bool


def _is_a_fault(record: logging.LogRecord) -> bool:
    """A phone that is still sending or fetching when the time to stop is up gets cut off, which needs no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def application() -> FastAPI:
    """Called once in each worker."""
    setup = Setup.model_validate_json(os.environ[_SETUP])
    on_closing_terminal(stop=not setup.outlives_terminal)
    on_being_stopped(LONG_WORK.stop)
    logging.getLogger("uvicorn.error").addFilter(_is_a_fault)
    host, links, key = open_host(setup.data, setup.database), HostLinks(setup.data), host_key(setup.data)
    site = Site(host, setup.listens_on, setup.public_url, setup.lobby, links=links, host_key=key)
    token = os.environ.get("HOMEROOM_DISCORD_TOKEN", "").strip()
    app = create_app(site, running_bot(host, token, typer.echo) if token else None)
    collect_seldom()
    return app


def run(setup: Setup, listeners: list[socket.socket], workers: int) -> None:
    os.environ[_SETUP] = setup.model_dump_json()
    config = uvicorn.Config(f"{__name__}:application", factory=True, workers=workers, **OPTIONS)
    if workers == 1:
        uvicorn.Server(config).run(listeners)
    else:
        supervisor = Multiprocess(config, sockets=listeners)
        # In place of the handler that it has just set, which would restart the workers.
        on_closing_terminal(stop=not setup.outlives_terminal)
        supervisor.run()
