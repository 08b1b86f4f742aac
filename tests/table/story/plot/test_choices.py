"""Choices, and the consequences that come back."""

import pytest

from homeroom.table.core.model import without
from homeroom.table.core.readers import SCREEN
from tests.support.recaps import next_session

OPTIONS = ["Keep quiet", {"text": "Tell her", "consequence": "She goes to the police."}]


@pytest.mark.parametrize(
    ("type", "fields", "named"),
    [
        ("pose_choice", {"text": "Well?", "options": ["Only this"]}, "options"),
        ("pose_choice", {"text": "Well?", "options": "Yes, No"}, "options"),
        ("pose_choice", {"text": "Well?", "options": ["No", {"text": "Yes", "scene": "gone"}]}, "deleted"),
        ("write_note", {"text": " "}, "title or some words"),
    ],
)
def test_what_is_malformed_is_refused_in_words(table, type, fields, named):
    assert named in table.refused("gm", type, **fields).message


def test_a_consequence_comes_back_in_the_next_session_and_players_see_only_that_there_is_one(table, ana, ben):
    (choice,) = table.gm("pose_choice", text="Well?", options=OPTIONS).created
    table.send(ana, "vote", choice=choice, option=1)
    assert [(prompt.mine, prompt.details) for prompt in table.prompts("choice", ben)] == [(True, ("Tell her: Ana",))]
    assert table.refused(ana, "vote", choice=choice, option=0, seat=ben).code == "not_yours"
    table.send(ben, "vote", choice=choice, option=1)
    assert (table.told(ana)[-1], table.prompts("consequence")) == ("This will have consequences.", [])
    table.insist("end_session")
    table.insist("start_session")
    table.restart()
    assert table.prompts("consequence")[0].secrets == ("She goes to the police.",)
    assert table.view(ana).previously.sections["Choices"] == ("Well? → Tell her",)
    table.gm("settle_consequence", choice=choice)
    assert (table.prompts("consequence"), "police" in table.everything_sent_to(ana)) == ([], False)


@pytest.mark.parametrize("is_private", [False, True])
def test_a_consequence_to_work_in_stays_in_the_gms_notes_until_it_is_told(table, ana, is_private):
    (choice,) = table.gm("pose_choice", text="Well?", options=OPTIONS, seat=ana if is_private else None).created
    table.gm("close_choice", choice=choice, option=1)
    table.insist("end_session")
    table.insist("start_session")
    table.gm("settle_consequence", choice=choice)
    assert [one.to_work_in for one in table.view().notebook.choices] == ["She goes to the police."]
    assert "police" not in table.everything_sent_to(ana)
    assert table.refused("gm", "settle_consequence", choice=choice).code == "no_such_consequence"
    table.gm("settle_consequence", choice=choice, tell=True)
    assert table.view(ana).notebook.choices[0].came_of_it == "She goes to the police."
    assert not any(one.to_work_in for one in table.view().notebook.choices)
    assert table.refused("gm", "settle_consequence", choice=choice, tell=True).code == "no_such_consequence"


def test_a_consequence_waits_for_its_scene(table, ana):
    (scene,) = table.gm("prepare_scene", title="The station").created
    options = ["No", {**OPTIONS[1], "scene": scene}]
    table.send(
        ana, "vote", choice=table.gm("pose_choice", text="Well?", options=options, seat=ana).created[0], option=1
    )
    table.insist("end_session")
    table.insist("start_session")
    assert table.prompts("consequence") == []
    table.gm("start_scene", scene=scene)
    assert len(table.prompts("consequence")) == 1


@pytest.mark.case("C7")
def test_a_secret_vote_changes_nothing_for_anyone_else_and_a_tie_goes_to_the_gm(table, ana, ben):
    (choice,) = table.gm("pose_choice", text="Well?", options=[*OPTIONS, "Run"], secret=True).created
    before = [table.everything_sent_to(seat) for seat in (ben, SCREEN)]
    table.send(ana, "vote", choice=choice, option=0)
    assert [table.everything_sent_to(seat) for seat in (ben, SCREEN)] == before
    table.send(ben, "vote", choice=choice, option=2)
    (tie,) = table.prompts("choice")
    assert (tie.mine, [option.label for option in tie.options]) == (True, ["Keep quiet", "Run", "Call it off"])
    table.gm("close_choice", choice=choice, option=2)
    assert [(one.chosen, one.votes) for one in table.view(ana).notebook.choices] == [(2, {ana: 0})]


@pytest.mark.case("C19")
def test_undoing_a_vote_opens_the_choice_that_it_helped_to_make(table, ana, ben):
    (choice,) = table.gm("pose_choice", text="Well?", options=OPTIONS).created
    first = table.send(ana, "vote", choice=choice, option=1)
    table.send(ben, "vote", choice=choice, option=1)
    table.undo(first)
    assert (table.state.story.choices[choice].chosen, table.prompts("choice", ana)[0].mine) == (None, True)


@pytest.mark.case("C20")
def test_a_player_who_has_left_holds_up_no_choice(table, ana, ben):
    (choice,) = table.gm("pose_choice", text="Well?", options=OPTIONS).created
    table.send(ana, "vote", choice=choice, option=0)
    table.insist("remove_seat", seat=ben)
    (prompt,) = table.prompts("choice")
    assert prompt.mine
    table.gm("close_choice", **prompt.options[0].command)
    assert table.state.story.choices[choice].chosen == 0


def test_the_vote_of_a_player_who_has_left_is_not_counted(table, ana, ben):
    (choice,) = table.gm("pose_choice", text="Well?", options=OPTIONS).created
    table.send(ben, "vote", choice=choice, option=1)
    table.insist("remove_seat", seat=ben)
    table.send(ana, "vote", choice=choice, option=0)
    assert table.state.story.choices[choice].chosen == 0


@pytest.mark.case("C17")
def test_what_comes_of_a_private_choice_can_be_told_to_its_player_alone(table, ana, ben):
    choice = table.gm("pose_choice", text="Own up?", options=OPTIONS, seat=ana).created[0]
    table.gm("close_choice", choice=choice, option=1)
    next_session(table)
    before = table.everything_sent_to(ben)
    (prompt,) = table.prompts("consequence")
    whisper = prompt.option("whisper_consequence")
    assert (prompt.text, whisper.label) == ("Ana’s private choice comes back", "Tell only Ana")
    table.gm(whisper.command["type"], **without(whisper.command, "type"))
    assert table.view(ana).notebook.choices[0].came_of_it == "She goes to the police."
    assert table.everything_sent_to(ben) == before


def test_the_gm_sees_other_words_first_and_a_deleted_card_that_all_hold_keeps_its_name(table, ana):
    ben = table.join("Ben")
    (card,) = table.gm("write_note", topic="Places", title="The Cannery", text="It reeks.").created
    (clock,) = table.gm("set_clock", title="Law", segments=2, words="He padlocks [[The Cannery]].").created
    table.gm("tick_clock", clock=clock)
    table.gm("tell_note", note=card, seat=ana)
    deletion = table.gm("delete_note", note=card)
    assert table.prompts("cue")[0].details == ("Everyone would be told: “He padlocks a certain place.”",)
    table.undo(deletion)
    table.gm("tell_note", note=card, seat=ben)
    table.gm("delete_note", note=card)
    assert table.prompts("cue")[0].details == ()
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    assert table.told(ana) == ["He padlocks [[The Cannery]]."]
