"""Giving up forecasts, imports, exports and images when this process is told to stop, so that it needn't wait."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from homeroom.table.core.refusal import Unavailable

T = TypeVar("T")


class _LongWork:
    def __init__(self) -> None:
        self._stopping = False
        self._ends: set[Callable[[], object]] = set()

    def stop(self) -> None:
        """For good. It takes no lock, so a signal's handler can call it."""
        self._stopping = True
        for end in self._ends.copy():
            end()

    @contextmanager
    def ended_by(self, end: Callable[[], object]) -> Iterator[None]:
        """For waiting on another process, which `end` kills."""
        self._ends.add(end)
        try:
            self._refuse_if_stopping()
            yield
            self._refuse_if_stopping()
        finally:
            self._ends.discard(end)

    def each(self, steps: Iterable[T]) -> Iterator[T]:
        """For work in this process, which is given up between steps."""
        for step in steps:
            self._refuse_if_stopping()
            yield step

    def _refuse_if_stopping(self) -> None:
        if self._stopping:
            raise Unavailable("stopping", "Homeroom is stopping. Try again once it is back.")


LONG_WORK = _LongWork()
