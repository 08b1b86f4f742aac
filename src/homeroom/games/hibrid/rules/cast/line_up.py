"""Bringing on several foes at once."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.hibrid.model.foe import Foe
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.cast.npcs import bring_on
from homeroom.table.core.model import Model, Name
from homeroom.table.forecast.encounter import MOST_A_SIDE, FormRows
from homeroom.table.story.prep.line_up import LiningUp

Foes = Annotated[tuple[Foe, ...], Field(max_length=MOST_A_SIDE), FormRows]


def steady(foe: Foe) -> Foe:
    """With the same numbers in play as in its forecast."""
    return foe.but(calibre=foe.calibre or "able")


class Tactics(Model):
    style: Literal["thrifty", "all-in"] = "all-in"
    weapon: Name | None = None
    """The party's. Left out, the genre's first."""
    roll_damage: bool = False


class LineUp(LiningUp[HibridState], Tactics):
    """Bring on several foes at once. Its preview is the forecast of the party, as it stands, against them."""

    type: Literal["line_up"] = "line_up"
    foes: Foes = ()

    def decide(self, act: Play) -> None:
        foes = [*map(steady, self.foes)]
        if not self.keep_for_later(act, foes):
            for foe in foes:
                bring_on(act, foe, backstage=self.backstage)
