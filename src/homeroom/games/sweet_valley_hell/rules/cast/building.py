"""Building a player's character (S1 to S4)."""

from itertools import product
from typing import Literal

from homeroom.games.sweet_valley_hell.model.character import Character, Skill
from homeroom.games.sweet_valley_hell.model.sizes import SIZES, Die
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.cast.arrivals import introduce
from homeroom.table.core.commands import Preview
from homeroom.table.core.model import Name, Prose
from homeroom.table.story.building import Building
from homeroom.table.story.people.characters import openly
from homeroom.table.story.plot.ties import bring_relatives


def cost(die: int) -> int:
    """A d4 costs 1, and each size above it 2 more.

    >>> cost(6) + cost(8)
    8
    """
    return 1 + 2 * SIZES.index(die)


def over_budget(fight: int, sosh: int, points: int) -> str:
    return f"Fight d{fight} and Sosh d{sosh} cost {cost(fight) + cost(sosh)} points, and there are {points} to spend."


def legal_builds(points: int) -> list[tuple[int, int]]:
    """Each Fight die and Sosh die that the points can buy."""
    return [(fight, sosh) for fight, sosh in product(SIZES, SIZES) if cost(fight) + cost(sosh) <= points]


def suggested_build(points: int, best: Skill | None) -> tuple[int, int]:
    """The build with the best die in that skill or, with none, the most even one."""
    builds = legal_builds(points)
    if best is None:
        return max(builds, key=lambda build: (min(build), build))
    return max(builds, key=lambda build: build if best == "fight" else build[::-1])


class Budget(Preview):
    template = "budget.html"

    points: int
    spent: int


class Build(Building[ValleyState]):
    """Make your character. The Principal names a `seat`, and can overrule the budget."""

    spoken = ("looks",)
    type: Literal["build"] = "build"
    name: Name | None = None
    """The seat's name, if left out."""
    fight: Die
    sosh: Die
    looks: Prose = ""

    def decide(self, act: Play) -> None:
        seat, budget = self.owner(act, self.name), self.preview(act)
        dice = f"Fight d{self.fight} and Sosh d{self.sosh}"
        if budget.spent > budget.points:
            act.forbid("over_budget", over_budget(self.fight, self.sosh, budget.points))
        name = self.name or seat.name
        character = Character(
            id=act.create(), name=name, seat=seat.id, fight=self.fight, sosh=self.sosh, texts={"looks": self.looks}
        )
        introduce(act, character, openly(character, f"rolls up to West Valley High with {dice}.", rule="S2"))
        bring_relatives(act, character, self.relatives)

    def preview(self, act: Play) -> Budget:
        return Budget(points=act.story.rules.build_points, spent=cost(self.fight) + cost(self.sosh))
