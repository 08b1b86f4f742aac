"""Pictures, downloads and file fields on devices other than the GM's own."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP
from tests.support.desk import follow, open_desk


def upload(person, address):
    content = io.BytesIO()
    Image.new("RGB", (64, 48), "teal").save(content, "PNG")
    return person.api("POST", f"images?{address}", content=content.getvalue())["created"][0]


@pytest.mark.case("C22")
def test_pictures_load_on_a_screen_with_no_cookies_on_a_phone_and_through_a_players_eyes(room):
    gm, ana, tv = room.gm, room.join("Ana"), room.person(LAPTOP)
    teen = ana.send("build", name="Tiffany", fight=6, sosh=6)["created"][0]
    portrait, plan = upload(ana, f"id=face&character={teen}"), upload(gm, "id=plan&title=Plan")
    gm.send("show_picture", picture=plan)
    for _ in range(31):
        gm.send("say", text="Time passes")
    gm.from_menu("Invite")
    with tv.page.expect_response(f"**/images/{portrait}?as=screen") as fetched:
        tv.page.goto(gm.page.locator("#screen-address").input_value())
    assert (fetched.value.status, fetched.value.headers["content-type"]) == (200, "image/webp")
    seat = ana.view["me"]["id"]
    gm.page.goto(f"{gm.page.url}?as={seat}")
    for person in (tv, ana, gm):
        expect(person.page.locator(".shown img")).to_have_js_property("naturalWidth", 64)

    links = gm.page.locator("main a[href]").evaluate_all("links => links.map((link) => link.href)")
    assert any("/print/sheet/" in link for link in links)
    assert [link for link in links if not link.endswith(f"?as={seat}")] == []
    gm.sees("Ana’s journal is private")
    gm.send("set_scene", title="The gym")
    for person in (tv, ana):
        expect(person.page.locator(".shown")).to_have_count(0)


@pytest.mark.case("C22")
def test_fields_suit_an_iphone(open_room):
    gm = open_room("Vitality is Bizaare").gm
    gm.send("start_session")
    gm.send("add_npc", kind="adult")
    gm.tap("Call for a roll")
    signed = gm.page.locator("input[min^='-']")
    expect(signed.first).to_be_attached()
    assert set(signed.evaluate_all("fields => fields.map((field) => field.inputMode)")) == {""}
    gm.tap("Close", "dialog[open]")
    open_desk(gm, "Files")
    assert gm.page.locator("#pack-form [type=file]").get_attribute("accept") is None
    follow(gm, "Pictures")
    assert "image/*" in gm.page.locator("#new-picture [type=file]").get_attribute("accept")
    gm.page.goto(gm.room.server.url)
    assert gm.page.locator("[type=file][name=pack]").first.get_attribute("accept") is None
