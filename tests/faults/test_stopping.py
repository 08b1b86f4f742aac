"""A server that is killed or interrupted in the middle of play."""

import io
import os
import signal
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

from tests.support.chatter import Chatter
from tests.support.processes import eventually, program
from tests.support.tables import HOST_KEY, bearer


@pytest.fixture
def server(launch):
    """Not a fork, which ends without the interpreter's own tidying up."""
    return launch(fresh=True).ready()


def players(server):
    return [gm.invites(name) for gm in (server.new_table(), server.new_table()) for name in "ABC"]


def test_kill_9_under_load_loses_nothing_that_was_acknowledged_and_resending_is_safe(server, launch):
    with Chatter(players(server)) as chatter:
        chatter.goes_on_for(250)
        server.kill()
        chatter.is_cut_off(seats=6)
    chatter.check_nothing_is_lost_or_doubled(launch().ready())


def test_ctrl_c_under_load_stops_quietly_and_leaves_one_whole_file(server, launch):
    seats, greeting = players(server), server.output
    with seats[0].watching(max_queue=None), Chatter(seats) as chatter:
        chatter.goes_on_for(30)
        assert server.ctrl_c() == (0, greeting)
    assert list(server.database.parent.glob("*.sqlite3*")) == [server.database]
    chatter.check_nothing_is_lost_or_doubled(launch().ready())


def forecast(gm):
    foes = [{"kind": "vamp", "hit_points": points} for points in range(10, 20)]
    return f"{gm.table}/preview", gm.key, {"json": {"id": "1", "type": "line_up", "foes": foes, "fair": 75}}


def picture(gm):
    Image.new("RGB", (4000, 4000)).save(file := io.BytesIO(), "PNG", compress_level=1)
    return f"{gm.table}/images?id=1", gm.key, {"content": file.getvalue()}


def table(gm):
    with zipfile.ZipFile(file := io.BytesIO(gm.get("export").content), "a") as archive:
        archive.writestr("padding", bytes(5_000_000))
    return "import", HOST_KEY, {"content": file.getvalue()}


def worker_of(server):
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(pid := int(process.name)) == server.process.pid:
                command = (process / "cmdline").read_bytes()
                if b"spawn_main" in command or b"files.heavy" in command:
                    return pid
    return None


@pytest.mark.parametrize("work", [forecast, picture, table])
def test_ctrl_c_gives_up_long_work_and_says_so_to_whoever_asked(server, work):
    gm, greeting = server.new_table(), server.output
    address, key, body = work(gm)
    with ThreadPoolExecutor(1) as thread:
        asked = thread.submit(server.http.post, f"/api/tables/{address}", headers=bearer(key), **body)
        # So that it would never end by itself.
        os.kill(worker := eventually(lambda: worker_of(server)), signal.SIGSTOP)
        assert server.ctrl_c() == (0, greeting)
    assert (asked.result().status_code, asked.result().json()["code"]) == (503, "stopping")
    assert not Path(f"/proc/{worker}").exists()


def test_a_forecasts_process_takes_no_notice_of_ctrl_c_even_as_it_starts(server):
    gm, greeting = server.new_table(), server.output
    line_up = {"id": "1", "type": "line_up", "foes": [{"kind": "vamp"}]}
    with ThreadPoolExecutor(1) as thread:
        asked = thread.submit(server.http.post, f"/api/tables/{gm.table}/preview", headers=bearer(gm.key), json=line_up)
        os.kill(eventually(lambda: worker_of(server)), signal.SIGINT)
    assert (asked.result().json()["fights"], server.output) == (10_000, greeting)


def test_an_upload_that_has_stalled_is_cut_off_with_no_traceback(server):
    gm = server.new_table()
    with socket.create_connection(("127.0.0.1", server.port)) as phone:
        head = f"POST /api/tables/{gm.table}/images?id=1 HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n"
        phone.sendall(f"{head}Authorization: Bearer {gm.key}\r\nExpect: 100-continue\r\n\r\n".encode())
        assert b"100 Continue" in phone.recv(100)
        status, output = server.ctrl_c()
    assert (status, "Traceback" in output) == (0, False)


@pytest.mark.case("C16")
def test_closing_the_terminal_leaves_one_whole_file(server, launch):
    gm, greeting = server.new_table(), server.output
    gm.say("Goodnight")
    with gm.watching():
        os.killpg(server.process.pid, signal.SIGHUP)
        assert server.ending() == (0, greeting)
    assert {file.name for file in server.database.parent.iterdir()} <= {"homeroom.sqlite3", "server.lock"}
    again = launch(under=[program("nohup")]).ready()
    os.killpg(again.process.pid, signal.SIGHUP)
    for number in range(20):
        gm.at(again).do("say", text=f"Still here {number}")
    assert (gm.at(again).heard()[0], again.ctrl_c()[0]) == ("Goodnight", 0)


@pytest.mark.case("C16", "C17")
def test_several_workers_honour_a_link_once_and_all_stop_with_the_terminal(launch, postgres):
    server = launch(f"--database={postgres.new_database()}", "--workers=2", fresh=True).ready()
    replies = [server.http.get(server.links[0], headers={"Connection": "close", "Cookie": ""}) for _ in range(8)]
    assert [reply.status_code for reply in replies] == [303] + [401] * 7
    os.killpg(server.process.pid, signal.SIGHUP)
    assert server.ending()[0] == 0
    launch(f"--port={server.port}").ready()
