"""The time that entries are numbered by, so that the gap between two doesn't count the secret ones in it."""

from collections.abc import Callable

_HOUR = 60 * 60 * 1000
_SLIGHTLY = 1000


class SteadyClock:
    """Follows another clock. While that one is behind, because it was set back or has stopped, it runs on by itself."""

    def __init__(self, followed: Callable[[], int], uptime: Callable[[], int]) -> None:
        self._followed, self._uptime = followed, uptime
        self._offset = followed() - uptime()

    def __call__(self) -> int:
        return self.reach(self._followed())

    def reach(self, time: int) -> int:
        """Move on to that time, unless it has passed."""
        uptime = self._uptime()
        self._offset = max(self._offset, time - uptime)
        return uptime + self._offset

    def resume_after(self, number: int) -> None:
        """Well past a log's last entry, since to go on from its very number would show that it exists."""
        self.reach(number if number - self() <= _SLIGHTLY else (number // _HOUR + 1) * _HOUR)
