"""Who may do what. Each command and route has its roles stated here, and one that has none fails."""

import io
from dataclasses import dataclass
from itertools import count

import pytest
from fastapi.routing import iter_route_contexts
from starlette.staticfiles import StaticFiles
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from homeroom.games import GAMES
from homeroom.web.app import create_app
from tests.support.evenings import EVENINGS, photo
from tests.support.tables import HOST_KEY, bearer, commands_of, unhurried

ROLES = ("nobody", "invited", "player", "other gm", "tv", "gm", "host")
ANYONE, HOST, INVITED, GM = set(ROLES), {"host"}, {"invited"}, {"gm"}
PLAYING, WATCHING = {"player", "gm"}, {"player", "gm", "tv"}

SHARED_FOR_PLAYERS = "write_journal pause add_boundary mark_away say roll ask_undo decline_undo describe build"
SHARED_FOR_PLAYERS += " load_character pass_on suggest answer_suggestion vote set_tie drop_tie jot drop_jotting star"
SHARED_FOR_PLAYERS += """ set_face look ask_about show lean try_something use_power let_stand begin_episode go_on go
    hang_out ask_hint accuse run_away not_yet bring_friend tick_grid retry rename_seat"""
SHARED_FOR_THE_GM = """write_note tell_note delete_note set_scene hold_rolls show_odds resume load_pack show_picture
    remove_picture lift_boundary prepare_scene drop_scene start_scene add_seat remove_seat answer_claim set_invite
    return_seat renew_screen undo lend move delete_character start_session rest set_house_rules reveal add_person
    add_npc edit_character line_up keep_npc set_fate end_session bring_on close_thread set_clock tick_clock drop_clock
    answer_cue pose_choice close_choice settle_consequence move_scene edit_recap set_scene_foe set_scene_choice
    run_episode hand_over report_fault ask_oracle write_episode prepare_mystery delete_mystery load_stock drop_stock"""
FOR_PLAYERS = {
    "sweet-valley-hell": """exchange answer type_faces cancel_exchange finish choose withdraw bite shift apocalypse
        leave_host""",
    "vitality-is-bizaare": """attempt first_aid oppose roll_task cancel_task end_turn use_aspect allow_aspect
        resist_aspect cancel_aspect ask answer unpin reroll ask_opening withdraw_opening declare_actions
        accept_roll choose_fate""",
}
FOR_THE_GM = {
    "sweet-valley-hell": """award_pops set_purse add_monster form_mob break_up_mob set_power make_monster
        face_obstacle allow_exchange lay_out grant_dice hold_foe use_real_dice move_hits end_fight retreat bring_back
        turn set_omen_reach lift_omen possess drop_homebrew""",
    "vitality-is-bizaare": """rule_on
        load_genre add_secret drop_secret reveal_secret call_for_roll judge set_difficulty harm
        judge_death set_order roll_order next_round surprise test_aspect approve_jaunt judge_opening complicate
        tell_complication forget_person""",
}

ROUTES = {
    "GET /": ANYONE,
    "GET /healthz": ANYONE,
    "GET /faces/{game}/{face}.svg": ANYONE,
    "GET /openapi.json": ANYONE,
    "GET /host/{key:path}": HOST,
    "GET /lobby/{code}": INVITED,
    "GET /screen/{table}/{key}": {"tv"},
    # Someone who is seated already is sent on to their seat, whatever the link says.
    "GET /join/{table}/{invite}": INVITED | PLAYING,
    "GET /t/{table}/join": INVITED | PLAYING,
    "POST /t/{table}/join": INVITED | PLAYING,
    # These two do something only for a key whose request is waiting, which none of these roles has.
    "POST /t/{table}/withdraw": WATCHING,
    "DELETE /api/tables/{table}/claims": set(),
    # This one is the host's, at a table with no GM.
    "PATCH /api/tables/{table}/claims": set(),
    "POST /api/tables/{table}/seats": INVITED,
    "POST /api/tables/{table}/claimable": INVITED,
    "POST /api/tables/{table}/claims": INVITED,
    "GET /api/tables/{table}/view": WATCHING,
    "GET /api/tables/{table}/log": WATCHING,
    "GET /api/tables/{table}/rules": WATCHING,
    "GET /api/tables/{table}/images/{image}": WATCHING,
    "GET /api/tables/{table}/sessions": WATCHING,
    "GET /api/tables/{table}/sessions/{session}/recap": WATCHING,
    "GET /api/tables/{table}/sessions/{session}/recap.md": WATCHING,
    "WS /api/tables/{table}/live": WATCHING,
    "WS /t/{table}/panels": WATCHING,
    "POST /t/{table}/poll": WATCHING,
    "GET /t/{table}": INVITED | WATCHING,
    "GET /t/{table}/log": WATCHING,
    "GET /t/{table}/recap/{session}": WATCHING,
    "GET /t/{table}/print/blank": WATCHING,
    "GET /t/{table}/print/rules": WATCHING,
    "GET /t/{table}/print/sheet/{character}": PLAYING,
    "GET /api/tables/{table}/characters/{character}": PLAYING,
    "POST /api/tables/{table}/commands": PLAYING,
    "POST /api/tables/{table}/preview": PLAYING,
    "POST /api/tables/{table}/files": PLAYING,
    "POST /api/tables/{table}/images": PLAYING,
    "POST /t/{table}/commands": PLAYING,
    "POST /t/{table}/preview": PLAYING,
    "POST /t/{table}/files": PLAYING,
    "POST /t/{table}/images": PLAYING,
    "GET /api/tables/{table}/invite": GM,
    "GET /t/{table}/desk": GM,
    "GET /t/{table}/changes": GM,
    "GET /t/{table}/desk/titles": GM,
    "GET /api/tables/{table}/reference": GM,
    "GET /api/tables/{table}/export": GM,
    "GET /api/tables/{table}/pack": GM,
    "GET /t/{table}/print/cards": GM,
    "GET /t/{table}/print/desk": GM,
    "GET /api/tables": HOST,
    "POST /api/tables": HOST,
    "POST /api/tables/demo": HOST,
    "POST /api/tables/import": HOST,
    "PATCH /api/tables/{table}": HOST,
    "DELETE /api/tables/{table}": HOST,
    "POST /api/tables/{table}/gm-key": HOST,
    "POST /tables": HOST,
    "POST /api/tables/{table}/export": HOST,
    "POST /demo": HOST,
    "POST /play": HOST,
    "POST /t/{table}/play": HOST,
    "GET /t/{table}/host": HOST,
    "POST /t/{table}/host": HOST,
    "POST /t/{table}/spoil": HOST,
    "GET /discord": HOST,
    "POST /discord/code": HOST,
    "POST /discord/unlink": HOST,
    "POST /import": HOST,
    "POST /t/{table}/gm": HOST,
    "POST /t/{table}/change": HOST,
    "GET /t/{table}/delete": HOST,
    "POST /t/{table}/delete": HOST,
}

SHUT_OUT = {"bad_key", "gm_only", "read_only"}
"""The refusals that are about who sent a command, and not about what it says."""


def secrets_of(table):
    """The one secret that each role has."""
    return {
        "nobody": "nothing",
        "invited": table.live.invite,
        "player": table.keys[table.state.table.players[0].id],
        "other gm": table.host.create(table.game, "Next door")[1],
        "tv": table.live.screen_key,
        "gm": table.keys["gm"],
        "host": HOST_KEY,
    }


def senders(game):
    return {
        **dict.fromkeys(f"{SHARED_FOR_PLAYERS} {FOR_PLAYERS[game]}".split(), PLAYING),
        **dict.fromkeys(f"{SHARED_FOR_THE_GM} {FOR_THE_GM[game]}".split(), GM),
    }


def least(schema, definitions):
    """The plainest value that fits a JSON schema."""
    if "$ref" in schema:
        return least(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return least(schema["anyOf"][0], definitions)
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: least(schema["properties"][name], definitions) for name in schema.get("required", ())}
    if schema["type"] == "array":
        return [least(schema["items"], definitions)] * schema.get("minItems", 0)
    return {"string": "d6", "integer": schema.get("minimum", 1), "boolean": True}[schema["type"]]


@pytest.mark.parametrize("game", GAMES)
def test_every_command_has_its_roles_stated(game):
    assert set(commands_of(GAMES[game])) == set(senders(game))


@pytest.mark.parametrize("way", ["commands", "preview"])
@pytest.mark.parametrize("game", GAMES)
def test_each_command_is_heard_from_its_roles_and_no_others(tmp_path, game, way):
    table, heard = EVENINGS[game](tmp_path), {}
    secrets = secrets_of(table)
    with TestClient(create_app(unhurried(table))) as client:
        for name, kind in commands_of(GAMES[game]).items():
            schema, heard[name] = kind.model_json_schema(), set()
            command = least(schema, schema.get("$defs")) | {"type": name, "id": name}
            table.live.game.command_reader.validate_python(command)
            secrets["tv"] = table.live.screen_key
            for role, secret in secrets.items():
                before = table.last_entry()
                reply = client.post(f"/api/tables/{table.live.id}/{way}", json=command, headers=bearer(secret))
                if reply.json().get("code") in SHUT_OUT:
                    assert (reply.status_code in (401, 403), table.last_entry()) == (True, before)
                else:
                    heard[name].add(role)
    assert heard == senders(game)


@pytest.mark.parametrize("name", ["join", "claim_seat", "withdraw_claim", "add_picture"])
def test_a_command_that_has_a_route_of_its_own_cannot_be_sent_as_a_plain_one(table, name):
    assert "There is no command" in table.refused("gm", name).message


def test_every_route_has_its_roles_stated(client):
    found = set()
    for route in iter_route_contexts(client.app.routes):
        if not isinstance(getattr(route, "app", None), StaticFiles):
            found |= {f"{method} {route.path}" for method in (route.methods or {"WS"}) - {"HEAD"}}
    assert found == set(ROUTES)


@dataclass
class Caller:
    """Makes a request that is right in every way, with one role's secret wherever a secret can go."""

    client: TestClient
    table: object
    role: str
    secret: str
    by_cookie: bool
    ids = count()

    def gets_through(self, route):
        method, path = route.split()
        url, headers = self.address(path), self.headers()
        if method == "WS":
            try:
                with self.client.websocket_connect(url, headers=headers) as socket:
                    return bool(socket.receive_json())
            except WebSocketDisconnect:
                return False
        self.client.cookies.clear()
        reply = self.client.request(method, url, headers=headers, follow_redirects=False, **self.body(route))
        if reply.text.startswith('{"code":"replaces_portrait"'):
            return True
        if reply.status_code == 200 and path.startswith("/t/") and method == "POST":
            return "only shows the table" not in reply.text and '"code"' not in reply.text[:8]
        assert reply.status_code < 400 or reply.status_code in (401, 403, 404), (route, self.role, reply.text)
        return reply.status_code < 400

    @property
    def character(self):
        player = self.table.state.table.players[0].id
        return next(one.id for one in self.table.state.story.cast.values() if one.seat == player)

    def address(self, path):
        return path.replace(":path", "").format(
            table=self.table.live.id,
            key=self.secret,
            invite=self.secret,
            code=self.client.app.state.site.lobby if self.role == "invited" else self.secret,
            image=self.table.view().pictures[0].id,
            character=self.character,
            session=1,
            game=self.table.game,
            face="teen-1",
        )

    def headers(self):
        table = self.table.live.id
        if self.by_cookie:
            cookies = "; ".join(f"{name}={self.secret}" for name in ("host", f"seat-{table}", f"invite-{table}"))
            return {"Cookie": cookies, "Origin": "http://testserver"}
        cookie = f"invite-{table}={self.secret}"
        return {**bearer(self.secret), "Cookie": cookie, "Origin": "http://testserver"}

    def body(self, route):
        table, new = self.table, f"Request {next(self.ids)}"
        last, game = route.rpartition("/")[2], {"game": self.table.game, "name": new}
        if route.startswith("GET"):
            return {}
        if last == "import":
            table.host.export_to(table.live.id, file := io.BytesIO())
            return {"content": file.getvalue()} if "/api/" in route else {"files": {"file": file.getvalue()}}
        foe = next(one.id for one in table.state.story.cast.values() if one.name == "Foe")
        exchange = {"type": "exchange", "character": self.character, "target": foe, "skill": "fight"}
        return {
            "POST /api/tables": {"json": game},
            "POST /api/tables/demo": {"json": {"game": table.game}},
            "PATCH /api/tables/{table}": {"json": {"archived": False}},
            "PATCH /api/tables/{table}/claims": {"json": {"seat": "any", "number": 10, "approve": True}},
            "DELETE /api/tables/{table}": {"params": {"confirm": table.live.name}},
        }.get(route) or {
            "spoil": {"data": {"by": "export"}},
            "commands": {"json": {"id": new, "type": "say", "text": "Hi"}},
            "preview": {"json": {"id": new, **exchange}},
            "files": {"params": {"id": new, "type": "say"}, "content": "Hi"},
            "images": {"params": {"id": new, "character": self.character}, "content": photo(8, 8)},
            "seats": {"json": {"invite": self.secret, "name": new}},
            "claimable": {"json": {"invite": self.secret}},
            "claims": {"json": {"invite": self.secret, "seat": table.state.table.players[0].id}},
        }.get(last, {"data": {"id": new, **game}})


@pytest.mark.parametrize(
    ("by_cookie", "deleting"),
    [(False, "DELETE /api/tables/{table}"), (True, "POST /t/{table}/delete")],
    ids=["bearer", "cookie"],
)
def test_each_route_lets_its_roles_through_and_no_others(tmp_path, by_cookie, deleting):
    table = EVENINGS["sweet-valley-hell"](tmp_path)
    table.monster("vamp", name="Foe")
    secrets = secrets_of(table)
    others = [route for route in ROUTES if route not in ("DELETE /api/tables/{table}", "POST /t/{table}/delete")]
    if not by_cookie:
        others.remove("GET /t/{table}")  # Only a browser has any use for it.
    routes = [*others, deleting]
    with TestClient(create_app(unhurried(table))) as client:
        callers = [Caller(client, table, role, secrets[role], by_cookie) for role in ROLES]
        through = {route: {one.role for one in callers if one.gets_through(route)} for route in routes}
    assert through == {route: ROUTES[route] for route in routes}


def test_only_the_gm_looks_through_anothers_eyes_and_then_has_only_that_players_rights(table, client):
    ana, url = table.join("Ana"), f"/api/tables/{table.live.id}"
    table.join("Ben")
    keys = (table.keys["Ben"], table.live.screen_key, table.keys["gm"])
    seen = {
        path: [client.get(f"{url}/{path}", headers=bearer(key)).status_code for key in keys]
        for path in (f"view?as={ana}", f"export?as={ana}")
    }
    assert list(seen.values()) == [[403, 403, 200], [403, 403, 403]]
    assert client.get(f"{url}/export?as=gm", headers=bearer(keys[0])).status_code == 403
