"""The commands and previews that a page sends."""

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from homeroom.table.core.refusal import Refusal, Unavailable
from homeroom.web.access import Sending
from homeroom.web.commands import SendingRoute, file_command, sent_command
from homeroom.web.downloads import store_image
from homeroom.web.drawing.rendering import page
from homeroom.web.errors import refused

router = APIRouter(include_in_schema=False, route_class=SendingRoute)


@router.post("/t/{table}/commands")
@router.post("/t/{table}/files")
@router.post("/t/{table}/images")
async def send_command(caller: Sending, request: Request) -> Response:
    """The reply carries a refusal, or what the GM made. A refusal is part of play here, not a failed request."""
    try:
        match request.scope["path"].rpartition("/")[2]:
            case "images":
                entry = await store_image(caller, request)
            case "files":
                entry = await caller.run(await file_command(caller, request))
            case _:
                entry = await caller.run(await sent_command(caller, request))
    except Unavailable:
        raise
    except Refusal as refusal:
        return refused(refusal, 200)
    return JSONResponse({"created": entry.created} if entry.created and caller.seat.is_gm else {})


@router.post("/t/{table}/preview")
async def preview(caller: Sending, request: Request) -> Response:
    """A refusal is a proper answer here: it is what the form shows in place of the chances."""
    game = caller.table.game
    try:
        shown = await caller.preview(await sent_command(caller, request))
    except Refusal as refusal:
        return page("why_not.html", game, message=refusal.message, is_malformed=refusal.code == "malformed")
    return page(shown.template, game, preview=shown, table=caller.table.id)
