"""What a table takes from outside itself. Tests hand in a world of their own."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from homeroom.dice.sources import Dice, RandomDice
from homeroom.host import keys
from homeroom.host.forecast_worker import ForecastWorker


def _milliseconds() -> int:
    return time.time_ns() // 1_000_000


def _uptime() -> int:
    return time.monotonic_ns() // 1_000_000


@dataclass(frozen=True)
class World:
    dice: Dice = field(default_factory=RandomDice)
    clock: Callable[[], int] = _milliseconds
    new_id: Callable[[], str] = keys.new_id
    forecast_worker: ForecastWorker = field(default_factory=ForecastWorker)
    uptime: Callable[[], int] = _uptime
    """In milliseconds from any start. Nobody can set it."""
    substitute_rng: Random = field(default_factory=Random)
    """What the Substitute picks by, when it has a choice."""
