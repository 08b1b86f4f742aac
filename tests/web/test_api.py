import json

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.support.tables import HOST_KEY, bearer, commands_of


def test_a_program_makes_a_table_joins_talks_and_reads_the_log(client):
    assert client.get("/healthz").status_code == 200
    made = client.post(
        "/api/tables", headers=bearer(HOST_KEY), json={"game": "sweet-valley-hell", "name": "Friday"}
    ).json()
    url = f"/api/tables/{made['table']}"
    ana = client.post(f"{url}/seats", json={"invite": made["invite"], "name": "Ana"}).json()
    said = client.post(
        f"{url}/commands", headers=bearer(ana["key"]), json={"id": "1", "type": "say", "text": "Hi"}
    ).json()
    entries = client.get(f"{url}/log?after=0", headers=bearer(made["key"])).json()["entries"]
    assert (entries[-1]["entry"], entries[-1]["lines"][0]["text"]) == (said["entry"], "Hi")
    assert client.get(f"{url}/log?after={said['entry']}", headers=bearer(ana["key"])).json() == {"entries": []}
    assert client.get(f"{url}/view", headers=bearer(ana["key"])).json()["me"]["id"] == ana["seat"]
    assert "Friday" in [one["name"] for one in client.get("/api/tables", headers=bearer(HOST_KEY)).json()["tables"]]


def test_a_program_gets_back_a_players_seat_or_the_gms(table, client):
    ana, url, invite = table.join("Ana"), f"/api/tables/{table.live.id}", table.live.invite
    assert client.post(f"{url}/claimable", json={"invite": invite}).json() == {"seats": [{"seat": ana, "name": "Ana"}]}
    claim = client.post(f"{url}/claims", json={"invite": invite, "seat": ana}).json()
    gm = client.post(f"{url}/gm-key", headers=bearer(HOST_KEY)).json()["key"]
    (waiting,) = client.get(f"{url}/view", headers=bearer(gm)).json()["prompts"]
    assert f"shows {claim['number']}." in waiting["details"][0]
    table.gm("answer_claim", claim=waiting["options"][1]["command"]["claim"], approve=True)
    assert client.get(f"{url}/view", headers=bearer(claim["key"])).json()["me"]["name"] == "Ana"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{not json", "The request must be one JSON object, sent as application/json."),
        ("[]", "The request must be one JSON object, sent as application/json."),
        (
            '{"id": "1", "type": "say", "text": "\\ud800"}',
            "The request must be one JSON object, sent as application/json.",
        ),
        ({"id": "1"}, "A command needs a “type”."),
        ({"id": "1", "type": "sya"}, "There is no command “sya”. Did you mean “say”?"),
        (
            {"type": "set_scene", "title": " ", "too": "gm"},
            "“id” is missing. “title” can’t be empty. “too” isn’t something that this takes.",
        ),
        ({"id": "1", "type": "say", "text": "a" * 20_001}, "“text” can be at most 20,000 characters long."),
        ({"id": "1", "type": "add_seat", "name": "a" * 81}, "“name” can be at most 80 characters long."),
        ({"id": "1", "type": "undo", "entry": "last"}, "“entry” must be a whole number."),
        (
            {"id": "1", "type": "edit_character", "character": "x", "fight": "d7"},
            "“fight” must be d4, d6, d8, d10, d12 or d20.",
        ),
        ({"id": "1", "type": "say", "text": "a" * 300_000}, "A command can be at most 256 KB."),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_command_is_refused_in_plain_words(table, client, body, message):
    before = table.last_entry()
    content = body if isinstance(body, str) else json.dumps(body)
    reply = client.post(f"/api/tables/{table.live.id}/commands", headers=bearer(table.keys["gm"]), content=content)
    assert (reply.status_code in (413, 422), set(reply.json())) == (True, {"code", "message"})
    assert sorted(reply.json()["message"].split()) == sorted(message.split())
    assert table.last_entry() == before


def test_a_key_opens_only_its_own_table_and_only_the_host_makes_tables(table, client):
    _, other_key = table.host.create("sweet-valley-hell", "Next door")
    for headers in ({}, bearer("guess"), bearer(other_key), bearer(HOST_KEY)):
        assert client.get(f"/api/tables/{table.live.id}/view", headers=headers).status_code == 401
    new = {"game": "sweet-valley-hell", "name": "Mine"}
    assert client.post("/api/tables", headers=bearer(other_key), json=new).status_code == 401
    assert (
        client.get(f"/api/tables/{table.live.id}/reference", headers=bearer(table.keys[table.join("Ana")])).status_code
        == 403
    )
    assert client.get("/api/tables/nowhere/view", headers=bearer(other_key)).json()["code"] == "no_such_table"


def test_a_cookie_counts_only_from_our_own_pages(table, client):
    client.cookies[f"seat-{table.live.id}"] = table.keys["gm"]
    url, command = f"/api/tables/{table.live.id}", {"id": "1", "type": "say", "text": "Hi"}
    origins = [{}, {"Origin": "null"}, {"Origin": "http://testserver:81"}, {"Origin": "http://testserver"}]
    assert [client.post(f"{url}/commands", headers=one, json=command).status_code for one in origins] == [
        403,
        403,
        403,
        200,
    ]
    with (
        pytest.raises(WebSocketDisconnect),
        client.websocket_connect(f"{url}/live", headers={"Origin": "http://other.test"}),
    ):
        pass


def test_the_socket_sends_the_view_at_once_then_only_changes_and_closes_on_removal(table, client):
    ana = table.join("Ana")
    with client.websocket_connect(f"/api/tables/{table.live.id}/live", headers=bearer(table.keys[ana])) as socket:
        assert socket.receive_json()["me"]["name"] == "Ana"
        table.gm("write_note", text="Nothing to see")
        socket.send_text("ping")
        assert socket.receive_text() == "pong"
        table.gm("set_scene", title="The mall")
        assert socket.receive_json()["scene"] == "The mall"
        table.insist("remove_seat", seat=ana)
        assert socket.receive()["code"] == 4401


def test_the_description_has_every_command_and_no_loose_reference(table, client):
    description = client.get("/openapi.json")
    schemas = description.json()["components"]["schemas"]
    described = {
        schemas[one["$ref"].rpartition("/")[2]]["properties"]["type"]["const"] for one in schemas["Command"]["anyOf"]
    }
    assert described >= set(commands_of(table.live.game)) > {"say", "exchange"}
    references = {part.partition('"')[0] for part in description.text.split("#/components/schemas/")[1:]}
    assert references <= set(schemas)


@pytest.mark.case("C7")
def test_no_secret_is_in_any_byte_sent_to_another_player(table, client):
    tiffany, chad = table.teen(), table.teen("Chad")
    me, him, url = table.seat(tiffany), table.seat(chad), f"/api/tables/{table.live.id}"
    client.cookies[f"seat-{table.live.id}"] = table.keys[me]
    client.headers["Origin"] = "http://testserver"
    vamp = table.monster("vamp", name="MARKER_name", alias="Pale guy")
    hidden = table.gm("add_npc", name="MARKER npc", about="MARKER role", backstage=True).created[0]
    table.sosh(vamp, chad, [6, 6, 6], [1], money=200)
    secrets = [
        table.choose(text="MARKER command"),
        table.gm("write_note", topic="MARKER topic", text="MARKER note"),
        table.gm("roll", dice="d6 MARKER roll", secret=True),
        table.send(him, "say", to="gm", text="MARKER whisper"),
        table.by(chad, "describe", field="home", text="MARKER home"),
        table.by(vamp, "describe", field="notes", text="MARKER plans"),
        table.by(hidden, "describe", field="looks", text="MARKER looks"),
        table.gm("turn", character=chad, by=vamp),
    ]
    table.undo(table.undo(secrets[3]))
    table.send(him, "ask_undo", entry=secrets[4].number)
    pages = [
        f"{url}/view",
        f"{url}/log",
        f"{url}/rules",
        f"{url}/reference",
        "/",
        f"/t/{table.live.id}",
        f"/t/{table.live.id}/log",
    ]
    sent = [client.get(page).text for page in pages]
    tries = [{"type": name, "entry": entry.number} for entry in secrets for name in ("undo", "ask_undo")]
    for target in (vamp, hidden, chad):
        tries += [
            {"type": "exchange", "character": tiffany, "target": target, "skill": "sosh", "pops": 9},
            {"type": "exchange", "character": target, "target": tiffany, "skill": "fight"},
            {"type": "describe", "character": target, "field": "home", "seen": "old"},
            {"type": "finish", "character": tiffany, "target": target, "method": "fire"},
            {"type": "shift", "character": target, "form": "bat"},
            {"type": "leave_host", "host": target},
            {"type": "exchange", "character": tiffany, "target": target, "skill": "fight"},
        ]
    for number, command in enumerate(tries):
        for route in (f"{url}/preview", f"/t/{table.live.id}/preview", f"{url}/commands"):
            sent.append(client.post(route, json={"id": str(number), **command}).text)
    for route in (f"{url}/live", f"/t/{table.live.id}/panels"):
        with client.websocket_connect(route) as socket:
            sent.append(socket.receive_text())
    assert "Pale guy" in sent[-1]
    assert [text for text in sent if "MARKER" in text or "Vamp" in text or table.live.invite in text] == []
    assert table.everything_sent_to("gm").count("MARKER") > 10
