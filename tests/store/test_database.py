import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from homeroom.store.database import StoreError, open_database
from homeroom.store.schema import metadata


def test_the_migrations_build_the_schema_and_commits_are_synced(tmp_path):
    with open_database(tmp_path / "db").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        settings = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]
    assert settings == ["wal", 2]


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    open_database(tmp_path / "db").dispose()
    with closing(sqlite3.connect(tmp_path / "db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer Homeroom"):
        open_database(tmp_path / "db")
