"""Turns, rolls and wounds, and what waits on them, on the pages of Vitality is Bizaare."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.cove_pages import LATEST, OPEN, PROMPTS, STATUS, add_adult, ask_for_luck


@pytest.fixture
def room(open_room):
    return open_room("Vitality is Bizaare")


def test_a_latecomer_is_given_a_turn_and_first_aid_is_beside_the_bleeding(open_room):
    room = open_room("Vitality is Bizaare", demo=True)
    gm = room.gm
    gm.tap("Roll turn order")
    gm.sees("Round 1")
    add_adult(gm, "Mr. Voss", "Set the cannery fire")
    gm.tap("Give Mr. Voss a turn")
    gm.sees("Mr. Voss", ".turn-list")
    add_adult(gm, "Ms. Pell", "Rows at night")
    *_, voss, pell = (one["id"] for one in gm.view["play"]["cast"])
    gm.send("set_order", characters=[pell, voss])
    gm.tap("Next turn")
    gm.sees("Set the cannery fire", "#slot-spotlight [data-local-chosen]")
    gm.send("harm", character=voss, damage="99")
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
    ana.tap(re.compile("^Mateo loses 30 STUN"), OPEN)
    ana.sees("It has been sent to the Director.", PROMPTS)
    ana.page.goto(f"{ana.page.url.split('#')[0].rstrip('/')}/log")
    ana.sees("This Jaunt has been sent to the Director.")

    gm.tap("It can’t be done")
    gm.send("add_npc", kind="student", name="The lurker", aspect="Read Thoughts", backstage=True)
    gm.unfold("Backstage")
    gm.tap("More on The lurker")
    gm.unfold("Call for a roll from them", OPEN)
    gm.tap(re.compile("^15"), OPEN)
    gm.sees("A roll for the lurker", PROMPTS)
    gm.send("use_aspect", character=gm.view["play"]["cast"][-1]["id"], target=zoe)
    gm.sees("Answer for them", PROMPTS)
    gm.tap("It can’t be done")
    gm.sees_no("Answer for them", PROMPTS)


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
    gm.tap("Unmask: true name")
    gm.tap("Go ahead")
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
