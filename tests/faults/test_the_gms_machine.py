"""Real servers, on a machine that has a terminal, other apps and a disk that fills."""

import os
import pty
import resource

import httpx2
import pytest
from websockets.sync.client import connect

from tests.support.processes import PATIENCE, eventually
from tests.support.tables import HOST_KEY
from tests.support.terminal import homeroom


@pytest.fixture
def browser():
    with httpx2.Client(follow_redirects=True, trust_env=False, timeout=PATIENCE) as browser:
        yield browser


def origin(server):
    return f"http://127.0.0.1:{server.port}"


def panels(server, table, cookies):
    address = f"ws://127.0.0.1:{server.port}/t/{table}/panels"
    with connect(address, origin=origin(server), additional_headers={"Cookie": cookies}, proxy=None) as socket:
        return socket.recv(PATIENCE)


@pytest.mark.case("C17")
def test_the_host_key_is_never_printed_and_enter_or_a_command_gives_a_fresh_link(launch):
    keyboard, terminal = pty.openpty()
    server = launch(stdin=terminal).ready()
    os.write(keyboard, b"\n")
    eventually(lambda: len(server.links) == 2)
    for link in (*server.links, homeroom("link", "--data", server.database.parent).stdout.strip()):
        assert [server.http.get(link, headers={"Cookie": ""}).status_code for _ in range(2)] == [303, 401]
    assert (server.ctrl_c()[0], HOST_KEY in server.output) == (0, False)
    assert "No Homeroom is running" in homeroom("link", "--data", server.database.parent).stderr
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.case("C22")
def test_one_browser_serves_two_homerooms_and_carries_other_apps_cookies(launch, browser):
    servers = [one.ready() for one in (launch(), launch(data="other", host_key="another-key"))]
    for server in servers:
        browser.get(origin(server) + server.links[0])
    assert [browser.get(f"{origin(server)}/api/tables").status_code for server in servers] == [200, 200]

    gm = servers[0].new_table()
    others = "; ".join(f'app{number}={{"a": "{"x" * 4000}"}}' for number in range(25))
    cookies = f"{others}; seat-{gm.table}={gm.key}"
    assert "Thursday" in servers[0].http.get(f"/t/{gm.table}", headers={"Cookie": cookies}).text
    assert "Get your players in" in panels(servers[0], gm.table, cookies)


@pytest.mark.case("C22")
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
def test_on_a_full_disk_the_gm_signs_in_and_opens_a_table(server, browser):
    table = server.new_table().table
    browser.base_url, browser.headers["Origin"] = origin(server), origin(server)
    full = server.database.with_suffix(".sqlite3-wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
    assert "Run Thursday" in browser.get(server.links[0]).text
    opened = browser.post(f"/t/{table}/gm")
    assert (opened.status_code, opened.url.path) == (200, f"/t/{table}")
    cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    assert "Get your players in" in panels(server, table, cookies)
    assert [browser.get(path).status_code for path in (f"/api/tables/{table}/export", f"/t/{table}/delete")] == [
        200
    ] * 2
    without_the_host_cookie = {"Cookie": f"seat-{table}={browser.cookies[f'seat-{table}']}"}
    assert server.http.get(f"/api/tables/{table}/view", headers=without_the_host_cookie).status_code == 401
