"""What the table says is from one point of view, and doesn't pass its own inventions off as the Director's."""

import pytest


@pytest.mark.rule("V7")
def test_what_is_made_up_for_a_stranger_is_marked(table):
    adult = table.sheet(table.gm("add_npc", kind="adult", about="Ferryman").created[0])
    student = table.sheet(table.gm("add_npc", kind="student", aspect="Jaunt").created[0])
    assert (adult.made_up, student.made_up) == ((adult.secrets[0].text,), (student.angst,))


@pytest.mark.rule("V7")
@pytest.mark.parametrize("kind", ["adult", "student"])
@pytest.mark.parametrize("how", ["card", "scene", "line-up"])
def test_what_the_director_left_out_of_someone_prepared_is_made_up_and_marked(table, how, kind):
    foe = {"kind": kind, "name": "Odile"}
    if how == "card":
        table.gm("write_note", topic="NPCs", title="Odile", text="Paints.")
        table.gm("add_npc", **foe)
    elif how == "scene":
        scene = table.gm("prepare_scene", title="Boathouse", foes=[foe]).created[0]
        table.gm("start_scene", scene=scene)
    else:
        table.gm("line_up", foes=[foe])
    (odile,) = table.play().cast
    needed = {odile.aspect, odile.angst} if kind == "student" else {odile.secrets[0].text}
    assert needed <= set(odile.made_up)


@pytest.mark.rule("V7")
def test_made_up_students_have_different_angsts(table):
    students = [table.sheet(table.gm("add_npc", kind="student").created[0]) for _ in range(10)]
    assert len({student.angst for student in students}) == 10


def test_a_read_shows_the_director_the_secret_on_its_targets_card(table):
    table.gm("write_note", topic="NPCs", title="Odile", secret="She drowned the mural.")
    odile = table.gm("add_npc", kind="adult", name="Odile").created[0]
    table.use(table.student("Ana", "Read Thoughts", RSIL=2), target=odile, text="Is she lying?")
    assert table.prompts("aspect")[0].secrets == ("She drowned the mural.",)


@pytest.mark.rule("V7")
def test_an_adult_whose_card_has_a_secret_is_given_no_other(table):
    table.gm("write_note", topic="NPCs", title="Odile", text="Paints.", secret="She drowned the mural.")
    odile = table.sheet(table.gm("add_npc", kind="adult", name="Odile").created[0])
    assert (odile.secrets, odile.made_up) == ((), ())


def test_an_npcs_attack_keeps_its_skill_while_it_waits(table, ana, ben):
    thing = table.adult("Salt Thing", calibre="able")

    def attacks():
        moves = (move for move in table.view().moves if move.kind == "attack" and move.command["character"] == thing)
        return {move.command["target"]: move.input("using").default for move in moves}

    assert attacks() == {ana: "Jock", ben: "Jock"}
    table.gm("attempt", character=thing, target=ana, using="Jock", damage="1")
    assert table.told() == ["Salt Thing attacks Ana, using Jock."]
    assert attacks() == {ben: "Jock"}


@pytest.mark.parametrize(
    ("face", "winner", "words", "detail"),
    [
        (3, "Salt Thing", "It lands.", "Beaten by 7"),
        (10, "Salt Thing", "It just lands.", "Beaten on a tie"),
        (14, "Ana", "It doesn’t land.", "Held off by 4"),
    ],
)
def test_a_player_who_opposes_is_told_who_won(table, ana, face, winner, words, detail):
    thing = table.adult("Salt Thing")
    table.gm("attempt", character=thing, target=ana, using="STR", damage="1", face=10)
    table.rolling(face).answer("oppose", "oppose", table.seat(ana), using="RFLX")
    line = table.log(table.seat(ana))[-1].lines[0]
    assert (line.text.rpartition(". ")[2], line.verdict.detail) == (f"{winner} wins.", detail)
    assert line.verdict.words == words


def test_an_attack_that_is_not_opposed_is_seen_to_wait_until_it_is_rolled(table, ana, ben):
    def waiting():
        return [prompt.details for prompt in table.prompts("awaited", table.seat(ben))]

    table.by(ana, "attempt", target=ben, using="STR", damage="Something harmless")
    (task,) = table.state.story.tasks
    table.send(table.seat(ben), "oppose", task=task, let_it_happen=True)
    assert waiting() == [("It isn’t opposed. The Director is deciding how hard it is.",)]
    table.gm("judge", task=task, difficulty=10)
    assert waiting() == [("It isn’t opposed, and they have yet to roll.",)]
    table.send(table.seat(ana), "roll_task", task=task, face=1)
    assert waiting() == []


def test_undoing_a_sessions_start_asks_first(table, ana):
    question = table.refused("gm", "undo", entry=table.gm("start_session").number)
    assert "Everyone’s PHYS and Ité came back for the new session." in question.items


@pytest.mark.case("C17")
def test_a_link_in_the_answer_to_an_aspect_gives_no_name_away(table):
    zoe, dean = table.student("Zoe", "Read Thoughts", RSIL=2), table.adult("The Heron")
    table.gm("write_note", topic="Clues", title="Pawn ticket", text="Torn.")
    answer = {"use": table.use(zoe, target=dean), "text": "I need [[Pawn ticket]]."}
    assert list(table.refused("gm", "allow_aspect", **answer).items) == ["I need a certain thing."]
    table.insist("allow_aspect", **answer)
    sent = table.view(table.seat(zoe)).model_dump_json()
    assert ("I need a certain thing" in sent, "Pawn" in sent) == (True, False)


@pytest.mark.rule("V7")
def test_a_made_up_angst_is_marked_where_the_director_answers_a_read(table):
    stranger = table.gm("add_npc", kind="student", aspect="Jaunt").created[0]
    table.use(table.student("Wren", "Read Thoughts"), target=stranger)
    assert f"{table.sheet(stranger).angst} (made up)" in table.prompts("aspect")[0].secrets


def test_whoever_has_opposed_sees_that_their_die_waits_for_the_other(table, ana, ben):
    table.by(ben, "attempt", target=ana, using="STR", damage="Something harmless")
    table.gm("judge", task=table.waiting(), opposing="RFLX", opposing_face=14)
    (prompt,) = table.prompts("awaited", table.seat(ana))
    assert prompt.details == ("You oppose with RFLX, and your d20 is in: 14. Waiting for Ben to roll.",)


def test_whoever_resists_an_aspect_sees_it_wait_and_not_whose_it_is(table, ana):
    cy = table.student("Cyrus", "Telekinetic Blast", RSIL=2)
    table.send(table.seat(ana), "resist_aspect", use=table.use(cy, target=ana), face=14)
    (prompt,) = table.prompts("awaited", table.seat(ana))
    assert prompt.details[0].endswith("your d20 is in: 14. Waiting for the other roll.")
    assert not any(word in prompt.model_dump_json() for word in ("Cyrus", "Telekinetic"))
