"""Each monster and each Aspect, from the pages."""

import re

from playwright.sync_api import expect

from homeroom.games.hibrid.model.genre import VITALITY
from homeroom.games.sweet_valley_hell.model.catalog import CATALOG

OPEN = "dialog[open]"


def test_every_kind_of_monster_is_brought_on_and_faced_if_it_can_be(room):
    gm, ana = room.gm, room.join("Ana")
    ana.tap(re.compile("^Marisol"))
    gm.tap("Start session 1")
    for key, kind in CATALOG.kinds.items():
        gm.tap("Bring on")
        gm.page.locator(OPEN).get_by_role("region", name=kind.name, exact=True).get_by_role("button").first.click()
        expect(gm.page.locator(OPEN)).to_have_count(0)
        monster = gm.view["play"]["cast"][-1]
        assert monster["kind"] == key
        ana.sees(monster["alias"], "#pane-play")
        if key != "ghost":
            move = ana.page.locator("#slot-stage [type=radio]").last.get_attribute("aria-label")
            ana.aim(move.split()[0], monster["alias"])
            ana.sees(re.compile("1d6 against"))
            ana.tap("Roll")
            ana.sees(monster["alias"], "#slot-latest .latest")
        gm.send("undo", entry=gm.view["log"][-1]["entry"])
        if key != "ghost":
            gm.tap("Leave", "#slot-spotlight")
        expect(ana.page.locator("section.target")).to_have_count(0)


def test_every_aspect_is_used_from_a_phone_and_answered_by_the_director(open_room):
    room = open_room("Vitality is Bizaare")
    gm, ana = room.gm, room.join("Ana")
    ana.tap(re.compile("^Wren"))
    gm.tap("Start session 1")
    gm.bring_on("+ Adult")
    wren = ana.view["play"]["characters"][0]["id"]
    for name, aspect in VITALITY.aspects.items():
        gm.send("rest")
        gm.send("edit_character", character=wren, aspect=name)
        ana.tap("Aspect")
        expect(ana.page.locator(OPEN).get_by_role("heading", name=name, exact=True)).to_be_visible()
        if aspect.effect == "read":
            ana.field("On whom").select_option(index=1)
        if aspect.damage:
            ana.field("Hit someone").select_option(index=1)
        else:
            ana.page.locator(f"{OPEN} [name=text]").fill("The locker")
        ana.tap("Go back to what I’ve written" if aspect.effect == "rewind" else "Use it", OPEN)
        prompt = gm.page.locator("#slot-prompts > [id^=prompt-use-]")
        prompt.locator("[name=text]:visible").fill(f"What {name} does")
        prompt.locator("button.primary").filter(visible=True).first.click()
        expect(prompt).to_have_count(0)
        ana.sees(f"What {name} does", "#slot-log")
