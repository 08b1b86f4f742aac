"""A picture that is taken away is gone, and none ever comes back broken."""

import io
import random
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from homeroom.cli.opening import open_host
from homeroom.cli.settings import DATABASE_FILE
from homeroom.host.files.images import cleaned
from homeroom.table.core.refusal import Refusal
from homeroom.table.story.plot import pictures
from homeroom.table.story.plot.pictures import AddPicture
from homeroom.table.tools.undo import Undo
from tests.support.tables import bearer

pytestmark = [pytest.mark.case("C17"), pytest.mark.on_disk]
SAVED = Path(__file__).parent / "saved"


def noise(width):
    Image.frombytes("RGB", (width, 99), random.Random(width).randbytes(width * 297)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def add(table, width, **fields):
    table.now += 1000
    return table.live.upload("gm", AddPicture(id=f"{width}", digest="-", **fields), lambda: cleaned(noise(width)))


def exported(host, live):
    host.export_to(live.id, file := io.BytesIO())
    return file


def widths(export):
    with zipfile.ZipFile(export) as archive:
        return sorted(Image.open(archive.open(name)).width for name in archive.namelist() if name.endswith(".webp"))


def is_on_disk(table, width):
    image, files = cleaned(noise(width)), b"".join(path.read_bytes() for path in table.path.parent.iterdir())
    return any(image[start : start + 40] in files for start in range(100, len(image) - 40, 500))


def test_removing_asks_first_and_is_for_good(table):
    add(table, 100)
    picture = add(table, 101, title="Oops").created[0]
    assert table.refused("gm", "remove_picture", picture=picture).confirm
    assert is_on_disk(table, 101)
    removal = table.insist("remove_picture", picture=picture)
    assert (is_on_disk(table, 100), is_on_disk(table, 101)) == (True, False)
    assert table.refused("gm", "undo", entry=removal.number).code == "cannot_be_undone"
    assert widths(export := exported(table.host, table.live)) == [100]
    assert table.host.import_from(export)[0].state.story.pictures == table.state.story.pictures


def test_replacing_a_portrait_asks_first_even_at_the_limit_and_no_undo_brings_the_old_one_back(
    table, client, monkeypatch
):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 1)
    teen = table.teen()
    add(table, 100, character=teen)

    def replace(**query):
        address, key = f"/api/tables/{table.live.id}/images", bearer(table.keys[table.seat(teen)])
        return client.post(address, params={"id": "new", "character": teen, **query}, headers=key, content=noise(101))

    confirm = replace().json()["confirm"]
    receipt = replace(confirm=confirm).json()
    assert replace(confirm=confirm).json() == receipt
    assert (is_on_disk(table, 100), widths(exported(table.host, table.live))) == (False, [101])
    undo = table.gm("undo", entry=receipt["entry"])
    assert table.view().pictures == ()
    table.undo(undo)
    assert table.live.image("gm", receipt["created"][0]) == cleaned(noise(101))


def test_an_undone_upload_is_in_no_export_and_can_be_redone_only_where_its_image_is(table):
    added = add(table, 100)
    undo = table.undo(added)
    export = exported(table.host, table.live)
    assert widths(export) == []
    with pytest.raises(Refusal, match="gone for good"):
        table.host.import_from(export)[0].run("gm", Undo(id="redo", entry=undo.number))
    table.restart()
    table.undo(undo)
    assert table.live.image("gm", added.created[0]) == cleaned(noise(100))


def test_what_an_earlier_homeroom_removed_is_in_no_export_and_leaves_the_database(tmp_path):
    """By width: 11 kept, 12 removed, 13 replaced by 14, 15 undone, and 16 removed and brought back."""
    shutil.copy(SAVED / "reads_and_pictures.sqlite3", tmp_path / DATABASE_FILE)
    with closing(open_host(tmp_path, None)) as host:
        (row,) = host.tables()
        assert widths(export := exported(host, row)) == [11, 14, 16]
        assert len(host.import_from(export)[0].state.story.pictures) == 3
        earlier_export = io.BytesIO((SAVED / "reads_and_pictures.homeroom.zip").read_bytes())
        for live in (host.table(row.id), host.import_from(earlier_export)[0]):
            assert len(host._store.image_ids(live.id)) == 4
            entries = {(entry.lines[0].label, entry.lines[0].text): entry.entry for entry in live.view("gm").log}
            with pytest.raises(Refusal, match="gone for good"):
                live.run("gm", Undo(id="a", entry=entries["", "Picture removed: Removed"]))
            live.run("gm", Undo(id="b", entry=entries["Undone", "Handout added: Undone"]))
            assert widths(exported(host, live)) == [11, 14, 15, 16]


def test_the_gm_is_told_who_was_shown_and_the_recap_to_share_leaves_it_out(table, client):
    ana, _ = table.join("Ana"), table.join("Ben")
    table.gm("show_picture", picture=add(table, 100, title="The map").created[0])
    table.gm("show_picture", picture=add(table, 101, title="The letter").created[0], seat=ana)
    assert [(line.label, line.text) for line in table.view().log[-1].lines] == [("Shown to Ana", "The letter")]

    def recap(reader, query=""):
        address = f"/api/tables/{table.live.id}/sessions/1/recap.md{query}"
        text = client.get(address, headers=bearer(table.keys[reader])).text
        return "The map" in text, "“The letter” is shown to " in text

    assert recap("gm") == recap("gm", "?secrets=false") == recap("Ben", "?secrets=true") == (True, False)
    assert recap("gm", "?secrets=true") == recap("Ana") == (True, True)


@pytest.mark.case("C23")
def test_nothing_is_decoded_for_an_upload_that_would_be_refused(table, monkeypatch):
    ana, teen = table.join("Ana"), table.teen()
    monkeypatch.setattr(pictures, "MOST_PICTURES", 0)
    for sender, character, reason in ((ana, None, "adds handouts"), (ana, teen, ""), ("gm", None, "at most 0")):
        with pytest.raises(Refusal, match=reason or None):
            table.live.upload(sender, AddPicture(id="a", digest="-", character=character), pytest.fail)


@pytest.mark.case("C7")
def test_an_npcs_portrait_is_the_gms_until_it_is_shown(table):
    ana = table.join("Ana")
    (portrait,) = add(table, 100, character=table.monster("vamp")).created
    with pytest.raises(Refusal):
        table.live.image(ana, portrait)
    table.gm("show_picture", picture=portrait)
    assert table.live.image(ana, portrait) == cleaned(noise(100))


def test_undoing_the_showing_of_a_picture_does_not_repeat_its_title(table):
    ana = table.join("Ana")
    table.undo(table.gm("show_picture", picture=add(table, 100, title="The mayor’s fangs").created[0]))
    assert table.told(ana) == ["the showing of a picture"]
