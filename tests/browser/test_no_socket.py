"""Pages in a browser whose sockets won't open."""

from playwright.sync_api import expect

from tests.support.browsers import LAPTOP
from tests.support.desk import leave_desk, open_desk

BREAK_SOCKETS = """
window.Working = WebSocket;
window.WebSocket = class {
  readyState = 0;
  constructor() { %s }
  close() {}
};
"""
FAILS, THROWS, HANGS = "setTimeout(() => this.onclose?.({ code: 1006 }));", "throw new Error('No');", ""


def test_the_gm_a_player_and_the_tv_play_by_polling_and_go_back_to_the_socket(room):
    gm, ana, tv = room.gm, room.join("Ana"), room.person(LAPTOP)
    for person, fault in ((gm, FAILS), (ana, THROWS), (tv, HANGS)):
        person.page.add_init_script(BREAK_SOCKETS % fault)
    for person in (gm, ana):
        person.page.reload()
        person.received.clear()
    gm.from_menu("Invite")
    tv.page.goto(gm.page.locator("#screen-address").input_value())
    gm.tap("Close", "#invite")
    gm.field("Scene").fill("The mall")
    gm.tap("Set scene")
    for person in (ana, tv):
        person.sees("The mall")

    open_desk(gm, "New card")
    gm.field("Can be told").fill("Nine **holes**")
    gm.tap("Add card")
    gm.sees("Nobody knows it yet")
    leave_desk(gm)
    gm.from_menu("Seats")
    expect(gm.page.locator("#seats small").first).to_have_text("Connected")
    table = ana.page.url
    ana.page.goto("about:blank")
    expect(gm.page.locator("#seats small").first).to_have_text("Not connected")
    ana.page.goto(table)
    ana.sees("Hi, Ana!")
    expect(gm.page.locator("#connection")).to_be_hidden()
    assert gm.received == ana.received == tv.received == []

    # The longer a page has polled, the longer it waits to try a socket.
    gm.page.reload()
    gm.from_menu("Seats")
    with gm.page.expect_websocket(timeout=40_000) as opened:
        gm.page.evaluate("() => { window.WebSocket = Working; }")
    if not gm.received:
        opened.value.wait_for_event("framereceived")
    polls = []
    gm.page.on("request", lambda request: "/poll" in request.url and polls.append(request))
    gm.tap("Remove Ana")
    gm.tap("Go ahead")
    gm.sees("Nobody has sat down yet", "#seats")
    ana.sees("no longer has a seat")
    assert polls == []
    room.errors[:] = [error for error in room.errors if "401" not in error]
