"""The oracle: yes or no, and a twist. It never pretends to have understood the question."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from homeroom.dice.sources import pick
from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Odds
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import EVERYONE, Face, Line, Throw
from homeroom.table.core.model import Prose
from homeroom.table.core.story import S
from homeroom.table.episode.hooks import hooks
from homeroom.table.views.prompts import ChoiceInput, TextInput, choices, option

Reply = Literal["Yes, and", "Yes", "Yes, but", "No, but", "No", "No, and"]

YES_FROM: dict[Odds, int] = {"likely": 6, "even": 11, "unlikely": 16}
"""On a d20, for a question that no character rolls for."""

FOR_AN_ATTEMPT: dict[Reply, str] = {
    "Yes, and": "It works, and better than you hoped.",
    "Yes": "It works.",
    "Yes, but": "It works, but not smoothly.",
    "No, but": "It doesn’t work, but it isn’t a total loss.",
    "No": "It doesn’t work.",
    "No, and": "It doesn’t work, and it makes things worse.",
}

ASKING = option(
    "Ask the oracle",
    "ask_oracle",
    TextInput(name="text", label="Your question", default="", optional=True),
    ChoiceInput(
        name="odds", label="A yes is", default="even", choices=choices((odds, odds.title()) for odds in YES_FROM)
    ),
)


def reply(is_yes: bool, face: int) -> Reply:
    """
    >>> reply(True, 6), reply(True, 3), reply(False, 6), reply(False, 1)
    ('Yes, and', 'Yes', 'No, but', 'No, and')
    """
    best_to_worst: tuple[Reply, ...] = ("Yes, and", "Yes", "Yes, but") if is_yes else ("No, but", "No", "No, and")
    return best_to_worst[(6 - face) // 2]


def consult(act: Act[S], is_yes: bool, *faces: Face, meanings: Mapping[Reply, str] = {}) -> Reply:
    face = Face(sides=6, face=act.dice.roll(6))
    said, throw = reply(is_yes, face.face), Throw(who="The oracle", faces=(*faces, face))
    text = f"{said}{'…' if ',' in said else '.'} {meanings.get(said, '')}".strip()
    act.tell(Line(text=text, label="The oracle", throws=(throw,), audience=EVERYONE))
    return said


def add_a_twist(act: Act[S], label: str) -> None:
    twist = pick(hooks(act).twists(act.story.casebook.stock), act.dice)
    act.tell(Line(text=twist, label=label, audience=EVERYONE))


class AskOracle(TableCommand):
    """Get a yes or a no, and a twist. Only the GM sees it."""

    role = "gm"
    type: Literal["ask_oracle"] = "ask_oracle"
    text: Annotated[Prose, Field(max_length=300)] = ""
    odds: Odds = "even"

    def decide(self, act: AnyAct) -> None:
        face = Face(sides=20, face=act.dice.roll(20))
        with act.secretly():
            act.tell(Line(text=self.text or "Is it so?", label=f"Asked at {self.odds} odds", audience=EVERYONE))
            consult(act, face.face >= YES_FROM[self.odds], face)
            add_a_twist(act, "A twist to work in")
