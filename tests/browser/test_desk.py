"""A GM prepares a session at the desk."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import axe, faults_of  # noqa: F401 (a fixture)
from tests.support.desk import SHEET, follow, open_desk
from tests.support.evenings import photo

SPILLING = """() => [...document.querySelectorAll("#desk-open, .desk-lists, .desk-list, .desk-tabs, .desk-bar")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => `${box.id || box.className} overflows`)"""


def title_of(gm):
    return gm.page.locator(f"{SHEET} .desk-title")


def write_cards(gm, ana):
    open_desk(gm, "New card")
    expect(title_of(gm)).to_be_focused()
    title_of(gm).fill("Azazel")
    gm.field("Alias").fill("Mr. Zale")
    gm.field("Can be told").fill("Holds court at [[The mall]]. %%MARKER%%")
    gm.field("Hides").fill("MARKER")
    expect(gm.page.locator(".story-card-title")).to_have_text("Mr. Zale")
    gm.page.reload()
    gm.button("Add card").dblclick()
    follow(gm, "Write “The mall”")
    expect(title_of(gm)).to_have_value("The mall")
    gm.field("Kind", SHEET).select_option(label="Place")
    gm.field("Never told").press_sequentially("Owned by [[aza")
    expect(gm.button("Azazel", ".link-offers")).to_be_visible()
    gm.page.keyboard.press("Enter")
    expect(gm.field("Never told")).to_have_value("Owned by [[Azazel]]")
    gm.tap("Add card")
    gm.sees("Linked from")

    # What is typed outlasts another card, an update and a reload, and replaces nothing unseen.
    gm.field("Can be told").fill("Three floors")
    follow(gm, "Azazel", SHEET)
    expect(gm.field("Hides")).to_have_value("MARKER")
    expect(gm.page.locator("[data-local-draft]")).to_have_text(re.compile("The mall"))
    gm.page.go_back()
    gm.send("write_note", note=gm.view["desk"]["notes"][1]["id"], text="Two floors")
    gm.sees("changed at the table meanwhile")
    gm.page.reload()
    expect(gm.field("Can be told")).to_have_value("Three floors")
    gm.tap("Tell only Ana")
    gm.sees("Two floors", "#confirm")
    gm.tap("Go ahead")
    gm.sees("Known to Ana")
    assert [page["text"] for page in ana.view["notebook"]["pages"]] == ["Three floors"]

    follow(gm, "Azazel", "#desk-cards")
    # Ana is the only player, so what she holds is named for everyone.
    expect(gm.page.locator(SHEET)).to_contain_text(re.compile("Holds court at the mall", re.IGNORECASE))
    gm.send("write_note", topic="NPCs", title="Lindsay")
    gm.field("A new tie").fill("owns MARKER")
    gm.field("To whom").select_option(label="Lindsay")
    gm.field("Secret").check()
    gm.tap("Add tie")
    expect(gm.field("The tie between Azazel and Lindsay").first).to_have_value("owns MARKER")


def prepare_scene(gm, number, picture):
    for title in ("Election night", "The rally"):
        gm.field("A new scene’s title").fill(title)
        gm.tap("Add scene")
        expect(title_of(gm)).to_have_value(title)
    gm.button("Move up: The rally").press("Enter")
    expect(gm.page.locator("#slot-desk-scene-rows a")).to_have_text(["The rally", "Election night"])
    expect(gm.page.locator("#slot-desk-scene-rows a").first).to_be_focused()
    for card in ("Azazel", "Lindsay"):
        gm.field("A card for the scene").select_option(label=card)
        gm.tap("Add the card")
        expect(gm.button(f"Take out of the scene: {card}")).to_be_visible()
    gm.unfold("Upload one")
    gm.field("A picture from this device").set_input_files(picture)
    gm.field("Its title").fill("A poster")
    gm.tap("Add picture")
    expect(gm.button("Take out of the scene: A poster")).to_be_visible()
    for name in ("Kip", "Pike"):
        gm.unfold("Add a foe")
        gm.field("Name", "#slot-desk-foes").fill(name)
        gm.tap("Add foe")
        gm.sees(f"{name} ·")
        expect(gm.button("Add foe")).to_be_hidden()
    gm.unfold("Pike ·")
    gm.field(number).fill("7")
    gm.unfold("Kip ·")
    gm.tap("Remove foe", "[data-foe='0']")
    gm.sees_no("Kip ·")
    gm.tap("Save foe")
    expect(gm.button("Save foe")).to_be_hidden()
    gm.tap("Forecast")
    expect(gm.page.locator("#scene-forecast .verdict")).to_be_visible(timeout=60_000)
    gm.page.keyboard.press("Escape")
    gm.page.get_by_text("Add a choice").click()
    gm.field("The question").fill("Do you sign?")
    for option, words in (("Option 1", "Sign"), ("Option 2", "Refuse")):
        gm.page.get_by_role("textbox", name=option).fill(words)
    gm.field("Its consequence").first.fill("MARKER")
    gm.field("Comes back in the scene").first.select_option(label="Election night")
    gm.tap("Add choice")
    gm.sees("Sign / Refuse")


@pytest.mark.parametrize(
    ("game", "number", "field"), [("Sweet Valley Hell", "Body", "body"), ("Vitality is Bizaare", "STUN", "stun")]
)
def test_a_session_is_prepared_at_the_desk(open_room, axe, tmp_path, game, number, field):  # noqa: F811
    room, faults = open_room(game), []
    gm, ana = room.gm, room.join("Ana")
    (picture := tmp_path / "poster.jpg").write_bytes(photo(40, 30))

    def check(screen):
        assert room.errors == []
        faults.extend(faults_of(gm.page, axe, screen))
        # The page's policy turns away styles that axe itself tries to add.
        room.errors[:] = [error for error in room.errors if "inline style" not in error]
        for width in (360, 768, 1440):
            gm.page.set_viewport_size({"width": width, "height": 860})
            faults.extend(f"{screen} at {width}: {fault}" for fault in gm.page.evaluate(SPILLING))

    write_cards(gm, ana)
    face = gm.page.locator(f"{SHEET} .avatar img")
    first_face = face.get_attribute("src")
    gm.tap("Change face")
    gm.tap("Face 3")
    expect(face).not_to_have_attribute("src", first_face)
    gm.unfold("Their numbers")
    gm.field(number).fill("9")
    gm.tap("Save numbers")
    expect(gm.button("Save numbers")).to_be_hidden()
    assert gm.view["desk"]["notes"][0]["foe"][field] == 9
    check("a card")
    prepare_scene(gm, number, picture)
    gm.page.get_by_text("Sign / Refuse").click()
    check("a scene")

    follow(gm, "Clocks")
    gm.field("Title", "#new-clock").fill("The election")
    gm.field("Words for each segment").fill("Posters\nMARKER")
    gm.tap("Add clock")
    gm.tap("Tick: The election")
    gm.tap("Show: The election")
    expect(gm.button("Shown: The election")).to_be_visible()
    check("the clocks")
    assert [(clock["title"], clock["filled"]) for clock in ana.view["notebook"]["clocks"]] == [("The election", 1)]

    for name in ("Azazel", "Lindsay"):
        follow(gm, name, "#desk-cards")
        expect(title_of(gm)).to_have_value(name)
        gm.tap("Delete card")
        gm.sees("It will be missing from the scene", "#confirm")
        gm.tap("Go ahead")
        gm.sees("That card isn’t on the desk")
    gm.tap("Undo: Card deleted: Azazel")
    follow(gm, "Azazel", "#desk-cards")
    expect(title_of(gm)).to_have_value("Azazel")
    ties = gm.page.locator(".desk-tie [aria-label^='The tie between']")
    expect(ties).to_have_count(0)
    gm.tap("Undo: Card deleted: Lindsay")
    expect(ties).to_have_count(1)
    gm.send("delete_note", note=next(card["id"] for card in gm.view["desk"]["notes"] if card["title"] == "Lindsay"))
    expect(ties).to_have_count(0)
    gm.page.set_viewport_size({"width": 360, "height": 740})
    follow(gm, "Scenes")
    follow(gm, "The rally", "#desk-scenes")
    gm.field("To read aloud").fill("Bunting everywhere.")
    gm.tap("Start the scene")
    gm.page.wait_for_url(f"**/t/{room.table}")
    ana.sees("Bunting everywhere.")

    rally, night = gm.view["desk"]["scenes"]
    assert [(foe["name"], foe[field]) for foe in rally["foes"]] == [("Pike", 7)]
    assert rally["choices"][0]["options"][0]["scene"] == night["id"]
    assert sorted(npc["name"] for npc in gm.view["play"]["cast"]) == ["Azazel", "Pike"]
    assert "MARKER" not in "".join(ana.received)
    assert faults == []
