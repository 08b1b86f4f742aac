"""Running the bot beside a server: in a thread of its own, and in only one of the processes that share a database."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec

from homeroom.host.host import Host
from homeroom.store.database import StoreError
from homeroom.store.discord_rows import BotRow
from homeroom.store.sole_worker import SoleWorker

LOOK_EVERY_SECONDS = 2.0
NO_EXTRA = BotRow("The Discord bot needs pip install '.[discord]', so the tables run without it.")

_LOCK = 0x44697363
_STOPPING_SECONDS = 3


class _Status:
    """Says each change once, in the terminal and on the host's page."""

    def __init__(self, host: Host, echo: Callable[[str], None]) -> None:
        self._host, self._echo = host, echo
        self._last: BotRow | None = None

    def report(self, status: BotRow | None) -> None:
        if status == self._last:
            return
        self._last = status
        with suppress(StoreError):
            self._host.discord.set_bot(status)
        if status:
            with suppress(OSError):  # The terminal has been closed.
                self._echo(status.status)


async def _connect(host: Host, token: str, status: _Status) -> None:
    if find_spec("discord") is None:
        status.report(NO_EXTRA)
        return
    # Imported here, so that it costs nothing without a token, or in the other workers.
    from homeroom.discord.bot import keep_connected

    await keep_connected(host, token, status.report)


async def _while_chosen(host: Host, token: str, status: _Status, worker: SoleWorker, stop: threading.Event) -> None:
    """It stays chosen after a wrong token, so that the others don't each try it too."""
    bot = asyncio.create_task(_connect(host, token, status))
    while not await asyncio.to_thread(stop.wait, LOOK_EVERY_SECONDS) and await asyncio.to_thread(worker.is_this_one):
        pass
    bot.cancel()
    with suppress(asyncio.CancelledError):
        await bot


def _run(host: Host, token: str, status: _Status, stop: threading.Event) -> None:
    with closing(host.sole_worker(_LOCK)) as worker:
        while not stop.is_set():
            if worker.is_this_one():
                asyncio.run(_while_chosen(host, token, status, worker, stop))
                if worker.is_this_one():
                    status.report(None)
            stop.wait(LOOK_EVERY_SECONDS)


@contextmanager
def running_bot(host: Host, token: str, echo: Callable[[str], None]) -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_run, args=(host, token, _Status(host, echo), stop), name="discord", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_STOPPING_SECONDS)
