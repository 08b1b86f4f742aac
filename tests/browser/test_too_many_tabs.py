from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from tests.support.tables import bearer


@pytest.mark.case("C23")
def test_a_seats_21st_tab_says_why_it_is_empty_and_does_not_try_again(room):
    ana, tries = room.join("Ana"), []
    key = next(one["value"] for one in ana.page.context.cookies() if one["name"] == f"seat-{room.table}")
    address = f"ws://127.0.0.1:{room.server.port}/api/tables/{room.table}/live"
    with ExitStack() as others:
        for _ in range(19):
            others.enter_context(connect(address, additional_headers=bearer(key), proxy=None)).recv()
        tab = ana.page.context.new_page()
        tab.clock.install()
        tab.on("websocket", lambda socket: tries.append(socket))
        tab.goto(ana.page.url)
        tab.get_by_text("at most 20 places. Close one. Then reload this page.").wait_for()
        tab.clock.run_for(60_000)
        tab.evaluate("fetch('/healthz').then(() => {})")
        assert len(tries) == 1
