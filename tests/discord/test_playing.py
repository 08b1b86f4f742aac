"""Evenings with a GM on the page, and players on Discord and on phones."""

import json
import random

import pytest

from homeroom.games import GAMES, games_in
from homeroom.table.core.lines import public
from homeroom.table.tools.talk import Roll
from homeroom.table.views.prompts import option
from tests.support.bots import filled, offered, said_yes
from tests.support.cove import CoveTable
from tests.support.discord import MENU, controls, labels
from tests.support.evenings import add_picture
from tests.support.tables import Table


def test_an_evening_in_the_valley_with_a_gm_and_a_mixed_table(club, table):
    chad, ana = table.teen("Chad"), club.seated("Ana")
    ana.pick("Build your own").pick("Fight: d20")
    assert "That is 14 points, and there are 6 to spend." in ana.text
    assert "⚠️" in ana.press("Do it").text
    ana.pick("Fight: d8").pick("Sosh: d4").type({"Name": "Heather", "Looks": "Big hair"}).press("Do it")
    heather = table.state.story.own_character(ana.seat)
    assert (heather.name, heather.fight, heather.sosh, heather.texts["looks"]) == ("Heather", 8, 4, "Big hair")

    table.gm("start_scene", scene=table.gm("prepare_scene", title="The mall", read_aloud="It is **dark**.").created[0])
    table.gm("show_picture", picture=add_picture(table, title="The map"))
    vamp = table.monster("vamp", name="Brent", alias="Pale guy", fight="d6")
    table.send(table.seat(chad), "say", text="Who’s that?", speaker=chad)
    ana.slash("say", text="As if!")
    assert ana.replies == []
    ana.slash("play").take("Fight Pale guy")
    assert "1d8 against 1d6" in ana.text
    assert "win 56% · tie 13% · lose 31%" in ana.text  # 27, 6 and 15 of 48
    table.dice.faces.extend([3, 7])
    ana.press("Do it")
    table.dice.faces.extend([4, 5])
    ana.slash("roll", dice="2d6 + 1 for the locker")

    table.gm("exchange", character=vamp, target=heather.id, skill="fight")
    (asked,) = ana.direct()
    assert "Pale guy lays out 1d6 to Fight you." in asked.content
    table.dice.faces.extend([6, 2])
    ana.press(labels(asked)[0], asked).press("Do it")
    assert not table.view(ana.seat).prompts
    body = table[heather.id].body
    assert f"Body {body.current}/{body.current + 1}" in ana.slash("sheet").text
    assert "Big hair" in ana.text
    assert "Pale guy" in ana.slash("notebook").text
    assert [file.filename for file in ana.pick("The map").screen.attachments] == ["picture.webp"]
    assert "The mall" in ana.slash("recap").text
    assert "Next (2/" in str(labels(ana.slash("rules").screen))

    said = club.said()
    story = ["Ana takes a seat", "## The mall", "It is **dark**.", "**Chad**: Who’s that?", "**Heather**: As if!"]
    story += ["d8: **7**", "d6: 4 5 = **10**", "d6: **6**"]
    assert sorted(story, key=said.index) == story
    assert [said.count(words) for words in story] == [1] * len(story)
    assert sum(len(post.attachments) for post in club.posts()) == 1
    assert "As if!" in table.everything_sent_to(table.seat(chad))


def test_a_student_of_the_cove_is_built_rolls_with_the_odds_shown_and_jaunts_back(open_club):
    table = CoveTable()
    club = open_club(table)
    table.gm("start_session")
    zoe = club.seated("Zoë").pick("Build your own")
    assert "Still to fill in" in zoe.text
    zoe.pick("Aspect: Temporal Jaunt").type({"Your angst": "Left behind"}).pick("STR: 10")
    assert "too many" in zoe.text
    zoe.pick("STR: 2").press("Do it")
    assert table.state.story.own_character(zoe.seat).angst == "Left behind"

    table.gm("set_difficulty", difficulty=15)
    zoe.slash("play").take("Zoë: try it").pick("What do you try it with: STR +2")
    assert "40% chance" in zoe.text  # 13 or more on a d20
    zoe.press("More").pick("A real d20 showed: 2").press("Do it")
    assert "d20: 2" in club.said()
    assert "typed in from real dice" in club.said()

    zoe.take("Zoë: Temporal Jaunt").press("Go back to an action").see_through(random.Random(1))
    assert [use.entry is not None for use in table.state.story.uses.values()] == [True]

    table.gm("show_odds", shown=False)
    assert "%" not in zoe.slash("play").take("Zoë: try it").text


@pytest.mark.parametrize("game", [*GAMES.values(), *games_in("tests.example_games").values()], ids=lambda one: one.key)
def test_every_kind_of_move_and_prompt_that_comes_up_can_be_played_from_the_panel(open_club, game, monkeypatch):
    monkeypatch.setitem(GAMES, game.key, game)
    table, chance = Table(game=game.key), random.Random(7)
    club = open_club(table)
    members = [club.seated(name).do("Be ") for name in ("Ana", "Ben")]
    table.gm("start_session")
    table.gm("pose_choice", text="Which way?", options=["Left", "Right"])
    taken = set()
    for _ in range(12):
        view = json.loads(table.view().model_dump_json(include={"prompts", "moves"}))
        options = [option for _, option in offered(view) if option["kind"] not in ("end_session", "drop_choice")]
        waiting = [option for prompt in view["prompts"] if prompt["mine"] for option in prompt["options"][-1:]]
        if options:
            command = filled(chance.choice(waiting or options), chance, defaults=True)
            said_yes(lambda fields: table.gm(fields["type"], **fields), command)
        member = chance.choice(members).slash("play")
        if ways := member.offered():
            before = table.last_entry()
            label, take = chance.choice([way for way in ways if way[0] not in taken] or ways)
            take().see_through(chance)
            assert table.last_entry() != before, label
            taken.add(label)
    assert len(taken) > 2


@pytest.mark.case("C6", "C16")
def test_a_restart_in_mid_prompt_loses_neither_the_prompt_nor_what_was_filled_in(club, table):
    ana, _ = club.seated("Ana").do("Be "), table.teen("Chad")
    teen, vamp = table.state.story.own_character(ana.seat).id, table.monster("vamp")
    table.gm("exchange", character=vamp, target=teen, skill="fight")
    (asked,) = ana.direct()
    club.stop()
    club.wait(3 * 24 * 60 * 60)
    club.start()
    assert [one.id for one in ana.direct()] == [asked.id]
    pops = table.purse(teen)[0]
    ana.press(labels(asked)[0], asked).pick("Pops: 1")
    club.restart()
    ana.press("Do it")
    assert (table.view(ana.seat).prompts, table.purse(teen)[0]) == ((), pops - 1)
    assert club.said().count("🎲") == 2


def test_a_dialog_that_is_open_through_a_restart_still_counts(club, table):
    ana = club.seated("Ana").pick("Build your own")
    boxes = ana.open_dialog()
    club.restart()
    ana.submit(boxes, {"Name": "Heather"}).press("Do it")
    assert table.state.story.own_character(ana.seat).name == "Heather"


@pytest.mark.case("C20")
def test_whoever_is_waited_for_is_pinged_once_and_a_stale_button_is_refused_in_private(club, table):
    ana, ben = club.seated("Ana"), club.seated("Ben")
    choice = table.gm("pose_choice", text="Which way?", options=["Left", "Right"]).created[0]
    ana.press("Play", club.posts()[-1]).press("Left")
    ben.slash("play")
    club.restart()
    table.gm("close_choice", choice=choice)
    assert [{user.id for user in post.mentions} for post in club.posts() if post.mentions] == [
        {ana.user.id, ben.user.id}
    ]

    before, said = table.last_entry(), club.said()
    assert "no longer open" in ben.press("Right").text
    assert (table.last_entry(), club.said()) == (before, said)


@pytest.mark.case("C4")
@pytest.mark.parametrize("button", ["Do it", "Throw"])
def test_a_double_click_happens_once(open_club, table, monkeypatch, button):
    """Both clicks reach the bot before it has answered either, and the move is still on offer after the first."""
    club = open_club(table)
    ana = club.seated("Ana").do("Be ")
    table.monster("vamp", body=20, alias="Pale guy")
    if button == "Throw":
        throw = option("Throw", "roll", dice="d6")
        monkeypatch.setattr(type(table.live.game), "moves", lambda *_: [throw])
    ana.slash("play")
    if button == "Do it":
        ana.take("Fight ")
    before = len(table.log())
    ana.press_twice(button)
    assert len(table.log()) == before + 1
    assert club.said().count("🎲") == (2 if button == "Do it" else 1)


@pytest.mark.case("C3")
def test_a_value_that_no_longer_fits_is_shown_again_and_not_sent(club, table):
    ana = club.seated("Ana").do("Be ")
    table.monster("vamp")
    ana.slash("play").take("Fight ").pick("Pops: 1")
    table.gm("set_purse", seat=ana.seat, pops=0)
    before = table.last_entry()
    ana.press("Do it")
    assert ("⚠️" in ana.text, table.last_entry()) == (True, before)


@pytest.mark.case("C18")
def test_a_number_that_is_typed_wrongly_is_named_and_the_rest_is_kept(open_club):
    zoe = open_club(CoveTable()).seated("Zoë").pick("Build your own")
    while "Height, cm" not in (boxes := zoe.open_dialog() if "Type…" in labels(zoe.screen) else {}):
        zoe.press("More")
    zoe.submit(boxes, {"Height, cm": "tall", "Mass, kg": "61"})
    assert "“Height, cm” takes a whole number from 1 to 999, not “tall”." in zoe.text
    assert "Mass, kg: **61**" in zoe.text


def test_a_question_is_asked_before_it_goes_ahead(club, table, monkeypatch):
    def decide(self, act):
        act.confirm("first", "Are you sure?", ["It is loud."])
        act.confirm("second", "Quite sure?")
        act.tell(public("Bang."))

    monkeypatch.setattr(Roll, "decide", decide)
    monkeypatch.setattr(type(table.live.game), "moves", lambda *_: [option("Shoot", "roll", dice="d6")])
    ana = club.seated("Ana").take("Shoot").press("Do it")
    assert "Are you sure?**\n- It is loud." in ana.text
    assert "Quite sure?" in ana.press_twice("Yes, go ahead").text
    assert "Bang." not in club.said()
    ana.press("Yes, go ahead")
    assert club.said().count("Bang.") == 1


def test_more_moves_than_a_menu_holds_are_all_within_reach(club, table):
    ana = club.seated("Ana").do("Be ")
    for number in range(30):
        table.monster("vamp", alias=f"Vamp {number}")
    ana.slash("play")
    found = set()
    for _ in range(3):
        found |= {choice["label"] for choice in controls(ana.screen, MENU)[0]["options"]}
        ana.pick("More…")
    assert found == {move.label for move in table.view(ana.seat).moves} | {"More…"}


def test_notes_undo_requests_and_being_away(club, table):
    ana = club.seated("Ana")
    assert "Nothing that you have done" in ana.slash("undo").text
    ana.slash("jot", text="Ask about the boots")
    assert "Ask about the boots" in ana.slash("notebook").text
    assert ana.slash("roll", dice="2d").text == table.refused(ana.seat, "roll", dice="2d").message
    ana.slash("say", text="Oops").slash("undo")
    assert table.prompts("undo")[0].details == ("Ana: Oops",)
    table.undo(table.live.log.entry(table.state.table.undo_requests[0].entry))
    assert "**Undone**: something that was said" in club.said()
    assert [ana.slash("away").club.table.view(ana.seat).me.away for _ in range(2)] == [True, False]
