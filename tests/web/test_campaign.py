"""The desk, the log's pages, the screen, and looking through a player's eyes."""

from urllib.parse import unquote

import pytest
from starlette.testclient import TestClient

from homeroom.table.story.plot.recaps.markdown import as_markdown
from homeroom.web.app import create_app
from homeroom.web.site import Site
from tests.support.evenings import EVENINGS
from tests.support.tables import bearer


@pytest.mark.case("C7")
@pytest.mark.parametrize("looker", ["player", "screen", "gm as player"])
@pytest.mark.parametrize("evening", EVENINGS.values(), ids=EVENINGS)
def test_no_secret_leaves_by_any_way_out(tmp_path, evening, looker):
    table = evening(tmp_path)
    me, id = table.state.table.players[0].id, table.live.id
    key, eyes = {
        "player": (table.keys[me], {}),
        "screen": (table.live.screen_key, {}),
        "gm as player": (table.keys["gm"], {"as": me}),
    }[looker]
    api = ["view", "log", "pack", "export", "reference", "rules", "sessions", "sessions/1/recap", "sessions/1/recap.md"]
    api += [f"characters/{one}" for one in table.state.story.cast]
    pages = [
        "log",
        "recap/1",
        "print/cards",
        "print/blank",
        "print/rules",
        *(f"print/sheet/{one}" for one in table.state.story.cast),
    ]
    with TestClient(create_app(Site(table.host)), headers=bearer(key)) as client:
        paths = [*(f"/api/tables/{id}/{path}" for path in api), *(f"/t/{id}/{path}" for path in pages)]
        replies = [client.get(path, params=eyes) for path in paths]
        sent = [reply.text + str(reply.headers) for reply in replies]
        for route in (f"/api/tables/{id}/live", f"/t/{id}/panels"):
            with client.websocket_connect(route + (f"?as={me}" if eyes else "")) as socket:
                sent.append(socket.receive_text())
        assert [text[:80] for text in sent if "MARKER" in text] == []
        assert sum(reply.status_code == 200 for reply in replies) >= 10
        assert client.get(f"/api/tables/{id}/log", params={**eyes, "search": "marker"}).json() == {"entries": []}
        images = [
            client.get(f"/api/tables/{id}/images/{one}", params=eyes).status_code for one in table.state.story.pictures
        ]
        assert images == [200, 404, 404]


def test_a_recap_tells_a_session_as_each_seat_may_know_it(tmp_path):
    table = EVENINGS["sweet-valley-hell"](tmp_path)
    tiffany, chad = (seat.id for seat in table.state.table.players)
    table.gm("end_session")
    table.gm("start_session")
    table.undo(table.gm("set_scene", title="Nowhere"))
    assert table.live.recap(tiffany, 1).sections == {
        "Who was there": ("Pale guy",),
        "Scenes": ("The pier",),
        "Who took on whom": ("Sosh with Pale guy: Chad", "Fight with Pale guy: Tiffany (× 2)"),
        "Who fell": ("Pale guy is knocked out.", "Pale guy is destroyed: beheading."),
        "What came out": (
            "Pale guy has a weakness: once at 0 Body, can be finished by a stake to the heart, by beheading, "
            "or by cremation.",
            "Shown to everyone: The map",
        ),
        "What was earned": ("Tiffany earns 1 Pop: style",),
    }
    assert "Chad is turned" in as_markdown(table.live.recap(chad, 1))
    assert [[scene.title for scene in one.scenes] for one in table.live.log.sessions()] == [[], ["The pier"], []]
    assert table.live.recap("gm", 2).sections == {}


@pytest.mark.case("C13")
def test_downloads_are_named_after_the_table_and_its_text_stays_text(table, client):
    name = 'Daddy’s "A/B" <b>#1?</b>🧛'
    table.host.change(table.live.id, name=name)
    table.gm("set_scene", title="<script>x</script> *y*")
    for path, ending in (("export", ".homeroom.zip"), ("pack", ".toml"), ("sessions/1/recap.md", ": Session 1.md")):
        reply = client.get(f"/api/tables/{table.live.id}/{path}", headers=bearer(table.keys["gm"]))
        assert unquote(reply.headers["content-disposition"].partition("UTF-8''")[2]) == name + ending
    assert r"- \<script\>x\</script\> \*y\*" in reply.text


def test_a_cards_markdown_has_no_raw_html_scripts_or_far_images(table, client):
    note = table.gm(
        "write_note", text="**a** <img src=x onerror=y> [b](javascript:c) ![d](http://far.test/e.png)"
    ).created[0]
    command = {"id": "1", "type": "write_note", "note": note}
    cards = client.post(f"/t/{table.live.id}/preview", json=command, headers=bearer(table.keys["gm"])).text
    assert ("<strong>a</strong>" in cards, "<img" in cards, 'href="javascript' in cards) == (True, False, False)


def test_the_log_is_searched_and_paged(table, client):
    for number in range(205):
        table.gm("say", text=f"Rumour {number} of the {'Pier' if number % 2 else 'mall'}")
    headers, url = bearer(table.keys["gm"]), f"/t/{table.live.id}/log"
    last = client.get(url, headers=headers).text
    assert ("Rumour 204" in last, "Rumour 104" in last, "Earlier entries" in last, "Later entries" in last) == (
        True,
        False,
        True,
        False,
    )
    found = client.get(f"/api/tables/{table.live.id}/log?search=pier+rumour", headers=headers).json()["entries"]
    assert len(found) == 102


def test_what_was_deleted_long_ago_can_still_be_found_and_brought_back(table, client):
    scene = table.gm("prepare_scene", title="Detention <b>").created[0]
    deletion = table.gm("drop_scene", scene=scene)
    for number in range(101):
        table.gm("write_note", title=f"Rumour {number}")
    table.gm("say", text="Nobody has deleted this.")
    headers, url = bearer(table.keys["gm"]), f"/t/{table.live.id}/changes"
    first = client.get(url, headers=headers).text
    assert ("Rumour 100" in first, "Detention" in first, "Earlier changes" in first) == (True, False, True)
    found = client.get(f"{url}?search=deleted", headers=headers).text
    assert ("Detention &lt;b&gt;" in found, str(deletion.number) in found, "Nobody has" in found) == (True, True, False)


def test_lines_and_veils_name_nobody_even_in_the_database(table):
    ana = table.join("Ana")
    for _ in range(2):
        table.send(ana, "add_boundary", kind="line", text="Spiders")
        (row,) = table.last_entry()
        assert (row.command, ana in row.body, "Ana" in row.body) == (None, False, False)
    assert [one.text for one in table.view().boundaries] == ["Spiders"]
    assert table.refused("gm", "undo", entry=row.number).code == "cannot_be_undone"


def test_the_gm_acts_through_a_players_eyes_and_the_log_says_so(table, client):
    ana, ben = table.join("Ana"), table.join("Ben")
    url, say = f"/api/tables/{table.live.id}/commands?as={ana}", {"id": "1", "type": "say", "text": "Hi"}
    assert [client.post(url, headers=bearer(table.keys[seat]), json=say).status_code for seat in (ben, "gm")] == [
        403,
        200,
    ]
    assert table.view(ben).log[-1].by == "the Principal, as Ana"


def test_the_screen_can_do_nothing_and_goes_dark_when_its_link_is_renewed(table, client):
    headers, url = bearer(table.live.screen_key), f"/api/tables/{table.live.id}"
    assert (
        client.post(f"{url}/commands", headers=headers, json={"id": "1", "type": "pause"}).json()["code"] == "read_only"
    )
    with client.websocket_connect(f"{url}/live", headers=headers) as socket:
        socket.receive_json()
        table.gm("renew_screen")
        assert socket.receive()["code"] == 4401
    assert client.get(f"{url}/view", headers=headers).status_code == 401
