"""The bytes that a player who has just joined is sent for the table's page, with nothing cached."""

import shutil

from playwright.sync_api import sync_playwright

from benchmarks.load import servers
from benchmarks.load.meter import metered
from benchmarks.load.report import GAME_NAMES, Row
from homeroom.games import GAMES

BUDGET_KB = 250
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
# Chromium accepts more encodings from localhost than it would from a laptop on the LAN.
NAME = "homeroom.test"


def rows(_options):
    with (
        servers.data_folder() as folder,
        servers.homeroom(folder) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[f"--host-resolver-rules=MAP {NAME} {servers.LOOPBACK}"]
        ) as browser,
    ):
        for game in GAMES:
            sent = _weigh(browser, server, *_join(server, game))
            yield Row(f"A player’s first page, {GAME_NAMES[game]}", "KB", sent / 1000, "budget", BUDGET_KB, 1)


def _join(server, game):
    with server.connect() as connection:
        made = servers.call(connection, "/api/tables", servers.HOST_KEY, {"game": game, "name": "Thursday"})
        joining = {"invite": made["invite"], "name": "Tiffany"}
        return made["table"], servers.call(connection, f"/api/tables/{made['table']}/seats", "", joining)["key"]


def _weigh(browser, server, table, key):
    with metered(server.port) as meter, browser.new_context(**PHONE) as context:
        site = f"http://{NAME}:{meter.port}"
        context.add_cookies([{"name": f"seat-{table}", "value": key, "url": site}])
        page = context.new_page()
        page.goto(f"{site}/t/{table}")
        page.locator("#slot-stage > * > *").first.wait_for(state="attached")
        page.evaluate("document.fonts.ready.then(() => {})")
        for _ in range(10):
            before = meter.total
            page.wait_for_timeout(1000)
            if meter.total == before:
                break
        return meter.total
