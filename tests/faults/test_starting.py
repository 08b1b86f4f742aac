"""A server that can't start says why in one line, and harms nothing."""

import os
import sqlite3
from contextlib import closing

import pytest

from homeroom.store.database import open_database
from tests.support.processes import free_port, program


@pytest.fixture
def database(tmp_path):
    (tmp_path / "data").mkdir()
    open_database(path := tmp_path / "data" / "homeroom.sqlite3").dispose()
    return path


def complaint(server):
    status, output = server.ending()
    assert (status, len(output.splitlines())) == (1, 1), output
    return output


def test_a_second_server_is_refused_the_port_and_the_folder_and_the_first_plays_on(server, launch):
    gm = server.new_table()
    same_port, same_folder = launch(f"--port={server.port}"), launch()
    assert f"port {server.port}: Address already in use" in complaint(same_port)
    assert f"Another Homeroom is already using {server.database.parent}" in complaint(same_folder)
    gm.say("Here")
    assert gm.heard() == ["Here"]


def test_data_from_a_newer_version_is_refused_untouched(database, launch):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = database.read_bytes()
    assert "saved by a newer Homeroom" in complaint(launch())
    assert database.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(database, launch):
    database.write_text(letter := "Dear diary. " * 1000)
    assert f"{database} can’t be opened: file is not a database" in complaint(launch())
    assert database.read_text() == letter


def test_a_read_only_database_is_refused_and_opens_once_it_is_writable(database, launch):
    # Root writes to anything unless it gives that power up.
    under = [program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    database.chmod(0o400)
    assert f"{database} is read-only" in complaint(launch(under=under))
    database.chmod(0o600)
    assert launch(under=under).ready().new_table().say("Hello").status_code == 200


def test_a_postgresql_that_is_down_is_explained_without_its_password(launch):
    said = complaint(launch(f"--database=postgresql://gm:swordfish@127.0.0.1:{free_port()}/homeroom"))
    assert "The database can’t be opened" in said
    assert "swordfish" not in said
