"""The browser's Back, and the log's undo."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, PHONE
from tests.support.stage import TALL_PHONE, at_the_food_court, check_sight, taps


def back(person):
    person.page.evaluate("history.back()")


def test_back_closes_a_dialog_then_a_tab_then_a_card_before_it_leaves(room):
    (ana,) = at_the_food_court(room, ("Ana",))
    page, table = ana.page, ana.page.url
    page.goto(room.server.url)
    page.goto(table)
    ana.face("Lindsay")
    ana.go_to("Me")
    ana.field("Your private journal").fill("Dear diary")
    ana.tap("Menu")
    back(ana)
    expect(page.locator("#menu")).to_be_hidden()
    expect(page.locator("#pane-me")).to_be_visible()
    back(ana)
    ana.sees("Head cheerleader.", "#slot-spotlight")
    back(ana)
    ana.sees_no("Head cheerleader.", "#slot-spotlight")
    assert page.url == table
    assert "Dear diary" in str(ana.view)

    # What was closed by hand, or by a reload, costs no extra Back.
    ana.go_to("Notes")
    ana.tap("Menu")
    ana.tap("Close", "#menu")
    page.reload()
    ana.sees("red", "#set")
    back(ana)
    expect(page).to_have_url(room.server.url + "/")


@pytest.mark.case("C4")
@pytest.mark.parametrize("device", [LAPTOP, PHONE | {"viewport": LAPTOP["viewport"]}], ids=["mouse", "finger"])
def test_a_second_tap_where_the_undo_was_undoes_nothing_more(room, device):
    gm = room.person(device)
    gm.context.add_cookies(room.gm.context.cookies())
    gm.page.goto(room.gm.page.url)
    for number in range(30):
        gm.send("say", text=f"Line {number}.")
    gm.sees("Line 29.", "#slot-log")
    press = gm.page.touchscreen.tap if device.get("has_touch") else gm.page.mouse.click
    last = gm.page.locator("#slot-log .entry").last
    last.hover()
    box = last.locator(".undo").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    press(*spot)
    gm.sees("Undone", "#slot-log")
    expect(gm.button("Undo", "#slot-log")).to_have_count(0)
    press(*spot)
    gm.send("say", text="After.")
    gm.sees("After.", "#slot-log")
    gm.sees_no("Redone", "#slot-log")
    expect(gm.page.locator("#slot-log .entry", has_text="Undone")).to_have_count(1)
    gm.use_tool("Undo", "Undone")
    gm.sees("Redone", "#slot-log")


def test_undoing_a_sessions_start_says_what_goes_with_it(room):
    gm, _ = room.gm, room.join("Ana")
    gm.send("start_session")
    gm.use_tool("Undo", "Session 1 begins")
    gm.sees("Ana starts the session with 2 Pops and $400.", "#confirm")
    back(gm)
    expect(gm.page.locator("#confirm")).to_be_hidden()
    assert gm.view["play"]["in_session"]


def test_on_a_full_stage_a_player_asks_to_undo_a_roll_in_one_tap_and_can_reach_luck(open_room):
    room = open_room("Vitality is Bizaare")
    gm, (ana, *_) = room.gm, at_the_food_court(room, ("Ana", "Ben", "Cy", "Di"))
    ana.tap("Try something")
    expect(ana.button("Luck: spend Ité on a lucky opening")).to_be_visible()
    gm.send("set_difficulty", difficulty=5)
    ana.send("attempt", character=ana.view["play"]["characters"][0]["id"], using="Geek", face=19)
    ana.sees("19 + Geek", "#slot-latest")
    ana.tap("Put the dice away")
    check_sight(ana, 14, [TALL_PHONE["viewport"]])
    with taps(ana, 1):
        ana.tap("Ask the Director to undo this", "#slot-latest")
        gm.sees("undo", "#slot-prompts")


def test_a_click_on_the_log_after_talking_opens_the_entry_that_was_under_it(room):
    gm = room.gm
    for number in range(30):
        gm.send("say", text=f"Line {number}.")
    gm.sees("Line 29.")
    gm.page.locator("#pane-log .composer textarea").click()
    entry = gm.page.locator("#slot-log .entry", has_text="Line 25.")
    before = entry.bounding_box()
    entry.get_by_text("Line 25.").click(delay=100)
    expect(entry).to_have_attribute("data-local-open", "")
    assert entry.bounding_box() == before
