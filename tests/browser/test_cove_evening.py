"""A whole evening of Vitality is Bizaare, played through the pages alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.cove_pages import LATEST, OPEN, PROMPTS, STATUS, add_adult, pick


@pytest.fixture
def room(open_room):
    return open_room("Vitality is Bizaare")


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
