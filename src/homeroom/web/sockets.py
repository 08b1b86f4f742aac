"""Live updates: views or their changes as JSON for programs, and as panels for browsers."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from gzip import compress

from anyio import create_task_group
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.websockets import WebSocketState

from homeroom.store.database import StoreError
from homeroom.table.core.refusal import Refusal, TooFast, Unidentified
from homeroom.table.views.changes import all_but_log, patch, whole, with_log
from homeroom.table.views.log import Recent
from homeroom.table.views.seat import View
from homeroom.web import limits
from homeroom.web.access import Caller, TableId, seated
from homeroom.web.lobby import host_may_be_back
from homeroom.web.painting import paint, painter_for

NO_SEAT = 4401
"""The close code for a key that opens no seat, or no longer does. There is no use in reconnecting."""
TOO_MANY = 4429
"""The close code for a socket past a limit, which the reason names. Reconnect only when someone asks."""
TRY_AGAIN = 1013
MOST_AT_A_SERVER = 5_000
COMPRESSED_FROM = 32_000

_places = threading.Semaphore(MOST_AT_A_SERVER)

Encoder = Callable[[View], Awaitable[str | bytes | None]]
"""Gives the message for a view, or None if the listener already has all of it."""

router = APIRouter()


class _WholeViews:
    def __init__(self) -> None:
        self._last: tuple[str, Recent] | None = None

    async def __call__(self, view: View) -> str | None:
        before, self._last = self._last, (all_but_log(view), view.log)
        return None if before == self._last else with_log(*self._last)


class _Changes:
    def __init__(self) -> None:
        self._last: View | None = None

    async def __call__(self, view: View) -> str | None:
        before, self._last = self._last, view
        return whole(view) if before is None else patch(before, view)


@router.websocket("/api/tables/{table}/live")
async def live_views(socket: WebSocket, table_id: TableId, changes: bool = False) -> None:
    if caller := await _seated_or_closed(socket, table_id):
        await socket.accept()
        await _serve(socket, caller, _Changes() if changes else _WholeViews())


@router.websocket("/t/{table}/panels")
async def live_panels(socket: WebSocket, table_id: TableId, dialog: str = "", gzip: bool = False) -> None:
    # Accepted first, because a browser can't tell a refused handshake from a server that is down.
    await socket.accept()
    if caller := await _seated_or_closed(socket, table_id):
        await host_may_be_back(socket, caller)
        painter = painter_for(socket, caller, dialog)
        encode = partial(paint, socket, caller, painter)
        await _serve(socket, caller, partial(_compressed_if_long, encode) if gzip else encode, painter.open)


async def _compressed_if_long(encode: Callable[[View], Awaitable[str | None]], view: View) -> str | bytes | None:
    """A whole page is worth it. Compressing the socket itself would cost time at every roll, and memory for good."""
    message = await encode(view)
    if message is None or len(message) < COMPRESSED_FROM:
        return message
    return await asyncio.to_thread(compress, message.encode(), 3)


async def _seated_or_closed(socket: WebSocket, table_id: str) -> Caller | None:
    try:
        return await seated(socket, table_id)
    except (Refusal, StoreError) as error:
        await socket.close(NO_SEAT if isinstance(error, Refusal) else TRY_AGAIN)
        return None


@contextmanager
def place_at_the_server() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise TooFast("too_many_sockets", f"This server can be open in at most {MOST_AT_A_SERVER:,} places.")
    try:
        yield
    finally:
        _places.release()


async def _serve(
    socket: WebSocket, caller: Caller, encode: Encoder, open_dialog: Callable[[str], None] | None = None
) -> None:
    try:
        with place_at_the_server():
            await _stream(socket, caller, encode, open_dialog)
    except TooFast as refusal:
        await _turn_away(socket, TOO_MANY, refusal)


async def _turn_away(socket: WebSocket, code: int, refusal: Refusal) -> None:
    # A RuntimeError is for a socket that has been closed meanwhile.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(code, refusal.message)


async def _stream(
    socket: WebSocket, caller: Caller, encode: Encoder, open_dialog: Callable[[str], None] | None
) -> None:
    """Nothing is queued: a slow listener skips straight to the newest view."""
    changed, loop = asyncio.Event(), asyncio.get_running_loop()
    asked_for: str | None = None
    seat: str | None = None

    def wake() -> None:
        loop.call_soon_threadsafe(changed.set)

    def ask_for(dialog: str) -> None:
        nonlocal asked_for
        asked_for = dialog
        changed.set()

    async def next_message() -> str | bytes | None:
        nonlocal asked_for, seat
        if open_dialog and asked_for is not None:
            open_dialog(asked_for)
        asked_for = None
        view = caller.table.view(caller.holder)
        seat = seat or view.me.id
        if view.me.id != seat:
            raise Unidentified("seat_gone", "This key has been moved to another seat.")
        return await encode(view)

    with caller.table.presence.listening(caller.holder, wake):
        async with create_task_group() as tasks:
            tasks.start_soon(_send_changes, socket, changed, next_message)
            refusal = await _listen(socket, ask_for)
            tasks.cancel_scope.cancel()
    if refusal:
        await _turn_away(socket, TRY_AGAIN, refusal)


async def _send_changes(
    socket: WebSocket, changed: asyncio.Event, next_message: Callable[[], Awaitable[str | bytes | None]]
) -> None:
    with suppress(WebSocketDisconnect):
        try:
            while await changed.wait():
                changed.clear()
                await _send(socket, await next_message())
        except Refusal:
            await socket.close(NO_SEAT)


async def _send(socket: WebSocket, message: str | bytes | None) -> None:
    """A function of its own, so that a whole page isn't held while its socket waits."""
    if message:
        # The other seats' messages are made first. Writes that come together cost the system far less.
        await asyncio.sleep(0)
        await (socket.send_text(message) if isinstance(message, str) else socket.send_bytes(message))


async def _listen(socket: WebSocket, open_dialog: Callable[[str], None]) -> TooFast | None:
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
        elif word == "ping" and socket.application_state is WebSocketState.CONNECTED:
            with suppress(WebSocketDisconnect):
                await socket.send_text("pong")
    return None
