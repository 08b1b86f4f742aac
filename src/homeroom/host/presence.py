"""Who is connected to a table, here or at another server."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from homeroom.table.core.refusal import TooFast

MOST_AT_A_SEAT = 20
MOST_AT_A_TABLE = 200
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
        others = self._count(holder)
        if others >= MOST_AT_A_SEAT:
            raise TooFast("too_many_sockets", f"A seat can be open in at most {MOST_AT_A_SEAT} places. Close one.")
        # A seat's first always has room, so that a crowd can't keep anyone from the table.
        if others and len(self._listeners) >= MOST_AT_A_TABLE:
            raise TooFast("too_many_sockets", f"A table can be open in at most {MOST_AT_A_TABLE} places. Close one.")
        self._listeners[listener] = holder
        # Another tab of someone who is here already changes nobody else's view.
        (listener if others else self.notify)()
        try:
            yield
        finally:
            del self._listeners[listener]
            if not self._count(holder):
                self.notify()

    def _count(self, holder: str) -> int:
        return list(self._listeners.values()).count(holder)

    def hear_of(self, holders: Iterable[str]) -> None:
        """They are connected to some server."""
        before = self.anywhere
        self._elsewhere = self._elsewhere | dict.fromkeys(holders, self._clock() + PRESENT_FOR_MS)
        if self.anywhere != before:
            self.notify()

    def notify(self) -> None:
        for listener in self._listeners.copy():
            listener()
