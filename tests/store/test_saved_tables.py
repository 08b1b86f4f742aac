"""Databases and exports that an earlier Homeroom saved still open whole."""

import io
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from homeroom.cli.opening import open_host
from homeroom.cli.settings import DATABASE_FILE
from homeroom.table.core.events import fold
from homeroom.table.tools.talk import Say
from homeroom.web.drawing.painter import Painter

SAVED = Path(__file__).parents[1] / "fixtures" / "0001"
VALLEY, COVE = "sweet-valley-hell", "vitality-is-bizaare"
FIRST_PLAYER, SECOND_PLAYER = "000000a00001", "000000a00003"
GM_KEYS = {VALLEY: "UvxUATASL2NRLlq5eaCgA3ZQ9v022F3Z", COVE: "uIfluS963Cy6dciEv5Z2dfkPv_fnTb1Q"}


@pytest.fixture(params=["database", "export"])
def source(request):
    return request.param


@pytest.fixture
def saved(game, source, tmp_path):
    if source == "database":
        shutil.copy(SAVED / f"{game}.sqlite3", tmp_path / DATABASE_FILE)
    with closing(open_host(tmp_path, None)) as host:
        if source == "export":
            host.import_from(io.BytesIO((SAVED / f"{game}.homeroom.zip").read_bytes()))
        (row,) = host.tables()
        yield host.table(row.id)


@pytest.mark.parametrize("game", [VALLEY])
def test_the_valley_is_as_it_was_left(saved):
    tiffany, chad, vamp, _ = saved.state.story.cast.values()
    assert (tiffany.name, tiffany.seat, tiffany.kind) == ("Tiffany", FIRST_PLAYER, None)
    assert (chad.name, chad.kind, chad.body.current) == ("Chad", "vamp", 4)
    assert (vamp.alias, vamp.body.current, vamp.fate) == ("Pale guy", 0, "destroyed")
    assert len(saved.shown_log.page_after("gm", 0, 100)) == 34


@pytest.mark.parametrize("game", [COVE])
def test_the_cove_is_as_it_was_left(saved):
    zoe, wren, voss, _ = saved.state.story.cast.values()
    assert (zoe.name, zoe.aspect, zoe.negative_ite) == ("Zoë", "Temporal Jaunt", 1)
    assert (wren.name, wren.aspect, wren.stun_lost) == ("Wren", "Read Thoughts", 10)
    assert [(secret.text, *secret.known_to) for secret in voss.secrets] == [("MARKER secret", SECOND_PLAYER)]
    assert len(saved.shown_log.page_after("gm", 0, 100)) == 36


@pytest.mark.parametrize("game", [VALLEY, COVE])
def test_pictures_undos_and_secrets_are_kept_and_play_goes_on(saved):
    view = saved.view("gm")
    assert (view.name, view.scene, [one.text for one in view.boundaries]) == ("Thursday", "The pier", ["Spiders"])
    assert [one.title for one in view.pictures] == ["The map", "MARKER letter", "A portrait"]
    assert {Image.open(io.BytesIO(saved.image("gm", one.id))).size for one in view.pictures} == {(30, 40)}
    struck = {line.text: line.struck for entry in view.log for line in entry.lines if line.kind == "talk"}
    assert (struck["MARKER whisper"], struck["Never mind"]) == (False, True)
    assert "MARKER diary" in saved.view(SECOND_PLAYER).model_dump_json()
    assert "MARKER" not in saved.view(FIRST_PLAYER).model_dump_json()
    assert fold(*saved.log.since(0)) == saved.state

    saved.run("gm", Say(id="later", text="Years later"))
    for seat in saved.table.seats:
        assert "Years later" in Painter(saved.game, ())(saved.view(seat))


@pytest.mark.parametrize("source", ["database"])
@pytest.mark.parametrize("game", [VALLEY, COVE])
def test_a_database_still_knows_its_keys(saved, game):
    assert saved.holder_of(GM_KEYS[game]) == "gm"
