"""Painting a tab's page on the event loop, without holding up anyone else."""

import asyncio
from collections.abc import Iterator
from functools import cache
from time import perf_counter
from weakref import WeakKeyDictionary

from starlette.requests import HTTPConnection

from homeroom.host.host import AnyTable
from homeroom.table.views.seat import View
from homeroom.web.access import Caller
from homeroom.web.addresses import Address, addresses
from homeroom.web.drawing.desk.page import PREFIX
from homeroom.web.drawing.desk.painter import DeskPainter
from homeroom.web.drawing.drawings import Drawings
from homeroom.web.drawing.gms_dialogs import Invitation
from homeroom.web.drawing.painter import Painter
from homeroom.web.site import site_of
from homeroom.web.turns import PAINTINGS, turn

FIRST_SLICE_SECONDS = 0.025
"""Ample for a roll, which should never wait behind the opening of a long page."""
SLICE_SECONDS = 0.004

_drawings: WeakKeyDictionary[AnyTable, Drawings] = WeakKeyDictionary()


def painter_for(connection: HTTPConnection, caller: Caller, dialog: str) -> Painter:
    site, table = site_of(connection), caller.table

    @cache
    def ours() -> list[Address]:
        port = connection.scope["server"][1]
        return addresses(site.listens_on, port, site.public_url, connection.headers.get("origin"))

    def invitation() -> Invitation:
        """For a player. Someone who came by the public address has no business with the server's own network."""
        return Invitation(ours()[:1] if site.public_url else ours(), table.invite, table.screen_key)

    found, drawings = ours() if caller.seat.is_gm else [], _drawings.setdefault(table, Drawings())
    is_desk = caller.seat.is_gm and dialog.startswith(PREFIX)
    painter = DeskPainter(table, found, drawings) if is_desk else Painter(table.game, found, drawings, invitation)
    painter.open(dialog)
    return painter


async def paint(connection: HTTPConnection, caller: Caller, painter: Painter, view: View) -> str | None:
    """A painting that outlasts its first slice waits for its turn, and then goes on a slice at a time."""
    pieces = painter.pieces(view)
    message: list[str] = []
    if not _finishes_within(FIRST_SLICE_SECONDS, pieces, message):
        async with turn(connection, caller, PAINTINGS):
            while not _finishes_within(SLICE_SECONDS, pieces, message):
                await asyncio.sleep(0)
    # By then the table's other tabs have been painted too.
    asyncio.get_running_loop().call_soon(painter.let_go)
    return "".join(message) or None


def _finishes_within(seconds: float, pieces: Iterator[str], message: list[str]) -> bool:
    until = perf_counter() + seconds
    for piece in pieces:
        message.append(piece)
        if perf_counter() > until:
            return False
    return True
