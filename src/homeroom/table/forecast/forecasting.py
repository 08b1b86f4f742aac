"""A request for a forecast, and its answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from homeroom.table.core.refusal import Malformed, refusing_bad_dice
from homeroom.table.forecast.encounter import MOST_FIGHTS, Encounter, Forecast

FIGHTS_AT_THE_TABLE = 10_000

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
        # Imported here so that a server whose GM never asks for a forecast never loads NumPy.
        from homeroom.table.forecast.outcomes import Outcomes
        from homeroom.table.forecast.proposals import Search
        from homeroom.table.forecast.simulation import Fights

        with refusing_bad_dice():
            skirmish, outcomes = self.encounter.skirmish(), Outcomes()
            forecast = Fights(skirmish, self.seed, outcomes).forecast(self.fights, progress)
        forecast = forecast.but(typical_party=self.typical_party)
        if self.fair is not None:
            yield _cut_short(forecast)
            search = Search(skirmish, forecast, self.fair / 100, self.seed or 0, outcomes)
            for proposals in search.proposals(self.encounter.ladders()):
                yield _cut_short(forecast := forecast.but(proposals=proposals))
        yield forecast


def _cut_short(forecast: Forecast) -> Forecast:
    warning = "Time ran out before every change was tried, so there may be fairer ones."
    return forecast.but(cut_short=True, assumptions=(warning, *forecast.assumptions))
