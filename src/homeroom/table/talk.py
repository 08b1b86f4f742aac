"""Table talk, whispers, and dice rolled for their own sake."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from homeroom.dice.notation import MOST_IN_ROLL, parse
from homeroom.dice.sources import faces_for
from homeroom.table.commands import AnyAct, TableCommand
from homeroom.table.lines import EVERYONE, Face, Line, Throw
from homeroom.table.model import Id, Text
from homeroom.table.state import GM


def _split(faces: object) -> object:
    return faces.replace(",", " ").split() if isinstance(faces, str) else faces


TypedFaces = Annotated[tuple[int, ...], Field(max_length=MOST_IN_ROLL), BeforeValidator(_split)]


class Say(TableCommand):
    """Say something to the table, or whisper it to one seat. The GM can read every whisper."""

    role = "seat"
    brief = True
    type: Literal["say"] = "say"
    text: Text
    to: Id | None = None

    def decide(self, act: AnyAct) -> None:
        if self.to is None:
            act.tell(Line(text=self.text, kind="talk", label=act.seat.name, audience=EVERYONE))
            return
        hearer = act.table.seats[GM] if self.to == GM else act.player(self.to)
        label = f"{act.seat.name} whispers to {hearer.name}"
        act.tell(Line(text=self.text, kind="talk", label=label, audience=(act.seat.id, hearer.id)))


class Roll(TableCommand):
    """Roll any dice, such as `2d10 + 3 for the locker`."""

    role = "seat"
    brief = True
    type: Literal["roll"] = "roll"
    dice: Text
    secret: bool = False
    """Only the roller and the GM see it."""
    faces: TypedFaces | None = None
    """What real dice showed, in the order written."""

    def decide(self, act: AnyAct) -> None:
        act.check_may_roll()
        formula = parse(self.dice)
        faces = faces_for(formula.pool, act.dice, self.faces)
        throw = Throw(
            who=act.seat.name,
            faces=tuple(Face(sides=sides, face=face) for sides, face in zip(formula.pool, faces, strict=True)),
            caption=str(formula),
            typed=self.faces is not None,
            total=formula.total(faces),
        )
        text = f"{act.seat.name} rolls {throw.total} {formula.label}".strip()
        act.tell(Line(text=text, kind="roll", throws=(throw,), audience=(act.seat.id,) if self.secret else EVERYONE))
