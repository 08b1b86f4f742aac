import sqlite3
from contextlib import closing

import pytest

from homeroom.store.database import StoreError, open_database


def test_commits_are_synced(tmp_path):
    with open_database(tmp_path / "db").connect() as connection:
        settings = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]
    assert settings == ["wal", 2]


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    open_database(tmp_path / "db").dispose()
    with closing(sqlite3.connect(tmp_path / "db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer Homeroom"):
        open_database(tmp_path / "db")
