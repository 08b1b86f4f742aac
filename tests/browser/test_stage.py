"""The GM's tools for telling the story from the stage."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.stage import at_the_food_court, write

OPEN = "dialog[open]"


def test_a_scene_is_played_in_talk_from_the_stage(room):
    gm, (ana, ben) = room.gm, at_the_food_court(room, ("Ana", "Ben"))
    name = ana.view["play"]["characters"][0]["name"]
    ana.face("Lindsay")
    ana.sees("Head cheerleader.", "#slot-spotlight")

    gm.face("Lindsay")
    gm.tap("Speak as Lindsay")
    gm.page.keyboard.type("You *owe* me.")
    gm.page.keyboard.press("Shift+Enter")
    gm.page.keyboard.type("Big time.")
    gm.page.keyboard.press("Enter")
    ben.sees("Lindsay: You owe me. Big time.", "#slot-log")
    for words, shown in (("As if.", f"{name}: As if."), ("/me shrugs", f"{name} shrugs")):
        ana.field("Say something").fill(words)
        ana.tap("Say")
        ben.sees(shown, "#slot-log")
        expect(ana.field("Say something")).to_have_value("")
    ana.field("Say something").fill("Pizza’s here")
    ana.field("Out of character").check()
    ana.tap("Say")
    last = ben.page.locator("#slot-log .entry").last
    expect(last).to_contain_text("Ana: Pizza’s here")
    expect(last).to_be_in_viewport()
    ben.use_tool("Star it", "Big time")
    expect(gm.page.locator("#slot-log .starred em")).to_have_text("owe")

    gm.field("Whom to tell").select_option(label="everyone")
    gm.tap("Tell: Green ink")
    expect(last.locator(".story-card em")).to_have_text("one")
    gm.tap(re.compile("^Any card"))
    gm.field("Find a card").fill("shadows")
    gm.sees_no("Head cheerleader.", OPEN)
    gm.page.locator("#tell select").select_option(label="Ana")
    gm.tap("Tell The photo")
    ana.sees("No shadows.", "#slot-log")

    gm.tap(re.compile("^Tick Election"))
    gm.sees("1 of 6", "#pane-me")
    gm.from_menu("Clocks")
    gm.tap("Shown to players: Election")
    ana.face("Lindsay")
    ana.sees("1 of 6", "#set")
    gm.tap("Close", OPEN)

    gm.tap("A choice")
    for label, words in (("The question", "Do you sign?"), ("Option 1", "Sign"), ("Option 2", "Run")):
        gm.page.locator(OPEN).get_by_label(label, exact=True).fill(words)
    gm.unfold("What comes of option 1", OPEN)
    gm.field("Consequence 1, for your eyes").fill("The ink crawls")
    gm.field("Consequence 1 comes back in").select_option(label="The scene “The cemetery”")
    gm.field("Who chooses").select_option(label="Ana")
    gm.tap("Ask", OPEN)
    ana.tap(re.compile("Sign"), "#slot-prompts")
    gm.sees_no("Do you sign?", "#slot-prompts")
    expect(gm.field("Who speaks")).not_to_have_value("")
    gm.tap("Start", "#next-scene")
    gm.sees("The ink crawls", "#slot-prompts")
    expect(gm.field("Who speaks")).to_have_value("")

    write(gm, topic="NPCs", title="Azazel", alias="A candidate", hides="His horns")
    gm.bring_on("Bring on Azazel")
    gm.sees("His horns", "#slot-spotlight")
    ana.sees("A candidate", "#slot-faces")
    extra = gm.send("add_npc", name="An extra")["created"][0]
    gm.tap("Speak as An extra")
    gm.send("move", character=extra, place="backstage")
    expect(gm.field("Who speaks").locator("option:checked")).to_have_text("Principal")
    gm.send("add_npc", name="The guard")
    gm.sees("The guard", "#slot-spotlight")
    gm.tap("Write a card")
    gm.field("Wants", OPEN).fill("His pretzel back")
    gm.tap("Keep the card")
    gm.sees("His pretzel back", "#slot-spotlight")
    assert "No shadows" not in "".join(ben.received)
    secrets = "stepdad did it|The crown|wants a favour|ink crawls|Azazel|His horns|His pretzel"
    assert not re.search(secrets, "".join(ana.received + ben.received))


def test_a_character_brings_a_family_and_is_mourned_before_the_next_is_made(room):
    gm, ana = room.gm, room.join("Ana")
    ana.field("Your character’s name").fill("Tiffany")
    ana.unfold("Who’s at home?")
    ana.page.get_by_label("Relative 2", exact=True).fill("Kimmy")
    ana.field("Relative 2 is my").fill("little sister")
    ana.tap("That’s so me")
    gm.sees("Tiffany", "#cast-players")
    assert [(tie["words"], tie["target"]) for tie in ana.view["notebook"]["ties"]] == [("little sister", "Kimmy")]
    gm.send("set_fate", character=ana.view["play"]["characters"][0]["id"], fate="dead")
    ana.sees("In loving memory of Tiffany")
    expect(ana.button("That’s so me")).to_be_hidden()
    ana.page.get_by_text("Enrol a new kid").click()
    ana.tap(re.compile("^Marisol"))
    ana.sees("Marisol", "#slot-status")
    ana.sees_no("In loving memory")


@pytest.mark.parametrize("game", ["Sweet Valley Hell", "Vitality is Bizaare"])
def test_unmask_asks_first_and_then_gives_the_true_name(open_room, game):
    room = open_room(game)
    gm, (ana,) = room.gm, at_the_food_court(room, ("Ana",))
    gm.sees_no("Unmask")
    write(gm, topic="NPCs", title="Azazel", alias="A candidate")
    gm.bring_on("Bring on Azazel")
    gm.tap("Unmask")
    gm.sees("Everyone will learn that “A candidate” is Azazel.")
    gm.tap("Go back")
    gm.send("say", text="Well?")
    ana.sees("Well?", "#slot-log")
    assert "Azazel" not in "".join(ana.received)
    gm.tap("Unmask")
    gm.tap("Go ahead")
    ana.sees("Azazel", "#slot-faces")
    gm.sees_no("Unmask")
