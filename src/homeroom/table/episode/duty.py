"""Handing the GM's work to the Substitute, taking it back, and what happens when the Substitute fails."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import TableEvent
from homeroom.table.core.lines import public
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import Duty, Table
from homeroom.table.episode.beats.ending import abandon, close
from homeroom.table.episode.beats.opening import LARGEST_SEED
from homeroom.table.episode.hooks import hooks
from homeroom.table.episode.players.plans import PlansCleared
from homeroom.table.views.prompts import Option, option

Seed = Annotated[int, Field(ge=0, le=LARGEST_SEED)]

_TOLD: dict[Duty, str] = {
    "all": "The Substitute is running this table.",
    "foes": "The Substitute is playing the foes.",
    "off": "The Substitute steps down.",
}


class DutyHanded(TableEvent):
    stored_as = "duty_handed"
    lasting = True

    duty: Duty
    seed: int | None = None

    def apply(self, table: Table) -> Table:
        seed = table.seed if self.seed is None else self.seed
        return table.but(substitute=self.duty, seed=seed, fault=False, said_to_be_away={})


class HandOver(TableCommand):
    """Give the Substitute `all` of the GM's work or just the `foes`, or take it back with `off`."""

    role = "gm"
    type: Literal["hand_over"] = "hand_over"
    duty: Duty
    seed: Seed | None = None
    """What its episodes are written from."""

    def decide(self, act: AnyAct) -> None:
        hooks(act)
        act.record(DutyHanded(duty=self.duty, seed=self.seed), public(_TOLD[self.duty]))


@cache
def other_duties(duty: Duty) -> tuple[Option, ...]:
    """They aren't among the GM's moves, where a program that plays the seat might pick one and lose it."""
    if duty == "all":
        return (option("Take the table back", "hand_over", duty="off"),)
    foes = ("Take the foes back", "off") if duty == "foes" else ("Hand the Substitute the foes", "foes")
    whole = option("Hand over the whole table, for the players to run", "hand_over", duty="all")
    return option(foes[0], "hand_over", duty=foes[1]), whole


class FaultSet(TableEvent):
    stored_as = "fault_set"
    lasting = True

    fault: bool

    def apply(self, table: Table) -> Table:
        return table.but(fault=self.fault)


class ReportFault(TableCommand):
    """Sent by the server when the Substitute fails. It then waits until it is asked to try again."""

    role = "gm"
    type: Literal["report_fault"] = "report_fault"

    def decide(self, act: AnyAct) -> None:
        act.record(FaultSet(fault=True), public("The Substitute has hit a fault in Homeroom itself.", "safety"))


class Retry(TableCommand):
    """After a fault, have the Substitute try again or, with `give_up`, end the episode and show its answers."""

    role = "seat"
    type: Literal["retry"] = "retry"
    give_up: bool = False

    def decide(self, act: AnyAct) -> None:
        if not act.table.fault:
            raise Refusal("no_fault", "The Substitute isn’t stuck.")
        if self.give_up:
            act.confirm("cannot_be_undone", "End this episode for everyone, and show its answers?")
        act.record(FaultSet(fault=False))
        if self.give_up:
            act.record(PlansCleared())
        if self.give_up and act.story.casebook.playing:
            _end_episode(act)


def _end_episode(act: AnyAct) -> None:
    """Properly if that can be done, and otherwise by the least that ends it, since the fault may lie on the way."""
    state, recorded = act.state, len(act.facts)
    try:
        abandon(act)
    except Exception:
        act.state, act.facts = state, act.facts[:recorded]
        close(act, won=False, at_large=False)
