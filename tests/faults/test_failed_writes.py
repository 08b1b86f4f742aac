"""A command that can't be stored is refused, shown to nobody, and safe to send again."""

import resource
import sqlite3
from contextlib import closing

import pytest

from tests.support.servers import talk, views_until


def check_not_stored(answer, seat, heard):
    assert (answer.status_code, answer.json()["code"]) == (503, "not_stored")
    assert talk(seat.get("view").json()["log"]) == seat.heard() == heard


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
def test_a_full_disk_stops_play_until_there_is_room(server, launch):
    gm = server.new_table()
    gm.say("Before")
    # Room for only a part of the next write.
    room = server.database.with_suffix(".sqlite3-wal").stat().st_size + 5000
    unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    with gm.watching() as socket:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, unlimited[1]))
        for text in ("Again", "Abandoned"):
            check_not_stored(gm.say(text), gm, ["Before"])
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        gm.say("Again")
        assert "Abandoned" not in str(views_until(socket, "Again"))
    assert "The database failed" in server.output
    server.kill()
    assert gm.at(launch().ready()).heard() == ["Before", "Again"]


def test_a_database_locked_by_another_program_can_be_read_and_play_resumes_after(server):
    gm = server.new_table()
    gm.say("Before")
    with closing(sqlite3.connect(server.database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        check_not_stored(gm.say("Again"), gm, ["Before"])
    assert gm.say("Again").json() == gm.say("Again").json()
    assert gm.heard() == ["Before", "Again"]
