"""Forecasts run in processes of their own, at low priority and against a deadline, so that none holds up play."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait

from homeroom.host.collector import collect_seldom
from homeroom.host.long_work import LONG_WORK
from homeroom.table.core.commands import Preview, SlowPreview
from homeroom.table.core.refusal import Refusal
from homeroom.table.forecast.forecasting import Forecasting

MOST_RUNNING = 4
"""Each is a different table's."""
SECONDS_OF_WORK = 10
"""By the processor's time, so that a busy machine gives the same answer."""
SECONDS_OF_WAITING = 50
"""By the clock. Proxies commonly give up at 60."""
_SECONDS_TO_FINISH = 1
"""For a forecast that is no longer wanted. A new process takes about as long to start."""
_POLL_SECONDS = 0.05
_OUT_OF_TIME = 3
_IDLE = "idle"

_numbers = count()


@dataclass(frozen=True)
class ForecastRequest:
    """It replaces the same table's requests that were made before it."""

    table: str
    number: int = field(default_factory=_numbers.__next__)


def _serve(pipe: Connection, seconds: float) -> None:
    """In the worker: send each answer as it improves, then say that it is idle."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    deadline = float("inf")

    def watch() -> None:
        # A game's rules can't be interrupted and left in good order, so the whole process goes.
        parent = multiprocessing.parent_process()
        assert parent is not None
        while not wait([parent.sentinel], 0.25) and time.process_time() < deadline:
            pass
        os._exit(_OUT_OF_TIME)

    collect_seldom()
    threading.Thread(target=watch, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_IDLE)
            work = pipe.recv()
            deadline = time.process_time() + seconds
            try:
                for answer in work.answers() if isinstance(work, Forecasting) else [work()]:
                    pipe.send(answer)
            except Refusal as refusal:
                pipe.send(refusal)
            deadline = float("inf")


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """A terminal sends it to the worker too, which would print a traceback if it was still loading."""
    if sys.platform == "win32":
        yield
    else:
        # The first process to be started would start this one, which lets the signal through again.
        resource_tracker.ensure_running()
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Worker:
    def __init__(self, seconds: float) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, seconds), daemon=True)
        with _holding_back_ctrl_c():
            self.process.start()
        theirs.close()
        self._idle = self._used = self.lost = False

    def answers(self, work: SlowPreview, give_up: Callable[[], bool]) -> Iterator[Preview | Refusal]:
        yield from self._until_idle(give_up)
        if self._idle and not give_up():
            self._idle, self._used = False, True
            with suppress(OSError):
                self._pipe.send(work)
            yield from self._until_idle(give_up)

    @property
    def is_free(self) -> bool:
        """Idle, or still starting."""
        return not self.lost and (self._idle or not self._used)

    def let_finish(self) -> None:
        until = time.monotonic() + _SECONDS_TO_FINISH
        for _ in self._until_idle(lambda: self.is_free or time.monotonic() > until):
            pass

    def stop(self) -> None:
        self.process.kill()
        self.process.join()

    def _until_idle(self, give_up: Callable[[], bool]) -> Iterator[Preview | Refusal]:
        try:
            while not (self._idle or self.lost or give_up()):
                if self._pipe.poll(_POLL_SECONDS):
                    message = self._pipe.recv()
                    self._idle = message == _IDLE
                    if not self._idle:
                        yield message
        except (EOFError, OSError):
            self.lost = True
            self.process.join()


@dataclass
class _TableQueue:
    """A table's forecasts run one at a time, and only the newest is wanted."""

    numbers: set[int] = field(default_factory=set)
    newest: int = -1
    running: threading.Lock = field(default_factory=threading.Lock)


class ForecastWorker:
    def __init__(self, seconds: float = SECONDS_OF_WORK) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        self._queues: dict[str, _TableQueue] = {}
        self._workers: set[_Worker] = set()
        self._spare: _Worker | None = None

    def run(self, work: SlowPreview, request: ForecastRequest) -> Preview:
        """The whole answer or, at the deadline, the best so far."""
        table, number = request.table, request.number
        until = time.monotonic() + SECONDS_OF_WAITING
        with self._queue(table, number) as queue, queue.running, self._worker() as worker:
            with LONG_WORK.ended_by(worker.process.kill):
                answers = list(worker.answers(work, lambda: queue.newest > number or time.monotonic() > until))
            if queue.newest > number:
                worker.let_finish()
                raise Refusal("forecast_replaced", "A newer forecast for this table has taken this one’s place.")
            if not answers and worker.lost and worker.process.exitcode != _OUT_OF_TIME:
                raise Refusal("forecast_failed", "The forecast was cut short. Try again.")
        if not answers:
            raise Refusal(
                "forecast_too_slow", "That fight takes too long to forecast. Try fewer fighters or hit points."
            )
        if isinstance(last := answers[-1], Refusal):
            raise last
        return last

    def close(self) -> None:
        for worker in self._workers.copy():
            worker.stop()

    @contextmanager
    def _queue(self, table: str, number: int) -> Iterator[_TableQueue]:
        with self._lock:
            if table not in self._queues and len(self._queues) >= MOST_RUNNING:
                raise Refusal("forecasts_busy", "Other tables’ forecasts are running. Try again in a moment.")
            queue = self._queues.setdefault(table, _TableQueue())
            queue.numbers.add(number)
            queue.newest = max(queue.newest, number)
        try:
            yield queue
        finally:
            with self._lock:
                queue.numbers.remove(number)
                if not queue.numbers:
                    del self._queues[table]

    @contextmanager
    def _worker(self) -> Iterator[_Worker]:
        """One is kept between forecasts, with what it has worked out. Others last for one forecast."""
        with self._lock:
            worker, self._spare = self._spare, None
            if worker is None or not worker.process.is_alive():
                self._workers.discard(worker)
                self._workers.add(worker := _Worker(self._seconds))
        try:
            yield worker
        finally:
            with self._lock:
                if worker.is_free and self._spare is None:
                    self._spare = worker
                else:
                    self._workers.remove(worker)
                    worker.stop()
