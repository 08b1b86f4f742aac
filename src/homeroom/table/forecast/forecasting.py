"""Forecasting an encounter, and finding the changes that would make it fair."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Annotated

from pydantic import Field

from homeroom.table.core.refusal import Malformed, Refusal, refusing_bad_dice
from homeroom.table.forecast.encounter import MOST_FIGHTS, Change, Encounter, Forecast, Proposal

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
    typical_party: bool = False

    def __call__(self, progress: Callable[[int], object] = lambda _: None) -> Forecast:
        *_, whole = self.answers(progress)
        return whole

    def answers(self, progress: Callable[[int], object] = lambda _: None) -> Iterator[Forecast]:
        """Each is fit to show if time runs out before the next. The last is whole."""
        if not 1 <= self.fights <= MOST_FIGHTS:
            raise Malformed("too_many_fights", f"A forecast plays from 1 to {MOST_FIGHTS:,} fights.")
        forecast = _play(self.encounter, self.fights, self.seed, progress).but(typical_party=self.typical_party)
        if self.fair is not None:
            yield _cut_short(forecast)
            for proposals in self._proposals(forecast, self.fair / 100):
                yield _cut_short(forecast := forecast.but(proposals=proposals))
        yield forecast

    def _proposals(self, forecast: Forecast, wanted: float) -> Iterator[tuple[Proposal, ...]]:
        """The best so far, after each trial that improves them. A ladder gives at most one."""

        def trial(encounter: Encounter) -> float:
            return _play(encounter, FIGHTS_A_TRIAL, self.seed or 0).win

        # All trials have the same luck, so a change that only spells out what is already so has exactly this chance.
        unchanged = trial(self.encounter)
        best: dict[int, Proposal] = {}
        for number, ladder in enumerate(self.encounter.ladders()):
            nearest = abs(forecast.win - wanted) - 0.01
            for change, win in _search(ladder, wanted, trial, from_easiest=forecast.win < wanted):
                if abs(win - wanted) < nearest and win != unchanged and _differs(win, forecast):
                    nearest = abs(win - wanted)
                    best[number] = Proposal(change=change.words, win=win, fields=dict(change.fields))
                    yield tuple(sorted(best.values(), key=lambda one: abs(one.win - wanted))[:MOST_PROPOSALS])


def _play(
    encounter: Encounter, fights: int, seed: int | None, progress: Callable[[int], object] = lambda _: None
) -> Forecast:
    # Imported here so that a server whose GM never asks for a forecast never loads NumPy.
    from homeroom.table.forecast.simulation import simulate

    with refusing_bad_dice():
        return simulate(encounter.skirmish(), fights, seed, progress)


def _cut_short(forecast: Forecast) -> Forecast:
    warning = "Time ran out before every change was tried, so there may be fairer ones."
    return forecast.but(cut_short=True, assumptions=(warning, *forecast.assumptions))


def _differs(win: float, forecast: Forecast) -> bool:
    """By more than three standard errors, which luck alone seldom gives."""
    variance = win * (1 - win) / FIGHTS_A_TRIAL + forecast.win * (1 - forecast.win) / forecast.fights
    return abs(win - forecast.win) > 3 * sqrt(variance)


def _search(
    ladder: Sequence[Change], wanted: float, trial: Callable[[Encounter], float], *, from_easiest: bool
) -> Iterator[tuple[Change, float]]:
    """The changes tried on the way to the wanted chance, which only falls along a ladder.

    A hard fight is long and has many situations, so a search that needn't try one climbs from the easiest instead.
    """
    low, high = 0, len(ladder) - 1
    while low <= high:
        middle = min((low + high) // 2, low + low // 2) if from_easiest else (low + high) // 2
        try:
            win = trial(ladder[middle].encounter)
        except Refusal:
            high = middle - 1
            continue
        yield ladder[middle], win
        if abs(win - wanted) < 0.01:
            return  # A trial's luck is about as much.
        low, high = (middle + 1, high) if win > wanted else (low, middle - 1)
