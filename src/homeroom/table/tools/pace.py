"""The pace of play: holding the dice, showing the odds, and the pause card."""

from typing import Literal

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import TableEvent
from homeroom.table.core.lines import public
from homeroom.table.core.state import Table


class RollsHeld(TableEvent):
    stored_as = "rolls_held"

    held: bool

    def apply(self, table: Table) -> Table:
        return table.but(rolls_held=self.held)


class OddsShown(TableEvent):
    stored_as = "odds_shown"

    shown: bool

    def apply(self, table: Table) -> Table:
        return table.but(odds_shown=self.shown)


class PauseCardTurned(TableEvent):
    stored_as = "pause_card_turned"
    lasting = True

    paused: bool

    def apply(self, table: Table) -> Table:
        return table.but(paused=self.paused)


class HoldRolls(TableCommand):
    """Stop all players from rolling while the GM narrates, or let them roll again."""

    role = "gm"
    type: Literal["hold_rolls"] = "hold_rolls"
    held: bool = True

    def decide(self, act: AnyAct) -> None:
        act.record(RollsHeld(held=self.held), public("Rolls are on hold." if self.held else "Rolls are open again."))


class ShowOdds(TableCommand):
    """Turn chances and advice on or off for the players. The GM always sees them."""

    role = "gm"
    type: Literal["show_odds"] = "show_odds"
    shown: bool

    def decide(self, act: AnyAct) -> None:
        act.record(OddsShown(shown=self.shown), public("The odds are showing." if self.shown else "The odds are off."))


class Pause(TableCommand):
    """Raise the pause card. Nothing records who did."""

    role = "seat"
    anonymous = True
    type: Literal["pause"] = "pause"

    def decide(self, act: AnyAct) -> None:
        # With no stored id to know a repeat by, a second raising is accepted and shows nothing.
        lines = () if act.table.paused else (public("Someone raised the pause card.", "safety"),)
        act.record(PauseCardTurned(paused=True), *lines)


class Resume(TableCommand):
    """Lower the pause card."""

    role = "chair"
    type: Literal["resume"] = "resume"

    def decide(self, act: AnyAct) -> None:
        act.record(PauseCardTurned(paused=False), public("Play goes on.", "safety"))
