"""Another site's page can't act with a browser's cookies."""

import pytest
from starlette.testclient import TestClient

from homeroom.web.app import create_app
from homeroom.web.site import Site
from tests.support.tables import HOST_KEY
from tests.web.test_roles import ROUTES

# These three take the invite in their body, and read no cookie.
WITHOUT_COOKIES = ("seats", "claimable", "claims")
CHANGES = [one for one in ROUTES if not one.startswith(("GET", "WS")) and not one.endswith(WITHOUT_COOKIES)]
FOREIGN = [None, "null", "http://other.test", "http://testserver.other.test", "http://other.test/testserver"]


def headers(table, origin):
    live = table.live
    cookies = f"host={HOST_KEY}; seat-{live.id}={table.keys['gm']}; invite-{live.id}={live.invite}"
    return {"Cookie": cookies} | ({"Origin": origin} if origin else {})


@pytest.mark.parametrize("origin", FOREIGN)
def test_nothing_that_changes_anything_takes_a_cookie_from_another_site(table, client, origin):
    def code(route):
        method, path = route.format(table=table.live.id).split()
        reply = client.request(method, path, headers=headers(table, origin), data={"id": "1", "name": "Eve"})
        return reply.json()["code"]

    assert {route: code(route) for route in CHANGES} == dict.fromkeys(CHANGES, "wrong_origin")


@pytest.mark.parametrize("origin", FOREIGN)
def test_another_sites_socket_is_shown_no_panels(table, client, origin):
    with client.websocket_connect(f"/t/{table.live.id}/panels", headers=headers(table, origin)) as socket:
        assert socket.receive()["code"] == 4401


def test_behind_a_proxy_the_public_address_is_one_of_ours(table):
    with TestClient(create_app(Site(table.host, public_url="https://table.test"))) as client:
        replies = [
            client.post(f"/api/tables/{table.live.id}/gm-key", headers=headers(table, origin))
            for origin in ("https://table.test", "https://other.test")
        ]
    assert [reply.status_code for reply in replies] == [200, 403]
