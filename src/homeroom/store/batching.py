"""Group commit: writes that arrive while one is being synced share the next sync."""

import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

T = TypeVar("T")


class Batcher(Generic[T]):
    def __init__(self, write: Callable[[Sequence[T]], None], divisible: type[Exception]) -> None:
        """`write` stores all of a batch or none. After a `divisible` error, each item is tried alone."""
        self._write, self._divisible = write, divisible
        self._queue: queue.SimpleQueue[tuple[T, Future[None]] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, item: T) -> Future[None]:
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()  # A write can't be called off by whoever stops waiting for it.
        self._queue.put((item, done))
        return done

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            waiting = [self._queue.get(), *(self._queue.get() for _ in range(self._queue.qsize()))]
            if batch := [write for write in waiting if write]:
                self._store(batch)
            if None in waiting:
                return

    def _store(self, batch: Sequence[tuple[T, Future[None]]]) -> None:
        try:
            self._write([item for item, _ in batch])
        except Exception as error:
            for item, done in batch:
                if isinstance(error, self._divisible) and len(batch) > 1:
                    self._store([(item, done)])
                else:
                    done.set_exception(error)
        else:
            for _, done in batch:
                done.set_result(None)
