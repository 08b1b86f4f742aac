"""Steps that tests take on the pages of Vitality is Bizaare."""

import re

from playwright.sync_api import expect

STATUS, LATEST, PROMPTS, OPEN = "#slot-status", "#slot-latest", "#slot-prompts", "dialog[open]"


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
