"""How often something may be done."""

import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable

from homeroom.table.core.refusal import TooFast

_MOST_REMEMBERED = 10_000


class Rate:
    """At most so many in any stretch of so many seconds, for each of many senders. Used from the event loop only."""

    def __init__(self, most: int, seconds: float, complaint: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._seconds, self._complaint, self.clock = most, seconds, complaint, clock
        self._times: OrderedDict[Hashable, deque[float]] = OrderedDict()

    def check(self, sender: Hashable) -> None:
        times = self._times.get(sender)
        if times and len(times) == self._most and self.clock() - times[0] < self._seconds:
            raise TooFast("too_fast", self._complaint)

    def count(self, sender: Hashable) -> None:
        self._times.setdefault(sender, deque(maxlen=self._most)).append(self.clock())
        self._times.move_to_end(sender)
        if len(self._times) > _MOST_REMEMBERED:
            self._times.popitem(last=False)

    def take(self, sender: Hashable) -> None:
        self.check(sender)
        self.count(sender)


def commands() -> Rate:
    return Rate(50, 1, "A seat can send at most 50 commands a second.")


def messages() -> Rate:
    return Rate(30, 1, "A socket can send at most 30 messages a second.")


def guesses() -> Rate:
    return Rate(20, 60, "There have been too many wrong invites or keys from this address. Wait a minute.")
