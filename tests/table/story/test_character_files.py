"""A character takes a face, ties, belongings and a journal to another table, and no secret of anyone else's."""

import io
import random
import tomllib

import pytest
from fastapi.testclient import TestClient
from PIL import Image

from homeroom.host.files.images import cleaned
from homeroom.table.story.plot.pictures import AddPicture
from homeroom.web.app import create_app
from tests.support.cove import CoveTable
from tests.support.tables import bearer, unhurried
from tests.support.valley import ValleyTable

pytestmark = pytest.mark.case("C13", "C18")


def built(table, seat, **fields):
    ready = next(iter(table.live.game.ready_made(table.state.story)))
    return table.send(seat, "build", **ready.command | fields).created[0]


def download(table, character, seat, **params):
    url = f"/api/tables/{table.live.id}/characters/{character}"
    return TestClient(create_app(unhurried(table))).get(url, headers=bearer(table.keys[seat]), params=params).text


def give_portrait(table, seat, character, image):
    image.save(file := io.BytesIO(), "PNG")
    command = AddPicture(id="portrait", digest="", character=character)
    return table.live.upload(seat, command, lambda: cleaned(file.getvalue())).created[0]


@pytest.mark.parametrize("kind", [ValleyTable, CoveTable])
def test_a_character_travels_with_all_that_their_player_knows_and_no_more(kind):
    table, other = kind(None), kind(None)
    ana, ben = table.join("Ana"), table.join("Ben")
    zoe = built(table, ana, name="Zoë", relatives=[{"name": "Pip", "tie": "little sister", "text": "Bites"}])
    table.by(zoe, "set_face", face="teen-7")
    portrait = give_portrait(table, ana, zoe, Image.new("RGB", (8, 8), "red"))
    table.by(zoe, "describe", field="belongings", text="A jar")
    table.send(ana, "write_journal", text="Dear diary")
    masked, unmet = (
        table.gm("write_note", topic="NPCs", title="MARKER", alias=alias, text="Tall", secret="MARKER").created[0]
        for alias in ("Lifeguard", "")
    )
    table.gm("tell_note", note=masked)
    table.gm("set_tie", source=masked, words="owes", target=zoe)
    table.gm("set_tie", source=zoe, words="fears", target=masked)
    table.gm("set_tie", source=zoe, words="MARKER", target=masked, secret=True)
    table.gm("set_tie", source=zoe, words="twin of", target=unmet)
    table.gm("lend", character=zoe, seat=ben)

    files = [download(table, zoe, ana), download(table, zoe, "gm"), download(table, zoe, "gm", **{"as": ana})]
    files.append(download(table, zoe, ben))
    assert [("MARKER" in file, "diary" in file, "Pip" in file) for file in files] == [
        (False, True, True),
        (False, False, True),
        (False, False, True),
        (False, False, False),
    ]

    cy, di = other.join("Cy"), other.join("Di")
    other.send(cy, "write_journal", text="Milk")
    before = other.state
    loading = other.send(cy, "load_character", text=files[0])
    other.restart()
    assert [(tie.source, tie.words, tie.target, tie.secret) for tie in other.view(cy).notebook.ties] == [
        ("Zoë", "little sister", "Pip", True),
        ("Lifeguard", "owes", "Zoë", False),
        ("Zoë", "fears", "Lifeguard", False),
    ]
    assert [(note.title, note.text) for note in other.state.story.notes.values()] == [
        ("Pip", "Bites"),
        ("Lifeguard", "Tall"),
    ]
    (picture,), arrived = other.view(di).pictures, other[loading.created[0]]
    assert (picture.character, other.live.image(di, picture.id)) == (arrived.id, table.live.image(ana, portrait))
    assert (arrived.texts["belongings"], other.view(cy).journal.text) == ("A jar", "Milk\n\nDear diary")
    assert arrived.face == "teen-7"
    assert [word for word in ("Pip", "diary", "A jar") if word in other.everything_sent_to(di)] == []
    assert "diary" not in other.everything_sent_to("gm")
    assert "Pip" not in str(other.live.game.pack_of(other.state.story, "Prep"))
    other.undo(loading)
    assert other.state == before


def test_a_large_portrait_is_scaled_so_that_the_file_still_loads(table):
    ana = table.join("Ana")
    zoe = built(table, ana)
    give_portrait(table, ana, zoe, Image.frombytes("RGB", (1200, 1200), random.Random(1).randbytes(3 * 1200**2)))
    file = download(table, zoe, ana)
    assert (len(file) < 2**19, "portrait" in tomllib.loads(file)) == (True, True)


@pytest.mark.case("C7")
@pytest.mark.parametrize(("told_to_all", "known_elsewhere"), [(True, {"Pip": "Tall"}), (False, {})])
def test_an_open_tie_tells_the_next_table_only_what_everyone_knew(table, told_to_all, known_elsewhere):
    ana, other = table.join("Ana"), ValleyTable(None)
    zoe, (pip,) = built(table, ana), table.gm("write_note", topic="NPCs", title="Pip", text="Tall").created
    if told_to_all:
        table.gm("tell_note", note=pip)
    table.gm("tell_note", note=pip, seat=ana, text="Bites")
    table.gm("set_tie", source=zoe, words="owes", target=pip)
    cy, di = other.join("Cy"), other.join("Di")
    other.send(cy, "load_character", text=download(table, zoe, ana))
    assert {card.title: card.text for card in other.state.story.notebook.cards_of(di).values()} == known_elsewhere
    assert "Pip" in [tie.target for tie in other.view(cy).notebook.ties]
