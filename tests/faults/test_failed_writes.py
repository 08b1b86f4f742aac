"""A command that can't be stored is refused, shown to nobody, and safe to send again."""

import resource
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from homeroom.store.sqlite_file import RESERVE
from tests.support.processes import eventually, program
from tests.support.servers import talk, views_until
from tests.support.tables import HOST_KEY, bearer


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


@pytest.mark.case("C22")
def test_a_table_can_be_deleted_from_a_disk_with_no_byte_free_and_the_others_play_on(launch, tmp_path):
    (data := tmp_path / "data").mkdir()
    small_disk = [program("unshare"), "-rm", "sh", "-c", 'mount -t tmpfs -o size=40m none "$0" && exec "$@"', data]
    if subprocess.run([*small_disk, "true"]).returncode:
        pytest.skip("this system doesn't let a test have a disk of its own")
    server = launch(under=small_disk).ready()
    disk = Path(f"/proc/{server.process.pid}/root{data}")
    doomed, kept = server.new_table("Doomed"), server.new_table()
    for _ in range(40):
        doomed.do("write_note", text="MARKER " * 2500)
    eventually(lambda: [path.stat().st_size for path in disk.glob("*.reserve")] == [RESERVE])
    with suppress(OSError), (disk / "films").open("wb", buffering=0) as films:
        while True:
            films.write(bytes(4096))
    eventually(lambda: doomed.send("write_note", text="MARKER " * 2500).status_code == 503)
    deleted = server.http.delete(f"/api/tables/{doomed.table}?confirm=Doomed", headers=bearer(HOST_KEY))
    assert (deleted.status_code, kept.say("Room at last").status_code) == (204, 200)
    assert [path.name for path in disk.iterdir() if b"MARKER" in path.read_bytes()] == []
