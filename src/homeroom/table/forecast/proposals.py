"""Finding the changes that would make a fight fair. Each is glanced at, and only the promising are tried in full."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from math import sqrt

from homeroom.dice.notation import DiceError
from homeroom.table.core.refusal import Refusal
from homeroom.table.forecast.encounter import Change, Forecast, Proposal, Skirmish, wilson
from homeroom.table.forecast.outcomes import Outcomes
from homeroom.table.forecast.simulation import Fights

FIGHTS_A_GLANCE = 200
FIGHTS_A_TRIAL = 2_000
MOST_PROPOSALS = 4
_SURE = 3
"""Standard errors, which luck alone seldom gives."""
_NEAR_ENOUGH = 0.01
"""A trial's luck is about as much."""


class _Trial:
    def __init__(self, fights: Fights, wins: int = 0, played: int = 0) -> None:
        self._fights, self._wins, self._played = fights, wins, played

    def play_up_to(self, fights: int) -> None:
        if fights > self._played:
            self._wins += self._fights.wins(fights - self._played)
            self._played = fights

    @property
    def win(self) -> float:
        return self._wins / self._played

    def surely_off(self, wanted: float) -> float:
        """By how much, at least."""
        low, high = wilson(self._wins, self._played, _SURE)
        return max(0, low - wanted, wanted - high)


def identity(skirmish: Skirmish) -> Hashable:
    """Equal for two changes that come to the same fight."""
    fighters, shared = skirmish.opening()
    return tuple(skirmish.kinds), tuple(skirmish.order), tuple(fighters), shared


class Search:
    def __init__(self, skirmish: Skirmish, forecast: Forecast, wanted: float, seed: int, outcomes: Outcomes) -> None:
        self._forecast, self._wanted, self._seed, self._outcomes = forecast, wanted, seed, outcomes
        wins = round(forecast.win * forecast.fights)
        self._unchanged = _Trial(Fights(skirmish, seed, outcomes), wins, forecast.fights)
        self._trials = {identity(skirmish): self._unchanged}

    def proposals(self, ladders: Iterable[Sequence[Change]]) -> Iterator[tuple[Proposal, ...]]:
        """The best so far, after each ladder that improves them. A ladder gives at most one."""
        best: list[Proposal] = []
        to_beat = self._off(self._forecast.win) - _NEAR_ENOUGH
        for ladder in ladders if to_beat > 0 else ():
            if proposal := self._best_of(ladder, to_beat):
                best = sorted([*best, proposal], key=lambda one: self._off(one.win))[:MOST_PROPOSALS]
                if len(best) == MOST_PROPOSALS:
                    to_beat = self._off(best[-1].win)
                yield tuple(best)

    def _best_of(self, ladder: Sequence[Change], to_beat: float) -> Proposal | None:
        best = None
        for change, trial in sorted(self._climb(ladder), key=lambda tried: self._off(tried[1].win)):
            if trial is not self._unchanged and trial.surely_off(self._wanted) < to_beat:
                with suppress(Refusal, DiceError):
                    trial.play_up_to(FIGHTS_A_TRIAL)
                    if self._off(trial.win) < to_beat and self._differs(trial.win):
                        best = Proposal(change=change.words, win=trial.win, fields=dict(change.fields))
                        to_beat = self._off(trial.win)
        return best

    def _climb(self, ladder: Sequence[Change]) -> Iterator[tuple[Change, _Trial]]:
        """The changes tried on the way to the wanted chance, which only falls along a ladder.

        A hard fight is long and has many situations, so a search that needn't try one climbs from the easiest instead.
        """
        low, high, from_easiest = 0, len(ladder) - 1, self._forecast.win < self._wanted
        while low <= high:
            middle = min((low + high) // 2, low + low // 2) if from_easiest else (low + high) // 2
            try:
                trial = self._tried(ladder[middle])
            except (Refusal, DiceError):
                high = middle - 1
                continue
            yield ladder[middle], trial
            if self._off(trial.win) < _NEAR_ENOUGH:
                return
            low, high = (middle + 1, high) if trial.win > self._wanted else (low, middle - 1)

    def _tried(self, change: Change) -> _Trial:
        """Often enough to tell which side of the wanted chance it is on."""
        if self._outcomes.is_full:
            self._outcomes = Outcomes()
            self._trials = {known: trial for known, trial in self._trials.items() if trial is self._unchanged}
        skirmish = change.encounter.skirmish()
        if (trial := self._trials.get(fight := identity(skirmish))) is None:
            trial = _Trial(Fights(skirmish, self._seed, self._outcomes))
            trial.play_up_to(FIGHTS_A_GLANCE)
            if not trial.surely_off(self._wanted):
                trial.play_up_to(FIGHTS_A_TRIAL)
            self._trials[fight] = trial
        return trial

    def _off(self, win: float) -> float:
        return abs(win - self._wanted)

    def _differs(self, win: float) -> bool:
        before = self._forecast
        variance = win * (1 - win) / FIGHTS_A_TRIAL + before.win * (1 - before.win) / before.fights
        return abs(win - before.win) > _SURE * sqrt(variance)
