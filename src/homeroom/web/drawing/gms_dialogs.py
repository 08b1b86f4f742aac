"""The dialogs that the GM of every game has: the invite and the seats."""

from collections.abc import Callable, Mapping, Sequence

from homeroom.table.views.desk import Desk
from homeroom.table.views.panels import Panel
from homeroom.table.views.seat import View
from homeroom.web.addresses import THIS_COMPUTER, Address


def _invite(view: View, desk: Desk, addresses: Sequence[Address]) -> Panel:
    context = {
        "addresses": addresses,
        "invite": desk.invite,
        "screen": desk.screen,
        "unreachable": all(address.label == THIS_COMPUTER for address in addresses),
        "nobody_yet": not desk.online,
        "players": view.players,
    }
    return Panel("dialogs", "invite", "panels/invite.html", context)


def _seats(view: View, desk: Desk, _: Sequence[Address]) -> Panel:
    return Panel("dialogs", "seats", "panels/seats.html", {"players": view.players, "online": desk.online})


GMS_DIALOGS: Mapping[str, Callable[[View, Desk, Sequence[Address]], Panel]] = {
    "invite": _invite,
    "seats": _seats,
}
