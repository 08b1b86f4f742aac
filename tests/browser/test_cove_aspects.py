"""Aspects, the Jaunt and other genres, from the pages of Vitality is Bizaare."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.cove_pages import LATEST, OPEN, PROMPTS, STATUS, add_adult, ask_for_luck


@pytest.fixture
def room(open_room):
    return open_room("Vitality is Bizaare")


def test_every_other_aspect_and_ruling_can_be_reached_from_the_pages(room):
    gm, dice = room.gm, room.server.load_dice
    ana, ben = room.join("Ana"), room.join("Ben")
    ana.tap(re.compile("^Indira"))
    ben.tap(re.compile("^Mateo"))
    gm.tap("Start session 1")
    add_adult(gm, "Ms. Greer", "Reads the mail")

    ana.tap("Try something")
    ana.tap(re.compile("^Geek"))
    gm.tap(re.compile("^15"), PROMPTS)
    ana.sees("75% chance", PROMPTS)
    ana.unfold("Real dice", PROMPTS)
    ana.field("A real d20", PROMPTS).fill("2")
    ana.tap("Roll")
    dice(18)
    ana.tap(re.compile("^Spend Ité.*Your .+ roll failed. It takes 6 or more"))
    ben.sees("18 + Geek 9 = 27 against 15. Success.", LATEST)

    gm.tap("Call for a roll")
    gm.field("Hide the number", "#call-form").check()
    gm.field("Or any difficulty", "#call-form").fill("12")
    gm.page.keyboard.press("Enter")
    for player in (ana, ben):
        player.sees("would give a hidden number away")
        player.tap("Roll")
    gm.sees("The difficulty was 12.")

    ana.tap("Aspect")
    ana.field("Which moment?").fill("Last night, in the darkroom")
    ana.tap("Use it")
    gm.tap("It works")
    gm.unfold("Readings and visions", "#slot-side")
    for question, answer in (("Who was there?", "Greer"), ("With whom?", "Nobody living")):
        ana.field("left", PROMPTS).fill(question)
        ana.tap("Ask")
        gm.field("The answer").fill(answer)
        gm.tap("Answer")
        gm.sees(answer, "#pinned")

    ana.tap("Aspect")
    ana.field("Which moment?").fill("The ferry")
    ana.tap("Use it")
    gm.field("What they see").fill("A wet coat")
    gm.unfold("Call for a roll first")
    gm.tap(re.compile("^5"), PROMPTS)
    dice(20)
    ana.tap("Roll")
    ana.sees("A wet coat", PROMPTS)
    ana.tap("That’s enough")
    ana.tap("Go ahead")

    gm.tap("Roll turn order")
    ben.sees("Round 1")
    cast = {one["name"]: one["id"] for one in gm.view["play"]["cast"]}
    gm.send("set_order", characters=[cast["Indira"], cast["Mateo"]])
    ben.sees("Now: Indira")
    ben.tap("Aspect")
    ben.field("Hit someone").select_option(label="Indira")
    ben.tap("Use it")
    gm.sees("It is Indira’s turn.", PROMPTS)
    gm.tap("Allow it")
    ana.sees("An unseen force is about to hit Indira")
    ana.tap("Oppose with RFLX")
    dice(20, 1)
    ben.tap("Roll")
    ana.sees("5/15", STATUS)
    ben.sees("has to wait for the next round")
    gm.tap("End turns")
    ben.sees_no("has to wait for the next round")

    ask_for_luck(ben, "The ferry is late")
    expect(gm.button("Grant it")).to_be_in_viewport()
    gm.tap("Grant it")
    ben.sees("Ité 2", STATUS)

    gm.tap("More on Ms. Greer")
    gm.field("Reveal to").select_option(label="Ana")
    gm.tap("Reveal")
    gm.field("PHYS now").fill("0")
    gm.tap("Save changes")
    gm.tap("Close", OPEN)
    gm.tap("They pull through")
    ana.face("Ms. Greer")
    ana.sees("Reads the mail", "#slot-spotlight")
    gm.from_menu("Call a rest")
    ana.sees("15/15", STATUS)
    gm.from_menu("End session 1")
    expect(gm.button("Start session 2")).to_be_in_viewport()
    ana.page.get_by_role("link", name="Read the recap").click()
    ana.sees("The truth about Ms. Greer is told in private: Reads the mail")
    assert "Reads the mail" not in "".join(ben.received)


def test_another_genre_is_loaded_and_played_from_the_pages(room):
    gm = room.gm
    gm.from_menu("House rules")
    gm.field("Play another HiBRiD genre").set_input_files(Path(__file__).parents[2] / "examples/night-shift.toml")
    gm.tap("Load")
    gm.bring_on("+ Customer")
    ana = room.join("Ana")
    ana.field("GRIT").and_(ana.page.locator("input")).fill("6")
    ana.field("Your regret").fill("Never left")
    ana.field("Staff Only").check()
    ana.tap("This is me")
    ana.sees("26/26", STATUS)
    ana.tap("Aspect")
    ana.field("What do you do?").fill("I open the freezer")
    ana.tap("Use it")
    gm.tap("It works")
    ana.sees("−2 owed", STATUS)


def test_the_director_alone_jaunts_for_a_student_who_has_no_phone(open_room):
    room = open_room("Vitality is Bizaare", demo=True)
    gm = room.gm
    gm.tap("Play Wren")
    gm.field("Difficulty, if unopposed").fill("30")
    gm.tap("Go", OPEN)
    gm.use_tool("Jaunt back to this, for Zoë", "Failure")
    gm.tap("It succeeds")
    gm.sees("This time it succeeds.", "#slot-log")
    gm.sees("−1 owed", "#cast-players")


@pytest.mark.rule("V16")
def test_a_jaunt_goes_back_to_a_choice(room):
    gm, ana, ben = room.gm, room.join("Ana"), room.join("Ben")
    ana.tap(re.compile("^Zoë"))
    ben.tap(re.compile("^Mateo"))
    gm.tap("Start session 1")
    gm.send("pose_choice", text="The sheriff asks", options=[{"text": "Lie", "consequence": "He digs"}, "Own up"])
    for player in (ana, ben):
        player.tap("Lie", PROMPTS)
    gm.sees("This will have consequences.")
    ink = gm.send("write_note", topic="Clues", title="Green ink", text="On his cuff")["created"][0]
    gm.send("tell_note", note=ink)
    gm.send("say", text="The tide turns")

    ana.use_tool("Jaunt back to this", "This will have consequences.")
    ana.tap("Think better of it")
    ana.tap("Aspect")
    ana.tap(re.compile("^The sheriff asks → Lie"), OPEN)
    for ticked in (2, 0):
        gm.tap("All of these, or none", PROMPTS)
        expect(gm.page.locator(".since :checked")).to_have_count(ticked)
    gm.field("Green ink", PROMPTS).check()
    gm.send("say", text="He drives off")
    gm.field("He drives off", PROMPTS).check()
    gm.tap("Rewind to the choice")
    ben.sees("This was taken back.", "#slot-log .struck")
    ben.sees_no("He drives off", "#slot-log")
    ana.sees("He drives off", "#slot-log")
    ana.sees("−1 owed", STATUS)

    room.restart_server()
    for player in (ana, ben):
        player.tap("Own up", PROMPTS)
    gm.sees("Ben picks: Own up", "#slot-log")
    for player in (ana, ben):
        player.go_to("Notes")
        player.sees("Own up", "#slot-notebook")
    ana.sees("Green ink", "#slot-notebook")
    ben.sees_no("Green ink", "#slot-notebook")
    gm.send("end_session")
    gm.send("start_session")
    assert "He digs" not in str(gm.view["prompts"])
