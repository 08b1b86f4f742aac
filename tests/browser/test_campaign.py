"""The first five minutes, and the desk."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP
from tests.support.desk import SHEET, follow, open_desk
from tests.support.evenings import photo

OPEN, EXAMPLES = "dialog[open]", Path(__file__).parents[2] / "examples"


def test_from_the_demo_button_to_a_finished_scene_alone(open_room):
    room = open_room(demo=True)
    gm = room.gm
    gm.from_menu("Invite")
    gm.unfold("A screen for a TV")
    tv = room.person(LAPTOP)
    tv.page.goto(gm.field("The screen’s link").input_value())
    gm.tap("Close", OPEN)
    gm.tap("Start")
    tv.sees("The fountain is running red")

    gm.from_menu("Seats")
    gm.page.get_by_role("link", name="Look through Tiffany’s eyes").click()
    for foe in [npc["alias"] for npc in gm.view["play"]["cast"] if npc["is_npc"]]:
        gm.aim("Fight", foe)
        for _ in range(2):
            gm.tap("More: Daddy’s Money")
        room.server.load_dice(1, 8, 7, 6)
        gm.tap("Roll")
        expect(gm.button("Roll")).to_be_hidden()
    tv.sees("Tiffany beats")
    expect(tv.page.locator(".figures").get_by_text("destroyed")).to_have_count(2)
    gm.page.get_by_role("link", name="Back to my own eyes").click()
    gm.tap("End the fight")
    gm.tap("Start")
    tv.sees("Girl on the monitor")
    assert not re.search("Dead-walker|Ghost|loyalty|Brent", "".join(tv.received))

    gm.from_menu("The whole log")
    gm.page.get_by_role("link", name="Recap of Session 1").click()
    gm.sees("The food court, 9 pm")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Download as Markdown").click()
    assert "## Who fell" in download.value.path().read_text("utf-8")


def test_pictures_files_safety_and_homebrew_work_from_the_pages(room, tmp_path):
    gm, ana, ben = room.gm, room.join("Ana"), room.join("Ben")
    picture = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo(400, 300)}
    ana.field("Or load a character’s file").set_input_files(EXAMPLES / "tiffany.toml")
    ana.tap("Load")
    ana.sees("this table gives 6", "#toast")
    gm.send("set_house_rules", build_points=8)
    ana.tap("Load")
    ana.go_to("Me")
    ana.unfold("Portrait, print and file")
    ana.field("A portrait").set_input_files(picture)
    ana.tap("Use it")
    expect(gm.page.locator("#cast-players .portrait")).to_have_count(1)
    ana.unfold("Lines and veils")
    ana.field("Something you’d rather not have").fill("Spiders")
    ana.tap("Add a line")
    gm.sees("A new line: Spiders")
    ana.field("Your private journal").fill("I suspect Ben")
    ana.tap("Save journal")
    ana.go_to("Play")

    gm.tap("Bring on")
    gm.tap("Invent a monster")
    gm.field("Its kind").fill("Rat king")
    gm.field("Speed", OPEN).check()
    gm.tap("Add it to my book")
    gm.bring_on("Forecast")
    gm.page.get_by_role("combobox", name="Foe 1").select_option(label="Rat king, usual")
    gm.field("as a scene called").fill("The bins")
    gm.tap("Save the scene")

    open_desk(gm, "Pictures")
    gm.field("A picture from this device").set_input_files(picture)
    gm.field("Its title, which players see").fill("The ransom note")
    gm.tap("Add picture")
    handout = gm.page.locator("#slot-desk-pictures form", has_text="The ransom note")
    handout.get_by_label("Show to").select_option(label="Ana")
    handout.get_by_role("button", name="Show").click()
    expect(handout.get_by_label("Show to")).to_have_value("")
    expect(ana.page.locator("#set").get_by_alt_text("The ransom note")).to_have_js_property("naturalHeight", 400)
    follow(gm, "Files")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Export the whole table").click()
    download.value.save_as(tmp_path / "table.zip")
    follow(gm, "The bins")
    gm.tap("Start the scene")
    gm.sees("Rat king", "#slot-spotlight")
    assert not re.search("ransom|suspect", "".join(ben.received))
    assert "suspect" not in "".join(gm.received)

    gm.page.goto(room.server.url)
    gm.field("Bring a table from another machine").set_input_files(tmp_path / "table.zip")
    gm.tap("Import")
    gm.sees("Tiffany", "#cast-players")
    gm.page.goto(room.server.url)
    gm.page.get_by_text("Rename, archive or delete").first.click()
    gm.page.get_by_role("link", name="Delete…").first.click()
    gm.tap("Delete it for good")
    expect(gm.button("Run Thursday night")).to_have_count(1)


@pytest.mark.case("C17", "C18")
def test_the_desk_sends_what_it_shows_and_is_searched_by_its_content(room):
    gm, ana = room.gm, room.join("Ana")
    note = gm.send("write_note", title="Brent did it", text="Old words")["created"][0]
    gm.send("write_note", title="Zoë’s KEY", text="It opens the **lock**er on Hauptstraße")
    gm.send("prepare_scene", title="The gym", read_aloud="Old words")
    open_desk(gm)
    found = gm.page.locator("#slot-desk-card-rows a")
    for words, count in (("delete", 0), ("words OLD", 1), ("title", 0), ("locker zoe's strasse", 1)):
        gm.field("Search the cards").fill(words)
        expect(found).to_have_count(count)
    gm.send("write_note", text="Zoes locker, Hauptstrasse")
    expect(found).to_have_count(2)
    gm.field("Search the cards").fill("")

    follow(gm, "Brent did it")
    gm.page.locator(f"#card-{note} [name=title]").fill("")
    gm.field("Can be told").fill(
        "1. Gym\n2. Pool\n\nMeet at ~~noon~~ midnight\n\n| Who | Owes |\n|---|--:|\n| Kip | $5 |"
    )
    gm.sees("midnight", f"{SHEET} .preview")
    gm.tap("Tell everyone")
    told = ana.page.locator("#slot-log .story-card")
    expect(told).to_contain_text("midnight")
    assert told.inner_html() == gm.page.locator(f"{SHEET} .story-card").inner_html()
    assert told.locator("li, s, td").all_text_contents() == [
        "Gym",
        "Pool",
        "noon",
        "Kip",
        "$5",
    ]

    follow(gm, "The gym")
    gm.field("To read aloud").fill("The lights go out.")
    gm.tap("Start the scene")
    ana.sees("The lights go out.")

    gm.bring_on("Forecast")
    gm.page.get_by_role("combobox", name="Foe 1").select_option(index=1)
    gm.field("as a scene called").fill("")
    gm.tap("Save the scene")
    gm.sees("Give the scene a title first.")
    assert gm.view["play"]["cast"] == []
    gm.field("as a scene called").fill("The bins")
    gm.tap("Bring them on")
    expect(gm.page.locator(OPEN)).to_have_count(0)
    assert (len(gm.view["play"]["cast"]), len(gm.view["desk"]["scenes"])) == (1, 1)
    assert not re.search("Old words|Brent did it", "".join(ana.received))


@pytest.mark.parametrize("game", ["Sweet Valley Hell", "Vitality is Bizaare"])
def test_sheets_cards_and_the_rules_each_fit_one_page_of_a4_and_of_letter(open_room, game):
    room = open_room(game, demo=True)
    gm = room.gm
    gm.send("start_scene", scene=gm.view["desk"]["scenes"][2]["id"])
    for field in gm.view["play"]["cast"][0]["texts"]:
        gm.send("describe", character=gm.view["play"]["cast"][0]["id"], field=field, text="A line of writing. " * 14)
    for path in ("blank", "rules", "cards", f"sheet/{gm.view['play']['cast'][0]['id']}"):
        gm.page.goto(f"{room.server.url}/t/{room.table}/print/{path}")
        assert [len(re.findall(rb"/Type /Page\b", gm.page.pdf(format=size))) for size in ("A4", "Letter")] == [1, 1], (
            path
        )
