"""Sending a browser only the panels that have changed."""

import json
from collections.abc import Sequence
from typing import Any, get_args

from homeroom.table.game import Game, Panel, Slot
from homeroom.table.views import View
from homeroom.web.addresses import Address
from homeroom.web.panels import panels as all_panels
from homeroom.web.rendering import render


class Painter:
    """Remembers what one browser tab is showing."""

    def __init__(self, game: Game[Any], addresses: Sequence[Address]) -> None:
        self._game, self._addresses = game, addresses
        self._shown: dict[str, Panel] = {}
        self._slots: dict[str, list[str]] = {}
        self._odds_shown = True

    def __call__(self, view: View) -> str | None:
        if view.odds_shown != self._odds_shown:
            # Previews are asked for again when their panel is painted.
            self._shown, self._odds_shown = {}, view.odds_shown
        panels = {panel.id: panel for panel in all_panels(self._game, view, self._addresses)}
        slots = {slot: [panel.id for panel in panels.values() if panel.slot == slot] for slot in get_args(Slot)}
        message = {
            "slots": {slot: ids for slot, ids in slots.items() if ids != self._slots.get(slot)},
            "panels": {
                panel.id: render(panel.template, self._game, table=view.table, **panel.context)
                for panel in panels.values()
                if panel != self._shown.get(panel.id)
            },
        }
        self._shown, self._slots = panels, slots
        return json.dumps(message, ensure_ascii=False) if any(message.values()) else None
