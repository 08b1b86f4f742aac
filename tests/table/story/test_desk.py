"""Cards and scenes: telling them, starting them, and carrying a whole desk in a pack."""

import tomllib

import pytest
import tomli_w

from homeroom.table.core.model import stamp
from homeroom.table.core.readers import SCREEN
from homeroom.table.story import desk_limits
from homeroom.table.story.plot.recaps.markdown import as_markdown
from homeroom.table.story.prep.packs import as_toml, desk_of
from tests.support.cove import CoveTable
from tests.support.tables import bearer
from tests.support.valley import ValleyTable


def pack(table, **parts):
    return tomli_w.dumps({"game": table.game, **parts})


def saved(table):
    return as_toml(table.live.game.pack_of(table.state.story, "Thursday"))


@pytest.mark.case("C16", "C23")
@pytest.mark.parametrize(("kind", "foe"), [(ValleyTable, "vamp"), (CoveTable, "adult")])
def test_a_desk_at_its_limits_takes_no_more_and_travels_whole_in_its_pack(tmp_path, kind, foe):
    table, other = kind(tmp_path / "a"), kind(tmp_path / "b")
    cards = [{"text": "x" * 20_000}] * 53 + [{"text": f"Clue {number}"} for number in range(1946)]
    table.gm("load_pack", text=pack(table, cards=cards, scenes=[{"title": "The pier"}] * 499))
    odd = table.gm("write_note", text='a\x00\x1b\x7f\r\n\rb """ \\\n\\u0041\u2028🧛"').created[0]
    table.gm("prepare_scene", title="Last", foes=[{"kind": foe, "count": "2", "name": None}])
    assert "2,000 cards" in table.refused("gm", "write_note", text="More").message
    assert "500 scenes" in table.refused("gm", "prepare_scene", title="More").message
    assert "500 scenes" in table.refused("gm", "line_up", foes=[{"kind": foe}], save_as="More").message
    assert table.refused("gm", "load_pack", text=pack(table, cards=[{"text": "More"}])).code == "desk_full"
    file, before = saved(table), table.state
    table.gm("load_pack", text=file)
    assert table.state == before
    other.gm("load_pack", text=file)
    other.restart()
    assert desk_of(other.state.story)["cards"] == desk_of(table.state.story)["cards"]
    *piers, last = other.state.story.scenes.values()
    assert (len(piers), last.foes) == (499, ({"kind": foe, "count": 2},))
    table.gm("write_note", note=odd, text="A full desk can still be edited.")


@pytest.mark.case("C23")
def test_a_desks_size_is_counted_as_its_pack_would_have_it(table):
    # Each of these characters takes six bytes in a pack, so 43 such cards fit in 5 MB and 44 don't.
    card = {"text": "\x7f" * 20_000}
    table.gm("load_pack", text=pack(table, cards=[card] * 43))
    assert "5 MB" in table.refused("gm", "write_note", **card).message


@pytest.mark.case("C16")
def test_a_desk_from_before_the_limits_opens_downloads_and_may_shrink(table, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr(desk_limits, "MOST_SCENES", 600)
        table.gm("load_pack", text=pack(table, scenes=[{"title": "The pier"}] * 502))
    table.restart()
    first, second, *_ = table.state.story.scenes
    table.gm("start_scene", scene=first, read_aloud="Fog.")
    table.gm("drop_scene", scene=second)
    table.gm("write_note", text="There is room for cards.")
    assert len(tomllib.loads(saved(table))["scenes"]) == 501


@pytest.mark.case("C16")
def test_a_pack_over_a_megabyte_is_downloaded(table, client):
    table.gm("load_pack", text=pack(table, cards=[{"text": "x" * 20_000}] * 53))
    reply = client.get(f"/api/tables/{table.live.id}/pack", headers=bearer(table.keys["gm"]))
    assert len(tomllib.loads(reply.text)["cards"]) == 53


@pytest.mark.case("C17", "C18")
def test_a_card_is_told_as_edited_to_one_player_and_one_undo_takes_back_both(table, client):
    ana, ben = table.join("Ana"), table.join("Ben")
    note = table.gm("write_note", title="Plan", text="Brent did it").created[0]
    before = table.state
    assert table.refused(ana, "tell_note", note=note).code == "gm_only"
    assert table.refused("gm", "tell_note", note=note, seat="nobody", text="x").code == "no_such_seat"
    assert table.refused("gm", "tell_note", note=note, text="x", seen=stamp("older")).code == "edited_meanwhile"
    told = table.gm("tell_note", note=note, seat=ben, title="The meeting", text="1. Gym\n2. Pool")
    assert [(line.kind, line.label, line.text) for line in table.view(ben).log[-1].lines] == [
        ("note", "The meeting", "1. Gym\n2. Pool")
    ]
    assert (table.told()[-1], table.state.story.notes[note].text) == ("Told to Ben: The meeting", "1. Gym\n2. Pool")
    assert ("Gym" in table.everything_sent_to(ana), "Brent" in table.everything_sent_to(ben)) == (False, False)
    recaps = [as_markdown(table.live.recap(seat, 1)) for seat in ("gm", ben, ana, SCREEN)]
    assert ["## The meeting\n\n> 1. Gym\n> 2. Pool" in recap for recap in recaps] == [True, True, False, False]
    assert ["- Ben is told of “The meeting”" in recap for recap in recaps] == [True, False, False, False]
    page = client.get(f"/t/{table.live.id}/recap/1", headers=bearer(table.keys[ben])).text
    assert "<li>Pool</li>" in page
    table.undo(told)
    assert table.state == before
    table.gm("tell_note", note=note)
    assert table.told(ana) == table.told() == ["Brent did it"]


@pytest.mark.case("C17")
def test_a_scene_starts_as_edited_and_one_undo_takes_back_both(table):
    ana = table.join("Ana")
    scene = table.gm("prepare_scene", title="The lair", read_aloud="Brent waits.").created[0]
    before = table.state
    started = table.gm("start_scene", scene=scene, title="The gym", read_aloud="Someone waits.", text="It is Brent.")
    assert (table.told(ana), table.state.story.scenes[scene].text) == (["The gym", "Someone waits."], "It is Brent.")
    assert "Brent" not in table.everything_sent_to(ana)
    table.undo(started)
    assert table.state == before


@pytest.mark.case("C17")
def test_a_line_up_for_later_with_no_title_brings_nobody_on(table):
    assert table.refused("gm", "line_up", foes=[{"kind": "vamp"}], for_later=True).code == "no_title"
