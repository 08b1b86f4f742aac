"""Panels for a page whose socket won't open. It asks again and again, and each request waits a while for a change.

Any worker can answer any request. The one that answered last sends only what changed, and another the whole page.
"""

import asyncio
import json
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Request
from starlette.responses import Response

from homeroom.host import keys
from homeroom.host.host import AnyTable
from homeroom.table.views.changes import whole
from homeroom.table.views.seat import View
from homeroom.web.access import Caller, Seated
from homeroom.web.drawing.painter import Painter
from homeroom.web.painting import paint, painter_for
from homeroom.web.sockets import place_at_the_server

WAIT_SECONDS = 2.0
"""Less than a server that is stopping gives its requests."""
KEPT_SECONDS = 5.0
"""For how long after an answer a tab counts as connected, and its painter is kept."""

Word = Annotated[str, Query(max_length=400)]


@dataclass
class _Shown:
    """What a tab has on its page."""

    version: str
    """A digest of the view, which every worker can check, then a dot and a mark that only this painting has."""
    view: View | None = None
    painter: Painter | None = None

    def is_of(self, view: View) -> bool:
        if view == self.view or self.version.partition(".")[0] == _digest(view):
            self.view = view
        return self.view is view


_Tab = tuple[AnyTable, str, str]

_between_requests: dict[_Tab, tuple[_Shown, ExitStack, asyncio.TimerHandle]] = {}
"""Each keeps its place among the listeners, so the limits on sockets bound these too."""


async def poll(
    caller: Seated, request: Request, tab: Word = "", version: Word = "", dialog: Word = "", at_once: bool = False
) -> Response:
    """`at_once` is for a dialog that has just been opened or closed."""
    key, changed, loop = (caller.table, caller.holder, tab), asyncio.Event(), asyncio.get_running_loop()
    shown = _let_go(key)
    if not shown or shown.version != version:
        shown = _Shown(version)

    def wake() -> None:
        # A tab's place can outlast the loop, when the server stops.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(changed.set)

    with ExitStack() as place:
        place.enter_context(place_at_the_server())
        place.enter_context(caller.table.presence.listening(caller.holder, wake))
        message = None
        if view := caller.table.view(caller.holder) if at_once else await _next_view(caller, shown, changed):
            painter = shown.painter or painter_for(request, caller, dialog)
            if at_once:
                painter.open(dialog)
            message = await paint(request, caller, painter, view)
            shown = _Shown(f"{_digest(view)}.{keys.new_id()}", view, painter)
        _let_go(key)
        _between_requests[key] = shown, place.pop_all(), loop.call_later(KEPT_SECONDS, _let_go, key)
    answer = f'{{"version":{json.dumps(shown.version)},"message":{message or "null"}}}'
    return Response(answer, media_type="application/json")


async def _next_view(caller: Caller, shown: _Shown, changed: asyncio.Event) -> View | None:
    """None if the seat's view stays the same. A change that it can't see doesn't end the wait."""
    with suppress(TimeoutError):
        async with asyncio.timeout(WAIT_SECONDS):
            while await changed.wait():
                changed.clear()
                if not shown.is_of(view := caller.table.view(caller.holder)):
                    return view
    return None


def _let_go(key: _Tab) -> _Shown | None:
    if key not in _between_requests:
        return None
    shown, place, timer = _between_requests.pop(key)
    timer.cancel()
    place.close()
    return shown


def _digest(view: View) -> str:
    return keys.hashed(whole(view))[:32]
