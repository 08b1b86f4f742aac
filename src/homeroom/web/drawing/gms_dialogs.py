"""The dialogs that the GM of every game has, the invite and the seats, and their like for players who have no GM."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from homeroom.table.views.desk import Desk
from homeroom.table.views.panels import Panel
from homeroom.table.views.prompts import ChoiceInput, Prompt
from homeroom.table.views.seat import View
from homeroom.web.addresses import THIS_COMPUTER, Address
from homeroom.web.drawing.second_seats import characters_by_seat, left_behind, ways_back


class Invitation(NamedTuple):
    addresses: Sequence[Address]
    invite: str | None
    screen: str


def urgent_requests(view: View) -> list[Prompt]:
    """Someone is waiting to be let in, or has paused the game."""
    return [prompt for prompt in view.prompts if prompt.mine and prompt.kind in ("claim", "paused")]


def invite_dialog(view: View, invitation: Invitation) -> Panel:
    context = {
        **invitation._asdict(),
        "unreachable": all(address.label == THIS_COMPUTER for address in invitation.addresses),
        "nobody_yet": not view.desk.online if view.desk else sum(seat.has_phone for seat in view.players) < 2,
        "players": view.players,
        "is_gm": view.me.is_gm,
        "requests": urgent_requests(view),
    }
    return Panel("dialogs", "invite", "panels/invite.html", context)


def players_dialog(view: View) -> Panel:
    asked = (move.input("seat") for move in view.moves_of("mark_away"))
    can_mark = [choice.value for who in asked if isinstance(who, ChoiceInput) for choice in who.choices]
    context = {"me": view.me, "players": view.players, "can_mark": can_mark}
    return Panel("dialogs", "players", "panels/players.html", context)


def _invite(view: View, desk: Desk, addresses: Sequence[Address]) -> Panel:
    return invite_dialog(view, Invitation(addresses, desk.invite, desk.screen))


def _seats(view: View, desk: Desk, _: Sequence[Address]) -> Panel:
    context = {
        "players": view.players,
        "online": desk.online,
        "plays": characters_by_seat(desk),
        "left_behind": left_behind(desk, view.players),
        "ways_back": ways_back(desk, view.players),
        "requests": urgent_requests(view),
    }
    return Panel("dialogs", "seats", "panels/seats.html", context)


GMS_DIALOGS: Mapping[str, Callable[[View, Desk, Sequence[Address]], Panel]] = {
    "invite": _invite,
    "seats": _seats,
}
