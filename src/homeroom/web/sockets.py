"""Live updates: views as JSON for programs, and as panels for browsers."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from homeroom.store.database import StoreError
from homeroom.table.entry_views import Recent
from homeroom.table.refusal import Refusal
from homeroom.table.views import View
from homeroom.web.access import Sitter, TableId, seated
from homeroom.web.addresses import addresses
from homeroom.web.painter import Painter
from homeroom.web.site import Site, ThisSite

NO_SEAT = 4401
"""The close code for a key that opens no seat, or no longer does. There is no use in reconnecting."""
TRY_AGAIN = 1013

Encoder = Callable[[View], str | None]
"""Gives the message for a view, or None if the listener already has all of it."""

router = APIRouter()


class _WholeViews:
    """The log is most of a view, and is spliced in as it is kept.

    All is ASCII: one curly quote would double a `str`, and make putting it on the wire far more than a copy.
    """

    def __init__(self) -> None:
        self._last: tuple[str, Recent] | None = None

    def __call__(self, view: View) -> str | None:
        rest = view.model_dump_json(exclude={"log"}, ensure_ascii=True)
        before, self._last = self._last, (rest, view.log)
        if before == self._last:
            return None
        return f'{rest[:-1]},"log":[{",".join(view.log.encoded)}]}}'


@router.websocket("/api/tables/{table}/live")
async def live_views(socket: WebSocket, table_id: TableId) -> None:
    if sitter := await _seated_or_closed(socket, table_id):
        await socket.accept()
        await _stream(socket, sitter, _WholeViews())


@router.websocket("/t/{table}/panels")
async def live_panels(socket: WebSocket, site: ThisSite, table_id: TableId) -> None:
    # Accepted first, because a browser can't tell a refused handshake from a server that is down.
    await socket.accept()
    if sitter := await _seated_or_closed(socket, table_id):
        painter = _painter(site, socket, sitter)
        await _stream(socket, sitter, painter, painter.open)


async def _seated_or_closed(socket: WebSocket, table_id: str) -> Sitter | None:
    try:
        return await seated(socket, table_id)
    except (Refusal, StoreError) as error:
        await socket.close(NO_SEAT if isinstance(error, Refusal) else TRY_AGAIN)
        return None


def _painter(site: Site, socket: WebSocket, sitter: Sitter) -> Painter:
    if not sitter.seat.is_gm:
        return Painter(sitter.table.game, ())
    port = socket.scope["server"][1]
    return Painter(sitter.table.game, addresses(site.listens_on, port, site.public_url, socket.headers.get("origin")))


async def _stream(
    socket: WebSocket, sitter: Sitter, encode: Encoder, open_dialog: Callable[[str], None] | None = None
) -> None:
    """Nothing is queued: a slow listener skips straight to the newest view."""
    changed, loop = asyncio.Event(), asyncio.get_running_loop()

    def wake() -> None:
        loop.call_soon_threadsafe(changed.set)

    async def send_view() -> None:
        if message := encode(sitter.table.view(sitter.holder)):
            # The other seats' messages are made first. Writes that come together cost the system far less.
            await asyncio.sleep(0)
            await socket.send_text(message)

    async def send_changes() -> None:
        with suppress(WebSocketDisconnect):
            try:
                while await changed.wait():
                    changed.clear()
                    await send_view()
            except Refusal:
                await socket.close(NO_SEAT)

    with sitter.table.presence.listening(sitter.holder, wake):
        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(send_changes())
            while (received := await socket.receive())["type"] != "websocket.disconnect":
                word, _, dialog = (received.get("text") or "").partition(" ")
                if word == "open" and open_dialog:
                    open_dialog(dialog)
                    changed.set()
                # A phone that has slept can't otherwise tell a quiet table from a dead connection.
                elif word == "ping" and not sending.done():
                    with suppress(WebSocketDisconnect):
                        await socket.send_text("pong")
            sending.cancel()
