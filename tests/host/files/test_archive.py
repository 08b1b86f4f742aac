"""Every honest export imports."""

import io
import zipfile
from pathlib import Path

import pytest

from homeroom.host.files import replaying
from homeroom.store.database import StoreError
from homeroom.store.store import EntryRow, KeyRow, TableRow

SAVED = Path(__file__).parents[1] / "saved" / "reads_and_pictures.homeroom.zip"
"""From Homeroom 0.1.0. Two Reads wait for their rolls, each under the id that it was asked for with."""


@pytest.mark.case("C16")
def test_an_export_with_an_opposed_read_and_a_tested_one_imports(table):
    copy, _ = table.host.import_from(io.BytesIO(SAVED.read_bytes()))
    assert [task.use.text for task in copy.state.story.tasks.values()] == ["Who?", "Where?"]


@pytest.mark.case("C16")
@pytest.mark.parametrize("folder", ["", "./", "Thursday.homeroom/", "Downloads/Zoë (1)/", "Thursday.homeroom\\"])
def test_an_export_that_was_unpacked_and_zipped_again_imports(table, folder):
    with zipfile.ZipFile(SAVED) as old, zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        new.writestr(f"{folder}.DS_Store", "Finder")
        new.writestr(f"{folder}images/", "")
        for name in old.namelist():
            new.writestr(f"__MACOSX/{folder}._{name}", "Finder")
            new.writestr(folder + (name.replace("/", "\\") if "\\" in folder else name), old.read(name))
    copy, _ = table.host.import_from(file)
    assert [copy.image("gm", picture)[8:12] for picture in copy.state.story.pictures] == [b"WEBP"] * 3


@pytest.mark.case("C10")
def test_an_import_that_fails_half_way_is_never_seen_and_leaves_nothing(table):
    def parts():
        yield [EntryRow(1, 1, None, None, "Half")]
        assert (len(table.host.tables()), table.store.table("new")) == (1, None)
        raise StoreError("disk I/O error")

    with pytest.raises(StoreError):
        table.store.import_table(TableRow("new", table.game, "New", "secret", 1), KeyRow("key", "gm"), parts())
    assert (table.store.entries_after("new", 0), table.store.holder("new", "key")) == ([], None)


@pytest.mark.case("C23")
def test_a_long_import_opens_from_a_snapshot_and_its_earliest_entries_can_be_undone(table, monkeypatch):
    monkeypatch.setattr(replaying, "_PART", 2000)
    ana = table.join("Ana")
    awards = [table.gm("award_pops", seat=ana) for _ in range(60)]
    undo = table.undo(awards[0])
    table.host.export_to(table.live.id, file := io.BytesIO())
    table.live, _ = table.host.import_from(file)
    assert (table.purse(ana), table.live.log.since(2**53)[1]) == ((61, 400), [])
    table.undo(awards[40])
    assert table.purse(ana) == (60, 400)
    table.undo(undo)
    assert table.purse(ana) == (61, 400)


@pytest.mark.parametrize("is_undone", [False, True])
def test_an_export_with_someone_who_was_deleted_and_brought_back_imports(table, is_undone):
    (card,) = table.gm("write_note", topic="NPCs", title="Kip").created
    (kip,) = table.gm("bring_on", note=card).created
    deletion = table.insist("delete_character", character=kip)
    assert table.gm("bring_on", note=card).created == (kip,)
    if is_undone:
        table.undo(deletion)
    table.host.export_to(table.live.id, file := io.BytesIO())
    copy, _ = table.host.import_from(file)
    assert copy.state.story == table.state.story
