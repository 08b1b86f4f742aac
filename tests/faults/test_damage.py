import sqlite3
from contextlib import closing

import pytest

from tests.support.tables import HOST_KEY, bearer

SECOND_ENTRY = "table_id = ? AND position = 2"
DAMAGE = {
    "cut off": f"UPDATE entries SET body = substr(body, 1, 20) WHERE {SECOND_ENTRY}",
    "another shape": f"UPDATE entries SET body = '[]' WHERE {SECOND_ENTRY}",
    "bad strikes": f"UPDATE entries SET struck = 'null' WHERE {SECOND_ENTRY}",
    "missing entry": f"DELETE FROM entries WHERE {SECOND_ENTRY}",
    "unknown game": "UPDATE tables SET game = 'chess' WHERE id = ?",
}


def dump(database, table):
    with closing(sqlite3.connect(database)) as connection:
        return [line for line in connection.iterdump() if table in line]


@pytest.mark.case("C9")
def test_a_damaged_table_says_so_and_is_left_untouched_while_the_others_open(server, launch):
    sound, damaged = server.new_table("Sound"), {name: server.new_table(name) for name in DAMAGE}
    for gm in (sound, *damaged.values()):
        for text in ("One", "Two", "Three"):
            gm.say(text)
    server.kill()
    with closing(sqlite3.connect(server.database)) as connection, connection:
        for name, gm in damaged.items():
            connection.execute(DAMAGE[name], [gm.table])
    before = [dump(server.database, gm.table) for gm in damaged.values()]

    server = launch().ready()
    for name, gm in damaged.items():
        for answer in (gm.at(server).get("view"), gm.at(server).say("Four")):
            assert answer.status_code == 409, name
            assert answer.json()["code"] == "table_unreadable"
        page = server.http.get(f"/t/{gm.table}", headers={"Accept": "text/html", **bearer(gm.key)})
        assert "saved data is damaged" in page.text
    sound.at(server).say("Four")
    assert sound.at(server).heard() == ["One", "Two", "Three", "Four"]
    assert "Sound" in server.http.get(f"/host/{HOST_KEY}", follow_redirects=True).text
    assert [dump(server.database, gm.table) for gm in damaged.values()] == before
