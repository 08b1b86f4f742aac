"""Sending a browser only the panels that have changed."""

import json
from collections import deque
from collections.abc import Sequence
from typing import Any, get_args

from homeroom.table.game import Game, Panel, Slot
from homeroom.table.views import View
from homeroom.web.addresses import Address
from homeroom.web.panels import panels as all_panels
from homeroom.web.rendering import render

_SLOTS = get_args(Slot)

_lately: deque[tuple[str, Panel, str]] = deque(maxlen=32)
"""A table's seats are painted one after another, and those that see a panel alike share its HTML."""


class Painter:
    """Remembers what one browser tab is showing."""

    def __init__(self, game: Game[Any], addresses: Sequence[Address]) -> None:
        self._game, self._addresses = game, addresses
        self._shown: dict[str, Panel] = {}
        self._slots: dict[str, list[str]] = {}
        self._odds_shown = True

    def __call__(self, view: View) -> str | None:
        panels = {panel.id: panel for panel in all_panels(self._game, view, self._addresses)}
        slots: dict[str, list[str]] = {slot: [] for slot in _SLOTS}
        painted, stale = {}, []
        for panel in panels.values():
            slots[panel.slot].append(panel.id)
            shown = self._shown.get(panel.id)
            if shown is None or not _alike(panel, shown):
                painted[panel.id] = _html(self._game, view.table, panel)
            elif panel.basis != shown.basis or view.odds_shown != self._odds_shown:
                stale.append(panel.id)
        moved = {slot: ids for slot, ids in slots.items() if ids != self._slots.get(slot)}
        self._shown, self._slots, self._odds_shown = panels, slots, view.odds_shown
        message = {"slots": moved, "panels": painted, "stale": stale}
        return json.dumps(message, ensure_ascii=False) if any(message.values()) else None


def _alike(one: Panel, other: Panel) -> bool:
    return one.template == other.template and one.context == other.context


def _html(game: Game[Any], table: str, panel: Panel) -> str:
    for at, other, html in _lately.copy():
        if other.id == panel.id and at == table and _alike(panel, other):
            return html
    html = render(panel.template, game, table=table, **panel.context)
    _lately.append((table, panel, html))
    return html
