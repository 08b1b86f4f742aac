"""A server that is killed or interrupted in the middle of play."""

import os
import signal

import pytest

from tests.support.chatter import Chatter
from tests.support.processes import program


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
