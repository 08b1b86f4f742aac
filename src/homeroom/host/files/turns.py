"""Taking heavy work on files one piece at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from homeroom.table.core.refusal import TooFast

LONGEST_WAIT_SECONDS = 60


class Turns:
    """Few may wait, since each holds one of the threads that commands also need."""

    def __init__(self, places: int, complaint: str) -> None:
        self._places, self._complaint = threading.BoundedSemaphore(places), complaint
        self._turn = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise TooFast("busy", self._complaint)
        try:
            if not self._turn.acquire(timeout=LONGEST_WAIT_SECONDS):
                raise TooFast("busy", self._complaint)
            try:
                yield
            finally:
                self._turn.release()
        finally:
            self._places.release()
