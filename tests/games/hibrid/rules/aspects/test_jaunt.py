import pytest

pytestmark = pytest.mark.rule("V16")


@pytest.fixture
def zoe(table):
    return table.student("Zoë", "Temporal Jaunt")


@pytest.fixture
def blow(table, zoe, ben):
    """An adult knocks Ben out."""
    attack = table.by(table.adult(), "attempt", using="STR", target=ben, damage="12", face=15)
    return table.send(table.seat(ben), "oppose", task=attack.created[0], face=2)


def jaunt(table, zoe, entry, **outcome):
    use = table.use(zoe, entry=entry.number)
    seen = table.preview("gm", "approve_jaunt", use=use)
    return seen.taken_back, table.gm("approve_jaunt", use=use, confirm=[seen.confirm], **outcome)


def test_a_jaunt_brings_back_a_friend_who_bled_to_death_while_what_others_did_stands(table, zoe, ben, blow):
    wren, cy, voss = (
        table.student("Wren", "Read Thoughts", RSIL=2),
        table.student("Cy"),
        table.adult("Ms. Greer", secret="Drove"),
    )
    table.harm(cy, 10)
    table.gm("allow_aspect", use=table.use(wren, target=voss), text="Guilt")
    table.by(voss, "reveal_secret", secret=table[voss].secrets[0].id)
    table.rolling(20, 1).by(zoe, "attempt", using="STR", target=voss, damage="Something one-handed")
    table.set(cy, bonuses={"PHYS": 20})
    table.rounds(11)
    table.gm("judge_death", character=ben, dies=True)
    newcomer = table.send(table.seat(ben), "build", **table.play(table.seat(ben)).ready_made[-1].model_dump()).created[
        0
    ]
    table.rounds(3)

    taken_back, _ = jaunt(table, zoe, blow, outcome="failure")
    assert taken_back[1:] == (
        "Ben loses 12 STUN.",
        "Ben is unconscious and bleeding.",
        "Ben bleeds: 1 PHYS. (× 10)",
        "Ben dies.",
    )
    assert table.health(ben) == (10, 10, "fine")
    assert (table.health(cy), table.stun(voss), table.stun(wren)) == ((0, 30 - 13, "unconscious and bleeding"), 6, 10)
    assert [one.id for one in table.play(table.seat(ben)).characters] == [ben, newcomer]
    assert (len(table.play(table.seat(wren)).readings), len(table.play(table.seat(cy)).rumours)) == (1, 1)
    old = next(entry for entry in table.log(table.seat(cy)) if entry.entry == blow.number)
    assert [line.struck for line in old.lines] == [True] * 3
    back = "Time runs backward, to the moment when Mr. Voss hits Ben."
    assert table.told(table.seat(cy)) == [back, "This time it fails.", "Ben is up again."]
    assert table.sheet(zoe).negative_ite == 1
    table.restart()
    assert table.health(ben) == (10, 10, "fine")


def test_an_outcome_rolled_again_applies_now_and_negative_ite_is_never_taken_back(table, zoe, ben, blow):
    table.rounds(3)
    jaunt(table, zoe, blow, outcome="reroll")
    table.send(table.seat(ben), "oppose", task=table.waiting(table.seat(ben)), face=3)
    again = table.gm("roll_task", task=table.waiting(), face=19)
    table.rounds(1)
    assert table.health(ben) == (-2, 10, "unconscious and bleeding")
    _, second = jaunt(table, zoe, again, outcome="success")
    jaunt(table, zoe, second, text="He slips on the wet floor.")
    assert (table.health(ben), table.sheet(zoe).negative_ite) == ((10, 10, "fine"), 3)


def test_jaunting_a_read_undoes_its_cost_and_what_was_learned_stays_known(table, zoe):
    wren = table.student("Wren", "Read Thoughts")
    read = table.gm("allow_aspect", use=table.use(wren, target=table.adult()), text="Guilt")
    use = table.use(zoe, entry=read.number)
    assert "Read Thoughts" not in table.prompts("aspect", table.seat(zoe))[0].quote
    table.insist("approve_jaunt", use=use, text="Wren thinks better of it.")
    assert (table.stun(wren), table.play(table.seat(wren)).readings[0].answers[0].answer) == (10, "Guilt")


def test_the_director_must_see_the_list_and_can_undo_the_jaunt_itself(table, zoe, ben, blow):
    table.rounds(2)
    use = table.use(zoe, entry=blow.number)
    stale = table.preview("gm", "approve_jaunt", use=use).confirm
    table.rounds(1)
    assert table.refused("gm", "approve_jaunt", use=use, outcome="failure", confirm=[stale]).code == "more_would_fall"
    assert table.refused(table.seat(zoe), "approve_jaunt", use=use).code == "gm_only"
    table.undo(table.insist("approve_jaunt", use=use, outcome="failure"))
    assert (table.health(ben)[:2], table.sheet(zoe).negative_ite) == ((-2, 8), 0)


def test_only_an_action_that_the_player_saw_can_be_picked(table, zoe):
    secret, talk = table.gm("roll", dice="d20", secret=True), table.gm("say", text="Hello")
    codes = [table.refused_to(zoe, "use_aspect", entry=number).code for number in (secret.number, 1, talk.number)]
    assert codes == ["no_such_entry", "no_such_entry", "not_an_action"]


def test_first_aid_that_now_works_takes_back_the_bleeding_since(table, zoe, ben, blow):
    table.rounds(3)
    aid = table.by(zoe, "first_aid", target=ben, face=1)
    table.rounds(8)
    table.gm("judge_death", character=ben, dies=True)
    taken_back, _ = jaunt(table, zoe, aid, outcome="success")
    assert taken_back[1:3] == ("Ben bleeds: 1 PHYS. (× 8)", "Ben dies.")
    assert table.health(ben) == (-2, 8, "unconscious")


def test_the_director_is_told_of_a_rest_that_the_patient_bled_through(table, zoe, ben, blow):
    table.gm("rest")
    aid = table.by(zoe, "first_aid", target=ben, face=1)
    table.rounds(1)
    use = table.use(zoe, entry=aid.number)

    def is_told():
        afterwards = table.preview("gm", "approve_jaunt", use=use).afterwards
        return any("Ben still gets nothing from the rest" in words for words in afterwards)

    assert not is_told()
    rest = table.gm("rest")
    assert is_told()
    table.undo(rest)
    assert not is_told()


def test_an_aspect_sent_round_again_costs_what_it_did(table, zoe, ben):
    cy = table.student("Cy", "Telekinetic Blast", RSIL=2)
    table.send(table.seat(ben), "resist_aspect", use=table.use(cy, target=ben, roll_cost=True), face=1)
    blast = table.rolling(7).send(table.seat(cy), "roll_task", task=table.waiting(), face=20)
    jaunt(table, zoe, blast, outcome="failure")
    assert (table.stun(cy), table.stun(ben)) == (13, 10)


def test_a_jaunt_saved_by_ite_is_paid_for_once(table, zoe, blow):
    use = table.use(zoe, entry=blow.number)
    table.gm("test_aspect", use=use, difficulty=25)
    table.send(table.seat(zoe), "roll_task", task=use, face=1)
    table.by(zoe, "reroll", face=20)
    assert table.refused(table.seat(zoe), "cancel_aspect", use=use).code == "already_rolled"
    table.insist("approve_jaunt", use=use, outcome="failure")
    assert table.sheet(zoe).negative_ite == 1


@pytest.mark.case("C19")
@pytest.mark.parametrize(("damage", "rests", "after"), [(12, False, "fine"), (3, False, "fine"), (3, True, "dead")])
def test_a_victim_who_was_killed_off_lives_unless_they_had_got_over_the_blow(table, zoe, ben, damage, rests, after):
    blow = table.harm(ben, damage)
    if rests:
        table.gm("rest")
    table.gm("set_fate", character=ben, fate="dead")
    jaunt(table, zoe, blow, text="It misses.")
    assert table.health(ben) == (10, 10, after)


@pytest.mark.case("C19")
def test_first_aid_that_now_works_leaves_a_later_wound_bleeding(table, zoe, ben, blow):
    failed = table.by(zoe, "first_aid", target=ben, face=1)
    table.rounds(3)
    table.by(zoe, "first_aid", target=ben, face=20)
    table.gm("rest")
    table.harm(ben, 10)
    table.rounds(4)
    assert table.health(ben)[1] == 10 - 2 - 3
    table.insist("approve_jaunt", use=table.use(zoe, entry=failed.number), outcome="success")
    assert table.health(ben) == (0, 10 - 3, "unconscious and bleeding")


@pytest.mark.case("C19")
def test_a_revival_does_not_move_the_turn_back(table, zoe, ben, blow):
    table.gm("set_order", characters=[ben, zoe])
    jaunt(table, zoe, blow, outcome="failure")
    assert [(turn.name, turn.done) for turn in table.play().order] == [("Ben", True), ("Zoë", False)]


@pytest.mark.case("C19", "C17")
def test_the_aspect_lists_the_actions_that_its_player_saw_however_far_back_the_page_goes(table, zoe, blow):
    table.gm("roll", dice="d20", secret=True)
    for _ in range(35):
        table.gm("say", text="Rain")
    (offered,) = table.preview(table.seat(zoe), "use_aspect", character=zoe).past_actions
    assert (offered.entry, offered.what.split(":")[0]) == (blow.number, "Mr. Voss attacks Ben")
    table.use(zoe, entry=offered.entry)
    assert table.told(table.seat(zoe)) == ["Zoë reaches for Temporal Jaunt. It has been sent to the Director."]


@pytest.mark.case("C19")
def test_undoing_a_second_go_leaves_the_jaunt(table, zoe, ben, blow):
    jaunt(table, zoe, blow, outcome="reroll")
    table.send(table.seat(ben), "oppose", task=table.waiting(), face=1)
    table.undo(table.gm("roll_task", task=table.waiting(), face=20))
    assert (table.stun(ben), table.sheet(zoe).negative_ite, table.rolls()[0].kind) == (10, 1, "oppose")


@pytest.mark.case("C19")
def test_undoing_the_request_for_a_jaunt_that_was_approved_undoes_the_rewind(table, zoe, ben, blow):
    request = table.by(zoe, "use_aspect", entry=blow.number)
    table.insist("approve_jaunt", use=request.created[0], outcome="failure")
    undo = table.undo(request)
    assert (table.stun(ben), table.sheet(zoe).negative_ite, table.prompts("aspect")) == (-2, 0, [])
    table.undo(undo)
    assert (table.stun(ben), table.sheet(zoe).negative_ite, table.prompts("aspect")) == (10, 1, [])


@pytest.mark.case("C19")
def test_undoing_the_request_for_a_described_jaunt_gives_its_cost_back(table, zoe):
    request = table.by(zoe, "use_aspect", text="The slammed door")
    table.gm("approve_jaunt", use=request.created[0], text="It stays open")
    table.undo(request)
    assert table.sheet(zoe).negative_ite == 0


def test_a_jaunt_to_an_action_that_has_been_undone_meanwhile_asks_first(table, zoe, blow):
    use = table.use(zoe, entry=blow.number)
    table.undo(blow)
    assert table.preview("gm", "approve_jaunt", use=use).already_undone
    refusal = table.refused("gm", "approve_jaunt", use=use, text="He slips")
    assert (refusal.code, bool(refusal.confirm)) == ("already_undone", True)


@pytest.mark.parametrize(
    ("outcome", "told"),
    [
        ({"outcome": "success"}, "Voss hits you, this time."),
        ({"outcome": "failure"}, "Voss misses you, this time."),
        ({"outcome": "failure", "text": "He slips."}, "This time: He slips. Voss misses you."),
        ({"text": "He slips."}, "This time: He slips."),
    ],
)
def test_a_recap_says_once_which_move_was_taken_back_and_how_it_goes_now(table, zoe, ben, outcome, told):
    attack = table.by(table.adult("Voss"), "attempt", using="STR", target=ben, damage="1", face=15)
    jaunt(table, zoe, table.send(table.seat(ben), "oppose", task=attack.created[0], face=2), **outcome)
    his, hers = (table.live.recap(table.seat(who), table.state.story.session).account[-1] for who in (ben, zoe))
    assert his.text.endswith(f"Time runs backward, to the moment when Voss hits you. {told}")
    assert hers.private == ["You are the one who turns time back, using Temporal Jaunt."]


@pytest.mark.parametrize(("outcome", "verb"), [("success", "succeeds"), ("failure", "fails")])
def test_a_recap_has_the_new_outcome_of_a_task_against_nobody(table, zoe, ben, outcome, verb):
    climb = table.gm("attempt", character=ben, using="STR", what="the wall", difficulty=10, face=9)
    jaunt(table, zoe, climb, outcome=outcome)
    (chapter,) = table.live.recap(table.seat(zoe), table.state.story.session).account
    assert chapter.shared[-1].endswith(f"Ben {verb} at “the wall”, this time.")


def test_how_someone_would_then_be_is_not_listed_with_what_unhappens(table, zoe, ben, blow):
    table.rounds(3)
    seen = table.preview("gm", "approve_jaunt", use=table.use(zoe, entry=blow.number))
    assert seen.afterwards == ("Ben would then be up, with 10 STUN and 10 PHYS.",)
    assert "would then" not in str(seen.taken_back)


def test_someone_who_never_fell_does_not_wake_but_has_still_rested(table, zoe, ben):
    table.harm(ben, 3)
    blow = table.harm(ben, 8)
    table.by(zoe, "first_aid", target=ben, face=20)
    table.gm("rest")
    taken_back, _ = jaunt(table, zoe, blow, text="It misses.")
    assert ("Ben wakes up." in taken_back, table.stun(ben)) == (True, 10)
    assert "wake" not in str(table.live.recap("gm", table.state.story.session))


def test_ite_that_is_given_back_is_listed_and_struck(table, zoe, ben, blow):
    table.by(zoe, "first_aid", target=ben, face=1)
    table.by(zoe, "reroll", face=20)
    taken_back, _ = jaunt(table, zoe, blow, text="It misses.")
    (line,) = (line for entry in table.log() for line in entry.lines if "spends a point" in line.text)
    assert (line.text in taken_back, line.struck, table[zoe].ite_spent) == (True, True, 0)


def test_someone_who_never_fell_is_not_up_again(table, zoe, ben, blow):
    table.set(ben, stun=3)
    jaunt(table, zoe, blow, text="It misses.")
    assert (table.stun(ben), "up again" in str(table.live.recap("gm", table.state.story.session))) == (10, False)


@pytest.mark.parametrize("help", ["jaunt", "first_aid"])
def test_an_undo_that_reopens_a_wound_says_what_the_rounds_since_would_have_cost(table, zoe, ben, blow, help):
    if help == "jaunt":
        _, helped = jaunt(table, zoe, blow, outcome="failure")
    else:
        helped = table.by(zoe, "first_aid", target=ben, face=20)
    table.rounds(3)
    assert table.refused("gm", "undo", entry=helped.number).items[-1] == (
        "Ben would be bleeding again, but loses nothing for 2 rounds since. "
        "To count that, take 2 PHYS off on their sheet."
    )


def test_a_collapse_from_strain_unhappens_with_the_blow_that_made_it_one(table, zoe):
    wren, voss = table.student("Wren", "Read Thoughts", RSIL=2), table.adult("Voss")
    attack = table.by(voss, "attempt", using="STR", target=wren, damage="11", face=15)
    hit = table.send(table.seat(wren), "oppose", task=attack.created[0], face=2)
    table.insist("allow_aspect", use=table.use(wren, target=voss), text="Guilt")

    def told():
        return str(table.live.recap(table.seat(wren), table.state.story.session))

    assert "Your collapse comes from the strain" in told()
    jaunt(table, zoe, hit, outcome="failure")
    assert "collapse" not in told()


def test_all_are_told_which_blast_is_taken_back_and_only_its_user_of_the_cost(table, zoe, ben):
    cy = table.student("Cy", "Telekinetic Blast", RSIL=2)
    table.send(table.seat(ben), "resist_aspect", use=table.use(cy, target=ben), face=1)
    blast = table.send(table.seat(cy), "roll_task", task=table.waiting(), face=20)
    jaunt(table, zoe, blast, text="It fizzles.")
    assert table.told(table.seat(ben)) == [
        "Time runs backward, to the moment when Ben is struck.",
        "It fizzles.",
        "Ben is up again.",
    ]
    assert "Cy gets back 5 STUN, the cost of what has unhappened." in table.told(table.seat(cy))
    assert "to the moment when you are struck." in str(table.live.recap(table.seat(ben), table.state.story.session))


def test_each_past_action_says_what_and_when(table, zoe, ben):
    cy = table.student("Cy", "Telekinetic Blast", RSIL=2)
    table.gm("set_scene", title="The gym")
    table.send(table.seat(zoe), "resist_aspect", use=table.use(cy, target=zoe), face=20)
    table.send(table.seat(cy), "roll_task", task=table.waiting(), face=1)
    table.insist("start_session")
    table.gm("set_order", characters=[ben, zoe])
    table.rounds(1)
    table.harm(ben, 1)
    table.harm(ben, 1)
    session = table.state.story.session
    second, first, held = table.preview(table.seat(zoe), "use_aspect", character=zoe).past_actions
    assert [first.when, second.when] == [f"Session {session} · The gym · Round 2 · Time {n} of 2" for n in (1, 2)]
    assert held.what.startswith("Zoë resists something unseen: 20 + ")
    assert held.when.endswith("The gym")
    assert f"Session {session}" not in held.when
