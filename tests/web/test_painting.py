"""What the sockets send, for all that they share and splice."""

import json

from homeroom.web.painter import Painter


def test_a_socket_sends_the_same_view_as_a_request(table, client):
    ana = table.join("Ana")
    table.send(ana, "say", text='"}]} Zoë')
    headers, here = {"Authorization": f"Bearer {table.keys[ana]}"}, f"/api/tables/{table.live.id}"
    with client.websocket_connect(f"{here}/live", headers=headers) as socket:
        assert socket.receive_json() == client.get(f"{here}/view", headers=headers).json()


def test_a_change_that_only_bears_on_a_preview_asks_for_it_again_and_paints_nothing(table):
    ana = table.join("Ana")
    teen = table.send(ana, "build", fight="d6", sosh="d6").created[0]
    paint = Painter(table.live.game, ())
    paint(table.view(ana))
    table.gm("set_house_rules", ties="next-highest")
    message = json.loads(paint(table.view(ana)))
    assert message["stale"] == [f"roller-{teen}"]
    assert f"roller-{teen}" not in message["panels"]
    assert paint(table.view(ana)) is None


def test_seats_share_no_html_of_a_panel_that_they_see_differently(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    table.send(ana, "write_journal", text="I suspect Ben", seen=table.view(ana).journal.stamp)
    mine, theirs = (json.loads(Painter(table.live.game, ())(table.view(seat)))["panels"] for seat in (ana, ben))
    assert ("I suspect" in mine["my-seat"], "I suspect" in theirs["my-seat"]) == (True, False)
