"""Forecasting an encounter, and finding the changes that would make it fair."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from homeroom.table.encounter import MOST_FIGHTS, Change, Encounter, Forecast, Proposal
from homeroom.table.refusal import Malformed, Refusal, refusing_bad_dice

FIGHTS_AT_THE_TABLE = 10_000
FIGHTS_A_TRIAL = 2_000
MOST_PROPOSALS = 4

Percent = Annotated[int, Field(ge=1, le=99)]


@dataclass(frozen=True)
class Forecasting:
    """Work that is too slow to do while a table waits. It can be sent to another process."""

    encounter: Encounter
    fights: int = FIGHTS_AT_THE_TABLE
    seed: int | None = 0
    fair: int | None = None
    """The party's chance, in percent, that proposals should aim for."""

    def __call__(self, progress: Callable[[int], object] = lambda _: None) -> Forecast:
        # Imported here so that a server whose GM never asks for a forecast never loads NumPy.
        from homeroom.table.simulation import simulate

        if not 1 <= self.fights <= MOST_FIGHTS:
            raise Malformed("too_many_fights", f"A forecast plays from 1 to {MOST_FIGHTS:,} fights.")
        with refusing_bad_dice():
            forecast = simulate(self.encounter.skirmish(), self.fights, self.seed, progress)
        if self.fair is None:
            return forecast
        wanted = self.fair / 100

        def trial(change: Change) -> Proposal:
            win = simulate(change.encounter.skirmish(), FIGHTS_A_TRIAL, self.seed).win
            return Proposal(change=change.words, win=win, fields=dict(change.fields))

        found = [best for ladder in self.encounter.ladders() if (best := _nearest(ladder, wanted, trial))]
        better = [one for one in found if abs(one.win - wanted) < abs(forecast.win - wanted) - 0.01]
        return forecast.but(proposals=tuple(sorted(better, key=lambda one: abs(one.win - wanted))[:MOST_PROPOSALS]))


def _nearest(ladder: Sequence[Change], wanted: float, trial: Callable[[Change], Proposal]) -> Proposal | None:
    """Bisect, since the party's chance only falls along a ladder."""
    low, high, tried = 0, len(ladder) - 1, []
    while low <= high:
        middle = (low + high) // 2
        try:
            tried.append(trial(ladder[middle]))
        except Refusal:
            high = middle - 1
            continue
        low, high = (middle + 1, high) if tried[-1].win > wanted else (low, middle - 1)
    return min(tried, key=lambda one: abs(one.win - wanted), default=None)
