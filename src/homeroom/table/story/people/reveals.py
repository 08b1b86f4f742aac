"""Showing the players a truth about a character, or hiding it again. A game says which truths there are."""

from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.lines import Line
from homeroom.table.core.state import State
from homeroom.table.core.story import S
from homeroom.table.story.people.cast import AnyChange
from homeroom.table.story.people.characters import privately


class FacetShown(AnyChange):
    stored_as = "facet_shown"

    facet: str
    shown: bool

    def basis(self, state: State[Any]) -> object:
        """A truth that a redo has brought out earlier isn't revealed a second time."""
        return self.shown and self.facet in state.story.cast[self.character].revealed

    def change(self, character: CastMember) -> CastMember:
        return character.showing(self.facet, self.shown)


def reveal(act: Act[S], character: CastMember, facet: str, truth: Line) -> None:
    act.record(FacetShown(character=character.id, facet=facet, shown=True), act.story.notebook.revealing(truth))


def hide(act: Act[S], character: CastMember, facet: str) -> None:
    line = privately(character, f"has their {facet.replace('_', ' ')} hidden from the table.")
    act.record(FacetShown(character=character.id, facet=facet, shown=False), line)
