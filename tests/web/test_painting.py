"""What the sockets send, for all that they share and splice."""

import json
from collections import Counter

import pytest

from homeroom.host.holders import screen_holder
from homeroom.table.views.changes import patch
from homeroom.web.drawing import drawings
from homeroom.web.drawing.painter import Painter
from tests.support.cove import CoveTable
from tests.support.desk import desk_painter
from tests.support.tables import bearer
from tests.support.valley import ValleyTable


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
    shared = drawings.Drawings()
    painters = {seat: Painter(table.live.game, (), shared) for seat in (ana, ben)}
    mine, theirs = (json.loads(paint(table.view(seat)))["panels"] for seat, paint in painters.items())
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


class Tabs:
    """A page for every seat and the screen."""

    def __init__(self, table, monkeypatch, at_desk=False):
        self.table, self.drawn, shared, render = table, Counter(), drawings.Drawings(), drawings.render
        holders = [*(seat.holder for seat in table.state.table.seats.values()), screen_holder(table.state.table)]
        self.painters = {holder: Painter(table.live.game, (), shared) for holder in holders}
        if at_desk:
            self.painters["gm"] = desk_painter(table, "cards", drawings=shared)
        self.paint()

        def counted(template, *arguments, **context):
            self.drawn[template] += 1
            return render(template, *arguments, **context)

        monkeypatch.setattr(drawings, "render", counted)

    def paint(self):
        return {holder: paint(self.table.view(holder)) or "" for holder, paint in self.painters.items()}


def valley_roll(table):
    teen, _, vamp = table.teen("Tiffany"), table.teen("Zoe"), table.monster("vamp")
    return lambda: table.fight(teen, vamp, [1], [6])


def cove_roll(table):
    zoe, _ = table.student("Zoe"), table.student("Max")
    return lambda: table.send(table.seat(zoe), "roll", dice="2d6", faces="3 4")


@pytest.mark.parametrize("at_desk", [False, True])
@pytest.mark.parametrize(
    ("kind", "set_up", "npc"), [(ValleyTable, valley_roll, {}), (CoveTable, cove_roll, {"kind": "adult"})]
)
def test_a_roll_draws_and_sends_no_more_for_200_npcs_and_200_cards(tmp_path, monkeypatch, kind, set_up, npc, at_desk):
    def cost(count):
        table = kind(tmp_path / str(count))
        roll = set_up(table)
        for number in range(count):
            table.gm("add_npc", name=f"Extra {number}", backstage=True, **npc)
            table.gm("write_note", text=f"Card {number}")
        for _ in range(30):
            table.gm("say", text="Time passes")
        with monkeypatch.context() as counting:
            tabs, before = Tabs(table, counting, at_desk), table.view()
            roll()
            sent = [len(message) for message in tabs.paint().values()]
        changes = patch(before, table.view())
        table.host.close()
        return tabs.drawn, sent, len(changes)

    small, large = cost(1), cost(200)
    assert large == small
    assert 0 < small[0]["panels/lines.html"] <= 2


def test_what_seats_see_alike_is_drawn_once_and_a_character_alone(table, monkeypatch):
    seats = [table.join(name) for name in ("Ana", "Ben", "Cy", "Di")]
    notes = [table.gm("write_note", text=f"Card {number}").created[0] for number in range(3)]
    extras = [table.monster("vamp", backstage=True) for _ in range(3)]
    tabs = Tabs(table, monkeypatch)
    table.send(seats[0], "roll", dice="2d6")
    tabs.paint()
    # The GM can undo it, Ana can ask to, and the rest can do neither.
    assert tabs.drawn == {"panels/lines.html": 1, "panels/entry.html": 3, "panels/latest.html": 3}
    table.gm("write_note", note=notes[1], text="Changed", seen=table.view().desk.notes[1].stamp)
    table.set(extras[2], name="Lestat")
    sent = json.loads(tabs.paint()["gm"])["panels"]
    assert [id for id in sent if id.startswith(("desk", "row", "cast"))] == [
        f"row-{extras[2]}",
    ]
