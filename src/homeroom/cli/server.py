"""Running the web application, in this process or in several."""

import gc
import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from homeroom.cli.settings import open_host
from homeroom.table.model import Model
from homeroom.web.app import create_app
from homeroom.web.site import Site

_SETUP = "_HOMEROOM_SETUP"

OPTIONS: dict[str, Any] = {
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


def application() -> FastAPI:
    """Called once in each worker."""
    setup = Setup.model_validate_json(os.environ[_SETUP])
    app = create_app(Site(open_host(setup.data, setup.database), setup.listens_on, setup.public_url, setup.lobby))
    # Views are many small objects that soon die. With its defaults, the collector takes a fifth of the server's time.
    gc.freeze()
    gc.set_threshold(20_000)
    return app


def run(setup: Setup, listener: socket.socket, workers: int) -> None:
    os.environ[_SETUP] = setup.model_dump_json()
    config = uvicorn.Config(f"{__name__}:application", factory=True, workers=workers, **OPTIONS)
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, sockets=[listener]).run()
