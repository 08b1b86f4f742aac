"""Table talk, whispers, and dice rolled for their own sake."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from homeroom.dice.notation import MOST_IN_ROLL, parse
from homeroom.dice.sources import faces_for
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import EVERYONE, Audience, Face, Line, Throw
from homeroom.table.core.model import Id, Text
from homeroom.table.core.refusal import Malformed
from homeroom.table.core.state import GM
from homeroom.table.core.wording import listed
from homeroom.table.tools.slash_words import addressed, slash_word


def _split(faces: object) -> object:
    """They come as a list, as one text, or as the inputs `faces.0`, `faces.1` and so on."""
    if isinstance(faces, dict) and set(faces) == set(map(str, range(len(faces)))):
        return [faces[str(place)] for place in range(len(faces))]
    return faces.replace(",", " ").split() if isinstance(faces, str) else faces


TypedFaces = Annotated[tuple[int, ...], Field(max_length=MOST_IN_ROLL), BeforeValidator(_split)]


class Say(TableCommand):
    """Say something to the table, or whisper it to one seat. The GM can read every whisper.

    The text may start with `/w NAME`, `/gm`, `/me`, `/roll` or `/gmroll`. Any other slash word is refused.
    """

    role = "seat"
    brief = True
    type: Literal["say"] = "say"
    text: Text
    to: Id | None = None

    def decide(self, act: AnyAct) -> None:
        verb, text = slash_word(self.text)
        hearers = [] if self.to is None else [act.table.seats[GM] if self.to == GM else act.player(self.to)]
        if verb == "whisper":
            hearers, text = addressed(act.state, text)
        elif verb in ("gm", "gmroll"):
            hearers = [act.table.seats[GM]]
        if not text:
            raise Malformed("nothing_said", "Nothing was sent: there are no words after that.")
        audience = (act.seat.id, *(seat.id for seat in hearers)) if hearers else EVERYONE
        if verb in ("roll", "gmroll"):
            _roll(act, text, audience)
            return
        label = act.seat.name + (f" whispers to {listed(seat.name for seat in hearers)}" if hearers else "")
        if verb == "me":
            label, text = label if hearers else "", f"{act.seat.name} {text}"
        act.tell(Line(text=text, kind="talk", label=label, audience=audience))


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
        _roll(act, self.dice, (act.seat.id,) if self.secret else EVERYONE, self.faces)


def _roll(act: AnyAct, dice: str, audience: Audience, typed: Sequence[int] | None = None) -> None:
    act.check_may_roll()
    formula = parse(dice)
    faces = faces_for(formula.pool, act.dice, typed)
    throw = Throw(
        who=act.seat.name,
        faces=tuple(Face(sides=sides, face=face) for sides, face in zip(formula.pool, faces, strict=True)),
        caption=str(formula),
        typed=typed is not None,
        total=formula.total(faces),
    )
    text = f"{act.seat.name} rolls {throw.total} {formula.label}".strip()
    act.tell(Line(text=text, kind="roll", throws=(throw,), audience=audience))
