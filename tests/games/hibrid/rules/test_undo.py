"""An undo takes a whole action, and no more."""

import pytest

pytestmark = pytest.mark.case("C19")


def is_untouched(table, character):
    sheet = table.sheet(character)
    return (sheet.actions_left, sheet.ite, table.rolls(), table.prompts("aspect")) == (1, 3, [], [])


@pytest.mark.parametrize("step", [0, 1, 2])
def test_an_attempt_its_terms_and_its_roll_go_together_whichever_is_undone(table, ana, step):
    table.gm("set_order", characters=[ana])
    attempt = table.by(ana, "attempt", using="Geek")
    task = attempt.created[0]
    steps = attempt, table.gm("judge", task=task, difficulty=10), table.send(table.seat(ana), "roll_task", task=task)
    undo = table.undo(steps[step])
    assert is_untouched(table, ana)
    table.undo(undo)
    assert (table.sheet(ana).actions_left, table.rolls()) == (0, [])


def test_an_answered_attack_goes_whole_and_the_attacker_can_ask_for_that(table, ana, ben):
    table.gm("set_order", characters=[ana, ben])
    task = table.by(ana, "attempt", using="STR", target=ben, damage="Something one-handed", face=20).created[0]
    answer = table.send(table.seat(ben), "oppose", task=task, face=1)
    table.send(table.seat(ana), "ask_undo", entry=answer.number)
    table.undo(answer)
    assert (table.stun(ben), is_untouched(table, ana)) == (10, True)


@pytest.mark.parametrize("how", ["allow_aspect", "resist_aspect", "test_aspect"])
def test_an_aspect_goes_whole_with_its_cost(table, ben, how):
    cy = table.student("Cy", "Telekinetic Blast", RSIL=2)
    table.gm("set_order", characters=[cy])
    use = table.use(cy, target=ben)
    last = table.gm(how, use=use, **({"difficulty": 5} if how == "test_aspect" else {}))
    assert last.created == ()
    if how != "allow_aspect":
        last = table.gm("roll_task", task=use, face=20)
    table.send(table.seat(cy), "ask_undo", entry=last.number)
    table.undo(last)
    assert (table.stun(cy), table.stun(ben), is_untouched(table, cy)) == (20, 10, True)


def test_undoing_one_called_roll_leaves_the_call_and_the_others(table, ana, ben):
    anas, bens = table.gm("call_for_roll", using="STR", difficulty=10).created
    roll = table.gm("roll_task", task=anas, face=20)
    table.gm("roll_task", task=bens, face=1)
    table.undo(roll)
    assert (table.waiting(), table.sheet(ben).reroll.total) == (anas, 1)


def test_undoing_a_reroll_or_a_calling_off_leaves_what_came_before(table, ana):
    task = table.by(ana, "attempt", using="STR").created[0]
    table.undo(table.gm("cancel_task", task=task))
    table.gm("judge", task=task, difficulty=15)
    table.gm("roll_task", task=task, face=1)
    table.undo(table.by(ana, "reroll", face=20))
    assert (table.sheet(ana).ite, table.sheet(ana).reroll.total) == (3, 3)


def test_what_someone_did_once_woken_falls_with_the_rest_that_woke_them_and_others_actions_stand(table, ana, ben):
    table.gm("set_difficulty", difficulty=30)
    table.set(ben, stun=0, stable=True)
    rest = table.gm("rest")
    table.by(ben, "attempt", using="STR", face=1)
    table.by(ana, "attempt", using="STR", face=2)
    table.undo(rest)
    assert [entry.lines[0].struck for entry in table.log()[-3:-1]] == [True, False]


def test_names_stay_distinct_even_when_a_deletion_is_undone(table):
    def names():
        return [npc.name for npc in table.play().cast]

    second = table.gm("add_npc", kind="adult", name="Guard", count=2).created[1]
    deletion = table.gm("delete_character", character=second)
    table.gm("add_npc", kind="adult", name="Guard", count=2)
    table.gm("undo", entry=deletion.number)
    assert names() == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]
    assert table.refused("gm", "edit_character", character=second, name="guard 1").code == "name_taken"

    deletion = table.gm("delete_character", character=table.adult("Voss"))
    table.adult("Voss")
    table.adult("Voss")
    assert "Voss shows up." in table.refused("gm", "undo", entry=deletion.number).items
    table.undo(deletion)
    assert names()[4:] == ["Voss", "Voss 2"]


@pytest.mark.case("C19")
def test_a_rewind_falls_with_whoever_asked_for_it(table, ben):
    voss, zoe = table.adult(), table.student("Zoë", "Temporal Jaunt")
    built = table.live.log.entry(table.log()[-1].entry)
    blow = table.gm("harm", character=voss, damage="3")
    hurt = table.state.story.cast[voss].stun_lost
    table.insist("approve_jaunt", use=table.use(zoe, entry=blow.number), text="It misses")
    assert (hurt > 0, table.state.story.cast[voss].stun_lost) == (True, 0)
    jaunted, undo = table.state.story, table.undo(built)
    table.restart()
    assert table.state.story.cast[voss].stun_lost == hurt
    table.undo(undo)
    assert table.state.story == jaunted


@pytest.mark.case("C19")
@pytest.mark.parametrize("edit", ["armour", "attribute"])
def test_a_blow_falls_with_the_numbers_that_it_went_by(table, ana, ben, edit):
    changes = {"armour": (ben, {"bonuses": {"ARMV": 2}}), "attribute": (ana, {"attributes": {"STR": 9}})}
    edited = table.gm("edit_character", character=changes[edit][0], **changes[edit][1])
    table.gm("attempt", character=ana, using="STR", target=ben, damage="5", face=20)
    table.answer("oppose", "oppose", table.seat(ben), face=1)
    assert table.stun(ben) < 10
    assert table.refused("gm", "undo", entry=edited.number).code == "more_would_fall"
    table.undo(edited)
    assert table.stun(ben) == 10


def test_failed_first_aid_falls_with_the_wound_and_gives_back_its_action_and_ite(table, ana, ben):
    table.gm("set_order", characters=[ana, ben])
    wound = table.harm(ben, 10)
    table.by(ana, "first_aid", target=ben, face=1)
    table.by(ana, "reroll", face=2)
    assert "first aid" in " ".join(table.refused("gm", "undo", entry=wound.number).items)
    table.undo(wound)
    assert (is_untouched(table, ana), table.moves("reroll", table.seat(ana))) == (True, [])


def test_first_aid_is_not_rolled_again_once_the_bleeding_has_stopped(table, ana, ben):
    table.harm(ben, 10)
    table.by(ana, "first_aid", target=ben, face=1)
    assert table.sheet(ana).reroll.typed
    table.set(ben, stable=True)
    assert (table.sheet(ana).reroll, table.refused_to(ana, "reroll").code) == (None, "nothing_to_reroll")


@pytest.mark.case("C19")
def test_all_who_saw_any_of_an_action_hear_that_it_is_undone(table):
    ann, ben = table.student("Ann", "Telekinetic Blast"), table.student("Ben")
    blast = table.gm("allow_aspect", use=table.use(ann, target=table.adult()))
    assert table.log(table.seat(ben))[-1].entry == blast.number
    table.undo(blast)
    assert [line.label for line in table.log(table.seat(ben))[-1].lines] == ["Undone"]
