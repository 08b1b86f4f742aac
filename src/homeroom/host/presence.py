"""Who is connected to a table, here or at another server."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

PRESENT_FOR_MS = 7_000
"""How long another server's word that someone is connected holds."""

Listener = Callable[[], None]


class Presence:
    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._listeners: dict[Listener, str] = {}
        self._elsewhere: dict[str, int] = {}

    @property
    def here(self) -> set[str]:
        """The holders who are connected to this server."""
        return set(self._listeners.copy().values())

    @property
    def anywhere(self) -> set[str]:
        return self.here | {holder for holder, until in self._elsewhere.items() if until > self._clock()}

    @contextmanager
    def listening(self, holder: str, listener: Listener) -> Iterator[None]:
        """Call the listener, from any thread, whenever a view may have changed."""
        self._listeners[listener] = holder
        self.notify()
        try:
            yield
        finally:
            del self._listeners[listener]
            self.notify()

    def hear_of(self, holders: Iterable[str]) -> None:
        """They are connected to some server."""
        before = self.anywhere
        self._elsewhere = self._elsewhere | dict.fromkeys(holders, self._clock() + PRESENT_FOR_MS)
        if self.anywhere != before:
            self.notify()

    def notify(self) -> None:
        for listener in self._listeners.copy():
            listener()
