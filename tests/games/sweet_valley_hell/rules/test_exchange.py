import pytest

from homeroom.games.sweet_valley_hell.rules.exchange.contest import compare


@pytest.fixture
def tiffany(table):
    return table.teen()


@pytest.fixture
def vamp(table, tiffany):
    return table.monster("vamp", alias="Pale guy")


@pytest.mark.rule("S11")
def test_money_buys_dice_of_the_size_that_pops_have_raised(table, tiffany, vamp):
    assert table.pool(tiffany, vamp) == ("1d6", "1d8")
    assert table.pool(tiffany, vamp, money=200) == ("3d6", "1d8")
    assert table.pool(tiffany, vamp, "sosh", pops=2, money=200) == ("3d10", "1d6")


@pytest.mark.parametrize(
    ("spending", "reason"),
    [
        ({"pops": 2}, "d12 is the largest die, so this roll can use 2 Pops at most."),
        ({"money": 400}, "That costs 1 Pop and $400, and the purse has only $300 left."),
    ],
)
def test_a_refusal_to_spend_says_what_is_laid_out_already(table, tiffany, vamp, spending, reason):
    table.gm("lay_out", character=vamp, pops=1)
    refusal = table.refused("gm", "exchange", character=vamp, target=tiffany, skill="fight", **spending)
    assert refusal.message == f"{reason} That counts 1 Pop laid out already."


@pytest.mark.rule("S5", "S12")
def test_a_pop_past_the_largest_die_is_refused_and_pops_last_one_roll(table, tiffany, vamp):
    table.set(tiffany, fight="d10")
    refusal = table.refused_to(tiffany, "exchange", target=vamp, skill="fight", pops=2)
    assert refusal.message == "d12 is the largest die, so this roll can use 1 Pop at most."
    table.gm("set_house_rules", largest_die="d20")
    table.fight(tiffany, vamp, [20], [1], pops=2)
    assert table.pool(tiffany, vamp)[0] == "1d10"


@pytest.mark.rule("S12")
def test_a_pop_laid_out_that_this_skill_cannot_use_is_not_charged(table, tiffany):
    azazel = table.gm("add_person", person="azazel").created[0]
    table.gm("lay_out", character=azazel, pops=1)
    table.sosh(tiffany, azazel, [1], [12])
    assert table.purse("gm") == (3, 300)


def test_overspending_is_refused(table, tiffany, vamp):
    refusal = table.refused_to(tiffany, "exchange", target=vamp, skill="fight", pops=1, money=500)
    assert refusal.message == "That costs 1 Pop and $500, and the purse has only $400 left."


def test_a_pool_past_a_hundred_dice_is_refused(table, tiffany, vamp):
    table.gm("set_purse", seat=table.seat(tiffany), money=20_000)
    assert table.pool(tiffany, vamp, money=9_900)[0] == "100d6"
    assert table.refused_to(tiffany, "exchange", target=vamp, skill="fight", money=10_000).code == "pool_too_large"


@pytest.mark.rule("S13")
def test_only_dice_above_the_losers_best_are_hits(table, tiffany, vamp):
    table.set(vamp, fight="d6")
    table.gm("lay_out", character=vamp, money=300)
    table.fight(tiffany, vamp, [6, 8, 3, 3], [4, 5, 3, 2], pops=1, money=300)
    assert (table.body(vamp), table.purse(tiffany)) == (3, (1, 100))
    mine, theirs = table.view(table.seat(tiffany)).log[-1].lines[0].throws
    assert [(die.face, die.mark) for die in mine.faces] == [(8, "hit"), (6, "hit"), (3, "plain"), (3, "plain")]
    assert [(die.face, die.mark) for die in theirs.faces[:2]] == [(5, "to_beat"), (4, "plain")]


@pytest.mark.rule("S13")
def test_a_die_equal_to_the_losers_best_is_no_hit_and_the_starter_can_lose(table, tiffany, vamp):
    table.gm("lay_out", character=vamp, money=100)
    table.fight(tiffany, vamp, [5], [7, 5])
    assert (table.body(tiffany), table.body(vamp)) == (4, 5)


@pytest.mark.rule("S14")
@pytest.mark.parametrize(("ties", "left"), [("standoff", 5), ("next-highest", 3)])
def test_equal_highest_dice(table, tiffany, vamp, ties, left):
    table.gm("set_house_rules", ties=ties)
    table.gm("lay_out", character=vamp, money=100)
    table.fight(tiffany, vamp, [6, 5, 4], [6, 2], money=200)
    assert (table.body(tiffany), table.body(vamp), table.purse(tiffany)) == (5, left, (2, 200))


@pytest.mark.rule("S14")
def test_under_next_highest_a_side_that_runs_out_of_dice_makes_a_standoff():
    assert compare([6, 5, 4], [6], "next-highest").winner is None
    assert compare([6, 6, 1], [6, 6, 2], "next-highest").winner == 1


@pytest.mark.rule("S15")
def test_fight_costs_body_and_sosh_costs_mind_never_below_zero(table, tiffany, vamp):
    table.set(vamp, mind=1)
    table.sosh(tiffany, vamp, [6, 6, 6], [1], money=200)
    assert (table.body(vamp), table.mind(vamp)) == (5, 0)
    table.fight(tiffany, vamp, [6], [1])
    assert table.body(vamp) == 4


@pytest.mark.rule("S16")
@pytest.mark.parametrize("real_dice", [False, True])
def test_a_waiting_pool_is_laid_out_again_when_another_foe_spends_the_last_pop(table, tiffany, vamp, real_dice):
    chad, walker = table.teen("Chad"), table.monster("dead-walker", name="Ned")
    table.gm("set_purse", seat="gm", pops=1)
    for foe, teen in ((vamp, tiffany), (walker, chad)):
        table.gm("exchange", character=foe, target=teen, skill="fight", pops=1)
    assert table.told() == ["Ned lays out 1d8 to Fight Chad."]
    table.send(table.seat(tiffany), "answer", exchange=next(iter(table.state.story.exchanges)), real_dice=real_dice)
    assert table.told()[-1] == "Ned now lays out 1d6 instead, since that roll drew on the same purse."


@pytest.mark.rule("S16")
def test_the_principal_lays_out_in_the_open_and_a_changed_pool_spends_nothing(table, tiffany, vamp):
    table.gm("lay_out", character=vamp, money=100)
    assert [move.input("seen").default for move in table.view(table.seat(tiffany)).moves] == ["2d8", "2d6"]
    refusal = table.refused_to(tiffany, "exchange", target=vamp, skill="fight", pops=1, seen="1d8")
    assert (refusal.code, "2d8" in refusal.message) == ("pool_changed", True)
    table.fight(tiffany, vamp, [6], [1, 1], seen="2d8")
    assert table.pool(tiffany, vamp)[1] == "1d8"


@pytest.mark.rule("S16")
def test_a_held_foe_asks_the_principal_first(table, tiffany, vamp):
    seat = table.seat(tiffany)
    table.gm("hold_foe", character=vamp)
    waiting = table.by(tiffany, "exchange", target=vamp, skill="fight").created[0]
    assert table.refused(seat, "answer", exchange=waiting).code == "not_laid_out"
    assert table.waiting()[0].mine
    table.gm("lay_out", character=vamp, pops=1)
    table.gm("allow_exchange", exchange=waiting)
    assert table.waiting(seat)[0].text.endswith(" lays out 1d10 to Fight you.")
    table.dice.faces.extend([9, 2, 2])
    table.send(seat, "answer", exchange=waiting, money=100)
    assert (table.body(tiffany), table.purse(tiffany), table.purse("gm")) == (4, (2, 300), (2, 300))
    assert table.refused(seat, "answer", exchange=waiting).code == "no_such_exchange"


@pytest.mark.rule("S17")
@pytest.mark.parametrize(("track", "condition"), [("body", "knocked out"), ("mind", "socially beaten")])
def test_someone_down_starts_no_exchange_and_does_not_die(table, tiffany, vamp, track, condition):
    table.set(tiffany, **{track: 1})
    table.exchange("fight" if track == "body" else "sosh", vamp, tiffany, [6], [1])
    assert f"Tiffany is {condition}." in table.told()
    for skill in ("fight", "sosh"):
        assert condition in table.refused_to(tiffany, "exchange", target=vamp, skill=skill).message
    assert table[tiffany].finished is None


@pytest.mark.rule("S17")
def test_an_attack_by_someone_since_knocked_out_can_only_be_cleared(table, tiffany, vamp):
    waiting = table.by(vamp, "exchange", target=tiffany, skill="fight").created[0]
    assert table.refused(table.seat(tiffany), "cancel_exchange", exchange=waiting).code == "not_yours"
    table.set(vamp, body=0)
    assert "knocked out" in table.refused(table.seat(tiffany), "answer", exchange=waiting).message
    table.send(table.seat(tiffany), "cancel_exchange", exchange=waiting)
    assert table.waiting() == []


@pytest.mark.rule("S18")
def test_a_retreat_gives_a_pop_to_each_player_in_the_fight(table, tiffany, vamp):
    chad = table.teen("Chad")
    table.fight(tiffany, vamp, [6], [1])
    table.gm("retreat", characters=[vamp])
    assert (table.purse(tiffany), table.purse(chad)) == ((3, 400), (2, 400))
    assert table.figure(vamp, tiffany) is None
    assert table.play().baddies_are_down


@pytest.mark.rule("S18")
def test_only_the_principal_ends_a_fight(table, tiffany):
    walker = table.monster("dead-walker", body=1)
    table.fight(tiffany, walker, [6], [1])
    assert (table.play().fight_is_on, table.play().baddies_are_down) == (True, True)
    assert table.refused(table.seat(tiffany), "end_fight").code == "gm_only"
    table.gm("end_fight")
    assert (table.play().fight_is_on, table.purse(tiffany)) == (False, (2, 400))


@pytest.mark.rule("S19")
def test_a_challenger_lays_out_first_and_both_pay_at_the_roll(table, tiffany):
    chad = table.teen("Chad")
    waiting = table.by(tiffany, "exchange", target=chad, skill="sosh", pops=1).created[0]
    assert (table.waiting(table.seat(chad))[0].options[0].command["seen"], table.purse(tiffany)) == ("1d8", (2, 400))
    assert table.refused(table.seat(tiffany), "answer", exchange=waiting).code == "not_yours"
    table.dice.faces.extend([8, 1, 1])
    table.send(table.seat(chad), "answer", exchange=waiting, money=100)
    assert (table.mind(chad), table.purse(tiffany), table.purse(chad)) == (4, (1, 400), (2, 300))


@pytest.mark.rule("S19")
def test_two_npcs_share_one_purse(table, vamp):
    coach = table.gm("add_person", person="coach-wilson").created[0]
    for npc in (vamp, coach):
        table.gm("lay_out", character=npc, money=200)
    table.fight(coach, vamp, [8, 8, 1], [2, 2])
    assert (table.body(vamp), table.purse("gm")) == (3, (3, 0))


@pytest.mark.rule("S19")
def test_an_obstacle_is_a_bare_pool(table, tiffany):
    waiting = table.gm("face_obstacle", character=tiffany, skill="fight", name="The fence", pool="1d10+1d6").created[0]
    table.dice.faces.extend([9, 5, 4])
    table.send(table.seat(tiffany), "answer", exchange=waiting, seen="1d10 + 1d6")
    assert (table.body(tiffany), table.play().fight_is_on) == (3, False)


@pytest.mark.rule("S19")
def test_the_table_shows_who_has_gone_until_everyone_has(table, tiffany, vamp):
    chad, dex = table.teen("Chad"), table.teen("Dex")
    table.gm("mark_away", seat=table.seat(dex))
    for _ in range(2):
        table.fight(tiffany, vamp, [1], [1])
    assert (table.figure(tiffany, chad).went, table.figure(chad, tiffany).went) == (True, False)
    table.fight(chad, vamp, [1], [1])
    assert not any(one.went for one in table.play().cast)


@pytest.mark.rule("S20")
def test_bonus_and_granted_dice_are_free_and_keep_their_size(table, tiffany):
    wolf = table.monster("were-beast", "wolf-anthro")
    table.gm("lay_out", character=wolf, pops=1)
    table.gm("grant_dice", character=tiffany, count=2, die="d4")
    assert table.pool(tiffany, wolf, pops=1) == ("1d8 + 2d4", "1d12 + 1d6")
    table.fight(tiffany, wolf, [1, 4, 4], [2, 3])
    assert (table.body(wolf), table.purse(tiffany), table.pool(tiffany, wolf)[0]) == (7, (2, 400), "1d6")


@pytest.mark.case("C20")
@pytest.mark.parametrize("how", ["cancel_exchange", "move"])
def test_free_dice_and_what_was_laid_out_come_back_when_real_dice_are_called_off(table, tiffany, how):
    wolf = table.monster("were-beast", "wolf-anthro")
    table.gm("lay_out", character=wolf, pops=1)
    table.gm("grant_dice", character=tiffany, count=2, die="d4")
    table.send(table.seat(tiffany), "exchange", character=tiffany, target=wolf, skill="fight", real_dice=True)
    if how == "move":
        for place in ("backstage", "scene"):
            table.insist("move", character=wolf, place=place)
    else:
        table.send(table.seat(tiffany), how, exchange=next(iter(table.state.story.exchanges)))
    assert table.pool(tiffany, wolf) == ("1d6 + 2d4", "1d12 + 1d6")


def test_a_dead_walker_cannot_be_talked_to(table, tiffany):
    walker = table.monster("dead-walker", alias="Grody guy")
    refusal = table.refused_to(tiffany, "exchange", target=walker, skill="sosh")
    assert refusal.message == "Grody guy can’t use Sosh or be moved by it."
    assert not table.dossier(walker).down


def test_real_dice_on_both_sides_lock_the_spending_and_are_marked_in_the_log(table, tiffany, vamp):
    seat = table.seat(tiffany)
    table.gm("use_real_dice")
    waiting = table.by(tiffany, "exchange", target=vamp, skill="fight", money=300, real_dice=True).created[0]
    assert (
        table.refused_to(tiffany, "exchange", target=table.monster("void"), skill="sosh", money=200).code == "overspent"
    )
    assert table.refused(seat, "type_faces", exchange=waiting, side="leader", faces=[1]).code == "not_yours"
    typing = {"exchange": waiting, "side": "answerer"}
    assert table.refused(seat, "type_faces", faces=[6, 6, 7, 1], **typing).message == "A d6 can’t show 7."
    assert "4 in all, not 2" in table.refused(seat, "type_faces", faces=[6, 6], **typing).message
    table.send(seat, "type_faces", faces="6, 6 5 1", **typing)
    assert table.refused(seat, "type_faces", faces=[6, 6, 6, 6], **typing).code == "no_faces_wanted"
    table.gm("type_faces", exchange=waiting, side="leader", faces=[4])
    assert (table.body(vamp), table.purse(tiffany)) == (2, (2, 100))
    assert [throw.typed for throw in table.view(seat).log[-1].lines[0].throws] == [True, True]


def test_calling_off_a_locked_exchange_spends_nothing(table, tiffany, vamp):
    waiting = table.by(tiffany, "exchange", target=vamp, skill="fight", pops=2, real_dice=True).created[0]
    table.gm("cancel_exchange", exchange=waiting)
    assert table.purse(tiffany) == (2, 400)


def test_the_principal_can_waive_or_redirect_hits_and_the_roll_stands(table, tiffany, vamp):
    chad = table.teen("Chad")
    table.set(tiffany, body=1)
    table.gm("lay_out", character=vamp, money=100)
    roll = table.fight(tiffany, vamp, [1], [8, 8], pops=1)
    waived = table.gm("move_hits", entry=roll.number)
    assert (table.body(tiffany), table.purse(tiffany)) == (1, (1, 400))
    assert [line.struck for line in table.log()[-2].lines] == [False, True, True]
    table.undo(waived)
    table.gm("move_hits", entry=roll.number, to=chad)
    assert (table.body(tiffany), table.body(chad)) == (1, 3)
    table.undo(roll)
    assert (table.body(tiffany), table.body(chad), table.purse(tiffany)) == (1, 5, (2, 400))


def test_undoing_an_earlier_blow_lets_a_later_one_count_in_full(table, tiffany, vamp):
    first = table.fight(tiffany, vamp, [6, 6, 6], [1], money=200)
    table.fight(tiffany, vamp, [6, 6, 6], [1], money=200)
    assert table.refused("gm", "undo", entry=first.number).items == (
        "Vamp is knocked out.",
        "Vamp would then be up, with 2 of 5 Body and 5 of 5 Mind.",
    )
    table.undo(first)
    assert table.body(vamp) == 2


def test_the_principal_plays_for_a_seat_with_no_phone(table, vamp):
    joe = table.gm("build", seat=table.gm("add_seat", name="Joe").created[0], fight=6, sosh=6).created[0]
    waiting = table.by(vamp, "exchange", target=joe, skill="fight").created[0]
    assert table.waiting()[0].mine
    table.gm("answer", exchange=waiting, pops=1)
    assert (table.purse(joe), table.view().log[-1].by) == ((1, 400), "Principal")


@pytest.mark.parametrize("real_dice", [False, True])
def test_a_foe_that_goes_down_while_an_exchange_waits_deals_no_hits(table, tiffany, vamp, real_dice):
    table.gm("hold_foe", character=vamp, held=not real_dice)
    waiting = table.by(tiffany, "exchange", target=vamp, skill="fight", real_dice=real_dice).created[0]
    if not real_dice:
        table.gm("allow_exchange", exchange=waiting)
    table.set(vamp, body=0)
    step = {"type": "type_faces", "side": "answerer", "faces": [1]} if real_dice else {"type": "answer"}
    assert "knocked out" in table.refused(table.seat(tiffany), step.pop("type"), exchange=waiting, **step).message
    table.send(table.seat(tiffany), "cancel_exchange", exchange=waiting)


def test_a_waiting_exchange_goes_with_its_foe_and_is_listed_before_a_fight_ends(table, tiffany, vamp):
    table.by(vamp, "exchange", target=tiffany, skill="fight")
    assert table.refused("gm", "end_fight").items == ("Tiffany’s Fight exchange will be called off",)
    table.by(vamp, "move", place="backstage")
    assert table.waiting() == []


def test_talking_to_a_human_is_no_fight(table, tiffany):
    table.sosh(tiffany, table.gm("add_person", person="coach-wilson").created[0], [6], [1])
    assert not table.play().fight_is_on


@pytest.mark.case("C21")
def test_overspending_names_what_is_short(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    table.gm("set_purse", seat=table.seat(tiffany), pops=0)
    refusal = table.refused_to(tiffany, "exchange", target=vamp, skill="fight", pops=1)
    assert refusal.message == "That costs 1 Pop, and the purse has no Pops left."


@pytest.mark.case("C23")
def test_advice_lists_fewer_ways_as_breaking_ties_gets_dearer(table):
    tiffany = table.teen(fight="d4")
    table.gm("set_house_rules", ties="next-highest", largest_die="d20")
    table.gm("set_purse", seat=table.seat(tiffany), pops=9, money=9900)
    exchange = table.gm("face_obstacle", character=tiffany, skill="fight", pool="100d20").created[0]
    rows = []
    for free in (0, 20, 50):
        table.gm("grant_dice", character=tiffany, count=free)
        shown = table.preview("gm", "answer", exchange=exchange, advice=True)
        assert shown.win is not None
        rows.append(len(shown.advice.grid) if shown.advice else 0)
    assert rows == [13, 3, 0]
