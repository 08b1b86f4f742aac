"""The pages of someone who has a seat."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import JSONResponse, Response

from homeroom.host.log import END
from homeroom.store.database import StoreError
from homeroom.table.core.refusal import Refusal, Unavailable, Unidentified
from homeroom.table.core.state import SCREEN
from homeroom.web.access import IsHost, Seated, Sending, Sitter, TableId, keep, seat_cookie, sitter_at
from homeroom.web.api import Search, file_command, sent_command
from homeroom.web.downloads import store_image
from homeroom.web.drawing.rendering import page
from homeroom.web.errors import refused
from homeroom.web.pages.joining import page_for_unseated
from homeroom.web.site import ThisSite

LOG_PAGE = 100

Number = Annotated[int, Query(ge=0, le=END)]

router = APIRouter(include_in_schema=False)


@router.get("/t/{table}")
def table_page(site: ThisSite, request: Request, table_id: TableId, is_host: IsHost) -> Response:
    """Only the frame: the socket paints all that is in it."""
    table, eyes = site.host.table(table_id), request.query_params.get("as")
    key = request.cookies.get(seat_cookie(table.id), "")
    try:
        sitter = sitter_at(site, request, table_id)
    except Unidentified as refusal:
        if eyes:
            raise
        return page_for_unseated(site, request, table, refusal)
    if sitter.seat.is_gm and is_host:
        # On a full disk the page still has to open. Nobody could join by the terminal's code then anyway.
        with suppress(StoreError):
            site.point_lobby_at(table)
    response = _seated_page("screen.html" if eyes == SCREEN else "table.html", sitter, request)
    if key:
        keep(response, request, seat_cookie(table.id), key)
    return response


def _seated_page(template: str, sitter: Sitter, request: Request, **context: object) -> Response:
    table, seat = sitter.table, sitter.seat
    keep_eyes = {"as": seat.id} if "as" in request.query_params else {}
    rulebook = table.game.rulebook_for(table.state, seat)
    context |= {"table": table.id, "table_name": table.name, "is_gm": seat.is_gm, "me": seat.name}
    return page(template, table.game, 200, keep_eyes=keep_eyes, rulebook=rulebook, **context)


@router.get("/t/{table}/log")
def log_page(
    sitter: Seated,
    request: Request,
    after: Annotated[int | None, Query(ge=0, le=END)] = None,
    before: Number = END,
    search: Search = "",
) -> Response:
    """Oldest first. With no place given, the last page."""
    table, seat = sitter.table, sitter.seat
    if after is None:
        found = table.log.page_before(seat.id, before, LOG_PAGE + 1, search)
        entries, earlier, later = found[-LOG_PAGE:], len(found) > LOG_PAGE, before != END
    else:
        found = table.log.page_after(seat.id, after, LOG_PAGE + 1, search)
        entries, earlier, later = found[:LOG_PAGE], after > 0, len(found) > LOG_PAGE
    tools = table.game.entry_tools(table.view(sitter.holder))
    context = {"entries": entries, "earlier": earlier, "later": later, "search": search, "tools": tools}
    return _seated_page("log.html", sitter, request, sessions=table.log.sessions(), **context)


@router.get("/t/{table}/recap/{session}")
def recap_page(sitter: Seated, request: Request, session: int) -> Response:
    recap = sitter.table.log.recap(sitter.seat.id, session, sitter.table.name)
    return _seated_page("recap.html", sitter, request, recap=recap, session=session)


@router.post("/t/{table}/commands")
@router.post("/t/{table}/files")
@router.post("/t/{table}/images")
async def send_command(sitter: Sending, request: Request) -> Response:
    """The reply carries a refusal or nothing. A refusal is part of play here, not a failed request."""
    try:
        match request.scope["path"].rpartition("/")[2]:
            case "images":
                await store_image(sitter, request)
            case "files":
                await sitter.run(await file_command(sitter, request))
            case _:
                await sitter.run(await sent_command(sitter, request))
    except Unavailable:
        raise
    except Refusal as refusal:
        return refused(refusal, 200)
    return JSONResponse({})


@router.post("/t/{table}/preview")
async def preview(sitter: Sending, request: Request) -> Response:
    """A refusal is a proper answer here: it is what the form shows in place of the chances."""
    game = sitter.table.game
    try:
        shown = await sitter.preview(await sent_command(sitter, request))
    except Refusal as refusal:
        return page("why_not.html", game, message=refusal.message)
    return page(shown.template, game, preview=shown)
