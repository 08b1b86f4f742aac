"""Forecasts run in a process of their own, at low priority, so that none ever holds up play."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import wait

from homeroom.table.commands import Preview, SlowPreview
from homeroom.table.refusal import Refusal

MOST_WAITING = 4


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([parent.sentinel])
    os._exit(0)


class Reckoner:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._starting = threading.Lock()
        # Each that waits holds one of the threads that commands also need.
        self._places = threading.BoundedSemaphore(MOST_WAITING)

    def run(self, work: SlowPreview) -> Preview:
        if not self._places.acquire(blocking=False):
            raise Refusal("forecasts_busy", "Other forecasts are running. Try again in a moment.")
        try:
            with self._starting:
                self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
                answer = self._pool.submit(work)
            return answer.result()
        except BrokenProcessPool:
            self._pool = None
            raise Refusal("forecast_failed", "The forecast was cut short. Try again.") from None
        finally:
            self._places.release()

    def close(self) -> None:
        if pool := self._pool:
            # The pool would wait for a running forecast, and has no public way to stop one before Python 3.14.
            for worker in pool._processes.values():
                worker.terminate()
            pool.shutdown(cancel_futures=True)
