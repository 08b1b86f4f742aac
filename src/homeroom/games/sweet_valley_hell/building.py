"""Building a player's character (S1 to S4), and the texts on its sheet."""

from itertools import product
from typing import Literal

from homeroom.games.sweet_valley_hell.base import CharacterEvent, Play, ValleyCommand, find_own
from homeroom.games.sweet_valley_hell.cast import introduce
from homeroom.games.sweet_valley_hell.character import Character, Skill, TextField
from homeroom.games.sweet_valley_hell.sizes import SIZES, Die
from homeroom.games.sweet_valley_hell.telling import privately
from homeroom.table.commands import Preview
from homeroom.table.lines import public
from homeroom.table.model import Id, Name, Prose
from homeroom.table.refusal import Forbidden, Refusal
from homeroom.table.state import Seat


def cost(die: int) -> int:
    """A d4 costs 1, and each size above it 2 more.

    >>> cost(6) + cost(8)
    8
    """
    return 1 + 2 * SIZES.index(die)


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


class Build(ValleyCommand):
    """Make your character. The Principal names a `seat`, and can overrule the budget."""

    role = "seat"
    type: Literal["build"] = "build"
    name: Name | None = None
    """The seat's name, if left out."""
    fight: Die
    sosh: Die
    looks: Prose = ""
    seat: Id | None = None

    def decide(self, act: Play) -> None:
        seat, budget = self._owner(act), self.preview(act)
        if existing := act.game.own_character(seat.id):
            raise Refusal("already_built", f"{seat.name} already plays {existing.name}.")
        dice = f"Fight d{self.fight} and Sosh d{self.sosh}"
        if budget.spent > budget.points:
            act.forbid("over_budget", f"{dice} cost {budget.spent} points, and there are {budget.points} to spend.")
        name = self.name or seat.name
        character = Character(
            id=act.create(), name=name, seat=seat.id, fight=self.fight, sosh=self.sosh, texts={"looks": self.looks}
        )
        introduce(act, character, public(f"{name} rolls up to West Valley High with {dice}.", rule="S2"))

    def preview(self, act: Play) -> Budget:
        return Budget(points=act.game.rules.build_points, spent=cost(self.fight) + cost(self.sosh))

    def _owner(self, act: Play) -> Seat:
        if not act.seat.is_gm and self.seat not in (None, act.seat.id):
            raise Forbidden("not_yours", "You can only build your own character.")
        return act.player(self.seat or act.seat.id)


class TextWritten(CharacterEvent):
    stored_as = "text_written"

    field: TextField
    text: str

    def change(self, character: Character) -> Character:
        return character.but(texts={**character.texts, self.field: self.text})


class Describe(ValleyCommand):
    """Write one text of a sheet. Everyone sees `looks`; only its player and the Principal see `home` and `notes`."""

    role = "seat"
    type: Literal["describe"] = "describe"
    character: Id
    field: TextField
    text: Prose = ""
    seen: Id | None = None
    """The `stamp` of the text that was being edited."""

    def decide(self, act: Play) -> None:
        character = find_own(act, self.character)
        act.check_unchanged(character.texts.get(self.field, ""), self.seen)
        line = privately(character, f"has new words on the sheet, under {self.field.title()}.")
        act.record(TextWritten(character=character.id, field=self.field, text=self.text), line)
