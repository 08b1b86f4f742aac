"""What the screen, a player and a GM in a player's place are each shown."""

import io
import json

import pytest
from PIL import Image

from homeroom.web.drawing.painter import Painter
from tests.support.tables import bearer


def add_handout(table, client, title):
    content = io.BytesIO()
    Image.new("RGB", (8, 8)).save(content, "PNG")
    address = f"/api/tables/{table.live.id}/images?id={title}&title={title}"
    return client.post(address, headers=bearer(table.keys["gm"]), content=content.getvalue()).json()["created"][0]


@pytest.mark.case("C22")
def test_a_handout_stays_for_the_scene_and_goes_with_it_an_undo_or_its_removal(table, client):
    ana, ben = table.join("Ana"), table.join("Ben")
    plan, letter = add_handout(table, client, "Plan"), add_handout(table, client, "Letter")

    def on_show():
        screen = table.live.view(table.live.holder_of(table.live.screen_key))
        return [view.on_show for view in (table.view(ana), table.view(ben), screen)]

    table.gm("show_picture", picture=plan)
    to_ana = table.gm("show_picture", picture=letter, seat=ana)
    for _ in range(40):
        table.gm("say", text="Time passes")
    table.restart()
    assert on_show() == [letter, plan, plan]
    assert f"shown-{plan}" in json.loads(Painter(table.live.game, ())(table.view(ben)))["panels"]
    table.undo(to_ana)
    assert on_show() == [plan] * 3
    scene = table.gm("set_scene", title="The gym")
    assert on_show() == [None] * 3
    table.undo(scene)
    assert on_show() == [plan] * 3
    table.insist("remove_picture", picture=plan)
    assert on_show() == [None] * 3


@pytest.mark.case("C17")
def test_a_journal_is_neither_read_nor_written_through_its_players_eyes(table, client):
    ana = table.join("Ana")
    table.send(ana, "write_journal", text="I suspect Ben")
    stamp = table.view(ana).journal.stamp
    headers, here = bearer(table.keys["gm"]), f"/api/tables/{table.live.id}"
    received = [client.get(f"{here}/view?as={ana}", headers=headers).text]
    for address in (f"{here}/live", f"/t/{table.live.id}/panels"):
        with client.websocket_connect(f"{address}?as={ana}", headers=headers) as socket:
            received.append(socket.receive_text())
    assert ("journal is private" in received[-1], "journal-form" in received[-1]) == (True, False)
    for seen in (None, "stale"):
        command = {"type": "write_journal", "id": f"try {seen}", "text": "Gone", "seen": seen}
        reply = client.post(f"{here}/commands?as={ana}", headers=headers, json=command)
        assert (reply.status_code, reply.json()["code"]) == (403, "player_only")
        received.append(reply.text)
    assert [text for text in received if "suspect" in text or stamp in text] == []
    assert table.view(ana).journal.text == "I suspect Ben"
