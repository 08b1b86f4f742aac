"""Making a table with no GM, Play now, and what the host's key does and doesn't open there."""

import base64
import re
import tomllib

import pytest
import tomli_w

from homeroom.games import GAMES
from homeroom.host.no_gm import create_without_gm
from homeroom.table.tools.seats import Join
from tests.support.evenings import photo
from tests.support.small_case import GAME, TITLE, small_pack
from tests.support.tables import HOST_KEY, bearer
from tests.support.terminal import homeroom

HOST = bearer(HOST_KEY)


def make(client, **fields):
    return client.post("/api/tables", json={"game": GAME, "name": "Friday", "gm": "substitute", **fields}, headers=HOST)


def seat_at(client, made, name):
    return client.post(f"/api/tables/{made['table']}/seats", json={"invite": made["invite"], "name": name}).json()


def told(live):
    return [line.text for entry in live.shown_log.page_after("screen", 0, 999) for line in entry.lines]


class Browser:
    """The host's."""

    def __init__(self, client):
        self.client = client
        client.headers["Origin"] = "http://testserver"
        self.lose_cookies()

    def lose_cookies(self):
        self.client.cookies.clear()
        self.client.get(f"/host/{HOST_KEY}")

    def play_now(self, game=GAME, files=None, **fields):
        reply = self.client.post("/play", data={"game": game, **fields}, files=files)
        self.table = reply.url.path.rpartition("/")[2]
        return reply

    @property
    def view(self):
        return self.client.get(f"/api/tables/{self.table}/view").json()

    def send(self, type, /, **fields):
        command = {"id": str(len(self.view["log"])) + type, "type": type, **fields}
        return self.client.post(f"/api/tables/{self.table}/commands", json=command).json()

    @property
    def ready_made(self):
        return {name: value for name, value in self.view["moves"][-1]["command"].items() if name != "type"}

    def begin(self):
        self.send("build", **self.ready_made)
        self.send("begin_episode")


@pytest.fixture
def browser(client):
    return Browser(client)


def test_a_table_is_made_with_its_pack_and_no_key_to_the_gms_seat(table, client):
    pack = tomllib.loads(small_pack())
    pack["pictures"] = [{"title": "A map", "image": base64.b64encode(photo(8, 8)).decode()}]
    made = make(client, seed=7, pack=tomli_w.dumps(pack) + "#" * 300_000).json()
    live = table.host.table(made["table"])
    assert (made["key"], made["invite"], live.table.seed) == (None, live.invite, 7)
    assert [bool(live.stored_image(picture)) for picture in live.state.story.pictures] == [True]
    assert table._memory.execute("SELECT * FROM keys WHERE table_id = ?", [live.id]).fetchall() == []
    ana = seat_at(client, made, "Ana")
    assert live.view(ana["seat"]).episode.status == "gathering"
    ways_in = client.get(f"/api/tables/{live.id}/invite", headers=bearer(ana["key"])).json()
    assert ways_in == {"invite": live.invite, "screen": live.screen_key}
    assert client.get(f"/api/tables/{live.id}/invite", headers=bearer(live.screen_key)).status_code == 403


@pytest.mark.case("C10")
@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"pack": small_pack(without=["Peanut shells"])}, "Peanut shells"),
        ({"pack": "game ="}, "valid TOML"),
        ({"pack": small_pack(), "game": "vitality-is-bizaare"}, "sweet-valley-hell"),
        ({"seed": -1}, "seed"),
        ({"gm": "robot"}, "substitute"),
        ({"gm": "person", "seed": 1}, "substitute"),
        ({"game": "chess"}, "chess"),
    ],
    ids=["unsolvable", "no TOML", "other game", "seed", "gm", "seed with a GM", "game"],
)
def test_a_refusal_gives_its_reason_and_leaves_no_table(table, client, fields, reason):
    reply = make(client, **fields)
    assert (400 < reply.status_code < 500, reason in reply.text) == (True, True), reply.text
    assert table._memory.execute("SELECT count(*) FROM tables").fetchone() == (1,)


@pytest.mark.case("C4")
@pytest.mark.parametrize("game", GAMES)
def test_play_now_seats_the_host_once_and_finds_their_seat_again(table, browser, game):
    browser.play_now(game)
    first, me = browser.table, browser.view["me"]
    assert (me["is_gm"], browser.view["episode"]["status"]) == (False, "gathering")
    browser.lose_cookies()
    browser.play_now(game)
    assert (browser.table, browser.view["me"], len(browser.view["seats"])) == (first, me, 2)
    assert browser.send("build", **browser.ready_made | {"name": None})["code"] == "no_name"
    browser.begin()
    name = table.host.table(first).state.story.own_character(me["id"]).name
    assert browser.view["me"]["name"] == name
    browser.send("rename_seat", name="Zoë")
    title = browser.view["episode"]["title"]
    table.restart()
    assert [row.episode for row in table.host.tables() if row.id == first] == [f"Episode 1: {title}"]
    assert table.host.table(first).view(me["id"]).me.name == "Zoë"


@pytest.mark.case("C6")
def test_once_an_episode_has_begun_play_now_makes_another_table_and_the_first_is_listed(browser, client):
    browser.play_now(seed="3")
    first = browser.table
    browser.begin()
    assert browser.play_now(seed="3").url.path != f"/t/{first}"
    assert browser.play_now(files={"pack": ("mine.toml", small_pack())}).is_success
    assert TITLE not in client.get("/").text
    browser.lose_cookies()
    page = client.get("/").text
    assert (page.count("Episode 1: "), page.count("Waiting to begin"), "Play at Sweet Valley Hell 3" in page) == (
        1,
        2,
        True,
    )
    client.post(f"/t/{first}/play")
    browser.table = first
    assert (browser.view["me"]["id"], browser.view["episode"]["status"]) == ("host", "playing")
    lobby = client.get(f"/lobby/{client.app.state.site.lobby}")
    assert lobby.url.path == f"/t/{first}"
    refused = browser.play_now(files={"pack": ("mine.toml", small_pack(without=["Peanut shells"]))})
    assert (refused.status_code, "Peanut shells" in refused.text) == (422, True)


@pytest.mark.case("C7")
def test_the_hosts_key_opens_nothing_of_the_gms_without_a_warning(table, browser, client):
    browser.play_now()
    browser.begin()
    live, api, pages = table.host.table(browser.table), f"/api/tables/{browser.table}", f"/t/{browser.table}"
    paths = [f"{api}/{path}" for path in ("export", "pack", "reference", "view?as=gm", "log?as=gm")]
    paths += [
        f"{pages}/{path}" for path in ("desk", "changes", "desk/titles", "print/desk", "print/cards", "recap/1?as=gm")
    ]
    assert {client.get(path).status_code for path in paths} == {403}
    assert client.post(f"{pages}/gm").url.path == f"{pages}/host"
    client.cookies.delete(f"seat-{live.id}")
    client.cookies.set(f"seat-{live.id}", "as-host")
    paths += [f"{api}/view", f"{api}/log", f"{api}/sessions/1/recap", f"{pages}/log", pages]
    assert {client.get(path, headers=headers).status_code for path in paths for headers in ({}, HOST)} == {401}
    before = told(live)
    assert {client.post(f"{api}/{way}", headers=HOST).json()["code"] for way in ("gm-key", "export")} == {
        "spoils_the_case"
    }
    assert (told(live), live.table.has_no_gm) == (before, True)


def test_the_host_takes_the_gms_seat_in_sight_of_the_table_and_gives_it_back(table, browser, client):
    browser.play_now()
    browser.begin()
    live = table.host.table(browser.table)
    client.post(f"/t/{live.id}/spoil", data={"by": "seat"})
    assert (browser.view["me"]["is_gm"], browser.view["substitute"], live.row.episode) == (True, "off", None)
    assert told(live)[-2:] == [
        "The host has taken the Principal’s seat, and can read all of its secrets.",
        "The Substitute steps down.",
    ]
    assert browser.send("undo", entry=browser.view["log"][-1]["entry"])["code"] == "cannot_be_undone"
    browser.send("hand_over", duty="all")
    client.post(f"/t/{live.id}/play")
    browser.send("go_on")
    assert (browser.view["me"]["id"], browser.view["episode"]["phase"]) == ("host", "stop")


@pytest.mark.case("C16")
def test_an_export_is_said_in_the_log_and_goes_on_with_its_substitute(table, browser, client):
    browser.play_now()
    browser.begin()
    export = client.post(f"/api/tables/{browser.table}/export?confirm=spoil", headers=HOST).content
    assert told(table.host.table(browser.table))[-1].startswith("The host has exported this table")
    assert client.post("/api/tables/import", content=export, headers=HOST).json()["key"] is None
    browser.table = client.post("/import", files={"file": export}).url.path.rpartition("/")[2]
    assert table.host.row(browser.table).episode.startswith("Episode 1")
    browser.send("go_on")
    assert (browser.view["me"]["id"], browser.view["episode"]["phase"]) == ("host", "stop")


@pytest.mark.case("C6")
@pytest.mark.parametrize("way", ["API", "page", "as that player"])
def test_the_host_lets_a_lone_player_back_in(table, browser, client, way):
    made = make(client).json()
    ana, live, api = (
        seat_at(client, made, "Ana")["seat"],
        table.host.table(made["table"]),
        f"/api/tables/{made['table']}",
    )
    if way == "as that player":
        assert "I’m Ana" in client.post(f"/t/{live.id}/play").text
        client.post(f"/t/{live.id}/join", data={"id": "again", "seat": ana})
        assert client.get(f"{api}/view").json()["me"]["id"] == ana
        return
    claim = client.post(f"{api}/claims", json={"invite": made["invite"], "seat": ana}).json()
    if way == "API":
        answer = {"seat": ana, "number": claim["number"], "approve": True}
        assert client.patch(f"{api}/claims", json=answer | {"number": 0}, headers=HOST).status_code == 404
        client.patch(f"{api}/claims", json=answer, headers=HOST)
    else:
        assert f"shows {claim['number']}" in client.get(f"/t/{live.id}/host").text
        client.post(f"/t/{live.id}/host", data={"claim": next(iter(live.table.claims)), "approve": "true"})
    assert client.get(f"{api}/view", headers=bearer(claim["key"])).json()["me"]["id"] == ana


def test_the_terminal_exports_it_only_after_the_warning_and_the_table_is_told(table, tmp_path):
    table.move_to_disk(tmp_path)
    live, file = create_without_gm(table.host, GAME, "Friday"), tmp_path / "friday.zip"
    refused = homeroom("export", "Friday", file, "--data", tmp_path)
    assert (refused.exit_code, "spoils the case" in refused.output, file.exists()) == (2, True, False)
    assert (homeroom("export", "Friday", file, "--spoil", "--data", tmp_path).exit_code, file.exists()) == (0, True)
    live.admit(live.invite, Join(id="join", name="Ana"))
    assert [words[:21] for words in told(live)[-2:]] == ["The host has exported", "Ana takes a seat."]


def test_a_backup_is_told_once_to_a_table_in_the_middle_of_a_case_and_to_no_other(table, browser, tmp_path):
    browser.play_now()
    browser.begin()
    waiting = create_without_gm(table.host, GAME, "Friday").id
    table.move_to_disk(tmp_path)
    for name in ("first", "second"):
        said = homeroom("backup", tmp_path / name, "--data", tmp_path)
        assert (said.exit_code, "Substitute’s case at Sweet Valley Hell." in said.stdout) == (0, True)
    table.restart()
    heard = [sum("made a backup" in line for line in told(table.host.table(id))) for id in (browser.table, waiting)]
    assert heard == [1, 0]


def test_the_host_lets_everyone_back_in_with_one_tap(table, browser, client):
    made = make(client).json()
    api, page = f"/api/tables/{made['table']}", f"/t/{made['table']}/host"
    seats = [seat_at(client, made, name)["seat"] for name in ("Ana", "Ben", "Cy")]
    keys = [client.post(f"{api}/claims", json={"invite": made["invite"], "seat": seat}).json()["key"] for seat in seats]
    form = next(form for form in client.get(page).text.split("<form") if "Let all 3 in" in form)
    fields = {name: re.findall(f'name="{name}" value="(.+?)"', form) for name in ("claim", "others", "approve")}
    client.post(page, data=fields)
    assert [client.get(f"{api}/view", headers=bearer(key)).json()["me"]["id"] for key in keys] == seats


def test_a_host_with_no_name_is_called_the_host_on_the_join_page(table, browser, client):
    browser.play_now()
    client.cookies.clear()
    assert "I’m the host" in client.get(f"/join/{browser.table}/{table.host.table(browser.table).invite}").text
