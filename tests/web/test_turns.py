"""Requests take turns. Here the work is held at a gate, to see who gets past it."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from starlette.websockets import WebSocketDisconnect

from homeroom.host import presence
from homeroom.host.log import StoredLog
from homeroom.host.shown_log import ShownLog
from homeroom.web import sockets
from homeroom.web.drawing.painter import Painter
from homeroom.web.turns import LOG_READS, Turn
from tests.support.processes import PATIENCE, eventually
from tests.support.tables import bearer

pytestmark = pytest.mark.case("C23")


def test_seats_and_tables_alternate_however_many_requests_each_has_sent():
    async def served(requests):
        queues, order = {}, []

        async def read(table, seat):
            async with Turn(queues, LOG_READS, table, seat):
                order.append(seat)
                await asyncio.sleep(0)

        await asyncio.gather(*(read(*request) for request in requests))
        return order

    floods = [(table, "flood") for table in "ABC" for _ in range(50)]
    order = asyncio.run(served([*floods, ("A", "neighbour"), ("D", "stranger")]))
    assert (len(order), order.index("stranger")) == (152, 3)
    assert order.index("neighbour") < 8


@contextmanager
def gate(monkeypatch, owner, name):
    """Calls of that method wait until the block ends. Gives the list of those that have begun."""
    begun, opened, real = [], threading.Event(), getattr(owner, name)

    def held(*arguments, **named):
        begun.append(arguments)
        opened.wait(PATIENCE)
        return real(*arguments, **named)

    monkeypatch.setattr(owner, name, held)
    try:
        yield begun
    finally:
        opened.set()


@pytest.mark.parametrize(
    ("path", "log", "work"),
    [
        ("/api/tables/{}/log?search=key", ShownLog, "page_after"),
        ("/t/{}/log?search=key", ShownLog, "page_before"),
        ("/api/tables/{}/sessions", StoredLog, "sessions"),
    ],
)
def test_a_seats_reads_of_the_log_run_one_at_a_time_and_the_101st_is_refused(
    table, client, monkeypatch, path, log, work
):
    ana, api = table.keys[table.join("Ana")], f"/api/tables/{table.live.id}"

    def read(key):
        return client.get(path.format(table.live.id), headers=bearer(key))

    with ThreadPoolExecutor(101) as threads:
        with gate(monkeypatch, log, work) as begun:
            reads = [threads.submit(read, ana) for _ in range(101)]
            [refused] = eventually(lambda: begun and [one.result() for one in reads if one.done()])
            assert (refused.status_code, "at most 100 reads of the log" in refused.json()["message"]) == (429, True)
            assert read("no seat's key").status_code == 401
            assert client.get(f"{api}/view", headers=bearer(ana)).status_code == 200
            journal = {"id": "1", "type": "write_journal", "text": "Still here"}
            assert client.post(f"{api}/commands", headers=bearer(ana), json=journal).status_code == 200
            assert len(begun) == 1
        assert [one.result().status_code for one in reads].count(200) == 100


def test_commands_that_wait_for_their_table_hold_no_threads(table, client, monkeypatch):
    api, gm = f"/api/tables/{table.live.id}", bearer(table.keys["gm"])
    pack = 'game = "sweet-valley-hell"'

    def write(number):
        return client.post(f"{api}/commands", headers=gm, json={"id": f"n{number}", "type": "load_pack", "text": pack})

    client.get(f"{api}/view", headers=gm)
    client.app.state.site.commands.clock = lambda: 0
    with ThreadPoolExecutor(51) as threads:
        with gate(monkeypatch, table.live, "_commit_in_thread") as begun:
            writes = [threads.submit(write, number) for number in range(51)]
            # One is past the rate, so the other fifty are in by the time that it is refused.
            eventually(lambda: begun and any(one.done() for one in writes))
            assert (client.get(f"{api}/view", headers=gm).status_code, len(begun)) == (200, 1)
        assert [one.result().status_code for one in writes].count(200) == 50


def test_a_long_painting_leaves_the_event_loop_free(table, client, monkeypatch):
    begun, may_end = threading.Event(), threading.Event()

    def pieces(*_):
        begun.set()
        while not may_end.is_set():
            yield ""
        yield "painted"

    monkeypatch.setattr(Painter, "pieces", pieces)
    with client.websocket_connect(f"/t/{table.live.id}/panels", headers=bearer(table.keys["gm"])) as socket:
        assert begun.wait(PATIENCE)
        socket.send_text("ping")
        assert socket.receive_text() == "pong"
        may_end.set()
        assert socket.receive_text() == "painted"


@pytest.fixture
def watch(table, client):
    """Opens a socket, and keeps it open. Gives the code and the reason if it is closed at once."""

    def watch(seat):
        address = f"/api/tables/{table.live.id}/live"
        socket = kept.enter_context(client.websocket_connect(address, headers=bearer(table.keys[seat])))
        try:
            socket.receive_json()
        except WebSocketDisconnect as closed:
            return closed.code, closed.reason
        return None

    with ExitStack() as kept:
        yield watch


def test_a_full_table_still_lets_in_each_seats_first_socket(table, watch, monkeypatch):
    monkeypatch.setattr(presence, "MOST_AT_A_TABLE", 3)
    ana, full = table.join("Ana"), (4429, "A table can be open in at most 3 places. Close one.")
    assert [watch(seat) for seat in ("gm", "gm", "gm", "gm", ana, ana)] == [None, None, None, full, None, full]


def test_a_full_server_says_so(watch, monkeypatch):
    monkeypatch.setattr(sockets, "_places", threading.Semaphore(1))
    assert [watch("gm"), watch("gm")] == [None, (4429, "This server can be open in at most 5,000 places.")]
