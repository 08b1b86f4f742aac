"""Live updates: views as JSON for programs, and as panels for browsers."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from anyio import create_task_group, to_thread
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.websockets import WebSocketState

from homeroom.store.database import StoreError
from homeroom.table.core.refusal import Refusal, TooFast
from homeroom.table.views.log import Recent
from homeroom.table.views.seat import View
from homeroom.web import limits
from homeroom.web.access import Caller, TableId, seated
from homeroom.web.addresses import addresses
from homeroom.web.drawing.painter import Painter
from homeroom.web.site import Site, ThisSite
from homeroom.web.turns import PAINTINGS, turn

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
    if caller := await _seated_or_closed(socket, table_id):
        await socket.accept()
        await _serve(socket, caller, _WholeViews())


@router.websocket("/t/{table}/panels")
async def live_panels(socket: WebSocket, site: ThisSite, table_id: TableId) -> None:
    # Accepted first, because a browser can't tell a refused handshake from a server that is down.
    await socket.accept()
    if caller := await _seated_or_closed(socket, table_id):
        painter = _painter(site, socket, caller)
        await _serve(socket, caller, painter, painter.open)


async def _seated_or_closed(socket: WebSocket, table_id: str) -> Caller | None:
    try:
        return await seated(socket, table_id)
    except (Refusal, StoreError) as error:
        await socket.close(NO_SEAT if isinstance(error, Refusal) else TRY_AGAIN)
        return None


def _painter(site: Site, socket: WebSocket, caller: Caller) -> Painter:
    if not caller.seat.is_gm:
        return Painter(caller.table.game, ())
    port = socket.scope["server"][1]
    return Painter(caller.table.game, addresses(site.listens_on, port, site.public_url, socket.headers.get("origin")))


@contextmanager
def _place_at_the_server() -> Iterator[None]:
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
        with _place_at_the_server():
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
    desk_sent: object = None

    def wake() -> None:
        loop.call_soon_threadsafe(changed.set)

    def ask_for(dialog: str) -> None:
        nonlocal asked_for
        asked_for = dialog
        changed.set()

    async def next_message() -> str | None:
        nonlocal asked_for, desk_sent
        if open_dialog and asked_for is not None:
            open_dialog(asked_for)
        view = caller.table.view(caller.holder)
        desk = (view.desk.notes, view.desk.scenes) if view.desk else ()
        is_slow, desk_sent, asked_for = desk != desk_sent, desk, None
        if not is_slow:
            return encode(view)
        async with turn(socket, caller, PAINTINGS):
            return await to_thread.run_sync(encode, view)

    # AnyIO's group lets a thread finish when it is cancelled, so a turn lasts as long as its work.
    with caller.table.presence.listening(caller.holder, wake):
        async with create_task_group() as tasks:
            tasks.start_soon(_send_changes, socket, changed, next_message)
            refusal = await _listen(socket, ask_for)
            tasks.cancel_scope.cancel()
    if refusal:
        await _turn_away(socket, TRY_AGAIN, refusal)


async def _send_changes(
    socket: WebSocket, changed: asyncio.Event, next_message: Callable[[], Awaitable[str | None]]
) -> None:
    with suppress(WebSocketDisconnect):
        try:
            while await changed.wait():
                changed.clear()
                if message := await next_message():
                    # The other seats' messages are made first. Writes that come together cost the system far less.
                    await asyncio.sleep(0)
                    await socket.send_text(message)
        except Refusal:
            await socket.close(NO_SEAT)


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
