"""Stopping at once and cleanly, on Ctrl-C, on SIGTERM or when the terminal is closed."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

_CTRL_CLOSE_EVENT = 2
_WINDOWS_PATIENCE_SECONDS = 5


@contextmanager
def until_stopped() -> Iterator[None]:
    """Uvicorn shuts down on SIGTERM, then raises it again. By default that would skip all tidying up."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, before)


def on_being_stopped(first: Callable[[], None]) -> None:
    """Ahead of Uvicorn's handlers, which must be set already. It tells an application only once all requests end."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        first()
        if callable(then := handlers[signal.Signals(number)]):
            then(number, frame)

    for number in handlers:
        signal.signal(number, handle)


if sys.platform == "win32":
    import ctypes

    def _on_console_event(event: int) -> bool:
        if event == _CTRL_CLOSE_EVENT:
            signal.raise_signal(signal.SIGTERM)
            # Windows ends the process as soon as this returns.
            time.sleep(_WINDOWS_PATIENCE_SECONDS)
        return False

    # Kept here because Windows holds only its address.
    _HANDLER = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(_on_console_event)

    def outlives_terminal() -> bool:
        return False

    def on_closing_terminal(*, stop: bool) -> None:
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_HANDLER, stop)

else:

    def _hang_up(*_: object) -> None:
        # The shell and the system each send one.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.raise_signal(signal.SIGTERM)

    def outlives_terminal() -> bool:
        """As under nohup."""
        return signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    def on_closing_terminal(*, stop: bool) -> None:
        signal.signal(signal.SIGHUP, _hang_up if stop else signal.SIG_IGN)
