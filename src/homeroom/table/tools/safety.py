"""Lines and veils: what stays out of the story, and what happens only off screen. Nothing records who asked."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import TableEvent
from homeroom.table.core.lines import public
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.state import Boundary, Table

MOST_BOUNDARIES = 100

Topic = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class BoundarySet(TableEvent):
    stored_as = "boundary_set"
    lasting = True

    boundary: Boundary
    stands: bool

    def apply(self, table: Table) -> Table:
        others = set(table.boundaries) - {self.boundary}
        # Sorted, so that the list doesn't show the order in which people spoke up.
        return table.but(boundaries=tuple(sorted(others | {self.boundary} if self.stands else others, key=repr)))


class AddBoundary(TableCommand):
    """Add a line or a veil."""

    role = "seat"
    anonymous = True
    type: Literal["add_boundary"] = "add_boundary"
    kind: Literal["line", "veil"]
    text: Topic

    def decide(self, act: AnyAct) -> None:
        boundary = Boundary(kind=self.kind, text=self.text)
        is_new = boundary not in act.table.boundaries
        if is_new and len(act.table.boundaries) >= MOST_BOUNDARIES:
            raise Refusal("too_many_boundaries", f"The list holds at most {MOST_BOUNDARIES}.")
        # With no GM, the page asks what to keep out, and never speaks of lines.
        news = "Kept out of the story" if act.table.has_no_gm and self.kind == "line" else f"A new {self.kind}"
        lines = [public(f"{news}: {self.text}", "safety")] if is_new else []
        act.record(BoundarySet(boundary=boundary, stands=True), *lines)


class LiftBoundary(TableCommand):
    """Take a line or a veil off the list, in everyone's sight."""

    role = "chair"
    type: Literal["lift_boundary"] = "lift_boundary"
    kind: Literal["line", "veil"]
    text: Topic

    def decide(self, act: AnyAct) -> None:
        boundary = Boundary(kind=self.kind, text=self.text)
        if boundary not in act.table.boundaries:
            raise Missing("no_such_boundary", "That isn’t on the list.")
        act.confirm("cannot_be_undone", "Has everyone agreed to lift this?", [self.text])
        act.record(
            BoundarySet(boundary=boundary, stands=False), public(f"No longer a {self.kind}: {self.text}", "safety")
        )
