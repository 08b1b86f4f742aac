import mimetypes

import pytest
from starlette.testclient import TestClient

from homeroom.host.links import HostLinks
from homeroom.web.app import create_app
from homeroom.web.site import Site
from tests.support.tables import HOST_KEY, bearer


@pytest.fixture
def links(tmp_path):
    return HostLinks(tmp_path)


@pytest.fixture
def browser(table, links):
    app = create_app(Site(table.host, links=links, host_key=HOST_KEY))
    return lambda at="192.168.1.9": TestClient(app, client=(at, 50000))


def is_host(reply):
    return "Run Thursday" in reply.text


@pytest.mark.case("C17")
def test_a_link_signs_in_one_browser_and_is_no_key(browser, links):
    gm, player, token = browser(), browser(), links.issue()
    assert player.get("/api/tables", headers=bearer(token)).status_code == 401
    assert [is_host(one.get(f"/host/{token}")) for one in (gm, player, gm)] == [True, False, True]
    assert is_host(player.get(f"/host/{HOST_KEY}"))


@pytest.mark.case("C17")
def test_a_preview_does_not_use_a_link_up(browser, links):
    link, chat = f"/host/{links.issue()}", {"User-Agent": "Slackbot-LinkExpanding 1.0"}
    previews = [
        browser().head(link),
        *(browser().get(link, headers=one) for one in (chat, {"Sec-Purpose": "prefetch"})),
    ]
    assert not any("set-cookie" in reply.headers or reply.history for reply in previews)
    assert 'name="tapped"' in previews[1].text
    assert is_host(browser().get(link, params={"tapped": "yes"}, headers=chat))


@pytest.mark.case("C17")
def test_a_confined_link_is_of_no_use_to_a_phone_that_saw_it(browser, links):
    links.confine(token := links.issue())
    assert [is_host(browser(at).get(f"/host/{token}")) for at in ("192.168.1.9", "127.0.0.1")] == [False, True]


@pytest.mark.case("C22")
def test_a_cookie_under_the_shared_name_works_and_then_survives_being_overwritten(browser):
    gm = browser()
    for key in (HOST_KEY, "another-homerooms-key"):
        gm.cookies.set("host", key)
        assert is_host(gm.get("/"))


@pytest.mark.case("C22")
def test_files_keep_their_types_whatever_the_system_says(table):
    types = {"js/socket.js": "text/javascript", "css/base.css": "text/css", "favicon.svg": "image/svg+xml"}
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    client = TestClient(create_app(Site(table.host)))
    assert {file: client.get(f"/static/{file}").headers["content-type"].split(";")[0] for file in types} == types
