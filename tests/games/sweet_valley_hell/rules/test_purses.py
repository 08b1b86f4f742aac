import pytest

from tests.support.valley import ValleyTable


def next_session(table):
    table.insist("end_session")
    table.gm("start_session")


@pytest.mark.rule("S6")
def test_a_player_gets_two_pops_and_four_hundred_dollars_or_what_the_principal_sets(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    assert table.purse(tiffany) == (2, 400)
    refusal = table.refused_to(tiffany, "exchange", target=vamp, skill="fight", money=150)
    assert refusal.message == "“money” comes in hundreds, like $200."
    table.gm("set_house_rules", pops=3, money="$600")
    assert table.purse(tiffany) == (2, 400)
    next_session(table)
    assert table.purse(tiffany) == (3, 600)


@pytest.mark.rule("S7")
def test_with_three_players_the_principal_has_five_pops_and_seven_hundred_dollars(tmp_path):
    table = ValleyTable(tmp_path, start=False)
    tiffany, _, _ = table.teen(), table.teen("Chad"), table.teen("Dex")
    table.gm("start_session")
    assert table.purse("gm") == (5, 700)
    vamp = table.monster("vamp")
    table.gm("lay_out", character=vamp, pops=1, money=200)
    assert table.purse("gm") == (5, 700)
    table.fight(tiffany, vamp, [1], [10, 1, 1])
    assert table.purse("gm") == (4, 500)
    assert table.refused("gm", "lay_out", character=vamp, money=600).code == "overspent"


@pytest.mark.rule("S8")
def test_only_the_principal_awards_pops(table):
    ana = table.join("Ana")
    assert table.refused(ana, "award_pops", seat=ana).message == "Only the Principal can do that."
    table.gm("award_pops", seat=ana, reason="dove off the escalator")
    assert table.purse(ana) == (3, 400)
    assert table.told(ana) == ["Ana earns 1 Pop: dove off the escalator"]


@pytest.mark.rule("S9")
@pytest.mark.parametrize(
    ("leftovers", "player", "principal"), [("lost", (2, 400), (3, 300)), ("kept", (3, 500), (6, 600))]
)
def test_a_new_session_resets_purses(table, leftovers, player, principal):
    ana = table.join("Ana")
    table.gm("set_house_rules", leftovers=leftovers)
    table.gm("set_purse", seat=ana, pops=1, money=100)
    next_session(table)
    assert (table.purse(ana), table.purse("gm")) == (player, principal)


@pytest.mark.rule("S9")
def test_someone_away_does_not_count_and_a_latecomer_is_paid_once(table):
    ana = table.join("Ana")
    table.send(ana, "mark_away", seat=ana)
    next_session(table)
    assert (table.purse(ana), table.purse("gm")) == ((0, 0), (2, 100))
    for away in (False, True, False):
        table.gm("mark_away", seat=ana, away=away)
    assert (table.purse(ana), table.purse("gm")) == ((2, 400), (3, 300))


@pytest.mark.rule("S7", "S9")
def test_someone_who_takes_a_removed_players_place_adds_nothing_to_the_principals_purse(table):
    table.join("Ana")
    ben = table.join("Ben")
    for name in ("Benny", "Benjamin"):
        table.insist("remove_seat", seat=ben)
        ben = table.join(name)
        assert (table.purse(ben), table.purse("gm")) == ((2, 400), (4, 500))
    table.join("Cy")
    assert table.purse("gm") == (5, 700)


@pytest.mark.rule("S7", "S9")
@pytest.mark.parametrize("ending", ["old removed", "new removed", "returned", "returned next session"])
def test_a_second_seat_taken_before_the_first_goes_pays_the_principal_once(table, ending):
    table.join("Ana")
    ben = table.join("Ben")
    next_session(table)
    benny = table.join("Benny")
    if ending == "returned next session":
        next_session(table)
    if ending.startswith("returned"):
        table.insist("return_seat", seat=benny, old=ben)
    else:
        table.insist("remove_seat", seat=ben if ending == "old removed" else benny)
    assert table.purse("gm") == (4, 500)
    table.join("Cy")
    assert table.purse("gm") == (5, 700)


@pytest.mark.rule("S7", "S9")
def test_a_player_who_was_away_and_took_a_second_seat_is_paid_for_once(table):
    ben = table.join("Ben")
    table.gm("mark_away", seat=ben)
    next_session(table)
    table.insist("return_seat", seat=table.join("Benny"), old=ben)
    assert (table.purse(ben), table.purse("gm")) == ((2, 400), (3, 300))


@pytest.mark.rule("S7")
def test_the_principal_keeps_the_share_of_a_player_whom_nobody_replaced_and_never_owes(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    next_session(table)
    table.insist("remove_seat", seat=ana)
    assert table.purse("gm") == (4, 500)
    table.gm("set_purse", seat="gm", pops=0, money=100)
    table.insist("return_seat", seat=table.join("Benny"), old=ben)
    assert table.purse("gm") == (0, 0)


@pytest.mark.rule("S10")
@pytest.mark.parametrize(("healing", "left"), [("each-session", (5, 5)), ("manual", (1, 0))])
def test_a_new_session_heals_unless_healing_is_manual_and_a_rest_always_does(table, healing, left):
    tiffany = table.teen()
    table.gm("set_house_rules", healing=healing)
    table.set(tiffany, body=1, mind=0)
    next_session(table)
    assert (table.body(tiffany), table.mind(tiffany)) == left
    table.gm("rest")
    assert (table.body(tiffany), table.mind(tiffany)) == (5, 5)


def test_players_roll_only_in_a_session(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    assert table.refused("gm", "start_session").code == "in_session"
    table.gm("end_session")
    refusal = table.refused_to(tiffany, "exchange", target=vamp, skill="fight")
    assert refusal.message == table.play(table.seat(tiffany)).why_no_rolling


def test_undoing_an_award_takes_back_the_roll_that_spent_it_after_asking(table):
    tiffany, vamp = table.teen(fight="d4"), table.monster("vamp")
    award = table.gm("award_pops", seat=table.seat(tiffany))
    table.fight(tiffany, vamp, [10], [1], pops=3)
    question = table.refused("gm", "undo", entry=award.number)
    assert question.code == "more_would_fall"
    assert [item.split()[0] for item in question.items] == ["Fight:", "Vamp"]
    undo = table.gm("undo", entry=award.number, confirm=[question.confirm])
    assert (table.purse(tiffany), table.body(vamp)) == ((2, 400), 5)
    table.undo(undo)
    assert (table.purse(tiffany), table.body(vamp)) == ((0, 400), 4)


@pytest.mark.parametrize("leftovers", ["lost", "kept"])
def test_players_are_told_when_a_pop_will_not_last(table, leftovers):
    seat = table.seat(table.teen())
    table.gm("set_house_rules", leftovers=leftovers)
    for command, fields in (("end_session", {}), ("award_pops", {"seat": seat})):
        table.insist(command, **fields)
        assert ("don’t carry over" in table.told(seat)[-1]) == (leftovers == "lost")
