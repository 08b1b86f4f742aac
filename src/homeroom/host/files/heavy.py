"""Work on users' files that may take long or need much memory, done in a process with limits."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from homeroom.host.long_work import LONG_WORK
from homeroom.table.core.refusal import Refusal, TooFast

T = TypeVar("T")

MOST_MEMORY = 1280 * 1024 * 1024


def in_own_process(work: Callable[[], T], seconds: int, too_much: Refusal) -> T:
    """Raises what the work refuses with, or `too_much` if it runs out of time or memory, or crashes."""
    # Not multiprocessing, whose children each load the whole of the main program again.
    command = [sys.executable, "-P", "-m", __name__, str(seconds)]
    try:
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    except OSError:
        raise TooFast("busy", "This computer is short of memory just now. Try again in a moment.") from None
    with child:
        try:
            with LONG_WORK.ended_by(child.kill):
                answer, _ = child.communicate(pickle.dumps(work), timeout=seconds)
        except subprocess.TimeoutExpired:
            raise too_much from None
        finally:
            child.kill()
    if child.returncode:
        raise too_much
    outcome: T | Refusal = pickle.loads(answer)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def _limit_this_process(seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(10)
        # The limit on time ends a child whose parent was killed.
        for kind, most in ((resource.RLIMIT_DATA, MOST_MEMORY), (resource.RLIMIT_CPU, seconds)):
            # Refused where the limit is lower already.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def _work() -> None:
    _limit_this_process(int(sys.argv[1]))
    try:
        outcome = pickle.load(sys.stdin.buffer)()
    except Refusal as refusal:
        outcome = refusal
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
