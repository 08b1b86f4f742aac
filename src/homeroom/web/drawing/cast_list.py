"""The GM's list of the cast, with one panel for each character."""

from collections.abc import Collection
from typing import Any

from homeroom.table.views.panels import Each, Panel
from homeroom.table.views.seat import SeatView, View
from homeroom.web.drawing.second_seats import ways_back


def cut_up(whole: Panel, view: View) -> Panel:
    """A game gives `cast`, `players` and `online`. The rest of its context is for the players' rows."""
    context: dict[str, Any] = dict(whole.context)
    cast, players, online = context.pop("cast"), context.pop("players"), context.pop("online")
    played: dict[str, list[Any]] = {seat.id: [] for seat in players}
    backstage: list[Any] = []
    finished: list[Any] = []
    for character in cast:
        (finished if character.finished else played.get(character.seat, backstage)).append(character)
    inside = [
        Each("backstage", "row", "panels/offstage.html", backstage),
        Each("finished", "row", "panels/offstage.html", finished),
    ]
    seats = []
    for seat in players:
        presence = _presence(seat, online)
        seats.append((seat, presence, bool(played[seat.id])))
        row = {**context, "seat": seat, "presence": presence}
        inside.append(Each(f"played-{seat.id}", "row", "cast_row.html", played[seat.id], row))
    ways = ways_back(view.desk, view.players) if view.desk else {}
    frame = {"seats": seats, "ways_back": ways, "backstage": len(backstage), "finished": len(finished)}
    return whole._replace(context=frame, inside=inside)


def _presence(seat: SeatView, online: Collection[str]) -> str:
    if seat.away:
        return "away"
    if not seat.has_phone:
        return "no phone"
    return "" if seat.id in online else "not connected"
