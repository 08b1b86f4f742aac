"""What the sockets send, for all that they share and splice."""

import json

from homeroom.web.drawing.painter import Painter
from tests.support.tables import bearer


def test_a_socket_sends_the_same_view_as_a_request(table, client):
    ana = table.join("Ana")
    table.send(ana, "say", text='"}]} Zoë')
    headers, here = bearer(table.keys[ana]), f"/api/tables/{table.live.id}"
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


def test_a_dialog_is_drawn_only_while_it_is_open_and_only_for_the_gm(table):
    ana = table.join("Ana")
    vamp = table.gm("add_monster", kind="vamp").created[0]
    gms, anas = Painter(table.live.game, ()), Painter(table.live.game, ())

    def dialog(paint=gms, seat="gm"):
        return json.loads(paint(table.view(seat)))["panels"].get(f"panel-about-{vamp}")

    assert dialog() is None
    for paint in (gms, anas):
        paint.open(f"about-{vamp}")
    assert ("Regeneration" in dialog(), dialog(anas, ana)) == (True, None)
    table.set(vamp, name="Lestat")
    assert "Lestat" in dialog()
    gms.open("")
    table.set(vamp, name="Louis")
    assert dialog() is None
    gms.open(f"about-{vamp}")
    assert "Louis" in dialog()
    table.gm("delete_character", character=vamp)
    assert dialog() == ""
