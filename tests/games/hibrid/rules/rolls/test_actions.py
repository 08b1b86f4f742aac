import pytest


@pytest.mark.rule("V18")
@pytest.mark.parametrize(("face", "verdict"), [(9, "Success"), (8, "Failure")])
def test_a_player_attempts_the_director_judges_and_meeting_the_difficulty_succeeds(table, ana, face, verdict):
    seat = table.seat(ana)
    task = table.by(ana, "attempt", using="geek", what="the lock").created[0]
    assert table.refused(seat, "roll_task", task=task).code == "no_such_task"
    table.gm("judge", task=task, difficulty=15)
    assert table.preview(seat, "roll_task", task=task).success == "3/5"
    table.rolling(face).send(seat, "roll_task", task=task)
    assert table.told(seat) == [f"{face} + Geek 6 = {face + 6} against 15. {verdict}."]


@pytest.mark.rule("V18")
@pytest.mark.parametrize(("face", "difficulty", "success"), [(20, 25, False), (1, 3, True)])
def test_a_natural_1_or_20_is_shown_and_changes_nothing(table, ana, face, difficulty, success):
    table.gm("set_difficulty", difficulty=difficulty)
    table.by(ana, "attempt", using="STR", face=face)
    (throw,) = table.view().log[-1].lines[0].throws
    assert (table.succeeded(), throw.caption, throw.typed) == (success, f"STR, a natural {face}", True)
    assert table.refused_to(ana, "attempt", using="STR", difficulty=1).code == "gm_only"


@pytest.mark.case("C7")
def test_a_roll_is_called_of_everyone_and_a_hidden_difficulty_shows_no_chance(table, ana, ben):
    seat = table.seat(ana)
    table.gm("call_for_roll", difficulty=1717, hidden=True)
    assert len(table.rolls()) == 2
    assert table.preview(seat, "roll_task", task=table.waiting(seat), using="Shy").success is None
    assert table.refused(seat, "cancel_task", task=table.waiting(seat)).code == "not_yours"
    sent = table.everything_sent_to(seat)
    table.send(seat, "roll_task", task=table.waiting(seat), using="Shy", face=3)
    assert "1717" not in sent + table.everything_sent_to(seat)
    assert table.told() == ["3 + Shy 9 = 12 against a hidden number. Failure.", "The difficulty was 1717."]


@pytest.mark.rule("V19")
@pytest.mark.parametrize(
    ("rule", "actions", "sum"),
    [
        ("per-action", 2, "− 4 (two actions) = 16"),
        ("per-action", 3, "− 6 (three actions) = 14"),
        ("per-extra-action", 2, "− 2 (two actions) = 18"),
        ("per-extra-action", 3, "− 4 (three actions) = 16"),
    ],
)
def test_several_actions_are_declared_first_and_each_pays_the_penalty(table, ana, rule, actions, sum):
    table.gm("set_house_rules", multi_action=rule)
    table.gm("set_difficulty", difficulty=15)
    table.gm("set_order", characters=[ana])
    table.by(ana, "attempt", using="Geek", actions=actions, face=14)
    assert table.refused_to(ana, "attempt", using="Geek", actions=1).code == "actions_declared"
    for _ in range(actions - 1):
        table.by(ana, "attempt", using="Geek", face=14)
    assert table.told()[0].startswith(f"14 + Geek 6 {sum} against 15.")
    assert table.refused_to(ana, "attempt", using="Geek").code == "no_action"
    table.rounds(1)
    table.by(ana, "attempt", using="Geek", face=14)
    assert table.told()[0].startswith("14 + Geek 6 = 20")


@pytest.mark.rule("V19", "V20")
@pytest.mark.parametrize(("face", "winner"), [(10, "Ana"), (11, "Ben")])
def test_the_initiator_wins_a_tie_and_opposing_costs_no_action(table, ana, ben, face, winner):
    table.gm("set_order", characters=[ana, ben])
    task = table.by(ana, "attempt", using="Geek", target=ben, actions=2, face=8).created[0]
    assert table.refused(table.seat(ana), "oppose", task=task).code == "no_such_task"
    assert table.preview(table.seat(ben), "oppose", task=task, using="WILL").success == "153/400"
    table.send(table.seat(ben), "oppose", task=task, using="WILL", face=face)
    assert (table.told()[0].rpartition(". ")[2], table.sheet(ben).actions_left) == (f"{winner} wins.", 1)


@pytest.mark.rule("V20")
def test_someone_surprised_cannot_oppose_until_the_round_ends(table, ana):
    voss = table.adult()
    blow = {"using": "STR", "target": voss, "damage": "something harmless"}
    table.by(voss, "surprise")
    task = table.by(ana, "attempt", face=3, **blow).created[0]
    assert table.refused("gm", "judge", task=task).code == "needs_difficulty"
    table.gm("judge", task=task, difficulty=5)
    assert table.stun(voss) == 7
    table.rounds(1)
    assert table.preview(table.seat(ana), "attempt", character=ana, **blow).success is None
    table.by(voss, "reveal", facet="numbers")
    assert table.preview(table.seat(ana), "attempt", character=ana, **blow).success == "247/400"
    table.rolling(3, 6).by(ana, "attempt", **blow)
    assert table.told() == ["3 + STR 2 = 5 against 6 + RFLX 0 = 6. Failure."]


@pytest.mark.rule("V21")
@pytest.mark.parametrize(("damage", "lost"), [(5, 3), (1, 0)])
def test_armour_comes_off_damage_but_not_below_zero(table, ben, damage, lost):
    table.set(ben, bonuses={"armv": 2})
    table.harm(ben, damage)
    assert table.stun(ben) == 10 - lost


@pytest.mark.rule("V21", "V24")
@pytest.mark.parametrize(
    ("weapon", "how", "dice", "lost"),
    [
        ("Something harmless", {}, [], 3),
        ("Something one-handed", {}, [], 6),
        ("Something two-handed", {}, [], 9),
        ("Something two-handed", {"roll_damage": True}, [1, 2], 5),
        ("Something one-handed", {"damage_faces": "6"}, [], 8),
    ],
)
def test_improvised_weapons_add_str_to_the_printed_average_or_the_dice(table, ana, weapon, how, dice, lost):
    voss = table.adult()
    table.rolling(20, 1, *dice).by(ana, "attempt", using="Jock", target=voss, damage=weapon, **how)
    assert table.stun(voss) == 10 - lost


@pytest.mark.rule("V24")
def test_only_the_director_gives_other_damage(table, ana, ben):
    assert table.refused_to(ana, "attempt", using="STR", target=ben, damage="99").code == "unknown_name"
    table.rolling(2, 3).gm("harm", character=ben, damage="2d6 + 1", roll_damage=True)
    assert table.stun(ben) == 4


@pytest.mark.rule("V22")
@pytest.mark.parametrize(("dies", "after"), [(True, (0, 0, "dead")), (False, (0, 1, "unconscious"))])
def test_bleeding_starts_at_the_end_of_the_following_round_and_the_director_confirms_death(table, ben, dies, after):
    table.harm(ben, 10)
    assert table.refused_to(ben, "attempt", using="Shy").message == "Ben is unconscious and bleeding."
    table.rounds(1)
    assert table.health(ben) == (0, 10, "unconscious and bleeding")
    table.rounds(1)
    assert table.health(ben)[1] == 9
    table.rounds(12)
    assert table.health(ben) == (0, 0, "at death’s door")
    table.gm("judge_death", character=ben, dies=dies)
    table.rounds(2)
    assert table.health(ben) == after


@pytest.mark.rule("V23")
def test_first_aid_stops_bleeding_a_rest_wakes_the_stable_and_a_session_restores_phys(table, ana, ben):
    table.harm(ben, 12)
    table.rounds(2)
    table.gm("rest")
    table.by(ana, "first_aid", target=ben, face=3)
    assert (table.told()[0], table.health(ben)) == (
        "3 + Geek 6 = 9 against 10. Failure.",
        (-2, 9, "unconscious and bleeding"),
    )
    assert table.refused_to(ana, "first_aid", target=ben, using="Shy").code == "unknown_name"
    table.by(ana, "first_aid", target=ben, face=4)
    table.rounds(2)
    assert table.health(ben) == (-2, 9, "unconscious")
    table.gm("rest")
    assert table.health(ben) == (10, 9, "fine")
    table.gm("start_session")
    assert table.health(ben) == (10, 10, "fine")


@pytest.mark.rule("V25")
def test_turn_order_is_d20_plus_rflx(table, ana):
    cy = table.student("Cy", RFLX=5)
    table.rolling(8).gm("roll_order", faces={ana: 12})
    assert [turn.name for turn in table.play(table.seat(ana)).order] == ["Cy", "Ana"]
    table.by(cy, "end_turn")
    assert [turn.done for turn in table.play().order] == [True, False]


@pytest.mark.rule("V25")
@pytest.mark.case("C15")
def test_joining_or_leaving_the_order_makes_nobody_bleed_twice(table, ana, ben):
    voss = table.adult()
    table.harm(ben, 10)
    table.rounds(1)
    for left, orders in enumerate(
        [([ana, ben], [voss, ana, ben]), ([voss], []), ([ben, ana], [ana, ben, voss])], start=1
    ):
        for order in orders:
            table.gm("set_order", characters=order)
            table.gm("roll_order")
        table.rounds(1)
        assert table.health(ben)[1] == 10 - left


@pytest.mark.rule("V26")
def test_ite_rerolls_a_failed_d20_keeps_the_better_and_refills_each_session(table, ana):
    voss = table.adult()
    assert table.refused_to(ana, "reroll").code == "nothing_to_reroll"
    table.rolling(5, 12).by(ana, "attempt", using="STR", target=voss, damage="Something one-handed")
    table.rolling(2).by(ana, "reroll")
    assert (table.sheet(ana).ite, table.stun(voss)) == (2, 10)
    table.rolling(10).by(ana, "reroll")
    assert (table.sheet(ana).ite, table.stun(voss), table.told()[1]) == (
        1,
        4,
        "10 + STR 2 = 12 against 12 + RFLX 0 = 12. Success.",
    )
    assert table.log()[-3].lines[0].struck
    assert table.refused_to(ana, "reroll").code == "nothing_to_reroll"
    table.gm("start_session")
    assert table.sheet(ana).ite == 3


@pytest.mark.rule("V26")
def test_a_defenders_ite_takes_back_the_blow_that_knocked_them_out(table, ben):
    attack = table.by(table.adult(), "attempt", using="STR", target=ben, damage="12", face=10)
    roll = table.send(table.seat(ben), "oppose", task=attack.created[0], face=2)
    assert table.health(ben)[0] == -2
    table.by(ben, "reroll", face=11)
    assert table.health(ben) == (10, 10, "fine")
    table.undo(roll)
    assert table.sheet(ben).ite == 3


@pytest.mark.rule("V26")
@pytest.mark.parametrize(("granted", "left"), [(True, 2), (False, 3)])
def test_a_lucky_opening_costs_a_point_only_if_granted(table, ana, granted, left):
    table.gm("judge_opening", opening=table.by(ana, "ask_opening", text="It’s unlocked").created[0], granted=granted)
    assert table.sheet(ana).ite == left


@pytest.mark.case("C5")
def test_undoing_the_blow_gives_back_stun_phys_and_consciousness(table, ben):
    blow = table.harm(ben, 12)
    table.rounds(2)
    assert table.health(ben) == (-2, 9, "unconscious and bleeding")
    table.undo(blow)
    assert table.health(ben) == (10, 10, "fine")


@pytest.mark.case("C5")
def test_undoing_the_first_of_two_blows_ends_that_bleeding_and_not_anothers(table, ben):
    cy = table.student("Cy")
    first = table.harm(ben, 6)
    table.harm(ben, 6)
    table.harm(cy, 10)
    table.rounds(2)
    assert table.refused("gm", "undo", entry=first.number).items == (
        "Ben is unconscious and bleeding.",
        "Ben bleeds: 1 PHYS.",
        "Ben would then be up, with 4 STUN and 10 PHYS.",
    )
    table.undo(first)
    assert [table.health(one) for one in (ben, cy)] == [(4, 10, "hurt"), (0, 9, "unconscious and bleeding")]


@pytest.mark.rule("V22")
def test_someone_knocked_out_while_their_attack_waits_does_not_land_it(table, ana, ben):
    task = table.by(ana, "attempt", using="STR", target=ben, damage="Something two-handed", face=20).created[0]
    table.harm(ana, 50)
    table.send(table.seat(ben), "oppose", task=task, face=1)
    assert (table.refused(table.seat(ana), "roll_task", task=task).code, table.stun(ben)) == ("no_action", 10)


@pytest.mark.case("C8")
@pytest.mark.parametrize("npc_starts", [True, False])
def test_no_chance_gives_an_npcs_number_away_until_it_has_been_rolled_in_the_open(table, ana, npc_starts):
    voss, seat = table.adult(), table.seat(ana)

    def chance_then_roll():
        if npc_starts:
            table.by(voss, "attempt", using="WILL", target=ana)
        else:
            table.by(ana, "attempt", using="WILL", target=voss)
            table.gm("judge", task=table.waiting(), opposing="WILL")
        command = "oppose" if npc_starts else "roll_task"
        shown = table.preview(seat, command, task=table.waiting(seat))
        table.send(seat, command, task=table.waiting(seat))
        return shown.success

    assert chance_then_roll() is None
    assert chance_then_roll() == ("19/40" if npc_starts else "21/40")


@pytest.mark.rule("V26")
@pytest.mark.parametrize(("face", "needs"), [(19, 20), (20, None)])
def test_ite_is_not_spent_on_a_roll_that_no_d20_could_save(table, ana, face, needs):
    table.by(table.adult(), "attempt", using="WILL", target=ana)
    table.rolling(face, 1).send(table.seat(ana), "oppose", task=table.waiting(), using="WILL")
    if needs:
        assert table.sheet(ana).reroll.model_dump() == {"typed": False, "total": 1, "needs": needs, "using": "WILL"}
    else:
        assert table.refused_to(ana, "reroll").code == "nothing_to_reroll"


def test_the_same_attempt_waits_only_once(table, ana):
    table.by(ana, "attempt", using="Geek")
    assert table.refused_to(ana, "attempt", using="Geek").code == "already_waiting"


def test_the_chance_is_shown_against_a_number_that_the_turn_order_has_shown(table, ana):
    attack = {"character": ana, "using": "Jock", "target": table.adult(), "damage": "Something one-handed"}
    assert table.preview(table.seat(ana), "attempt", **attack).success is None
    table.gm("roll_order")
    assert table.preview(table.seat(ana), "attempt", **attack).success is not None


@pytest.mark.case("C8")
def test_a_roll_from_backstage_isnt_put_down_to_the_npc_who_later_shows_up(table, ana):
    voss = table.adult(backstage=True)
    table.by(voss, "attempt", using="STR", target=ana)
    table.send(table.seat(ana), "oppose", task=table.waiting())
    table.gm("move", character=voss, place="scene")
    table.by(voss, "attempt", using="WILL", difficulty=10)
    assert table.play(table.seat(ana)).figures[-1].seen_rolling == {"WILL": 0}


def test_a_recap_says_that_first_aid_stopped_the_bleeding(table, ana, ben):
    table.harm(ben, 12)
    table.by(ana, "first_aid", target=ben, face=20)
    recap = table.live.recap(table.seat(ana), table.state.story.session)
    assert recap.sections["How things turned out"][-1] == "Ben has stopped bleeding."
    assert recap.account[-1].text.endswith("You tend to Ben, and the bleeding stops.")
