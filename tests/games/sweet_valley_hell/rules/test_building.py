import pytest

from homeroom.games.sweet_valley_hell.rules.cast.building import cost, legal_builds


@pytest.mark.rule("S1", "S4")
def test_a_new_character_has_two_dice_and_five_body_and_mind(table):
    ana = table.join("Ana")
    table.send(ana, "build", name="Tiffany", fight="D8", sosh=4)
    (sheet,) = table.play(ana).characters
    assert (sheet.name, sheet.fight, sheet.sosh) == ("Tiffany", 8, 4)
    assert [(meter.current, meter.maximum) for meter in (sheet.body, sheet.mind)] == [(5, 5), (5, 5)]


@pytest.mark.rule("S2")
def test_sosh_d6_with_fight_d8_costs_eight_points(table):
    assert [cost(die) for die in (4, 6, 8, 10)] == [1, 3, 5, 7]
    ana = table.join("Ana")
    refusal = table.refused(ana, "build", fight="d8", sosh="d6")
    assert refusal.message == "Fight d8 and Sosh d6 cost 8 points, and there are 6 to spend."
    assert refusal.confirm is None
    table.gm("set_house_rules", build_points=8)
    table.send(ana, "build", fight="d8", sosh="d6")
    assert table.play(ana).characters[0].name == "Ana"


@pytest.mark.rule("S2")
@pytest.mark.parametrize("points", [3, 9])
def test_the_principal_grants_four_to_eight_points(table, points):
    assert "build_points" in table.refused("gm", "set_house_rules", build_points=points).message


@pytest.mark.rule("S3")
def test_each_skill_needs_a_die_and_points_may_be_left_over(table):
    assert legal_builds(5) == legal_builds(4) == [(4, 4), (4, 6), (6, 4)]
    ana = table.join("Ana")
    assert table.refused(ana, "build", fight="d8").message == "“sosh” is missing."
    assert table.refused(ana, "build", fight="d7", sosh="d4").message == "“fight” must be d4, d6, d8, d10, d12 or d20."
    table.send(ana, "build", fight="d4", sosh="d4")
    assert table.play(ana).ready_made is None


@pytest.mark.parametrize("points", range(4, 9))
def test_every_ready_made_character_is_legal_and_wastes_no_step(table, points):
    table.gm("set_house_rules", build_points=points)
    spent = {cost(one.fight) + cost(one.sosh) for one in table.play(table.join("Ana")).ready_made}
    assert spent == {points - points % 2}


@pytest.mark.rule("S4")
def test_a_magic_boost_changes_the_maximum(table):
    tiffany = table.teen()
    table.set(tiffany, body=3)
    assert table.refused("gm", "edit_character", character=tiffany, body=6).code == "over_maximum"
    table.set(tiffany, max_body=7)
    assert (table.body(tiffany), table[tiffany].body.maximum) == (5, 7)


def test_the_principal_can_overrule_the_budget_and_the_log_says_so(table):
    ana = table.join("Ana")
    question = table.refused("gm", "build", seat=ana, fight="d12", sosh="d12")
    table.gm("build", seat=ana, fight="d12", sosh="d12", confirm=[question.confirm])
    assert table.told()[-1].startswith("Overruled: Fight d12 and Sosh d12 cost 18 points")
    assert (
        table.refused(table.join("Ben"), "build", fight="d12", sosh="d12", confirm=[question.confirm]).code
        == "over_budget"
    )


def test_a_player_builds_one_character_and_another_when_it_dies(table):
    tiffany, ben = table.teen(), table.join("Ben")
    seat = table.seat(tiffany)
    assert table.refused(seat, "build", fight=4, sosh=4).code == "already_built"
    assert table.refused(seat, "build", seat=ben, fight=4, sosh=4).code == "not_yours"
    table.gm("set_fate", character=tiffany, fate="dead")
    table.send(seat, "build", name="Brittany", fight=4, sosh=4)
    assert [sheet.name for sheet in table.play(seat).characters] == ["Brittany"]


def test_a_lent_character_is_played_from_its_owners_purse(table):
    tiffany, chad, vamp = table.teen(), table.teen("Chad"), table.monster("vamp")
    assert (
        table.refused(table.seat(chad), "exchange", character=tiffany, target=vamp, skill="fight").code == "not_yours"
    )
    table.gm("lend", character=tiffany, seat=table.seat(chad))
    table.send(table.seat(chad), "exchange", character=tiffany, target=vamp, skill="fight", money=100)
    assert (table.purse(tiffany), table.purse(chad)) == ((2, 300), (2, 400))


@pytest.mark.case("C2")
def test_edits_to_different_fields_both_stand_and_a_second_edit_of_one_text_is_told(table):
    tiffany = table.teen()
    seen = table.play(table.seat(tiffany)).characters[0].texts["notes"].stamp
    table.set(tiffany, body=3)
    table.by(tiffany, "describe", field="notes", text="Mine", seen=seen)
    assert (table.body(tiffany), table[tiffany].texts["notes"]) == (3, "Mine")
    told = table.refused("gm", "describe", character=tiffany, field="notes", text="The Principal's", seen=seen)
    assert (told.code, told.items) == ("edited_meanwhile", ("Mine",))


def test_two_players_cannot_take_one_name(table):
    table.teen("Chad")
    ben = table.join("Ben")
    assert "Chad" not in [one.name for one in table.play(ben).ready_made]
    assert table.refused(ben, "build", name="chad", fight=4, sosh=4).code == "name_taken"


@pytest.mark.case("C21")
def test_a_removed_player_can_come_back_under_the_same_name(table):
    table.insist("remove_seat", seat=table.seat(table.teen()))
    seat = table.gm("add_seat", name="Tiffany").created[0]
    assert table[table.gm("build", seat=seat, fight="d6", sosh="d6").created[0]].name == "Tiffany"


@pytest.mark.case("C21")
def test_the_principal_is_not_told_that_the_principal_has_to_load_a_file(table):
    seat = table.join("Ana")
    text = 'game = "sweet-valley-hell"\nname = "Vi"\nfight = "d6"\nsosh = "d6"\ngranted.body = 7'
    assert table.refused("gm", "load_character", seat=seat, text=text).message == "Vi has more than the rules give."
    assert table.refused(seat, "load_character", text=text).message.endswith("the Principal has to load the file.")
