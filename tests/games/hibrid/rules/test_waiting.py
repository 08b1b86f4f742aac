"""Nothing that waits goes stale, counts wrongly or piles up."""

import pytest

from homeroom.games.hibrid.model.limits import MOST_SECRETS_EACH, MOST_WAITING_ROLLS_EACH

pytestmark = pytest.mark.case("C20")


@pytest.mark.parametrize("exit", [{"type": "delete_character"}, {"type": "move", "place": "backstage"}])
def test_ite_is_not_offered_against_someone_who_has_gone(table, ana, exit):
    voss = table.adult()
    table.rolling(1, 10).by(ana, "attempt", using="STR", target=voss, damage="Something harmless")
    table.gm(exit["type"], character=voss, **{key: value for key, value in exit.items() if key != "type"})
    assert (table.sheet(ana).reroll, table.refused_to(ana, "reroll").code) == (None, "nothing_to_reroll")


def test_ite_is_not_offered_against_a_deleted_attacker(table, ana):
    voss = table.adult()
    table.by(voss, "attempt", using="STR", target=ana, face=10)
    table.send(table.seat(ana), "oppose", task=table.waiting(), face=1)
    table.gm("delete_character", character=voss)
    assert table.refused_to(ana, "reroll").code == "nothing_to_reroll"


@pytest.mark.parametrize("in_turns", [True, False])
def test_actions_are_declared_once_for_first_aid_an_aspect_or_an_attempt(table, ana, ben, in_turns):
    table.harm(ben, 10)
    if in_turns:
        table.gm("set_order", characters=[ana])
    table.by(ana, "declare_actions", actions=3)
    table.by(ana, "first_aid", target=ben, face=5)
    assert table.told()[0].startswith("5 + Geek 6 − 6 (three actions) = 5")
    assert table.refused_to(ana, "declare_actions", actions=1).code == "actions_declared"
    table.gm("allow_aspect", use=table.use(ana, text="the roof"))
    table.by(ana, "first_aid", target=ben, face=6)
    assert table.told()[0].startswith("6 + Geek 6 − 6 (three actions) = 6")
    assert table.sheet(ana).actions_left == (0 if in_turns else 1)


def test_calling_off_last_rounds_attempt_gives_no_action_in_this_one(table, ana):
    table.gm("set_order", characters=[ana])
    old = table.by(ana, "attempt", using="Geek").created[0]
    table.rounds(1)
    new = table.by(ana, "attempt", using="STR").created[0]
    table.send(table.seat(ana), "cancel_task", task=old)
    assert table.sheet(ana).actions_left == 0
    table.send(table.seat(ana), "cancel_task", task=new)
    assert table.sheet(ana).actions_left == 1


@pytest.mark.parametrize(
    ("exit", "fields"), [("move", {"place": "backstage"}), ("delete_character", {}), ("set_fate", {"fate": "dead"})]
)
def test_a_reader_whose_target_leaves_is_told_and_has_the_action_back(table, ben, exit, fields):
    wren, voss = table.student("Wren", "Read Thoughts"), table.adult()
    table.gm("set_order", characters=[wren])
    table.use(wren, target=voss)
    table.gm(exit, character=voss, **fields)
    told = "Wren’s Read Thoughts is called off: Mr. Voss is gone. The action is given back."
    assert (table.told(table.seat(wren))[-1], table.sheet(wren).actions_left) == (told, 1)
    assert told not in table.told(table.seat(ben))


def test_nothing_waits_past_the_end_of_a_session(table, ana, ben):
    table.gm("start_session")
    table.by(ana, "attempt", using="Geek")
    table.by(ana, "ask_opening", text="A door")
    table.use(ben, text="the roof")
    table.gm("end_session")
    assert [prompt.kind for prompt in table.view().prompts] == ["session"]
    assert table.told(table.seat(ben))[-1] == "Ben’s Jaunt is called off: the session is over."


@pytest.mark.parametrize("answer", ["allow_aspect", "resist_aspect"])
def test_no_blast_lands_under_the_pause_card(table, ben, answer):
    use = table.use(table.student("Cy", "Telekinetic Blast"), target=ben)
    table.send(table.seat(ben), "pause")
    assert table.refused(table.seat(ben), answer, use=use).code == "rolls_held"


def test_whoever_asks_for_luck_sees_it_wait_can_withdraw_it_and_hears_the_answer(table, ana, ben):
    seat, opening = table.seat(ana), table.by(ana, "ask_opening", text="A door").created[0]
    assert [len(table.prompts("luck", table.seat(student))) for student in (ana, ben)] == [1, 0]
    assert table.refused(table.seat(ben), "withdraw_opening", opening=opening).code == "no_such_opening"
    table.send(seat, "withdraw_opening", opening=opening)
    table.gm("judge_opening", opening=table.by(ana, "ask_opening", text="A key").created[0], granted=False)
    assert (table.told(seat), table.prompts("luck")) == (["Ana has no such luck, and keeps the point."], [])


@pytest.mark.case("C23")
def test_waiting_rolls_secrets_and_visions_have_limits(table, ana, monkeypatch):
    for number in range(MOST_WAITING_ROLLS_EACH):
        table.by(ana, "attempt", using="Geek", what=str(number))
    assert table.refused_to(ana, "attempt", using="Geek").code == "too_many"
    voss = table.adult(secrets=["A secret"] * MOST_SECRETS_EACH)
    assert table.refused_to(voss, "add_secret").code == "too_many"
    monkeypatch.setattr("homeroom.games.hibrid.rules.aspects.using.MOST_PINNED_EACH", 1)
    ida = table.student("Ida", "Precognition")
    table.gm("allow_aspect", use=table.use(ida, text="Friday"))
    assert table.refused_to(ida, "use_aspect", text="Monday").code == "too_many"


@pytest.mark.parametrize("how", ["cancel_task", "move", "end_session"])
def test_a_player_who_was_asked_to_oppose_hears_that_it_is_off(table, ana, ben, how):
    table.gm("start_session")
    voss = table.adult()
    (task,) = table.by(voss, "attempt", using="STR", target=ana).created
    table.gm(how, **{"cancel_task": {"task": task}, "move": {"character": voss, "place": "backstage"}}.get(how, {}))
    word = "Mr. Voss doesn’t roll after all." if how == "cancel_task" else "Mr. Voss’s roll is called off"
    assert [word in table.told(table.seat(student))[-1] for student in (ana, ben)] == [True, False]


@pytest.mark.case("C21")
def test_a_called_roll_is_summed_up_when_the_last_who_was_asked_is_gone(table, ana, ben):
    anas, _ = table.gm("call_for_roll", using="STR", difficulty=10).created
    table.gm("roll_task", task=anas, face=8)
    table.gm("set_fate", character=ben, fate="retired")
    assert table.told(table.seat(ana)) == ["Ben is retired.", "Succeeded: Ana. Failed: nobody."]
