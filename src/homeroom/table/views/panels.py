"""What a page is cut into."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Slot = Literal[
    "status", "alerts", "scene", "prompts", "latest", "stage", "side", "tools", "talk", "log", "desk", "dialogs"
]


class Panel(NamedTuple):
    """A part of a seat's page. It is drawn from its context alone, and drawn again only when that changes."""

    slot: Slot
    id: str
    template: str
    context: Mapping[str, object]
    basis: object = None
    """What else the previews of its forms depend on. When that changes, the browser asks for them again."""
