"""The pages on the way in: invites, taking or reclaiming a seat, and the screen's link."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from pydantic import ValidationError
from starlette.responses import RedirectResponse, Response

from homeroom.host import keys
from homeroom.host.host import AnyTable
from homeroom.table.refusal import Forbidden, Refusal, malformed
from homeroom.table.seats import ClaimSeat, Join
from homeroom.table.state import SCREEN
from homeroom.web.access import (
    TAKES_A_SECRET,
    TableId,
    check_origin,
    keep,
    screen_cookie,
    seat_cookie,
    sitter_at,
)
from homeroom.web.errors import status_of
from homeroom.web.rendering import page
from homeroom.web.site import ThisSite

_A_DAY = 24 * 60 * 60

router = APIRouter(include_in_schema=False, dependencies=[TAKES_A_SECRET])

Field = Annotated[str, Form()]


def go(address: str) -> RedirectResponse:
    return RedirectResponse(address, 303)


def _invite_cookie(table: AnyTable) -> str:
    return f"invite-{table.id}"


def sit(request: Request, table: AnyTable, key: str) -> Response:
    response = go(f"/t/{table.id}")
    keep(response, request, seat_cookie(table.id), key)
    return response


def as_refusal(error: Refusal | ValidationError) -> Refusal:
    return error if isinstance(error, Refusal) else malformed(error)


@router.get("/lobby/{code}")
def lobby(site: ThisSite, code: str) -> Response:
    if not keys.same(code, site.lobby):
        raise Forbidden("old_code", "This QR code is from an earlier evening. Scan the one that is showing now.")
    if found := site.lobby_table():
        table, still_opens = found
        table.check_invite(table.invite if still_opens else None)
        return go(f"/join/{table.id}/{table.invite}")
    return page("waiting_room.html", heading="You’re early", text="This page moves on once the GM opens a table.")


@router.get("/join/{table}/{invite}")
def follow_invite(site: ThisSite, request: Request, table_id: TableId, invite: str) -> Response:
    table = site.host.table(table_id)
    try:
        sitter_at(site, request, table_id)
    except Refusal:
        table.check_invite(invite)
        response = go(f"/t/{table.id}/join")
        keep(response, request, _invite_cookie(table), invite, _A_DAY)
        return response
    return go(f"/t/{table.id}")


def _join_page(request: Request, table: AnyTable, refusal: Refusal | None = None, name: str = "") -> Response:
    table.check_invite(request.cookies.get(_invite_cookie(table)))
    return page(
        "join.html",
        table.game,
        status=status_of(refusal) if refusal else 200,
        table=table.id,
        table_name=table.name,
        players=[(seat.id, seat.name) for seat in table.table.players],
        request_id=keys.new_key(),
        refusal=refusal,
        name=name,
    )


@router.get("/t/{table}/join")
def join_form(site: ThisSite, request: Request, table_id: TableId) -> Response:
    return _join_page(request, site.host.table(table_id))


@router.post("/t/{table}/join")
def join(
    site: ThisSite, request: Request, table_id: TableId, id: Field, name: Field = "", seat: Field = ""
) -> Response:
    check_origin(site, request)
    table = site.host.table(table_id)
    try:
        command = ClaimSeat(id=id, seat=seat) if seat else Join(id=id, name=name)
        _, key = table.admit(request.cookies.get(_invite_cookie(table)), command)
    except (Refusal, ValidationError) as error:
        return _join_page(request, table, as_refusal(error), name)
    return sit(request, table, key)


@router.get("/screen/{table}/{key}")
def follow_screen_link(site: ThisSite, request: Request, table_id: TableId, key: str) -> Response:
    table = site.host.table(table_id)
    if not keys.same(key, table.screen_key):
        raise Forbidden(
            "bad_screen_link", f"This link is no longer the screen’s. Ask the {table.game.gm_title} for it."
        )
    response = go(f"/t/{table.id}?as={SCREEN}")
    keep(response, request, screen_cookie(table.id), key)
    return response
