"""A table's requests take turns, so that no seat or table can use up the threads, the database or the processor.

They wait on the event loop, where waiting costs nothing. Each kind of work has a lane, so reads never delay commands.
"""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass

from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from homeroom.host.forecast_worker import MOST_RUNNING
from homeroom.store.database import StoreError
from homeroom.table.core.refusal import Refusal, TooFast
from homeroom.web.access import TABLE_ID, Caller, seated


@dataclass(frozen=True)
class Lane:
    """How many requests run at once for a seat, a table and the server, and how many a seat may have under way."""

    name: str
    seat: int
    table: int
    server: int
    most: int


LOG_READS = Lane("reads of the log", seat=1, table=1, server=2, most=100)
# Through a proxy that speaks HTTP/2, each of a seat's devices can ask for all 300 pictures at once.
READS = Lane("reads", seat=2, table=2, server=4, most=1_000)
# A forecast keeps its place while it runs, and the one that replaces it needs a second.
PREVIEWS = Lane("previews", seat=2, table=3, server=MOST_RUNNING + 4, most=100)
# Those that outlast one slice of the event loop. A page of long cards' Markdown can take seconds.
PAINTINGS = Lane("paintings", seat=1, table=2, server=4, most=1_000)
# A table decides one at a time anyway. Without the lane, each of the others would wait in a thread.
COMMANDS = Lane("commands", seat=1, table=1, server=10_000, most=500)

_AT_A_TABLE = re.compile(rf"/(?:api/tables|t)/(?P<table>{TABLE_ID})(?:$|/(?P<what>[^/]*))")
_FROM_THE_LOG = ("log", "changes", "sessions", "recap", "export")
_QUEUES, _HELD = "homeroom.queues", "homeroom.turns"


class _Queue:
    def __init__(self, places: int) -> None:
        self.places, self.length = asyncio.Semaphore(places), 0


Queues = dict[tuple[str, ...], _Queue]
"""Those that anyone is in."""


class Turn:
    """A request queues at its seat, then at its table, then at the server.

    Only the front of each queue joins the next, so a seat with fifty requests gets no more turns than one with two.
    """

    def __init__(self, queues: Queues, lane: Lane, table: str, seat: str) -> None:
        own = queues.get((lane.name, table, seat))
        if own and own.length >= lane.most:
            raise TooFast("too_fast", f"A seat can have at most {lane.most:,} {lane.name} under way. Wait for those.")
        self._queues = queues
        self._steps = {(lane.name, table, seat): lane.seat, (lane.name, table): lane.table, (lane.name,): lane.server}
        self._held: list[tuple[str, ...]] = []

    async def begin(self) -> None:
        for key, places in self._steps.items():
            queue = self._queues[key] = self._queues.get(key) or _Queue(places)
            queue.length += 1
            try:
                await queue.places.acquire()
            except BaseException:
                self._leave(key)
                self.end()
                raise
            self._held.append(key)

    def end(self) -> None:
        while self._held:
            self._queues[key := self._held.pop()].places.release()
            self._leave(key)

    def _leave(self, key: tuple[str, ...]) -> None:
        self._queues[key].length -= 1
        if not self._queues[key].length:
            del self._queues[key]

    __aenter__ = begin

    async def __aexit__(self, *_: object) -> None:
        self.end()


def turn(connection: HTTPConnection, caller: Caller, lane: Lane) -> Turn:
    return Turn(connection.scope[_QUEUES], lane, caller.table.id, caller.seat.id)


async def take_turn(request: Request, caller: Caller, lane: Lane) -> None:
    """It lasts until the answer begins. Read the body first, so that a slow sender keeps nobody waiting."""
    request.scope[_HELD].append(held := turn(request, caller, lane))
    await held.begin()


class TakingTurns:
    """Gives every GET from a seat its turn, and ends the turn of any request."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._queues: Queues = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[_QUEUES] = self._queues
        if scope["type"] != "http" or not (address := _AT_A_TABLE.match(scope["path"])):
            return await self._app(scope, receive, send)
        held: list[Turn] = []
        scope[_HELD], answer = held, self._app

        def end_turns() -> None:
            while held:
                held.pop().end()

        async def send_after_turn(message: Message) -> None:
            end_turns()
            await send(message)

        try:
            request = Request(scope, receive)
            if request.method == "GET" and (caller := await _caller_if_any(request, address["table"])):
                try:
                    await take_turn(request, caller, LOG_READS if address["what"] in _FROM_THE_LOG else READS)
                except Refusal as refusal:
                    answer = await request.app.exception_handlers[Refusal](request, refusal)
                if await request.is_disconnected():
                    return None
            return await answer(scope, receive, send_after_turn)
        finally:
            end_turns()


async def _caller_if_any(request: Request, table: str) -> Caller | None:
    """Someone with no seat takes no place in a queue. The route refuses them, or shows them the way in."""
    with suppress(Refusal, StoreError):
        return await seated(request, table)
    return None
