"""Turning a seat's view into the panels of its page, and sending only those that have changed."""

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, get_args

from homeroom.table.game import Game, Panel, Slot
from homeroom.table.views import Desk, View
from homeroom.web.addresses import THIS_COMPUTER, Address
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
        panels = {panel.id: panel for panel in self._panels(view)}
        slots = {slot: [panel.id for panel in panels.values() if panel.slot == slot] for slot in get_args(Slot)}
        message = {
            "slots": {slot: ids for slot, ids in slots.items() if ids != self._slots.get(slot)},
            "panels": {
                panel.id: render(panel.template, self._game, **panel.context)
                for panel in panels.values()
                if panel != self._shown.get(panel.id)
            },
        }
        self._shown, self._slots = panels, slots
        return json.dumps(message, ensure_ascii=False) if any(message.values()) else None

    def _panels(self, view: View) -> Iterator[Panel]:
        is_gm = view.me.is_gm
        if view.paused:
            yield Panel("alerts", "paused", "panels/paused.html", {"is_gm": is_gm})
        context: dict[str, object] = {
            "scene": view.scene,
            "is_gm": is_gm,
            "rolls_held": view.rolls_held,
            "odds_shown": view.odds_shown,
        }
        yield Panel("scene", "scene-title", "panels/scene.html", context)
        names = {seat.id: seat.name for seat in view.seats}
        for request in view.undo_requests:
            asking = {"request": request, "who": names.get(request.seat, "Someone"), "is_gm": is_gm}
            yield Panel("prompts", f"undo-{request.entry}", "panels/undo_request.html", asking)
        if view.desk:
            yield from self._desk(view, view.desk)
        else:
            yield Panel("tools", "my-seat", "panels/my_seat.html", {"me": view.me})
        yield from self._game.panels(view)
        yield Panel("talk", "talk", "panels/talk.html", {"me": view.me, "seats": view.seats})
        tools = self._game.entry_tools(view)
        for entry in reversed(view.log):
            context = {"entry": entry, "is_gm": is_gm, "tools": tools, "live": True}
            yield Panel("log", f"entry-{entry.entry}", "panels/entry.html", context)
        this_scene = takewhile(lambda entry: entry.lines[0].kind != "heading", reversed(view.log))
        if latest := next((entry for entry in this_scene if entry.has_dice), None):
            yield Panel("latest", f"latest-{latest.entry}", "panels/latest.html", {"entry": latest, "is_gm": is_gm})
        if view.log and view.log[-1] != latest:
            yield Panel("latest", "news", "panels/news.html", {"entry": view.log[-1]})

    def _desk(self, view: View, desk: Desk) -> Iterator[Panel]:
        for claim in desk.claims:
            yield Panel("prompts", f"claim-{claim.id}", "panels/claim.html", {"claim": claim})
        players = tuple(seat for seat in view.seats if not seat.is_gm)
        links = tuple((one, f"{one.url}/join/{view.table}/{desk.invite}") for one in self._addresses)
        invite = {
            "links": links if desk.invite else (),
            "unreachable": all(one.label == THIS_COMPUTER for one in self._addresses),
            "nobody_yet": not desk.online,
            "players": players,
        }
        yield Panel("dialogs", "panel-invite", "panels/invite.html", invite)
        yield Panel("dialogs", "panel-seats", "panels/seats.html", {"players": players, "online": desk.online})
        yield Panel("dialogs", "panel-notes", "panels/notes.html", {"notes": desk.notes})
