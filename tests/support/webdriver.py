"""The system's Firefox and WebKit, which Playwright can't drive, through the WebDriver commands that both take."""

import base64
import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import httpx2
from PIL import Image

from tests.support.processes import PATIENCE, eventually, free_port, program

FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)]
  .find((one) => one.getClientRects().length && one.textContent.includes(text)) ?? null"""
WATCH = """const errors = (document.body.errors = []);
window.addEventListener("error", (event) => errors.push(event.message));
window.addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
window.addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""


class Window:
    def __init__(self, command):
        self.command = command

    def go_to(self, url):
        self.command("Navigate", url=url)

    def run(self, script, *arguments):
        return self.command("ExecuteScript", script=script, args=arguments)

    def sees(self, selector, text=""):
        """Wait for such an element to be shown, and return its reference."""
        [reference] = eventually(lambda: self.run(FIND, selector, text)).values()
        return reference

    def tap(self, selector, text=""):
        self.command("ElementClick", id=self.sees(f"{selector}:not([aria-disabled])", text))

    def type(self, selector, text):
        self.command("ElementSendKeys", id=self.sees(selector), text=text)

    def screenshot(self):
        return Image.open(BytesIO(base64.b64decode(self.command("TakeScreenshot", full=False))))

    def watch_for_errors(self):
        """Until another page is loaded."""
        self.run(WATCH)

    def script_errors(self):
        return self.run("return document.body.errors")


@contextmanager
def running(command, port, folder):
    """With a home of its own, and ended with all its children."""
    with (folder / "console").open("w") as output:
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", "TMPDIR": str(folder)}
        process = subprocess.Popen(command, stdout=output, stderr=output, env=environment, start_new_session=True)

    def is_listening():
        assert process.poll() is None, (folder / "console").read_text("utf-8", "replace")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(is_listening)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE)


@contextmanager
def firefox(folder):
    """Debian has no geckodriver, so this speaks Marionette, where a message is its length, a colon and JSON."""
    port = free_port()
    preferences = {"marionette.port": port, "network.dns.disabled": True}
    (folder / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items()))
    with (
        running([program("firefox-esr"), "--headless", "--marionette", "--profile", folder], port, folder),
        socket.create_connection(("127.0.0.1", port), PATIENCE) as connection,
        connection.makefile("rb") as stream,
    ):

        def receive():
            length = b""
            while (byte := stream.read(1)).isdigit():
                length += byte
            return json.loads(stream.read(int(length)))

        def command(name, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{name}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            *_, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        command("NewSession")
        yield Window(command)


ROUTES = {
    "Navigate": ("POST", "url"),
    "ExecuteScript": ("POST", "execute/sync"),
    "ElementClick": ("POST", "element/{id}/click"),
    "ElementSendKeys": ("POST", "element/{id}/value"),
    "TakeScreenshot": ("GET", "screenshot"),
}


@contextmanager
def webkit(folder):
    port = free_port()
    driver = [program("xvfb-run"), "--auto-servernum", program("WebKitWebDriver"), f"--port={port}"]
    browser = program("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-4.*"))
    options = {"binary": browser, "args": ["--automation"]}
    with (
        running(driver, port, folder),
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as http,
    ):

        def request(method, path, body):
            reply = http.request(method, path, json=body)
            assert reply.is_success, reply.text
            return reply.json()["value"]

        def command(name, **parameters):
            method, path = ROUTES[name]
            return request(method, f"/session/{session['sessionId']}/{path.format(**parameters)}", parameters)

        session = request("POST", "/session", {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}})
        yield Window(command)
