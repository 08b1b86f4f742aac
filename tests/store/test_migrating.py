import sqlite3
from contextlib import closing

import pytest
from alembic.config import Config
from alembic.script import ScriptDirectory

from homeroom.store import database
from homeroom.store.database import NEWEST, StoreError, open_database
from tests.support.terminal import homeroom

pytestmark = pytest.mark.on_disk


def names(path):
    with closing(sqlite3.connect(path)) as connection:
        return [name for (name,) in connection.execute("SELECT name FROM tables")]


@pytest.fixture
def next_migration(monkeypatch):
    def next_migration(*statements):
        monkeypatch.setattr(database, "NEWEST", "9000")
        monkeypatch.setattr(database, "_migrate", lambda connection: [*map(connection.exec_driver_sql, statements)])

    return next_migration


def test_newest_is_the_last_migration():
    config = Config()
    config.set_main_option("script_location", "homeroom.store:migrations")
    assert ScriptDirectory.from_config(config).get_heads() == [NEWEST]


def test_a_migration_first_makes_a_private_copy(table, next_migration):
    next_migration("UPDATE tables SET name = 'Migrated'")
    open_database(table.path).dispose()
    copy = table.path.with_name("homeroom.before-9000.sqlite3")
    assert (names(copy), names(table.path)) == (["Thursday"], ["Migrated"])
    assert copy.stat().st_mode & 0o777 == 0o600


def test_nothing_is_migrated_if_the_copy_cant_be_made(table, next_migration):
    next_migration("UPDATE tables SET name = 'Migrated'")
    table.path.with_name("homeroom.before-9000.sqlite3").mkdir()
    with pytest.raises(StoreError, match="couldn’t be written"):
        open_database(table.path)
    assert names(table.path) == ["Thursday"]


def test_a_migration_that_fails_half_way_changes_nothing(table, next_migration):
    next_migration("ALTER TABLE tables RENAME name TO title", "DROP TABLE nowhere")
    with pytest.raises(StoreError, match="no such table"):
        open_database(table.path)
    assert names(table.path) == ["Thursday"]


def test_a_backup_migrates_nothing(table, next_migration, tmp_path):
    next_migration("UPDATE tables SET name = 'Migrated'")
    assert homeroom("backup", tmp_path / "copy", "--data", table.path.parent).exit_code == 0
    assert names(table.path) == names(tmp_path / "copy") == ["Thursday"]
