"""A table's panels as HTML, each drawn once for all who see it alike."""

from collections import deque
from typing import Any
from weakref import WeakValueDictionary

from markupsafe import Markup

from homeroom.table.game import Game
from homeroom.table.views.panels import Panel
from homeroom.web.drawing.rendering import render

_MOST_AUDIENCES = 4
"""The GM, an owner, the other players and the screen."""

Versions = deque[tuple[Panel, Markup]]


def alike(one: Panel, other: Panel) -> bool:
    return one.template == other.template and one.context == other.context


class Drawings:
    """A panel's HTML lasts only while some tab's painter holds it, so an idle table holds none."""

    def __init__(self) -> None:
        self._versions: WeakValueDictionary[str, Versions] = WeakValueDictionary()

    def html(self, game: Game[Any], table: str, panel: Panel, held: list[Versions]) -> Markup:
        """Adds to `held` what the caller must keep, for others to share."""
        if (versions := self._versions.get(panel.id)) is None:
            versions = self._versions[panel.id] = deque(maxlen=_MOST_AUDIENCES)
        held.append(versions)
        for other, html in versions:
            if alike(panel, other):
                return html
        context = {
            name: self.html(game, table, value, held) if isinstance(value, Panel) else value
            for name, value in panel.context.items()
        }
        html = render(panel.template, game, table=table, **context)
        versions.appendleft((panel, html))
        return html
