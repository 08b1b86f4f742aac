"""What a page is cut into."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

Slot = Literal[
    "status", "alerts", "prompts", "scene", "faces", "latest", "spotlight", "stage", "script",
    "side", "tools", "log", "talk", "notebook", "threads", "menu", "dialogs",
]  # fmt: skip
"""The page's own slots. A panel's template makes more with `kit.slot`."""


class Panel(NamedTuple):
    """A part of a seat's page. It is drawn from its context alone, and drawn again only when that changes.

    Seats whose contexts are equal are its audience, and it is drawn once for them all. A panel that is a value in a
    context is shared in the same way, and reaches the template as HTML.
    """

    slot: Slot | str
    id: str
    template: str
    context: Mapping[str, object]
    basis: object = None
    """What else the previews of its forms depend on. When that changes, the browser asks for them again."""
    inside: "Sequence[Panel | Each]" = ()
    """What fills the slots in its template. These and it are drawn apart."""


class Each(NamedTuple):
    """A slot with one panel for each of some things that have ids. None is built while the things stay the same."""

    slot: str
    prefix: str
    """A panel's id is this, a dash, and its thing's id."""
    template: str
    things: Sequence[Any]
    context: Mapping[str, object] = {}
    """The template has its thing as `one`, and these."""

    def panels(self) -> list[Panel]:
        return [
            Panel(self.slot, f"{self.prefix}-{thing.id}", self.template, {**self.context, "one": thing})
            for thing in self.things
        ]
