"""The API's commands and previews, and reading one from a request."""

import json
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from homeroom.table.core.commands import Command
from homeroom.table.core.events import Entry
from homeroom.table.core.model import Model
from homeroom.table.core.state import Seat
from homeroom.table.engine import gm_only
from homeroom.table.files.toml import LARGEST_FILE, LARGEST_PACK, text_of
from homeroom.table.views.log import Words, entry_view
from homeroom.web.access import Caller, Sending, is_a_preview, sending, table_named_in
from homeroom.web.turns import COMMANDS, PREVIEWS, take_turn

COMMAND_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Command"}}},
    }
}


class SendingRoute(APIRoute):
    """For an endpoint that takes only `caller` and `request`, and returns a response.

    FastAPI's own way of working those out costs a third of what the rules take to decide a roll.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        async def handle(request: Request) -> Response:
            response: Response = await self.endpoint(await sending(request, table_named_in(request)), request)
            return response

        return handle


router = APIRouter(prefix="/api", route_class=SendingRoute)


class Receipt(Model):
    entry: int
    created: tuple[str, ...]
    """The ids of the characters, notes, seats or waiting exchanges that it made."""
    lines: tuple[Words, ...]


def as_json(model: Model) -> Response:
    """For models whose exact type depends on the game."""
    return Response(model.model_dump_json(), media_type="application/json")


@router.post("/tables/{table}/commands", openapi_extra=COMMAND_BODY, response_model=Receipt)
async def send_command(caller: Sending, request: Request) -> Response:
    return await run(caller, await sent_command(caller, request))


async def sent_command(caller: Caller, request: Request) -> Command[Any]:
    return caller.table.game.read_command(await _body_in_turn(caller, request))


async def file_command(caller: Caller, request: Request) -> Command[Any]:
    fields = {**request.query_params, "confirm": request.query_params.getlist("confirm")}
    fields.pop("as", None)
    is_pack = fields.get("type") == "load_pack"
    if is_pack and not caller.seat.is_gm:
        raise gm_only(caller.table.table)
    text = text_of(await _body_in_turn(caller, request), LARGEST_PACK if is_pack else LARGEST_FILE)
    return await run_in_threadpool(lambda: caller.table.game.read_command(json.dumps({**fields, "text": text})))


async def _body_in_turn(caller: Caller, request: Request) -> bytes:
    body = await request.body()
    await take_turn(request, caller, PREVIEWS if is_a_preview(request) else COMMANDS)
    return body


async def run(caller: Caller, command: Command[Any]) -> Response:
    seat = caller.seat
    return as_json(receipt(await caller.run(command), seat))


def receipt(entry: Entry, seat: Seat) -> Receipt:
    seen = entry_view(entry, seat.id, with_prep=True)
    return Receipt(entry=entry.number, created=entry.created, lines=seen.lines if seen else ())


@router.post("/tables/{table}/preview", openapi_extra=COMMAND_BODY)
async def preview_command(caller: Sending, request: Request) -> Response:
    """What a command would come to, such as the exact chances of an exchange. Changes nothing."""
    return as_json(await caller.preview(await sent_command(caller, request)))
