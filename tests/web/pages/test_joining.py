import re

from tests.support.tables import HOST_KEY, bearer

BROWSER = {"Origin": "http://testserver", "Accept": "text/html"}


def test_keys_and_invites_leave_the_address_for_a_cookie_that_scripts_cannot_read(table, client):
    for link in (f"/host/{HOST_KEY}", f"/join/{table.live.id}/{table.live.invite}"):
        reply = client.get(link, follow_redirects=False)
        assert link.rpartition("/")[2] not in reply.headers["location"]
        assert {"HttpOnly", "SameSite=lax"} <= set(reply.headers["set-cookie"].split("; "))
        assert "Secure" not in reply.headers["set-cookie"]


def test_a_stranger_sees_no_tables_and_a_wrong_link_is_explained(table, client):
    assert "Thursday" not in client.get("/").text
    assert "press Enter" in client.get("/host/guess", headers=BROWSER).text
    assert "invite isn’t open" in client.get(f"/t/{table.live.id}/join", headers=BROWSER).text
    assert client.post(f"/t/{table.live.id}/gm", headers=BROWSER).status_code == 401


def test_a_refused_name_is_kept_in_the_form_and_a_double_submit_takes_one_seat(table, client):
    table.join("Ana")
    form = client.get(f"/join/{table.live.id}/{table.live.invite}")
    sent = {"id": re.search(r'name="id" value="(.+?)"', form.text)[1]}
    again = client.post(form.url, headers=BROWSER, data={**sent, "name": "ana"}).text
    assert ("already at this table" in again, 'value="ana"' in again) == (True, True)
    for _ in range(2):
        client.post(form.url, headers=BROWSER, data={**sent, "name": "Ana B", "is_new": "yes"})
    assert [seat.name for seat in table.view().seats] == ["Principal", "Ana", "Ana B"]


def test_the_terminals_code_leads_to_the_table_that_the_host_opens_until_its_invite_is_renewed(table, client):
    lobby = f"/lobby/{client.app.state.site.lobby}"
    assert "You’re early" in client.get(lobby).text

    def host_sits_down():
        client.get(f"/host/{HOST_KEY}")
        client.post(f"/t/{table.live.id}/gm", headers=BROWSER)
        client.cookies.clear()

    host_sits_down()
    assert "Join Thursday" in client.get(lobby).text
    table.gm("set_invite", renew=True)
    host_sits_down()
    assert [client.get(link).status_code for link in (lobby, "/lobby/guess")] == [403, 403]


def test_an_earlier_evenings_code_still_leads_someone_who_has_a_seat_to_it(table, client):
    client.app.state.site.point_lobby_at(table.live)
    refused = client.get("/lobby/last-week")
    assert (refused.status_code, "a new one each time it starts" in refused.text) == (403, True)
    client.cookies.set(f"seat-{table.live.id}", table.keys[table.join("Ana")])
    assert client.get("/lobby/last-week").url.path == f"/t/{table.live.id}"


def test_a_new_runs_code_leads_to_the_hosts_last_table_once_a_player_is_back_at_it(table, client):
    site = client.app.state.site
    site.host.change(table.live.id, lobby="an earlier run", opened=1)
    assert "Start here" in client.get(f"/lobby/{site.lobby}").text
    client.cookies.set(f"seat-{table.live.id}", table.keys[table.join("Ana")])
    with client.websocket_connect(f"/t/{table.live.id}/panels", headers=BROWSER) as socket:
        socket.receive_json()
    client.cookies.clear()
    assert "Join Thursday" in client.get(f"/lobby/{site.lobby}").text


def test_a_new_runs_code_leads_to_the_table_whose_page_the_host_still_has_open(table, client):
    lobby, panels = f"/lobby/{client.app.state.site.lobby}", f"/t/{table.live.id}/panels"
    client.cookies.set(f"seat-{table.live.id}", table.keys["gm"])

    def reconnect():
        with client.websocket_connect(panels, headers=BROWSER) as socket:
            socket.receive_json()
        client.cookies.clear()
        return client.get(lobby).text

    assert "You’re early" in reconnect()
    client.get(f"/host/{HOST_KEY}")
    client.cookies.set(f"seat-{table.live.id}", table.keys["gm"])
    assert "Join Thursday" in reconnect()


def test_the_front_page_tells_tables_of_one_name_apart(table, client):
    client.get(f"/host/{HOST_KEY}")
    assert "of this name" not in client.get("/").text
    table.now += 1000
    table.host.create(table.game, "Thursday")
    assert re.findall("Number . of this name[^<]*", client.get("/").text) == [
        "Number 2 of this name, and the newest",
        "Number 1 of this name, and the oldest",
    ]


def test_a_table_imported_beside_its_original_is_called_a_copy(table, client):
    export = client.get(f"/api/tables/{table.live.id}/export", headers=bearer(table.keys["gm"])).content
    client.get(f"/host/{HOST_KEY}")
    for _ in range(2):
        client.post("/import", files={"file": export}, headers=BROWSER)
    assert {row.name for row in table.host.tables()} == {"Thursday", "Thursday (copy)", "Thursday (copy 2)"}
    made = client.post("/api/tables/import", content=export, headers=bearer(HOST_KEY)).json()
    assert table.host.row(made["table"]).name == "Thursday"


def test_opening_a_table_without_a_seat_is_not_called_a_failure(table, client):
    headings = [
        re.findall("<h1>(.*?)</h1>", client.get(path, headers=BROWSER).text) for path in (f"/t/{table.live.id}", "/no")
    ]
    assert headings == [["You need a seat at this table"], ["This page can’t be shown"]]
