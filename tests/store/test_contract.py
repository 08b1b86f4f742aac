"""What a store promises, on each database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from homeroom.store import database
from homeroom.store.database import NEWEST, StoreError, open_database
from homeroom.store.schema import metadata
from homeroom.store.store import Clash, Commit, EntryRow, KeyRow, SnapshotRow, Store, TableRow
from tests.support.postgres import running_postgres
from tests.support.processes import eventually

CLOCK = 1_800_000_000_000
"""Entries are numbered in milliseconds, which don't fit 32 bits."""
OURS = TableRow("ours", "a-game", "<b>Zoë</b>🧛", "secret", CLOCK)
THEIRS = TableRow("theirs", "a-game", "Daddy’s", "secret", CLOCK + 1)


@pytest.fixture(scope="module")
def postgres():
    with running_postgres() as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgresql"])
def place(request, tmp_path):
    return tmp_path / "db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(place):
    with closing(Store(open_database(place))) as store:
        for table in (OURS, THEIRS):
            store.create_table(table, KeyRow(f"key to {table.id}", "gm"))
        yield store


def row(position, **changes):
    return replace(EntryRow(position, CLOCK + position, f"command {position}", "print", f"🧛 {position}"), **changes)


def add(store, entry, table="ours", **rest):
    store.commit(Commit(table, entry, **rest)).result()


@pytest.mark.parametrize("by_migrations", [True, False])
def test_a_new_database_is_as_the_migrations_build_it(place, monkeypatch, by_migrations):
    if by_migrations:
        monkeypatch.setattr(database, "_create", database._migrate)
    engine = open_database(place)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert (compare_metadata(context, metadata), context.get_current_revision()) == ([], NEWEST)
    engine.dispose()


def test_a_newer_version_is_refused(place):
    engine = open_database(place)
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    engine.dispose()
    with pytest.raises(StoreError, match="newer Homeroom"):
        open_database(place)


def test_tables_are_listed_newest_first_and_changed_one_at_a_time(store):
    store.change_table("ours", name="Friday", archived=True)
    assert store.tables() == [THEIRS, replace(OURS, name="Friday", archived=True)]
    assert (store.table("theirs"), store.table("nobody’s")) == (THEIRS, None)


def test_entries_come_back_as_they_went_in_from_either_end(store):
    rows = [row(1), row(2, heading=True), row(3)]
    for one in rows:
        add(store, one)
    add(store, row(1, body="Not ours"), "theirs")
    first, second, third = (replace(one, struck=[]) for one in rows)
    assert store.entries_after("ours", 0) == [first, second, third]
    assert store.entries_after("ours", first.number, limit=1) == store.headings("ours") == [second]
    assert store.entries_before("ours", third.number, limit=5) == [second, first]
    assert store.entry("ours", first.number) == store.entry_for("ours", "command 1") == first


@pytest.mark.parametrize("taken", ["position", "number", "command"])
def test_a_clash_stores_no_part_of_its_commit(store, taken):
    add(store, row(1))
    with pytest.raises(Clash):
        add(
            store, replace(row(2), **{taken: getattr(row(1), taken)}), key=KeyRow("new", "seat"), images=[("map", b".")]
        )
    assert (len(store.entries_after("ours", 0)), store.holder("ours", "new"), store.image_ids("ours")) == (1, None, [])


def test_a_commit_that_fails_late_takes_its_entry_with_it(store):
    with pytest.raises(StoreError):
        add(store, row(1), key=KeyRow("key to ours", "seat"))
    assert store.entries_after("ours", 0) == []


def test_commands_with_no_id_dont_clash(store):
    for position in (1, 2):
        add(store, row(position, command=None))
    assert len(store.entries_after("ours", 0)) == 2


def test_of_many_writers_for_one_position_one_wins_and_other_tables_are_unharmed(store, place):
    with closing(Store(open_database(place))) as other:
        rivals = [one.commit(Commit("ours", row(1, body=str(n)))) for n, one in enumerate([store, other] * 5)]
        add(store, row(1), "theirs")
        outcomes = [type(rival.exception()) for rival in rivals]
    assert outcomes.count(Clash) == 9
    assert [one.body for one in store.entries_after("ours", 0)] == [str(outcomes.index(type(None)))]


def test_reading_starts_from_the_last_snapshot_that_is_still_true(store):
    def since(number, shape="shape"):
        snapshot, rows = store.since("ours", CLOCK + number, shape)
        return snapshot and snapshot.body, [one.position for one in rows]

    for at in range(1, 6):
        add(store, row(at), snapshot=SnapshotRow(CLOCK + at, "shape", f"after {at}") if at % 2 == 0 else None)
    assert since(9) == ("after 4", [4, 5])
    assert since(4) == ("after 2", [2, 3, 4, 5])
    assert since(9, "another shape") == (None, [1, 2, 3, 4, 5])
    add(store, row(6), strikes={CLOCK + 3: [0, 2]}, rewound_to=CLOCK + 3)
    assert since(9) == ("after 2", [2, 3, 4, 5, 6])
    assert store.entry("ours", CLOCK + 3).struck == [0, 2]


@pytest.mark.parametrize("stored", ["by commits", "by an import"])
def test_large_snapshots_are_thinned_to_the_latest_and_small_ones_further_apart_with_age(store, stored):
    def kept(table, size):
        taken = {at: SnapshotRow(CLOCK + at, "shape", "x" * size) for at in (*range(100, 3001, 100), 3010, 3020)}
        if stored == "by an import":
            parts = [[row(at) for at in taken], *taken.values()]
            store.import_table(replace(OURS, id=table), KeyRow(table, "gm"), parts)
        else:
            store.create_table(replace(OURS, id=table), KeyRow(table, "gm"))
            for at, snapshot in taken.items():
                add(store, row(at), table, snapshot=snapshot)
        found = (store.since(table, CLOCK + at + 1, "shape")[0] for at in taken)
        return sorted({snapshot.number - CLOCK for snapshot in found if snapshot})

    small = kept("small", 100)
    assert (kept("large", 200_000), small[-3:]) == ([2900, 3000, 3020], [2900, 3000, 3020])
    assert 5 < len(small) < 12
    assert all(later - earlier <= max(100, 3020 - later) for earlier, later in pairwise([0, *small]))


def test_keys_and_images_belong_to_one_table_and_go_with_it(store):
    def held(table):
        return store.holder(table, "new"), store.image(table, "map"), len(store.entries_after(table, 0))

    add(store, row(1), key=KeyRow("new", "seat"), images=[("map", b"\x00\xff")])
    assert (held("ours"), held("theirs")) == (("seat", b"\x00\xff", 1), (None, None, 0))
    store.delete_table("ours")
    assert (held("ours"), store.tables()) == ((None, None, 0), [THEIRS])
    with pytest.raises(Clash):
        add(store, row(2))


def test_a_real_migration_that_fails_at_its_end_changes_nothing_and_can_be_run_again(place, monkeypatch):
    def described():
        with engine.connect() as connection:
            found = inspect(connection)
            columns = {name: [one["name"] for one in found.get_columns(name)] for name in found.get_table_names()}
            return columns, connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()

    def migrate_and_fail(connection):
        migrate(connection)
        connection.exec_driver_sql("DROP TABLE nowhere")

    def create_the_first(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "homeroom.store:migrations")
        command.upgrade(config, "0001")

    migrate = database._migrate
    with monkeypatch.context() as patch:
        patch.setattr(database, "_create", create_the_first)
        patch.setattr(database, "_migrate", migrate_and_fail)
        engine = open_database(place)
        before = described()
        with pytest.raises(StoreError, match="nowhere"):
            open_database(place)
    assert (described(), before[1]) == (before, "0001")
    open_database(place).dispose()
    assert described()[1] == NEWEST
    engine.dispose()


def test_servers_that_start_together_migrate_once(postgres):
    with ThreadPoolExecutor(4) as pool:
        for engine in list(pool.map(open_database, [postgres.new_database()] * 4)):
            with closing(Store(engine)) as store:
                assert store.tables() == []


def test_commits_are_heard_of_again_after_postgresql_restarts(postgres):
    heard, stop = [], threading.Event()
    with closing(Store(open_database(postgres.new_database()))) as store:
        store.create_table(OURS, KeyRow("key", "gm"))
        threading.Thread(target=store.listen, args=(heard.append, stop), daemon=True).start()
        try:
            eventually(lambda: store.notify("before") or "before" in heard)
            postgres.crash()
            postgres.start()
            eventually(lambda: store.notify("after") or "after" in heard)
            add(store, row(1))
            eventually(lambda: "ours" in heard)
        finally:
            stop.set()
