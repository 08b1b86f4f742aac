"""Players who govern their own table, from their phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.detectives import TALL_PHONE, play_now, take_a_character


@pytest.mark.case("C6")
def test_players_invite_each_other_and_settle_seats_pauses_and_absences(open_room):
    room = open_room(None)
    host = play_now(room, "Sweet Valley Hell")
    take_a_character(host)
    host.tap(re.compile("^Invite friends"))
    expect(host.page.locator("#invite .qr").first).to_be_visible()
    assert "/screen/" in host.page.locator("#screen-address").input_value()
    invite = room.server.url + "/join/" + host.page.locator("#invite-link-1").input_value().partition("/join/")[2]
    host.tap("Close", "#invite")

    def arrive():
        person = room.person(TALL_PHONE)
        person.page.goto(invite)
        return person

    ben = arrive()
    ben.field("Your name").fill("Ben")
    ben.tap("Take a seat")
    take_a_character(ben)
    ben.tap(re.compile("^Pause"))
    host.tap("Play on")
    ben.sees_no("Paused.")

    ben.page.close()
    ben = arrive()
    ben.tap("I’m Ben")
    ben.sees("Tell someone at the table")
    host.sees("Someone says")
    host.tap("Let them in")
    ben.sees("Ready when you are")

    host.tap(re.compile("^Start the"))
    host.sees("Waiting for Ben")
    expect(host.page.get_by_text("Has someone left?")).to_be_hidden()
    host.page.locator(".after-a-wait").evaluate("button => button.getAnimations()[0].finish()")
    host.tap("Has someone left?")
    host.sees("If someone has left")
    host.tap("Mark away: Ben")
    expect(host.page.locator(".riddles")).to_be_visible()
    ben.sees("You are marked away")
    ben.tap("I’m back", ".alerts")
    ben.sees_no("You are marked away")
