"""The GM's link: printed at the start, again on Enter, and by `homeroom link`."""

import os
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import typer

from homeroom.cli.output import fail
from homeroom.cli.settings import Data, data_folder
from homeroom.host.links import HostLinks
from homeroom.web.addresses import is_local

_ADDRESS_FILE = "address"


def link(data: Data = None) -> None:
    """Print a fresh link for the GM, which works once."""
    folder = data_folder(data)
    if not (file := folder / _ADDRESS_FILE).exists():
        fail(f"No Homeroom is running on {folder}. Start it, or name its folder with --data.", 1)
    typer.echo(_url(file.read_text("utf-8"), HostLinks(folder).issue()))


def _url(address: str, token: str) -> str:
    return f"{address}/host/{token}"


class TerminalLinks:
    """The links of one run."""

    def __init__(self, links: HostLinks, address: str) -> None:
        self._links, self._address = links, address
        self._issued: list[str] = []

    @contextmanager
    def while_running(self) -> Iterator[None]:
        file = self._links.folder / _ADDRESS_FILE
        try:
            file.write_text(self._address, "utf-8")
        except OSError:
            file.unlink(missing_ok=True)
        try:
            yield
        finally:
            for token in self._issued:
                self._links.cancel(token)
            with suppress(OSError):
                if file.read_text("utf-8") == self._address:
                    file.unlink()

    def offer(self, *, open_browser: bool) -> None:
        """Print a link, and another whenever Enter is pressed."""
        has_keyboard = sys.stdin is not None and sys.stdin.isatty()
        printed = self._print("press Enter" if has_keyboard else "run “homeroom link”")
        if open_browser and printed:
            threading.Thread(target=self._open_browser, args=(printed,), daemon=True).start()
        if has_keyboard:
            threading.Thread(target=self._print_on_enter, daemon=True).start()

    def _issue(self) -> str:
        self._issued.append(token := self._links.issue())
        return token

    def _print(self, for_another: str) -> str | None:
        try:
            token = self._issue()
        except OSError as error:
            typer.echo(f"No link can be made: {error.strerror}. The GM opens {_url(self._address, 'KEY')},")
            typer.echo("with the host key in place of KEY.")
            return None
        typer.echo(f"Start here, as the GM or to play with no GM. It works once; for another, {for_another}.")
        typer.echo(_url(self._address, token))
        return token

    def _open_browser(self, printed: str) -> None:
        # The browser gets a link of its own, so the printed one stays unused, under a code that players photograph.
        with suppress(OSError):
            if webbrowser.open(_url(self._address, self._issue())) and is_local(self._address):
                self._links.confine(printed)

    def _print_on_enter(self) -> None:
        if sys.platform != "win32":
            # Otherwise a server in the background is suspended for reading the terminal. This way the read fails.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTTIN})
        while True:
            try:
                # Not sys.stdin, whose lock this thread would still hold when Python exits.
                if not os.read(0, 1024):
                    return
                self._print("press Enter")
            except OSError:
                time.sleep(1)
