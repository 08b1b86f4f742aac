"""Live updates: views as JSON for programs, and as panels for browsers."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from homeroom.store.database import StoreError
from homeroom.table.entry_views import Recent
from homeroom.table.refusal import Refusal, TooFast
from homeroom.table.views import View
from homeroom.web import limits
from homeroom.web.access import Sitter, TableId, seated
from homeroom.web.addresses import addresses
from homeroom.web.painter import Painter
from homeroom.web.site import Site, ThisSite

NO_SEAT = 4401
"""The close code for a key that opens no seat, or no longer does. There is no use in reconnecting."""
TOO_MANY = 4429
"""The close code for a socket past a limit, which the reason names. Reconnect only when someone asks."""
TRY_AGAIN = 1013
MOST_AT_A_SERVER = 5_000

_places = threading.Semaphore(MOST_AT_A_SERVER)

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
        await _serve(socket, sitter, _WholeViews())


@router.websocket("/t/{table}/panels")
async def live_panels(socket: WebSocket, site: ThisSite, table_id: TableId) -> None:
    # Accepted first, because a browser can't tell a refused handshake from a server that is down.
    await socket.accept()
    if sitter := await _seated_or_closed(socket, table_id):
        painter = _painter(site, socket, sitter)
        await _serve(socket, sitter, painter, painter.open)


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


@contextmanager
def _place_at_the_server() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise TooFast("too_many_sockets", f"This server can be open in at most {MOST_AT_A_SERVER:,} places.")
    try:
        yield
    finally:
        _places.release()


async def _serve(
    socket: WebSocket, sitter: Sitter, encode: Encoder, open_dialog: Callable[[str], None] | None = None
) -> None:
    try:
        with _place_at_the_server():
            await _stream(socket, sitter, encode, open_dialog)
    except TooFast as refusal:
        await _turn_away(socket, TOO_MANY, refusal)


async def _turn_away(socket: WebSocket, code: int, refusal: Refusal) -> None:
    # A RuntimeError is for a socket that has been closed meanwhile.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(code, refusal.message)


async def _stream(
    socket: WebSocket, sitter: Sitter, encode: Encoder, open_dialog: Callable[[str], None] | None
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

    def open_and_send(dialog: str) -> None:
        if open_dialog:
            open_dialog(dialog)
            changed.set()

    with sitter.table.presence.listening(sitter.holder, wake):
        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(send_changes())
            refusal = await _listen(socket, open_and_send, sending.done)
            sending.cancel()
    if refusal:
        await _turn_away(socket, TRY_AGAIN, refusal)


async def _listen(
    socket: WebSocket, open_dialog: Callable[[str], None], is_closed: Callable[[], bool]
) -> TooFast | None:
    """Until the other end leaves, or says too much."""
    messages = limits.messages()
    while (received := await socket.receive())["type"] != "websocket.disconnect":
        try:
            messages.take(None)
        except TooFast as refusal:
            return refusal
        word, _, dialog = (received.get("text") or "").partition(" ")
        if word == "open":
            open_dialog(dialog)
        # A phone that has slept can't otherwise tell a quiet table from a dead connection.
        elif word == "ping" and not is_closed():
            with suppress(WebSocketDisconnect):
                await socket.send_text("pong")
    return None
