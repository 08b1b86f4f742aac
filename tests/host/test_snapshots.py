"""Snapshots take space in proportion to the log, and still spare a table from reading all of it."""

import io
import sqlite3
from contextlib import closing

import pytest

from homeroom.host.log import END
from homeroom.store.thinning import SNAPSHOT_EVERY
from tests.support.valley import ValleyTable


def play(table, evenings):
    """Each evening is 25 entries, with an NPC, two cards and an undo. Returns the entry of the first card."""
    cards = []
    for _ in range(evenings):
        table.monster("vamp")
        cards += [table.gm("write_note", text="A rumour about the boathouse. " * 30) for _ in range(2)]
        rolls = [table.gm("roll", dice="2d6") for _ in range(21)]
        table.undo(rolls[-1])
    return cards[0]


def read_for(log, entry):
    return len(log.since(entry)[1])


@pytest.mark.slow
def test_ten_times_the_campaign_takes_at_most_twelve_times_the_space(tmp_path):
    sizes = []
    for evenings in (14, 140):
        table = ValleyTable(tmp_path / str(evenings))
        first_card = play(table, evenings)
        recent = table.live.shown_log.page_before("gm", END, SNAPSHOT_EVERY, prep=True)[0]
        assert read_for(table.live.log, END) < SNAPSHOT_EVERY
        assert read_for(table.live.log, recent.entry) <= 2 * SNAPSHOT_EVERY
        table.move_to_disk()
        sizes.append(table.path.stat().st_size)
        table.undo(first_card)
        table.restart()
        assert (len(table.state.story.notes), read_for(table.live.log, END)) == (2 * evenings - 1, 0)
        table.host.close()
    assert sizes[1] <= 12 * sizes[0]


def test_an_import_keeps_few_snapshots_and_enough_for_a_recent_undo(table):
    for _ in range(20):
        table.gm("write_note", text="Long ago. " * 1000)
    entries = [table.gm("roll", dice="d6") for _ in range(4 * SNAPSHOT_EVERY)]
    table.host.export_to(table.live.id, file := io.BytesIO())
    imported, _ = table.host.import_from(file)
    assert read_for(imported.log, entries[-SNAPSHOT_EVERY].number) <= 2 * SNAPSHOT_EVERY
    assert read_for(imported.log, entries[SNAPSHOT_EVERY].number) > 4 * SNAPSHOT_EVERY


@pytest.mark.on_disk
def test_a_database_that_kept_every_snapshot_shrinks_and_its_next_command_stores_a_usable_one(table):
    play(table, evenings=5)
    before = table.view()
    with closing(sqlite3.connect(table.path)) as old, old:
        old.execute("DELETE FROM snapshots")
        old.execute("INSERT INTO snapshots SELECT table_id, number, 'older', hex(zeroblob(25000)) FROM entries")
    table.restart()
    bloated = table.path.stat().st_size
    table.host.maintain()
    assert (table.view(), table.path.stat().st_size < bloated / 10) == (before, True)
    table.gm("roll", dice="d6")
    assert read_for(table.live.log, END) == 0
