"""The pages of someone who has a seat."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse, Response

from homeroom.host.log import END
from homeroom.table.refusal import Refusal
from homeroom.web.access import HOST_COOKIE, Seated, TableId, keep, seat_cookie
from homeroom.web.api import file_command
from homeroom.web.errors import refused
from homeroom.web.rendering import page
from homeroom.web.site import ThisSite

LOG_PAGE = 100

router = APIRouter(include_in_schema=False)


@router.get("/t/{table}")
def table_page(site: ThisSite, request: Request, table_id: TableId) -> Response:
    """Only the frame: the socket paints all that is in it."""
    table = site.host.table(table_id)
    key = request.cookies.get(seat_cookie(table.id), "")
    holder = table.holder_of(key)
    if claim := table.table.claims.get(holder):
        text = f"Tell the {table.game.gm_title} that your screen shows {claim.number}."
        return page("waiting_room.html", table.game, heading="Asking for your seat back", text=text)
    seat = table.seat_of(holder)
    if seat.is_gm and site.host.is_key(request.cookies.get(HOST_COOKIE)):
        site.lobby.point_at(table)
    rulebook = table.game.rulebook_for(table.state, seat)
    response = page(
        "table.html", table.game, table=table.id, table_name=table.name, is_gm=seat.is_gm, rulebook=rulebook
    )
    keep(response, request, seat_cookie(table.id), key)
    return response


@router.get("/t/{table}/log")
def log_page(sitter: Seated, before: Annotated[int, Query(ge=0, le=END)] = END) -> Response:
    table, seat = sitter.table, sitter.seat
    entries = table.log.page_before(seat.id, before, LOG_PAGE + 1)
    return page(
        "log.html",
        table.game,
        table=table.id,
        table_name=table.name,
        is_gm=seat.is_gm,
        entries=entries[-LOG_PAGE:][::-1],
        tools=table.game.entry_tools(table.view(sitter.holder)),
        more=len(entries) > LOG_PAGE,
        rulebook=table.game.rulebook_for(table.state, seat),
    )


@router.post("/t/{table}/commands")
@router.post("/t/{table}/files")
async def send_command(sitter: Seated, request: Request) -> Response:
    """The reply carries a refusal or nothing. A refusal is part of play here, not a failed request."""
    try:
        if request.url.path.endswith("/files"):
            command = await file_command(sitter, request)
        else:
            command = sitter.table.game.read_command(await request.body())
        await run_in_threadpool(sitter.table.run, sitter.holder, command)
    except Refusal as refusal:
        return refused(refusal, 200)
    return JSONResponse({})


@router.post("/t/{table}/preview")
async def preview(sitter: Seated, request: Request) -> Response:
    """A refusal is a proper answer here: it is what the form shows in place of the chances."""
    game = sitter.table.game
    try:
        shown = await run_in_threadpool(sitter.table.preview, sitter.holder, game.read_command(await request.body()))
    except Refusal as refusal:
        return page("why_not.html", game, message=refusal.message)
    return page(shown.template, game, preview=shown)
