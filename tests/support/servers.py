"""Real `homeroom serve` processes on loopback, and seats that reach them through the API."""

import json
import os
import re
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import uuid4

import httpx2
from websockets.sync.client import connect

from homeroom.cli import app
from tests.support.forks import Fork
from tests.support.processes import PATIENCE, eventually
from tests.support.tables import HOST_KEY, bearer


def run_command(arguments, settings, output, caps):
    """In a fork: the `homeroom` command, set up as `Server` sets up a new process."""
    os.setsid()
    with output.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(settings)
    for kind, most in caps.items():
        resource.setrlimit(kind, (most, most))
    app(arguments, prog_name="homeroom")


class Server:
    def __init__(self, data, output, *options, fresh=False, under=(), stdin=None, caps=None, host_key=HOST_KEY):
        """A fork, held to the resource limits in `caps`. With `fresh`, `under` or `stdin`, a new interpreter."""
        self.database, self._output = data / "homeroom.sqlite3", output
        arguments = ["serve", "--no-browser", "--port=0", f"--data={data}", *options]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("HOMEROOM_")}
        settings = {**inherited, "HOMEROOM_HOST": "127.0.0.1", "HOMEROOM_HOST_KEY": host_key}
        self.http = httpx2.Client(timeout=PATIENCE, trust_env=False, limits=httpx2.Limits(keepalive_expiry=1))
        with output.open("wb") as file:
            if fresh or under or stdin:
                self.process = subprocess.Popen(
                    [*under, Path(sys.executable).with_name("homeroom"), *arguments],
                    env=settings,
                    stdin=stdin or subprocess.DEVNULL,
                    stdout=file,
                    stderr=file,
                    start_new_session=True,
                )
            else:
                self.process = Fork(run_command, arguments, settings, output, caps or {})

    @property
    def output(self):
        return self._output.read_text("utf-8")

    @property
    def links(self):
        """The paths of the GM's links that it has printed."""
        return re.findall(r"(/host/\S+)\n", self.output)

    def ready(self):
        self.port = int(eventually(self._announcement)[1])
        self.http.base_url = f"http://127.0.0.1:{self.port}"
        self.http.get("/healthz").raise_for_status()
        return self

    def _announcement(self):
        assert self.process.poll() is None, self.output
        return re.search(r":(\d+)/host/", self.output)

    def ending(self):
        """Its status and all that it printed, once it has stopped by itself."""
        return self.process.wait(PATIENCE), self.output

    def ctrl_c(self):
        """To the whole group, as a terminal sends it."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.ending()

    def kill(self):
        if self.process.poll() is None:
            # A fork that has only just started has no group of its own yet.
            self.process.kill()
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait(PATIENCE)

    def close(self):
        """What it printed goes into the report of a test that fails."""
        self.kill()
        self.http.close()
        print(self.output)

    def new_table(self, name="Thursday"):
        """The GM's seat at it."""
        new = {"game": "sweet-valley-hell", "name": name}
        made = self.http.post("/api/tables", json=new, headers=bearer(HOST_KEY)).raise_for_status().json()
        return Seat(self, made["table"], made["invite"], "gm", made["key"])


@dataclass(frozen=True)
class Seat:
    server: Server
    table: str
    invite: str
    id: str
    key: str

    def at(self, server):
        return replace(self, server=server)

    def invites(self, name):
        taken = self._post("seats", invite=self.invite, name=name).raise_for_status().json()
        return replace(self, id=taken["seat"], key=taken["key"])

    def get(self, what, **query):
        return self.server.http.get(f"/api/tables/{self.table}/{what}", params=query, headers=bearer(self.key))

    def _post(self, what, **body):
        return self.server.http.post(f"/api/tables/{self.table}/{what}", json=body, headers=bearer(self.key))

    def send(self, type, **fields):
        command = {"id": uuid4().hex, "type": type, **fields}
        while (answer := self._post("commands", **command)).status_code == 429:
            time.sleep(0.05)
        return answer

    def do(self, type, **fields):
        answer = self.send(type, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def say(self, text):
        """The text is also the command's id, so to say it again is to send the same command again."""
        return self.send("say", id=text, text=text)

    def log(self):
        entries, after = [], 0
        while page := self.get("log", after=after).raise_for_status().json()["entries"]:
            entries, after = entries + page, page[-1]["entry"]
        return entries

    def heard(self):
        return talk(self.log())

    def watching(self, **options):
        address = f"ws://127.0.0.1:{self.server.port}/api/tables/{self.table}/live"
        return connect(
            address, additional_headers=bearer(self.key), proxy=None, open_timeout=PATIENCE, max_size=None, **options
        )


def talk(entries):
    return [line["text"] for entry in entries for line in entry["lines"] if line.get("kind") == "talk"]


def views_until(socket, text):
    """Every view that comes, up to the first in which that has been said."""
    views = []
    while not views or text not in talk(views[-1]["log"]):
        views.append(json.loads(socket.recv(PATIENCE)))
    return views
