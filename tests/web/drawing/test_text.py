"""What people type stays text, wherever it is shown."""

import re
from urllib.parse import unquote

import pytest
from starlette.testclient import TestClient

from homeroom.web.app import create_app
from homeroom.web.site import Site
from tests.support.cove import CoveTable
from tests.support.tables import HOST_KEY, bearer
from tests.support.valley import ValleyTable

TYPED = "\"'><x-typed>{{7*191}}"


def valley(folder):
    table = ValleyTable(folder)
    teen = table.teen(TYPED)
    table.gm("make_monster", name=f"Kind {TYPED}", body=3, fight="d6", finisher=TYPED)
    table.fight(teen, table.monster("vamp", name=f"Vamp {TYPED}", alias=TYPED), [6], [1])
    return table, teen


def cove(folder):
    table = CoveTable(folder)
    student = table.student(TYPED)
    table.gm("start_session")
    table.by(student, "attempt", using="STR", what=TYPED, target=table.adult(f"Mr. {TYPED}", secret=TYPED))
    return table, student


@pytest.mark.parametrize("evening", [valley, cove])
def test_no_page_or_panel_takes_typed_text_for_markup(tmp_path, evening):
    table, character = evening(tmp_path)
    live, player = table.live, table.seat(character)
    table.host.change(live.id, name=TYPED)
    table.by(character, "describe", field="looks", text=TYPED)
    table.gm("start_scene", scene=table.gm("prepare_scene", title=TYPED, read_aloud=TYPED, text=TYPED).created[0])
    table.gm("write_note", topic=TYPED, title=TYPED, text=TYPED)
    for type, fields in (("say", {}), ("write_journal", {}), ("add_boundary", {"kind": "veil"})):
        table.send(player, type, text=TYPED, **fields)
    table.send(player, "roll", dice="d6 for <x-typed>")
    pages = ["", "/log", f"/log?search={TYPED}", "/recap/1", f"/print/sheet/{character}", "/join", "/delete"]
    shown = {}
    with TestClient(create_app(Site(table.host))) as client:
        for seat, key in (("gm", table.keys["gm"]), ("player", table.keys[player]), ("tv", live.screen_key)):
            cookies = {"Cookie": f"host={HOST_KEY}; seat-{live.id}={key}; invite-{live.id}={live.invite}"}
            with client.websocket_connect(f"/t/{live.id}/panels", headers=bearer(key)) as socket:
                shown[seat, "panels"] = str(socket.receive_json())
            for path in ["/", *(f"/t/{live.id}{page}" for page in pages)] if seat != "tv" else []:
                shown[seat, path] = client.get(path, headers=cookies).text
    assert [place for place, html in shown.items() if "&lt;x-typed&gt;{{7*191}}" not in html] == []
    assert [place for place, html in shown.items() if "<x-typed" in html] == []


@pytest.mark.parametrize("name", ['a"; filename="b.exe', "..\\../x", "%0d%0aSet-Cookie: a=b", "柔\u2028\x85柔"])
def test_a_downloads_name_cannot_leave_its_place_in_the_header(table, client, name):
    table.host.change(table.live.id, name=name)
    reply = client.get(f"/api/tables/{table.live.id}/pack", headers=bearer(table.keys["gm"]))
    form = r"""attachment; filename="[\w .-]+\.toml"; filename\*=UTF-8''([\w%.~-]+)"""
    assert unquote(re.fullmatch(form, reply.headers["content-disposition"], re.ASCII)[1]) == f"{name}.toml"


@pytest.mark.parametrize("path", ["/", "/nowhere", "/api/tables", "/static/css/print.css"])
def test_every_answer_forbids_inline_scripts_framing_and_sniffing(client, path):
    headers = client.get(path).headers
    policy = headers["content-security-policy"]
    assert ("default-src 'self'" in policy, "frame-ancestors 'none'" in policy, "unsafe" in policy) == (
        True,
        True,
        False,
    )
    assert headers["x-content-type-options"] == "nosniff"


def test_a_recap_links_to_the_next_if_there_is_one(tmp_path):
    table, _ = valley(tmp_path)
    table.insist("end_session")
    table.gm("start_session")
    path, last = f"/t/{table.live.id}/recap", table.state.story.session
    with TestClient(create_app(Site(table.host))) as client:
        before, latest = (client.get(f"{path}/{one}", headers=bearer(table.keys["gm"])) for one in (last - 1, last))
    assert f'href="{path}/{last}?">The recap after' in before.text
    assert (latest.status_code, "The recap after" in latest.text) == (200, False)
