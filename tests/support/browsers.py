"""A server in a process of its own, and people at it in Chromium."""

import gzip
import os
import re
import shutil
import signal
from itertools import count

import httpx2
from playwright.sync_api import expect

from tests.support.forks import FORKS, Fork
from tests.support.processes import PATIENCE
from tests.support.rigged_server import serve
from tests.support.tables import HOST_KEY, bearer

# Not localhost, so that the pages get no secure context, as on a LAN. Chromium is told that it means loopback.
NAME = "table.test"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1440, "height": 860}}

WAIT_MS = 30_000
"""Only a test that fails waits this long."""
expect.set_options(timeout=WAIT_MS)

COUNT_COMMANDS = """
window.commandsOnTheirWay = 0;
window.fetch = new Proxy(fetch, {
  apply(send, _, [address, options]) {
    if (options?.method !== "POST" || !/\\/(commands|files|images)\\?/.test(address)) return send(address, options);
    commandsOnTheirWay++;
    return send(address, options).finally(() => commandsOnTheirWay--);
  },
});
"""


def launch(playwright):
    # The shell draws pages as Chromium does, without the cost of a window's own parts.
    path = os.environ.get("HOMEROOM_CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path, args=[f"--host-resolver-rules=MAP {NAME} 127.0.0.1"])


class Server:
    def __init__(self, folder, more_games=None):
        """`more_games` names a package of games to offer besides Homeroom's own."""
        self.folder, self.port, self.more_games = folder, 0, more_games
        self.load_dice()
        self.start()

    def start(self):
        ours, theirs = FORKS.Pipe()
        with theirs:
            self.process = Fork(serve, self.folder, self.port, HOST_KEY, self.more_games, theirs)
        with ours:
            self.port = ours.recv()
        self.url = f"http://{NAME}:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)

    def ctrl_c(self):
        try:
            if self.process.poll() is None:
                os.kill(self.process.pid, signal.SIGINT)
            self.process.wait(PATIENCE)
        finally:
            self.kill()

    def load_dice(self, *faces):
        (self.folder / "faces").write_text(" ".join(map(str, faces)))

    @property
    def errors(self):
        return (self.folder / "errors").read_text()


class Person:
    def __init__(self, room, device):
        self.room = room
        self.context = room.browser.new_context(**device)
        self.context.set_default_timeout(WAIT_MS)
        self.context.add_init_script(COUNT_COMMANDS)
        self.received, self.socket_bytes = [], 0
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.room.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.room.errors.append(message.text))
        page.on("websocket", lambda socket: socket.on("framereceived", self._receive))
        return page

    def _receive(self, frame):
        is_text = isinstance(frame, str)
        self.socket_bytes += len(frame.encode() if is_text else frame)
        self.received.append(frame if is_text else gzip.decompress(frame).decode())

    def button(self, name, within="body"):
        self.room.tapped.add(self.page)
        return self.page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, name, within="body"):
        self.button(name, within).click()

    def go_to(self, tab):
        self.tap(re.compile(f"^{tab}"), ".tabs")

    def from_menu(self, name):
        # Part of the menu is a panel, and it comes with the composer.
        self.page.locator("#talk-form").wait_for(state="attached")
        self.tap("Menu")
        self.page.locator("#menu").get_by_role("button", name=name).or_(
            self.page.locator("#menu").get_by_role("link", name=name)
        ).click()

    def bring_on(self, name):
        self.tap("Bring on")
        self.tap(name, "#bring-on")

    def face(self, name):
        self.page.locator("#slot-faces").get_by_role("button", name=name, exact=True).click()

    def aim(self, skill, name):
        """Pick a move of the Valley's, by way of its target's face unless a fight has brought it out."""
        move = self.page.locator("#slot-stage").get_by_label(re.compile(f"^{skill} {re.escape(name)}$", re.I))
        move.wait_for(state="attached")
        if not move.is_visible():
            self.face(name)
        move.check()

    def use_tool(self, name, entry):
        """One of those that come out on the last entry with those words."""
        found = self.page.locator("#slot-log .entry", has_text=entry).last
        found.click(position={"x": 2, "y": 2})
        found.get_by_role("button", name=name).click()

    def unfold(self, summary, within="body"):
        details = self.page.locator(within).locator("details", has_text=summary).last
        if details.get_attribute("open") is None:
            details.locator("summary").first.click()

    def field(self, label, within="body"):
        return self.page.locator(within).get_by_label(label).filter(visible=True)

    def sees(self, text, within="body"):
        expect(self.page.locator(within).get_by_text(text).filter(visible=True).first).to_be_visible()

    def sees_no(self, text, within="body"):
        expect(self.page.locator(within).get_by_text(text).filter(visible=True)).to_have_count(0)

    def api(self, method, path, **options):
        """Reach the table as a program with this person's key, to set the stage or to look behind the page."""
        key = next(one["value"] for one in self.context.cookies() if one["name"] == f"seat-{self.room.table}")
        url = f"http://127.0.0.1:{self.room.server.port}/api/tables/{self.room.table}/{path}"
        reply = self.room.http.request(method, url, headers=bearer(key), **options)
        assert reply.is_success, reply.text
        return reply.json()

    def send(self, type, /, **fields):
        self.room.let_taps_land()
        return self.api("POST", "commands", json={"id": str(next(self.room.ids)), "type": type, **fields})

    @property
    def view(self):
        self.room.let_taps_land()
        return self.api("GET", "view")


class Room:
    """A GM who has just made a table. It has the browser to itself, and closes it. With no `game`, it is empty."""

    def __init__(self, browser, folder, game="Sweet Valley Hell", demo=False, more_games=None):
        self.browser, self.server = browser, Server(folder, more_games)
        self.errors, self.people, self.ids, self.tapped = [], [], count(), set()
        self.http = httpx2.Client(trust_env=False)
        if game is None:
            return
        self.gm = self.person(LAPTOP)
        self.gm.page.goto(f"{self.server.url}/host/{HOST_KEY}")
        if demo:
            self.gm.tap(f"Try {game}")
        else:
            self.gm.field("What’s it called?").fill("Thursday night")
            self.gm.page.locator(".game-pick", has_text=game).click()
        self.gm.sees("Start here" if demo else "Get your players in")
        self.table = self.gm.page.url.rpartition("/")[2]

    def person(self, device=PHONE):
        self.people.append(Person(self, device))
        return self.people[-1]

    @property
    def invite(self):
        return f"{self.server.url}/join/{self.table}/{self.gm.view['desk']['invite']}"

    def join(self, name, device=PHONE):
        player = self.person(device)
        player.page.goto(self.invite)
        player.field("Your name").fill(name)
        player.tap("Take a seat")
        player.sees(f"Hi, {name}!")
        return player

    def let_taps_land(self):
        """A call to the API could otherwise overtake the command of a button that was tapped before it."""
        while self.tapped:
            if not (page := self.tapped.pop()).is_closed():
                page.wait_for_function("() => !window.commandsOnTheirWay")

    def restart_server(self, while_down=lambda: None):
        """`kill -9`, then start again. Chromium reports each failed reconnection, which is no fault of the page's."""
        assert self.errors == []
        self.server.kill()
        for person in self.people:
            person.sees("Connection lost")
        while_down()
        self.server.start()
        for person in self.people:
            expect(person.page.locator("#connection")).to_be_hidden()
        self.errors[:] = [error for error in self.errors if "net::ERR_CONNECTION" not in error]

    def close(self):
        # Closing one person's context can hang for ever. A browser that won't close is killed in the end.
        try:
            self.browser.close()
        finally:
            self.http.close()
            self.server.ctrl_c()
