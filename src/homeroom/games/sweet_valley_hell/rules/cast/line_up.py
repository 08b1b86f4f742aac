"""Bringing on several foes at once."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.cast.npcs import Foe, bring_on, point_out_the_unusual
from homeroom.table.forecast.encounter import MOST_A_SIDE, FormRows
from homeroom.table.story.prep.line_up import LiningUp

Foes = Annotated[tuple[Foe, ...], Field(max_length=MOST_A_SIDE), FormRows]


class LineUp(LiningUp[ValleyState]):
    """Bring on several foes at once. Its preview is the forecast of the party, as it stands, against them."""

    type: Literal["line_up"] = "line_up"
    foes: Foes = ()

    def decide(self, act: Play) -> None:
        if not self.keep_for_later(act, self.foes):
            for foe in self.foes:
                bring_on(act, foe, backstage=self.backstage)
            point_out_the_unusual(act)
