"""Sending a browser only the panels that have changed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from pydantic_core import to_json

from homeroom.table.core.state import SCREEN
from homeroom.table.game import Game
from homeroom.table.views.panels import Panel, Slot
from homeroom.table.views.seat import View
from homeroom.web.addresses import Address
from homeroom.web.drawing.panels import entry_id, entry_panel, panels
from homeroom.web.drawing.rendering import render

_SLOTS = get_args(Slot)
_MOST_SHARED = 64

_lately: dict[tuple[str, str], list[tuple[Panel, str]]] = {}
"""A table's seats are painted one after another, and those that see a panel alike share its HTML."""


class Painter:
    """Remembers what one browser tab is showing."""

    def __init__(self, game: Game[Any], addresses: Sequence[Address]) -> None:
        self._game, self._addresses = game, addresses
        self._shown: dict[str, Panel] = {}
        self._entries: tuple[str, ...] = ()
        self._tools: Mapping[str, str] = {}
        self._slots: dict[str, list[str]] = {}
        self._odds_shown = True
        self._dialog, self._just_opened = "", False

    def open(self, dialog: str) -> None:
        """Draw that dialog from now on, in place of any other. The next message says when it is there to be shown."""
        self._dialog, self._just_opened = dialog, bool(dialog)

    def __call__(self, view: View) -> str | None:
        slots: dict[str, list[str]] = defaultdict(list)
        shown, painted, stale = {}, {}, []
        for panel in panels(self._game, view, self._addresses):
            slots[panel.slot].append(panel.id)
            shown[panel.id] = panel
        shown |= self._open_dialog(view)
        for id, panel in shown.items():
            before = self._shown.get(id)
            if before is None or not _alike(panel, before):
                painted[id] = _html(self._game, view.table, panel)
            elif panel.basis != before.basis or view.odds_shown != self._odds_shown:
                stale.append(id)
        if (dialog := f"panel-{self._dialog}") in self._shown and dialog not in shown:
            painted[dialog] = ""
        if view.me.id != SCREEN:
            painted |= {panel.id: _html(self._game, view.table, panel) for panel in self._changed_entries(view)}
            slots["log"] = [*map(entry_id, reversed(view.log.numbers))]
        moved = {slot: slots[slot] for slot in _SLOTS if slots[slot] != self._slots.get(slot)}
        opened = self._dialog if self._just_opened else None
        # The first message says whose page it is, so that the browser keeps each seat's drafts apart.
        seat = None if self._shown else view.me.id
        self._shown, self._slots, self._odds_shown, self._just_opened = shown, slots, view.odds_shown, False
        message = {"slots": moved, "panels": painted, "stale": stale, "opened": opened, "seat": seat}
        return to_json(message).decode() if any(message.values()) else None

    def _open_dialog(self, view: View) -> dict[str, Panel]:
        found = self._game.dialogs(view) if self._dialog else ()
        return {f"panel-{panel.id}": panel for panel in found if panel.id == self._dialog}

    def _changed_entries(self, view: View) -> Iterable[Panel]:
        tools = self._game.entry_tools(view)
        before = set(self._entries if tools == self._tools else ())
        self._entries, self._tools = view.log.encoded, tools
        places = [place for place, text in enumerate(view.log.encoded) if text not in before]
        return [entry_panel(view.log[place], is_gm=view.me.is_gm, tools=tools) for place in reversed(places)]


def _alike(one: Panel, other: Panel) -> bool:
    return one.template == other.template and one.context == other.context


def _html(game: Game[Any], table: str, panel: Panel) -> str:
    if len(_lately) > _MOST_SHARED:
        _lately.clear()
    drawn = _lately.setdefault((table, panel.id), [])
    for other, html in drawn:
        if _alike(panel, other):
            return html
    html = render(panel.template, game, table=table, **panel.context)
    drawn[:] = (*drawn[-2:], (panel, html))
    return html
