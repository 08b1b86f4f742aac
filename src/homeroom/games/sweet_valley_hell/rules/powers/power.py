"""The moments at which a power can change play."""

from dataclasses import dataclass
from typing import ClassVar

from homeroom.games.sweet_valley_hell.model.character import Character, Form, Skill, TrackName
from homeroom.games.sweet_valley_hell.model.state import HouseRules
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.table.core.events import Mark


@dataclass(frozen=True)
class Blow:
    """What the winner's dice do to the loser."""

    track: TrackName
    dice: frozenset[int]
    """The places, in the winner's pool, of the dice that are hits."""


@dataclass(frozen=True)
class Outcome:
    """An exchange between two characters, after its hits have landed. Both are as they were before the roll."""

    skill: Skill
    winner: Character
    loser: Character
    track: TrackName
    hits: int
    hit: Mark | None
    """The event of the hits, unless none got through."""
    downed: Mark | None
    """The event of the loser's reaching 0, if they did."""


class Power:
    key: ClassVar[str]
    forms: ClassVar[tuple[Form, ...]] = ()
    stays_up_without_body: ClassVar[bool] = False
    untouchable: ClassVar[bool] = False

    def bars(self, owner: Character, skill: Skill) -> bool:
        """Whether its owner can be in no exchange of this skill, on either side."""
        return False

    def adds_die(self, owner: Character, rival: Character | None, skill: Skill) -> bool:
        """Whether it gives a bonus d6 (S20)."""
        return False

    def shapes(self, blow: Blow, bonus_die: int) -> Blow:
        """Change a winning roll to which it gave the die in that place."""
        return blow

    def soaks(self, act: Play, owner: Character, hits: int) -> int:
        """How many of these hits don't land on its owner."""
        return 0

    def soak_basis(self, owner: Character, rules: HouseRules) -> object:
        """What `soaks` would go by, or None if it would soak nothing."""
        return None

    def after_hitting(self, act: Play, outcome: Outcome) -> None:
        """When its owner's hits have landed: on the loser, or on whomever the Principal moves them to."""

    def after_winning(self, act: Play, outcome: Outcome) -> None:
        pass

    def after_losing(self, act: Play, outcome: Outcome) -> None:
        pass

    def when_fight_ends(self, act: Play, owner: Character, *, is_down: bool) -> None:
        pass
