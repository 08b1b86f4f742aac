import shutil
import sqlite3
from contextlib import closing

import pytest

from homeroom.store.database import StoreError, back_up, open_database
from homeroom.store.sqlite_file import MARK_UNCLEAN

pytestmark = pytest.mark.on_disk


@pytest.mark.case("C16")
def test_commits_are_synced(tmp_path):
    names = ("journal_mode", "synchronous", "fullfsync", "checkpoint_fullfsync", "secure_delete")
    with open_database(tmp_path / "db").connect() as connection:
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names] == ["wal", 2, 1, 1, 1]


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    open_database(tmp_path / "db").dispose()
    with closing(sqlite3.connect(tmp_path / "db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer Homeroom"):
        open_database(tmp_path / "db")


def is_in_a_file(folder, text):
    return any(text.encode() in path.read_bytes() for path in folder.iterdir())


@pytest.mark.case("C16")
@pytest.mark.parametrize("moment", ["idle", "closed"])
def test_a_copy_of_the_one_file_has_everything(table, tmp_path, moment):
    # Another program that has it open keeps SQLite from tidying up by itself.
    with closing(sqlite3.connect(table.path)) as other:
        other.execute("SELECT * FROM tables").fetchall()
        table.host.maintain()
        table.gm("say", text="The last word")
        if moment == "closed":
            table.host.close()
        else:
            table.host.maintain()
            table.host.maintain()
        shutil.copy(table.path, tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert "The last word" in "".join(copy.iterdump())


@pytest.mark.case("C17")
def test_a_deleted_table_is_in_no_file(table, tmp_path):
    kept, doomed = table.live, table.host.create(table.game, "MARKER")[0]
    for length in range(60):
        for table.live, word in ((kept, "Staying "), (doomed, "MARKER ")):
            table.undo(table.gm("say", text=word * (1 + length**2 // 20)))
    table.gm("write_journal", text="MARKER " * 2000)
    back_up(table.path, table.path.with_name("homeroom.before-0003.sqlite3"))
    table.host.delete(doomed.id)
    back_up(table.path, tmp_path / "backup")
    assert (is_in_a_file(tmp_path, "MARKER"), len(kept.shown_log.page_after("gm", 0, 999)) > 120) == (False, True)


@pytest.mark.case("C17")
def test_what_an_earlier_homeroom_left_in_free_pages_is_in_no_backup_and_goes_at_the_next_start(table, tmp_path):
    table.host.close()
    with closing(sqlite3.connect(table.path, isolation_level=None)) as old:
        old.execute("PRAGMA secure_delete=FAST")
        old.execute(MARK_UNCLEAN)
        old.execute("INSERT INTO images VALUES ('gone', 'gone', ?)", [b"MARKER" * 9999])
        old.execute("DELETE FROM images")
    back_up(table.path, tmp_path / "backup")
    assert [b"MARKER" in path.read_bytes() for path in (table.path, tmp_path / "backup")] == [True, False]
    table.restart()
    assert not is_in_a_file(tmp_path, "MARKER")
