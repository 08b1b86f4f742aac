import re

import pytest

from homeroom.games.hibrid.model.genre import VITALITY

READS = ["Read Thoughts", "Read Feelings", "Read Emotions", "Read Memories", "Read Perceptions"]


@pytest.mark.rule("V10")
@pytest.mark.parametrize(
    ("aspect", "stun", "negative_ite"),
    [
        *((read, 10, 0) for read in READS),
        ("Telekinetic Blast", 5, 0),
        ("Telekinetic Control", 5, 0),
        ("Temporal Jaunt", 0, 1),
        ("Jaunt", 0, 1),
        ("Precognition", 0, 1),
        ("Postcognition", 0, 1),
    ],
)
def test_each_of_the_eleven_aspects_works_and_costs_what_its_kind_does(table, aspect, stun, negative_ite):
    assert len(VITALITY.aspects) == 11
    ana = table.student("Ana", aspect, RSIL=2)
    use = table.use(ana, target=table.adult(), text="The thing")
    table.gm("approve_jaunt" if aspect == "Temporal Jaunt" else "allow_aspect", use=use, text="So it goes")
    assert "So it goes" in table.told(table.seat(ana))
    assert (20 - table.stun(ana), table.sheet(ana).negative_ite) == (stun, negative_ite)


@pytest.mark.rule("V11")
@pytest.mark.parametrize(
    ("how", "dice", "cost"), [({}, [], 10), ({"roll_cost": True}, [9, 8], 17), ({"cost_faces": [1, 2]}, [], 3)]
)
def test_the_cost_is_the_printed_average_or_the_dice_ignores_armour_and_follows_the_effect(table, how, dice, cost):
    ana = table.student("Ana", "Read Thoughts")
    table.set(ana, bonuses={"ARMV": 4})
    use = table.use(ana, target=table.adult(), **how)
    table.rolling(*dice).gm("allow_aspect", use=use, text="Lunch")
    assert table.told(table.seat(ana))[1:3] == ["Lunch", f"Ana pays {cost} STUN."]
    assert table.stun(ana) == 10 - cost


@pytest.mark.rule("V12")
@pytest.mark.parametrize(
    ("rsil", "rolled", "chance"), [(0, True, "16/25"), (1, True, "21/100"), (0, False, "1"), (1, False, "0")]
)
def test_the_chance_of_knocking_yourself_out_is_shown_first(table, rsil, rolled, chance):
    ana = table.student("Ana", "Read Thoughts", RSIL=rsil)
    assert table.preview(table.seat(ana), "use_aspect", character=ana, roll_cost=rolled).knockout == chance


@pytest.mark.rule("V12")
@pytest.mark.parametrize(
    ("strain", "after"), [("bleeds", (0, 9, "unconscious and bleeding")), ("faints", (0, 10, "unconscious"))]
)
def test_a_cost_can_knock_its_user_out(table, strain, after):
    table.gm("set_house_rules", strain=strain)
    ana = table.student("Ana", "Read Thoughts")
    table.gm("allow_aspect", use=table.use(ana, target=table.adult()), text="Lunch")
    table.rounds(2)
    assert table.health(ana) == after


@pytest.mark.rule("V13")
@pytest.mark.parametrize(("face", "left"), [(10, 0), (9, 10)])
def test_a_target_opposes_with_rflx_and_the_cost_is_paid_either_way(table, face, left):
    ana, ben = table.student("Ana", "Telekinetic Blast", WILL=2), table.student("Ben", RFLX=3)
    table.send(table.seat(ben), "resist_aspect", use=table.use(ana, target=ben), face=9)
    table.send(table.seat(ana), "roll_task", task=table.waiting(table.seat(ana)), face=face)
    assert table.told(table.seat(ana))[0].startswith(f"{face} + WILL 2 = {face + 2} against 9 + RFLX 3 = 12.")
    assert (table.stun(ben), table.stun(ana)) == (left, 5)
    heard = table.view(table.seat(ben)).log[-1].model_dump_json()
    assert ("9 + RFLX 3 = 12" in heard, "Ana" in heard, "Telekinetic" in heard) == (
        True,
        False,
        False,
    )


@pytest.mark.rule("V13")
def test_an_aspect_is_an_action_within_its_limits_and_one_called_off_costs_nothing(table):
    ana, ben, voss = (
        table.student("Ana", "Read Memories", RSIL=6),
        table.student("Ben", "Telekinetic Control"),
        table.adult(),
    )
    table.gm("set_order", characters=[ana])
    assert (
        table.refused_to(ana, "use_aspect", target=voss, distance=15).message
        == "That is 15 m away, and Ana’s Range is 14 m."
    )
    assert table.refused_to(ben, "use_aspect", text="The kiln", kilograms=3).code == "too_heavy"
    use = table.use(ana, target=voss, distance=14)
    assert (table.prompts("aspect")[0].details, table.sheet(ana).actions_left) == (("Range 14 m · 14 m away",), 0)
    table.gm("cancel_aspect", use=use)
    assert (table.stun(ana), table.sheet(ana).actions_left) == (40, 1)


@pytest.mark.rule("V13")
def test_the_director_can_call_for_a_roll_and_a_read_that_passes_is_then_answered(table):
    ana = table.student("Ana", "Read Thoughts", RSIL=2)
    table.gm("test_aspect", use=table.use(ana, target=table.adult(), text="Where?"), difficulty=10)
    table.send(table.seat(ana), "roll_task", task=table.waiting(), face=10)
    table.answer("question", "answer", text="The pier")
    assert (table.play(table.seat(ana)).readings[0].answers[0].answer, table.stun(ana)) == ("The pier", 10)


def test_a_recap_keeps_a_reads_question_apart_from_its_answer(table):
    ana, voss = table.student("Ana", "Read Thoughts", RSIL=2), table.adult(name="Voss")
    table.gm("allow_aspect", use=table.use(ana, target=voss, text="Who pays him?"), text="Keep quiet.")
    (chapter,) = table.live.recap(table.seat(ana), table.state.story.session).account
    assert "You read Voss’s surface thoughts, asking “Who pays him?” The answer: Keep quiet." in chapter.text


@pytest.mark.rule("V14")
@pytest.mark.case("C7")
def test_a_read_shows_the_director_the_secrets_and_sends_only_the_answer_to_only_the_reader(table):
    ana, ben = table.student("Ana", "Read Thoughts", RSIL=2), table.student("Ben")
    voss = table.adult(secret="Set the fire")
    table.gm("roll_order")
    before = table.everything_sent_to(table.seat(ben))
    use = table.use(ana, target=voss, text="Is he lying?")
    assert table.prompts("aspect")[0].secrets == ("Set the fire",)
    assert table.refused(table.seat(ana), "allow_aspect", use=use, text="Yes").code == "no_such_use"
    table.gm("allow_aspect", use=use, text="He smells smoke")
    sent = table.everything_sent_to(table.seat(ana))
    assert ("He smells smoke" in sent, "Set the fire" in sent) == (True, False)
    assert table.everything_sent_to(table.seat(ben)) == before


@pytest.mark.rule("V14")
@pytest.mark.parametrize(
    ("reply", "heard"), [({"text": "Homesick"}, "Homesick"), ({"decline": True}, "That mind stays shut.")]
)
def test_a_read_of_a_players_character_goes_to_that_player_who_may_decline(table, reply, heard):
    ana, ben = table.student("Ana", "Read Feelings", RSIL=2), table.student("Ben")
    use = table.use(ana, target=ben, text="Are you all right?")
    (asked,) = table.prompts("aspect", table.seat(ben))
    assert (asked.text, asked.quote, asked.secrets) == (
        "Someone is reaching into Ben’s feelings",
        "Are you all right?",
        (),
    )
    table.send(table.seat(ben), "allow_aspect", use=use, **reply)
    assert table.play(table.seat(ana)).readings[0].answers[0].answer == heard
    kept = table.log(table.seat(ben))[-1]
    assert [(line.label, line.text) for line in kept.lines] == [
        ("Someone reads Ben’s feelings", f"“Are you all right?” The answer: {heard}")
    ]
    assert "Ana" not in str(kept)
    own, gms = (table.live.recap(seat, table.state.story.session) for seat in (table.seat(ben), "gm"))
    assert f"Someone reads your feelings, asking “Are you all right?” The answer: {heard}" in own.account[-1].text
    assert ("Ana" in str(own), "Someone reads" in str(gms), heard in str(gms)) == (False, False, True)
    assert "Someone reads" not in table.everything_sent_to(table.seat(ana))


def test_telekinesis_hits_through_armour_or_moves_a_mass_and_a_jaunt_is_seen(table):
    ana, ben, cy = (
        table.student("Ana", "Telekinetic Blast", RSIL=2),
        table.student("Ben", "Telekinetic Control"),
        table.student("Cy"),
    )
    voss = table.adult()
    table.set(voss, bonuses={"ARMV": 1})
    table.gm("allow_aspect", use=table.use(ben, target=voss))
    table.gm("allow_aspect", use=table.use(ana, target=voss, damage_faces=[3, 4]))
    assert table.stun(voss) == 10 - 1 - 6
    table.gm("allow_aspect", use=table.use(ana, text="the piano", kilograms=200))
    assert table.told(table.seat(cy)) == ["An unseen force moves something: the piano"]
    table.gm("allow_aspect", use=table.use(cy, text="the roof"))
    assert table.told(table.seat(ana)) == ["Cy is suddenly somewhere else: the roof"]


@pytest.mark.rule("V15")
def test_a_vision_has_two_questions_in_turn_for_one_cost_and_one_can_be_handed_back(table):
    ana = table.student("Ana", "Precognition")
    seat, vision = table.seat(ana), table.use(ana, text="Friday, 9 pm, the pier")
    table.gm("allow_aspect", use=vision)
    for question, reply in (
        ("Who wins?", {"instead": "hand_back"}),
        ("Who is there?", {"text": "Voss"}),
        ("Alone?", {"text": "No"}),
    ):
        table.send(seat, "ask", insight=vision, text=question)
        assert table.refused(seat, "ask", insight=vision, text="And?").code == "already_asking"
        assert table.refused(seat, "answer", insight=vision, text="Me").code == "no_such_question"
        table.gm("answer", insight=vision, **reply)
    assert table.refused(seat, "ask", insight=vision, text="Why?").code == "no_questions_left"
    for reader in (seat, "gm"):
        assert [one.answer for one in table.play(reader).readings[0].answers] == ["Voss", "No"]
    assert table.sheet(ana).negative_ite == 1


@pytest.mark.rule("V17")
def test_negative_ite_lasts_until_the_director_has_spent_it_and_told_the_player(table):
    ana = table.student("Ana")
    for _ in range(4):
        table.gm("allow_aspect", use=table.use(ana, text="the roof"))
    table.gm("start_session")
    before = table.everything_sent_to(table.seat(ana))
    spent = table.gm("complicate", character=ana, text="Her bike is gone").created[0]
    assert table.everything_sent_to(table.seat(ana)) == before
    table.gm("tell_complication", complication=spent)
    assert (table.told(table.seat(ana)), table.sheet(ana).negative_ite, table.sheet(ana).ite) == (
        ["Her bike is gone"],
        3,
        3,
    )
    assert table.refused("gm", "complicate", character=table.student("Ben"), text="x").code == "no_negative_ite"


@pytest.mark.case("C7", "C8")
def test_an_unseen_npc_attacks_and_reads_without_its_name_id_or_aspect(table):
    ana = table.student("Ana", RSIL=4)
    seat = table.seat(ana)
    lurker = table.gm(
        "add_npc", kind="student", name="MARKER", angst="MARKER", aspect="Read Memories", backstage=True
    ).created[0]
    table.gm("set_order", characters=[lurker, ana])
    sent = []
    for step in (
        lambda: table.by(lurker, "attempt", using="Jock", target=ana, damage="3", actions=2, face=20),
        lambda: table.send(seat, "oppose", task=table.waiting(seat), face=1),
        lambda: table.use(lurker, target=ana),
        lambda: table.answer("aspect", "resist_aspect", seat),
        lambda: table.harm(lurker, 99),
        lambda: table.rounds(3),
    ):
        step()
        sent.append(table.everything_sent_to(seat))
    assert "Something unseen attacks Ana" in sent[0]
    assert re.findall(f'MARKER|{lurker}|Read Memories(?!":)', "".join(sent)) == []


@pytest.mark.rule("V26")
def test_ite_cannot_keep_out_a_reader_who_has_been_answered(table):
    ana, ben = table.student("Ana", "Read Thoughts", RSIL=2), table.student("Ben")
    use = table.use(ana, target=ben)
    table.send(table.seat(ben), "resist_aspect", use=use, face=1)
    table.send(table.seat(ana), "roll_task", task=use, face=15)
    assert table.sheet(ben).reroll
    table.send(table.seat(ben), "answer", insight=use, text="Toast")
    assert table.refused_to(ben, "reroll", face=20).code == "nothing_to_reroll"
