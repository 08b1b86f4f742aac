"""Starting and stopping the two servers, on loopback."""

import ctypes
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

HERE = Path(__file__).parent
LOOPBACK = "127.0.0.1"
HOST_KEY = secrets.token_urlsafe()
PATIENCE = 60
HOMEROOM = (sys.executable, "-c", "from homeroom.cli import app; app()")


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def connect(self):
        return closing(HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE))

    def cpu_ms(self):
        """What its threads have used, those that have ended too, to the nanosecond."""
        clock = ctypes.c_int()
        if error := ctypes.CDLL(None).clock_getcpuclockid(self.pid, ctypes.byref(clock)):
            raise OSError(error, os.strerror(error))
        return time.clock_gettime_ns(clock.value) / 1e6


def call(connection, path, key, body=None):
    """A GET, or a POST if there is a body. A refusal ends the run."""
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    connection.request("POST" if body else "GET", path, body and json.dumps(body).encode(), headers)
    reply = connection.getresponse()
    text = reply.read()
    if reply.status != 200:
        raise SystemExit(f"{path} answered {reply.status}: {text.decode()}")
    return json.loads(text)


@contextmanager
def data_folder():
    with tempfile.TemporaryDirectory(prefix="homeroom-load-") as folder:
        yield Path(folder)


def homeroom(folder, *options):
    port = _free_port()
    settings = {"HOST": LOOPBACK, "PORT": port, "DATA": folder, "HOST_KEY": HOST_KEY, "NO_BROWSER": 1}
    environment = {f"HOMEROOM_{name}": str(value) for name, value in settings.items()}
    return _running([*HOMEROOM, "serve", *options], port, "/healthz", environment)


def peer(folder, updates):
    port = _free_port()
    command = ["node", HERE / "peer_server.cjs", str(port), folder, updates]
    return _running(command, port, "/games", {"NODE_ENV": "production"})


def install_node_packages():
    for name, version in json.loads((HERE / "package.json").read_text())["dependencies"].items():
        installed = HERE / "node_modules" / name / "package.json"
        if not installed.exists() or json.loads(installed.read_text())["version"] != version:
            flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
            subprocess.run(["npm", "install", *flags], cwd=HERE, check=True, stdout=subprocess.DEVNULL, timeout=600)
            return


def _free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def plain_environment():
    """The user's own settings could point Homeroom at their real tables."""
    return {name: value for name, value in os.environ.items() if not name.startswith("HOMEROOM_")}


@contextmanager
def _running(command, port, ready_path, settings):
    with subprocess.Popen(command, env=plain_environment() | settings, stdout=subprocess.DEVNULL) as process:
        try:
            server = Server(process.pid, port)
            _wait_for(process, server, ready_path)
            yield server
        finally:
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(PATIENCE)
            process.kill()


def _wait_for(process, server, path):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionError), server.connect() as connection:
            connection.request("GET", path)
            if connection.getresponse().status == 200:
                return
        time.sleep(0.05)
    raise SystemExit(f"{process.args[0]} didn't start.")
