"""Vitality is Bizaare, played through the pages alone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

STATUS, LATEST, PROMPTS, OPEN = "#slot-status", "#slot-latest", "#slot-prompts", "dialog[open]"


@pytest.fixture
def room(open_room):
    return open_room("Vitality is Bizaare")


def pick(person, modifier, within="#slot-stage"):
    person.page.locator(within).get_by_role("radio", name=re.compile(f"^{modifier} ")).check()


def ask_for_luck(player, luck):
    player.tap(re.compile("^Luck"), "#pane-play")
    player.field("What would be lucky?").fill(luck)
    player.tap("Ask for it")
    expect(player.page.locator(OPEN)).to_have_count(0)


def add_adult(gm, name, secret):
    gm.bring_on("+ Someone particular")
    gm.page.locator(OPEN).get_by_label("Name", exact=True).fill(name)
    gm.field("A dark secret", OPEN).fill(secret)
    gm.tap("Add them")


def test_a_whole_evening(room):
    gm, dice = room.gm, room.server.load_dice
    ana, ben, cy = room.join("Ana"), room.join("Ben"), room.join("Cy")

    ben.field("Read Thoughts").check()
    ben.sees("at 10 STUN, one use knocks you out 64% of the time")
    ben.tap("This is me")
    ben.sees("Attributes must add up to 10", OPEN)
    ben.sees("Give the angst", OPEN)
    ben.tap("Close", OPEN)
    for attribute, points in (("RSIL · Resilience", 3), ("INTL · Intellect", 7)):
        for _ in range(points):
            ben.tap(f"More: {attribute}")
    ben.field("Rank in Geek").select_option("5")
    expect(ben.field("Rank in Cute Cool Popular")).to_have_value("3")
    expect(ben.page.locator('[data-shows="skill Geek"]')).to_have_text("+12")
    ben.sees("25", '[data-shows="stats"]')
    ben.sees_no("Careful")
    ben.field("Your angst").fill("Hears too much")
    ben.field("Relative 1").fill("Pia")
    ben.field("Who is your").first.fill("little sister")
    ben.tap("This is me")
    ana.tap(re.compile("^Zoë"))
    cy.tap(re.compile("^Mateo"))
    gm.tap("Start session 1")
    add_adult(gm, "Mr. Voss", "Set the cannery fire")

    own = [(tie["words"], tie["target"]) for tie in ben.view["notebook"]["ties"] if tie["mine"]]
    assert own == [("little sister", "Pia")]

    ana.face("Mateo")
    ana.tap("Try something on them")
    pick(ana, "Shy")
    ana.sees("Zoë takes on Mateo")
    ana.tap("Try it")
    pick(cy, "Jock", PROMPTS)
    cy.sees("48% chance", PROMPTS)
    dice(11, 11)
    cy.tap("Oppose")
    for player in (ben, cy):
        player.sees("11 + Shy 8 = 19 against 11 + Jock 8 = 19. Zoë wins.", LATEST)

    quiet = len(cy.received)
    ben.face("Mr. Voss")
    ben.tap("Read Thoughts")
    ben.field("What do you look for?").fill("Why the smell of smoke?")
    ben.tap("Use it")
    gm.sees("Set the cannery fire", PROMPTS)
    gm.field("What they find").fill("He is counting matches")
    gm.tap("Answer")
    ben.sees("15/25", STATUS)
    ben.sees("He is counting matches", "#slot-log")
    assert [frame for frame in cy.received[quiet:] if frame != "pong"] == []

    gm.tap("Act")
    gm.field("Against", OPEN).select_option(label="Mateo")
    gm.field("Damage: a weapon").fill("30")
    gm.tap("Go")
    dice(20, 1)
    cy.tap("Oppose")
    cy.sees("You are unconscious and bleeding")
    for _ in range(3):
        gm.tap("Next round")
    cy.sees("11/13", STATUS)
    dice(1)
    ana.tap("First aid")
    ana.sees("Failure", LATEST)

    ana.use_tool("Jaunt back to this", "Mr. Voss attacks Mateo")
    gm.sees("Mateo bleeds: 1 PHYS.", ".unhappens")
    gm.tap("It fails")
    expect(cy.page.locator("body")).to_have_class(re.compile("rewinding"))
    cy.sees("25/25", STATUS)
    cy.sees("13/13", STATUS)
    cy.sees("Mateo loses 30 STUN", "#slot-log .struck")
    ana.sees("−1 owed", STATUS)

    gm.tap("Negative Ité: 1")
    gm.field("What goes wrong for Zoë").fill("Her camera takes tomorrow’s pictures")
    gm.tap("Spend it quietly")
    gm.tap("Tell them")
    ana.sees("Her camera takes tomorrow’s pictures")
    ana.sees_no("owed", STATUS)
    assert not re.search("matches|smoke|cannery|Hears too much|tomorrow|Pia", "".join(cy.received))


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
    ana.tap(re.compile("^Spend Ité.*Your 11 failed. It takes 6 or more"))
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
    ana.sees("The truth about Ms. Greer comes out: Reads the mail")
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
    gm.sees("Success, this time.", "#slot-log")
    gm.sees("−1 owed", "#cast-players")


def test_a_latecomer_is_given_a_turn_and_first_aid_is_beside_the_bleeding(open_room):
    room = open_room("Vitality is Bizaare", demo=True)
    gm = room.gm
    gm.tap("Roll turn order")
    gm.sees("Round 1")
    add_adult(gm, "Mr. Voss", "Set the cannery fire")
    gm.tap("Give Mr. Voss a turn")
    gm.sees("Mr. Voss", ".turn-list")
    gm.send("harm", character=gm.view["play"]["cast"][-1]["id"], damage="99")
    gm.tap("First aid")
    room.server.load_dice(20)
    gm.tap("Try", OPEN)
    gm.sees("Mr. Voss has stopped bleeding", "#slot-log")


@pytest.mark.case("C17", "C19", "C20", "C21")
def test_what_waits_is_shown_and_forms_send_what_they_show(room):
    gm, ana, ben = room.gm, room.join("Ana"), room.join("Ben")
    ana.tap(re.compile("^Zoë"))
    ben.tap(re.compile("^Mateo"))
    gm.tap("Start session 1")
    add_adult(gm, "Mr. Voss", "Set the cannery fire")
    gm.sees("Set the cannery fire", "#slot-spotlight")
    zoe, mateo, _ = (one["id"] for one in gm.view["play"]["cast"])

    gm.tap("More on Mr. Voss")
    gm.field("Reveal to").select_option(label="Ben")
    gm.tap("Reveal")
    gm.sees("Known to Ben.", OPEN)
    expect(gm.field("Reveal to")).to_have_value("")
    gm.field("Field of Knowledge", OPEN).fill("Tides")
    gm.tap("Save changes")
    gm.sees("Field of Knowledge: Tides", OPEN)
    gm.tap("Close", OPEN)

    gm.tap("Call for a roll")
    gm.unfold("Players’ attempts")
    gm.field("Hide the number", "#standing").check()
    gm.tap(re.compile("^15"), "#standing")
    gm.sees("against 15, hidden")
    gm.tap(re.compile("^20"), "#standing")
    gm.sees("against 20, hidden")
    gm.tap("Close", OPEN)

    ask_for_luck(ben, "The ferry is late")
    ben.tap("Withdraw it")
    gm.sees_no("Grant it")

    gm.send("harm", character=mateo, damage="30")
    gm.send("set_order", characters=[gm.view["play"]["cast"][-1]["id"], zoe])
    ana.unfold("More: what with")
    ana.tap("Declare 2 actions", "#slot-stage .roller")
    ana.sees("−4 for 2 actions", ".urgent")
    ana.tap("First aid")
    ana.sees("It is Mr. Voss’s turn. The Director is deciding", PROMPTS)
    room.server.load_dice(1)
    gm.tap("Allow it")
    ana.sees("(two actions)", LATEST)

    ana.tap("Aspect")
    ana.sees("Mateo loses 30 STUN", OPEN)
    ana.tap("Mateo loses 30 STUN.", OPEN)
    ana.sees("It has been sent to the Director.", PROMPTS)
    ana.page.goto(f"{ana.page.url.split('#')[0].rstrip('/')}/log")
    ana.sees("This Jaunt has been sent to the Director.")

    gm.tap("It can’t be done")
    gm.send("add_npc", kind="student", name="The lurker", aspect="Read Thoughts", backstage=True)
    gm.unfold("Backstage")
    gm.tap("More on The lurker")
    gm.unfold("Call for a roll from them", OPEN)
    gm.tap(re.compile("^15"), OPEN)
    gm.sees("A roll for The lurker", PROMPTS)
    gm.send("use_aspect", character=gm.view["play"]["cast"][-1]["id"], target=zoe)
    gm.sees("Answer for them", PROMPTS)
    gm.tap("It can’t be done")
    gm.sees_no("Answer for them", PROMPTS)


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
    gm.send("say", text="He drives off")
    gm.send("say", text="The tide turns")

    ana.use_tool("Jaunt back to this", "This will have consequences.")
    ana.tap("Think better of it")
    ana.tap("Aspect")
    ana.tap("The sheriff asks → Lie", OPEN)
    gm.field("Green ink", PROMPTS).check()
    gm.field("He drives off", PROMPTS).check()
    gm.tap("Rewind to the choice")
    ben.sees("He drives off", "#slot-log .struck")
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


def test_someone_with_an_alias_attacks_and_a_death_is_a_moment_before_the_builder(room):
    gm, ana = room.gm, room.join("Ana")
    ana.tap(re.compile("^Zoë"))
    gm.tap("Start session 1")
    gm.send("write_note", topic="NPCs", title="Silas Voss", alias="A fisherman", hides="The fire")
    gm.bring_on("Bring on Silas Voss")
    gm.sees("A fisherman", "#slot-spotlight")
    gm.tap("Attack")
    gm.tap("Attack Zoë")
    ana.sees("A fisherman attacks Zoë", PROMPTS)
    ana.tap("Oppose")
    ana.sees("A fisherman attacks Zoë", LATEST)
    assert "Voss" not in "".join(ana.received)
    gm.tap("More on Silas Voss")
    gm.tap("True name")
    ana.sees("Silas Voss", "#slot-faces")

    gm.send("set_fate", character=ana.view["play"]["characters"][0]["id"], fate="dead")
    ana.sees("Zoë", ".keepsake")
    expect(ana.button("This is me")).to_be_hidden()
    ana.page.get_by_text("When you’re ready").click()
    ana.tap(re.compile("^Wren"))
    ana.sees("Wren", STATUS)


def test_a_status_keeps_its_words_whole_and_a_real_d20_can_be_rolled_again(room):
    gm, ana, ben = room.gm, room.join("Ana"), room.join("Ben")
    ana.tap(re.compile("^Zoë"))
    ben.tap(re.compile("^Mateo"))
    for player in (ana, ben):
        player.sees("STUN", STATUS)
    zoe, mateo = (player.view["play"]["characters"][0] for player in (ana, ben))
    gm.send("add_npc", kind="adult", name="Voss", alias="The Man in Oilskins")
    gm.send("set_order", characters=[mateo["id"], zoe["id"]])
    gm.send("harm", character=zoe["id"], damage=str(zoe["stun"]["current"]))
    ben.send("first_aid", character=mateo["id"], target=zoe["id"], face=1)
    status = ben.page.locator(".on-stage .friend .tag.bad")
    expect(status).to_contain_text("unconscious")
    lines_of_first_word = """tag => {
        const word = new Range();
        word.setStart(tag.firstChild, 0);
        word.setEnd(tag.firstChild, "unconscious".length);
        return word.getClientRects().length;
    }"""
    assert status.evaluate(lines_of_first_word) == 1
    ben.field("Roll your d20 again").fill("20")
    ben.tap(re.compile("^Spend Ité"))
    ben.sees("the die shows 20")
