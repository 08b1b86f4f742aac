import pytest

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.table import engine
from homeroom.table.core.rehearsal import rehearsal_sources
from tests.support.forecasts import real_changes


def lined_up(table, **fields):
    command, principal = table.command("line_up", **fields), table.state.table.seats["gm"]
    return engine.preview(table.live.game, table.state, principal, command, rehearsal_sources()).encounter


def stats(character):
    body, mind = (track and track.maximum for track in (character.body, character.mind))
    return body, mind, character.fight, character.sosh


@pytest.mark.parametrize(
    ("person", "expected"),
    [
        ("coach-wilson", (5, 5, 8, 6)),
        ("mayor-andersen", (5, 5, 6, 6)),
        ("lindsay-golden", (5, 5, 6, 10)),
        ("shelley-winters", (5, 5, 8, 8)),
        ("laurel", (10, 10, 10, 10)),
        ("azazel", (8, 12, 8, 12)),
    ],
)
def test_the_six_named_people(table, person, expected):
    assert stats(table[table.gm("add_person", person=person).created[0]]) == expected
    assert table.refused("gm", "add_person", person=person).code == "already_cast"


@pytest.mark.parametrize(
    ("kind", "variant", "expected"),
    [
        ("dead-walker", None, (5, None, 6, None)),
        ("dead-walker", "serial-killer", (5, 5, 6, 8)),
        ("vamp", None, (5, 5, 8, 6)),
        ("vamp", "smooth", (5, 5, 8, 8)),
        ("vamp", "tough", (8, 8, 8, 6)),
        ("vamp", "queen", (10, 10, 10, 10)),
        ("ghost", None, (None, None, None, None)),
    ],
)
def test_variants_have_the_books_numbers(table, kind, variant, expected):
    assert stats(table[table.monster(kind, variant)]) == expected


def test_every_variant_of_the_eight_kinds_is_within_its_ranges(table):
    monsters = [table.monster(key, variant) for key, kind in CATALOG.kinds.items() for variant in kind.variants]
    assert len({table[monster].kind for monster in monsters}) == 8
    assert [remark for one in table.play().cast for remark in one.remarks] == []


def test_a_number_outside_its_range_is_pointed_out_and_allowed(table):
    demon = table.monster("demon", body=12)
    assert table.body(demon) == 12
    assert table.told()[-1] == "Body 12 is unusual: this kind has 3 to 10."


def test_an_unknown_kind_is_refused_with_the_nearest(table):
    assert "Did you mean “were-beast”?" in table.refused("gm", "add_monster", kind="werebeest").message


def test_an_instant_npc_gets_a_name(table):
    npc = table[table.gm("add_npc", sosh="d8").created[0]]
    assert npc.name.split()[0] in CATALOG.first_names
    assert stats(npc) == (5, 5, 4, 8)


@pytest.mark.rule("S35")
def test_six_d6_dead_walkers_are_one_d10_that_does_not_thin(table):
    tiffany, mob = table.teen(), table.monster("dead-walker", count=6)
    assert stats(table[mob]) == (5, None, 10, None)
    table.fight(tiffany, mob, [6, 6, 6], [1], money=200)
    assert (table.body(mob), table.pool(tiffany, mob)[1], table.figure(mob, tiffany).headcount) == (2, "1d10", 6)
    assert [one.id for one in table.play().cast] == [tiffany, mob]
    table.gm("break_up_mob", character=mob)
    assert [stats(table[one.id]) for one in table.play().cast[1:]] == [(5, None, 6, None)] * 6


@pytest.mark.rule("S35")
def test_a_mob_has_the_strongests_dice_and_powers_and_the_highest_hit_points(table):
    members = [table.monster("vamp"), table.monster("vamp", "smooth"), table.monster("demon", "schemer")]
    gathered = table.gm("form_mob", members=members)
    assert stats(table[gathered.created[0]]) == (6, 8, 12, 12)
    assert "entrance" in table[gathered.created[0]].powers
    table.undo(gathered)
    picked = table[table.gm("form_mob", members=members, leader=members[2]).created[0]]
    assert (stats(picked), "possession" in picked.powers) == ((6, 8, 10, 12), True)


@pytest.mark.rule("S35")
def test_a_mob_of_hurt_monsters_has_the_body_of_the_least_hurt(table):
    members = [table.monster("vamp", body=6) for _ in range(3)]
    for member, left in zip(members, (2, 5, 3), strict=True):
        table.set(member, body=left)
    mob = table[table.gm("form_mob", members=members).created[0]]
    assert (mob.body.current, mob.body.maximum) == (5, 6)


@pytest.mark.rule("S35")
def test_a_mob_takes_three_none_of_them_named_and_its_dice_stop_at_the_largest(table):
    two = [table.monster("vamp"), table.monster("vamp")]
    laurel = table.gm("add_person", person="laurel").created[0]
    assert table.refused("gm", "form_mob", members=[*two, two[0]]).code == "mob_too_small"
    assert table.refused("gm", "form_mob", members=[*two, laurel]).code == "named_npc"
    assert stats(table[table.monster("vamp", "queen", count=3)]) == (10, 10, 12, 12)


@pytest.mark.rule("S36")
def test_each_stat_moves_one_step_toward_the_monsters(table):
    tiffany = table.teen(fight="d6", sosh="d6")
    table.set(tiffany, body=1)
    table.gm("turn", character=tiffany, by=table.monster("vamp", mind=6, body=7, fight="d8", sosh="d10"))
    assert stats(table[tiffany]) == (6, 6, 8, 8)
    sheet = table.play(table.seat(tiffany)).characters[0]
    assert "Regeneration" in [power.name for power in sheet.powers]
    assert "stake" in sheet.weaknesses[0]


@pytest.mark.rule("S36")
def test_stats_also_move_down_and_one_that_the_monster_lacks_is_skipped(table):
    tiffany, chad = table.teen(fight="d8", sosh="d4"), table.teen("Chad", fight="d4", sosh="d8")
    table.set(tiffany, body=1)
    table.gm("turn", character=tiffany, by=table.monster("demon", body=3, mind=5, fight="d4", sosh="d4"))
    changes = "Tiffany has new numbers: Body 4 (was 5) and Fight d6 (was d8)."
    assert (table.told(table.seat(tiffany))[-1], "new numbers" in table.everything_sent_to(table.seat(chad))) == (
        changes,
        False,
    )
    table.gm("turn", character=chad, by=table.monster("dead-walker", count=3))
    assert (stats(table[tiffany]), stats(table[chad])) == ((4, 5, 6, 4), (5, 5, 6, 8))
    assert table.body(tiffany) == 1


@pytest.mark.rule("S17", "S36")
def test_a_player_who_is_a_monster_still_dies_only_when_the_principal_says(table):
    tiffany, chad = table.teen(), table.teen("Chad")
    table.gm("turn", character=tiffany, by=table.monster("void"), secret=False)
    table.set(tiffany, body=0)
    assert table.figure(tiffany, chad).nature == "Void"
    assert table.figure(tiffany, chad).condition == "knocked out"


def test_a_mob_falls_with_the_arrival_of_a_member_and_a_beaten_one_is_not_broken_up_unasked(table):
    arrivals = [table.gm("add_monster", kind="dead-walker") for _ in range(3)]
    mob = table.gm("form_mob", members=[entry.created[0] for entry in arrivals]).created[0]
    table.set(mob, body=0)
    assert "would all get back up" in table.refused_to(mob, "break_up_mob").message
    table.undo(arrivals[0])
    assert [one.id for one in table.play().cast] == [entry.created[0] for entry in arrivals[1:]]


def test_undoing_an_invented_monster_takes_all_of_its_kind_with_it(table):
    tiffany = table.teen()
    invented = table.gm("make_monster", name="Rat king", body=3, fight="d6")
    rat = table.monster("Rat king")
    table.insist("turn", character=tiffany, by=rat)
    table.gm("keep_npc", character=rat)
    undone = table.undo(invented)
    assert (list(table.state.story.cast), table[tiffany].kind) == ([tiffany], None)
    assert table.play().homebrew.model_dump() == {"kinds": {}, "people": {}}
    table.undo(undone)
    assert (table[rat].kind, table[tiffany].kind) == ("Rat king", "Rat king")


@pytest.mark.case("C21")
def test_a_later_scene_is_forecast_with_the_foes_that_it_will_have(table):
    table.teen()
    table.monster("demon")
    table.gm("add_person", person="laurel")
    later = lined_up(table, foes=[{"kind": "void"}, {"kind": "laurel"}], with_scene=True, save_as="Gym")
    assert later.skirmish().names == ["Tiffany", "Laurel", "Void"]


@pytest.mark.case("C21")
def test_no_change_is_proposed_that_is_already_so(table):
    table.teen()
    encounter = lined_up(table, foes=[{"kind": "vamp", "hit_points": 8, "count": 2}])
    changes = {change.words.removeprefix("Vamp: ") for change in real_changes(encounter)}
    assert {"give each 7 hit points", "just one", "make it “Queen”"} <= changes
    assert not {"give each 8 hit points", "2 of them, one by one", "make it “Tough”"} & changes
