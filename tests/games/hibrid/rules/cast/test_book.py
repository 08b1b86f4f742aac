"""The table's own book of people."""

import pytest

from homeroom.games.hibrid.rules.cast.homebrew import pack_of
from homeroom.table.story.prep.packs import as_toml
from tests.support.cove import NIGHT_SHIFT, CoveTable

pytestmark = pytest.mark.case("C16")


def as_kept(person):
    """What was made up is the Director's own once it is kept."""
    return person.but(id="", made_up=(), secrets=[secret.text for secret in person.secrets])


def test_a_kept_npc_comes_out_of_the_pack_the_same(table, tmp_path):
    voss = table.adult(secrets=[f"Secret {number}" for number in range(30)], looks="Tall", weapon="2d6 + 1")
    bonuses = {"STUN": 2000, "PHYS": -3, "ARMV": -1, "Range": 5}
    table.set(voss, bonuses=bonuses, field_of_knowledge="Boats", aspect="Jaunt", angst="Stayed")
    for field in ("home", "family", "notes"):
        table.by(voss, "describe", field=field, text=f"His {field}\non two lines")
    table.by(voss, "keep_npc")
    other = CoveTable(tmp_path / "other")
    other.gm("load_pack", text=as_toml(pack_of(table.state.story, table.game, "Mine")))
    again = other[other.gm("add_person", person="Mr. Voss").created[0]]
    other.host.close()
    assert as_kept(again) == as_kept(table[voss])


def test_a_book_of_hundreds_is_saved_and_someone_can_be_deleted_from_it(table):
    people = "".join(f'[people.P{number}]\nkind = "adult"\n' for number in range(250))
    table.gm("load_pack", text=f'game = "{table.game}"\n{people}')
    table.gm("forget_person", person="p7")
    kept = pack_of(table.state.story, table.game, "Mine").people
    assert (len(kept), "P7" in kept) == (249, False)


def test_a_scene_is_listed_as_depending_on_the_person_that_it_calls_for(table):
    kept = table.by(table.adult(), "keep_npc")
    table.gm("prepare_scene", title="The pier", foes=[{"kind": "adult", "name": "Mr. Voss"}])
    assert table.refused("gm", "undo", entry=kept.number).items == ("Scene prepared: The pier",)
    assert table.refused("gm", "forget_person", person="Mr. Voss").items == ("The pier",)


def test_no_genre_is_loaded_that_the_book_could_not_be_played_in(table):
    voss = table.adult()
    table.by(voss, "keep_npc")
    table.gm("delete_character", character=voss)
    assert "doesn’t fit that genre" in table.refused("gm", "load_genre", text=NIGHT_SHIFT).message
