"""The dialogs that the GM of every game has, the invite and the seats, and their like for players who have no GM."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from homeroom.table.core.spelling import alike
from homeroom.table.views.desk import Desk
from homeroom.table.views.panels import Panel
from homeroom.table.views.prompts import ChoiceInput
from homeroom.table.views.seat import View
from homeroom.web.addresses import THIS_COMPUTER, Address


class Invitation(NamedTuple):
    addresses: Sequence[Address]
    invite: str | None
    screen: str


def invite_dialog(view: View, invitation: Invitation) -> Panel:
    context = {
        **invitation._asdict(),
        "unreachable": all(address.label == THIS_COMPUTER for address in invitation.addresses),
        "nobody_yet": not view.desk.online if view.desk else sum(seat.has_phone for seat in view.players) < 2,
        "players": view.players,
        "is_gm": view.me.is_gm,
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
    players, seated = view.players, {seat.id for seat in view.players}
    context = {
        "players": players,
        "online": desk.online,
        "plays": {character.seat: character.name for character in desk.players_characters},
        "left_behind": [character for character in desk.players_characters if character.seat not in seated],
        "may_be": {
            seat.id: [old for old in players[:at] if old.id not in desk.online and alike(old.name, seat.name)]
            for at, seat in enumerate(players)
        },
    }
    return Panel("dialogs", "seats", "panels/seats.html", context)


GMS_DIALOGS: Mapping[str, Callable[[View, Desk, Sequence[Address]], Panel]] = {
    "invite": _invite,
    "seats": _seats,
}
