"""What a game says of a fight so that it can be forecast, and what the forecast says back."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Annotated, Any, Protocol

from pydantic import BeforeValidator

from homeroom.table.core.commands import Preview
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Refusal

MOST_A_SIDE = 12
TYPICAL_PARTY = 4
MOST_FIGHTS = 10_000_000
MOST_ROUNDS = 100

Outcome = tuple[float, Hashable, Hashable, Hashable]
"""A chance, with what the actor, the target and the shared state then are."""


class Skirmish(Protocol):
    """A fight as a table of outcomes. Fighters are numbered, the party first, and each has a small state of its own.

    In each round every fighter who is standing clashes once: the party with the first foe still standing, and each foe
    with one of the party at random. The simulation knows no rule but that.
    """

    names: Sequence[str]
    kinds: Sequence[Hashable]
    """Fighters of one kind have the same outcomes from the same states, however the encounter is changed."""
    party: int
    order: Sequence[int]
    assumptions: Sequence[str]

    def opening(self) -> tuple[Sequence[Hashable], Hashable]:
        """Each fighter's state, and the shared one. All are standing."""

    def is_standing(self, fighter: int, state: Any) -> bool: ...  # noqa: ANN401

    def clash(self, actor: int, mine: Any, target: int, theirs: Any, shared: Any) -> Iterable[Outcome]: ...  # noqa: ANN401

    def toll(self, fighter: int | None, state: Any) -> Mapping[str, float]:  # noqa: ANN401
        """What the fight has cost one of the party or, for None, what the shared state has to report."""


@dataclass(frozen=True)
class Change:
    words: str
    encounter: "Encounter"
    fields: Mapping[str, str | int | bool]
    """What to set in the line-up's form, or in its file."""


class Encounter(Protocol):
    def skirmish(self) -> Skirmish: ...

    def ladders(self) -> Iterable[Sequence[Change]]:
        """Ways to change it. Each is a run of changes to one thing, from the easiest for the party to the hardest."""


def check_sides(party: int, foes: int) -> None:
    if not party or not foes:
        raise Refusal("nobody_to_fight", "Pick a foe: a forecast needs someone who can fight on each side.")
    if max(party, foes) > MOST_A_SIDE:
        raise Refusal("too_many_fighters", f"A forecast takes at most {MOST_A_SIDE} a side. A mob counts as one.")


def _filled_rows(rows: object) -> object:
    """A form sends its rows as a table by number, and the empty ones without a `kind`."""
    return (
        [row for row in rows.values() if isinstance(row, dict) and row.get("kind")] if isinstance(rows, dict) else rows
    )


FormRows = BeforeValidator(_filled_rows)
Chance = Annotated[float, "from 0 to 1"]


class Fate(Model):
    name: str
    goes_down: Chance
    toll: dict[str, float]
    """Averages."""


class Proposal(Model):
    change: str
    win: Chance
    fields: dict[str, str | int | bool]


class Forecast(Preview):
    template = "forecast.html"

    fights: int
    win: Chance
    interval: tuple[Chance, Chance]
    """Wilson's, at 95%."""
    verdict: str
    anyone_down: Chance
    undecided: Chance
    """Still going after the most rounds that are played. It doesn't count as a win."""
    rounds: float
    by_rounds: tuple[Chance, ...]
    """The chance of its taking 1, 2, 3… rounds."""
    by_fallen: tuple[Chance, ...]
    """The chance of 0, 1, 2… of the party going down."""
    party: tuple[Fate, ...]
    also: dict[str, float]
    assumptions: tuple[str, ...]
    typical_party: bool = False
    """No player has a character in play, so `party` is made up."""
    proposals: tuple[Proposal, ...] = ()
    cut_short: bool = False
    """The search for proposals reached its deadline. The forecast itself is whole."""


def wilson(wins: int, fights: int, z: float = 1.959964) -> tuple[float, float]:
    """The chances that are within `z` standard errors of that result.

    >>> [round(end, 3) for end in wilson(50, 100)]
    [0.404, 0.596]
    """
    middle, spread = wins + z * z / 2, z * sqrt(wins * (fights - wins) / fights + z * z / 4)
    return max(0.0, (middle - spread) / (fights + z * z)), min(1.0, (middle + spread) / (fights + z * z))


def verdict(win: float, anyone_down: float) -> str:
    if win >= 0.97 and anyone_down < 0.25:
        return "pushover"
    steps = ((0.85, "comfortable"), (0.6, "fair fight"), (0.35, "toss-up"), (0.1, "deadly"))
    return next((word for least, word in steps if win >= least), "wipe-out")
