"""What a table plays by: the shipped content, and the Principal's own."""

import pytest

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG, FIRST_EDITION
from homeroom.games.sweet_valley_hell.model.state import HouseRules, ValleyState
from homeroom.games.sweet_valley_hell.rules import editions
from homeroom.games.sweet_valley_hell.rules.cast import homebrew
from homeroom.table.core.model import stamp
from homeroom.table.story.prep.packs import as_toml
from tests.support.valley import ValleyTable

pytestmark = pytest.mark.case("C16")

RAT = {"name": "Mall rat", "body": 3, "fight": "d6"}


def pack_of(table):
    return as_toml(homebrew.pack_of(table.state.story, table.game, "Mine"))


def test_a_kept_npc_comes_back_from_a_pack_as_it_was(table, tmp_path):
    table.gm("make_monster", **RAT)
    kinds = ("dead-walker", "ghost", "archon", "were-beast/raven-anthro", "Mall rat", "vamp")
    npcs = [table.monster(kind) for kind in kinds] + [table.gm("add_npc", name="AC/DC fan").created[0]]
    *_, vamp, human = npcs
    for power in table[vamp].powers:
        table.gm("set_power", character=vamp, power=power, has=False)
    table.gm("set_power", character=human, power="speed")
    table.set(human, alias="Guy in a van", max_mind="none", sosh="none")
    table.gm("reveal", character=human, shown=False)
    for npc in npcs:
        for field in ("looks", "home", "notes"):
            table.insist("describe", character=npc, field=field, text=f"The {field} of {table[npc].name}")
        table.gm("keep_npc", character=npc)
    other = ValleyTable(tmp_path / "other")
    other.gm("load_pack", text=pack_of(table))
    back = [other[other.insist("add_person", person=key).created[0]] for key in other.state.story.homebrew.people]
    assert [npc.but(id="") for npc in back] == [table[npc].but(id="") for npc in npcs]
    assert (back[0].mind, back[1].body, back[1].mind) == (None, None, None)


def test_a_person_in_a_pack_has_5_body_and_mind_unless_it_says_otherwise(table):
    table.gm("load_pack", text='game = "sweet-valley-hell"\npeople.gus = { name = "Gus", mind = "none" }')
    gus = table.gm("add_person", person="gus").created[0]
    assert (table.body(gus), table[gus].mind) == (5, None)


def test_undoing_a_monster_or_a_person_lists_the_scenes_that_use_it(table):
    made = table.gm("make_monster", **RAT)
    kept = table.gm("keep_npc", character=table.gm("add_npc", name="Gus").created[0])
    for title, kind in (("Food court", "mall rat"), ("Garage", "Gus"), ("Crypt", "vamp")):
        table.gm("prepare_scene", title=title, foes=[{"kind": kind}])
    assert table.refused("gm", "undo", entry=made.number).items == ("Scene prepared: Food court",)
    assert table.refused("gm", "undo", entry=kept.number).items == ("Scene prepared: Garage",)


def test_homebrew_can_be_deleted_once_nothing_needs_it(table):
    table.gm("make_monster", **RAT)
    rat = table.monster("Mall rat", name="Ratso")
    table.gm("keep_npc", character=rat)
    scene = table.gm("prepare_scene", title="Food court", foes=[{"kind": "Mall rat"}]).created[0]
    needed = "Ratso, in the cast; Ratso, in your book; the scene “Food court”"
    assert needed in table.refused("gm", "drop_homebrew", name="mall rat").message
    table.gm("drop_homebrew", name="Ratso")
    table.gm("delete_character", character=rat)
    dropped = table.gm("drop_scene", scene=scene)
    table.gm("drop_homebrew", name="Mall rat")
    assert table.play().homebrew.model_dump() == {"kinds": {}, "people": {}}
    assert table.refused("gm", "drop_homebrew", name="vamp").code == "no_such_homebrew"
    assert table.refused("gm", "undo", entry=dropped.number).items == ("Deleted from your book: Mall rat.",)


def test_a_monster_is_not_replaced_by_one_that_a_scene_cannot_use(table):
    table.gm("load_pack", text='game = "sweet-valley-hell"\nkinds.rat = { name = "Rat", variants.big.label = "Big" }')
    table.gm("prepare_scene", title="Sewer", foes=[{"kind": "rat/big"}])
    assert "Sewer" in table.refused("gm", "make_monster", name="rat").message


def test_a_book_past_its_limits_takes_no_more_and_still_saves_and_loads(table, tmp_path):
    kinds = [f'kinds.k{n} = {{ name = "K{n}", variants.usual.label = "Usual" }}' for n in range(101)]
    people = [f'people.p{n}.name = "P{n}"' for n in range(201)]
    table.gm("load_pack", text="\n".join(['game = "sweet-valley-hell"', *kinds, *people]))
    assert table.refused("gm", "make_monster", **RAT).code == "book_full"
    assert table.refused("gm", "keep_npc", character=table.monster("vamp")).code == "book_full"
    other = ValleyTable(tmp_path / "other")
    other.gm("load_pack", text=pack_of(table))
    other.restart()
    assert other.state.story.homebrew == table.state.story.homebrew


def test_a_table_keeps_the_content_and_defaults_that_it_was_made_with(tmp_path, monkeypatch):
    powers = {**CATALOG.powers, "fly": CATALOG.powers["fly"].but(name="Flap")}
    with monkeypatch.context() as shipped:
        shipped.setattr(editions, "CATALOG", CATALOG.but(kinds={"ghoul": CATALOG.kinds["vamp"]}, powers=powers))
        shipped.setattr(editions, "HouseRules", lambda: HouseRules(money=900))
        table = ValleyTable(tmp_path)
    table.restart()
    assert table.purse(table.teen()) == (2, 900)
    assert "Flap" in [power.name for power in table.dossier(table.monster("ghoul")).powers]
    assert table.refused("gm", "add_monster", kind="void").code == "unknown_name"


def test_a_table_whose_log_names_no_edition_plays_by_the_first():
    game = ValleyState()
    assert list(game.rules.model_dump().values()) == [6, 2, 400, "d12", "lost", "each-session", "standoff", "absorb"]
    assert game.kinds is FIRST_EDITION.kinds
    assert stamp(FIRST_EDITION.model_dump_json(exclude_defaults=True)) == "32252b882478"
