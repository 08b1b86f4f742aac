"""What a player waits for in Chromium: from a tap to the first frame that has its result."""

import re
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.load import campaign, servers
from benchmarks.load.report import GAME_NAMES, Row
from homeroom.games import GAMES
from tests.support.browsers import NAME, launch

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SLOWED, TAPS, EPISODES, STARTS = 4, 5, 3, 2
SETTLE_MS = 550
"""Longer than a double tap."""
NEW_ENTRY = "#slot-log > :last-child"
NEW_PASSAGE = "[id^=told-]:last-child"
# The result is there when the selector finds another element than it did. A frame is done when a later task runs.
STOPWATCH = """(selector) => {
  const before = document.querySelector(selector);
  window.waited = new Promise((resolve) => addEventListener("click", ({ timeStamp }) => {
    const check = () => {
      if ((document.querySelector(selector) ?? before) === before) return requestAnimationFrame(check);
      setTimeout(() => resolve(performance.now() - timeStamp));
    };
    requestAnimationFrame(check);
  }, { once: true, capture: true }));
}"""


def rows(_options):
    with sync_playwright() as playwright, launch(playwright) as browser:
        for game, name in GAME_NAMES.items():
            for what, waits, chat in (*_with_a_gm(browser, game), _with_the_substitute(browser, game)):
                yield Row(f"From a tap: {what}, {name}", "ms", median(waits), "chat", median(chat), 2)
        for game, name in GAME_NAMES.items():
            starts = [[_on_a_new_server(browser, game, way) for way in (_play_now, _try_demo)] for _ in range(STARTS)]
            ours, demo = map(median, zip(*starts, strict=True))
            yield Row(f"Play now, with a new episode, {name}", "ms", ours, "demo", demo, 3)


def _with_a_gm(browser, game):
    """A player's phone, in a campaign of the usual size."""
    with servers.data_folder() as folder:
        played = campaign.build(folder, game, campaign.USUAL)
        with servers.homeroom(folder) as server, _phone(browser) as page:
            site, key = f"http://{NAME}:{server.port}", played.keys[next(iter(played.rolls))]
            page.context.add_cookies([{"name": f"seat-{played.table}", "value": key, "url": site}])
            page.goto(f"{site}/t/{played.table}")
            with _slowed(page):
                chat = [_chat(page) for _ in range(TAPS)]
                notebook = [_open_notebook(page) for _ in range(TAPS)]
                rolls = [_roll(page) for _ in range(TAPS)]
    return ("a roll", rolls, chat), ("opening the notebook", notebook, chat)


def _with_the_substitute(browser, game):
    moves, chat = [], []
    with servers.data_folder() as folder, servers.homeroom(folder) as server:
        for _ in range(EPISODES):
            with _phone(browser) as page:
                page.goto(f"http://{NAME}:{server.port}/host/{servers.HOST_KEY}")
                _play_now(page, GAMES[game].title)
                _read_to_the_first_move(page)
                with _slowed(page):
                    moves.append(_wait_after(page, page.locator("#leads-here button:visible").first, NEW_PASSAGE))
                    chat += [_chat(page) for _ in range(2)]
    return "a move that the Substitute answers", moves, chat


def _on_a_new_server(browser, game, way):
    with servers.data_folder() as folder, servers.homeroom(folder) as server, _phone(browser) as page:
        page.goto(f"http://{NAME}:{server.port}/host/{servers.HOST_KEY}")
        return way(page, GAMES[game].title)


@contextmanager
def _phone(browser):
    with browser.new_context(**PHONE) as context:
        yield context.new_page()


@contextmanager
def _slowed(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    yield
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def _button(page, name):
    return page.get_by_role("button", name=re.compile(name)).first


def _wait_after(page, button, result):
    page.wait_for_timeout(SETTLE_MS)
    page.evaluate(STOPWATCH, result)
    button.click()
    return page.evaluate("window.waited")


def _chat(page):
    (words := page.locator("#talk-form textarea")).wait_for(state="attached")
    if not words.is_visible():
        page.locator(".tabs [data-pane=log]").click()
    words.fill("Did anyone else hear that?")
    return _wait_after(page, _button(page, "^Say$"), NEW_ENTRY)


def _open_notebook(page):
    waited = _wait_after(page, page.locator(".tabs [data-pane=notes]"), "body[data-pane=notes]")
    page.locator(".tabs [data-pane=play]").click()
    return waited


def _roll(page):
    if page.locator(".at-once").count():
        if page.locator(".invitation:visible").count():
            _button(page, "^Try something").click()
        return _wait_after(page, page.locator(".at-once button").first, NEW_ENTRY)
    page.locator("#slot-stage .roller label:has([type=radio]):visible").first.click()
    return _wait_after(page, page.locator("#slot-stage .roller button.primary:visible").last, NEW_ENTRY)


def _until(page, button, result):
    start = perf_counter()
    button.click()
    page.locator(result).first.wait_for(state="attached")
    return 1000 * (perf_counter() - start)


def _play_now(page, title):
    """The two waits: for the table, and for the episode to be written and opened."""
    table = _until(page, _button(page, f"^Play now.*{title}"), "#builder button.two-lines")
    page.locator("#builder button.two-lines").first.click()
    (start := _button(page, "^Start the")).wait_for()
    page.wait_for_timeout(SETTLE_MS)
    return table + _until(page, start, ".riddles")


def _try_demo(page, title):
    return _until(page, _button(page, f"^Try {title}"), "#talk-form")


def _read_to_the_first_move(page):
    while not page.locator("#leads-here button:visible").count():
        onward = page.get_by_role("button", name=re.compile("^(Take the case|Let’s go|Next)$"))
        onward.last.click()
        page.wait_for_timeout(SETTLE_MS)
