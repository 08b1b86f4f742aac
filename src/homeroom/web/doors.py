"""The pages on the way in: the host's home page, invites, and taking or reclaiming a seat."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from pydantic import ValidationError
from starlette.responses import RedirectResponse, Response

from homeroom.games import GAMES
from homeroom.host import keys
from homeroom.host.host import AnyTable
from homeroom.table.refusal import Forbidden, Refusal, malformed
from homeroom.table.seats import ClaimSeat, Join
from homeroom.web.access import HOST_COOKIE, HOST_ONLY, TableId, check_origin, keep, seat_cookie, sitter_at
from homeroom.web.api import NewTable
from homeroom.web.errors import status_of
from homeroom.web.rendering import page, render
from homeroom.web.site import Site, ThisSite

_A_DAY = 24 * 60 * 60

router = APIRouter(include_in_schema=False)

Field = Annotated[str, Form()]


def _go(address: str) -> RedirectResponse:
    return RedirectResponse(address, 303)


def _invite_cookie(table: AnyTable) -> str:
    return f"invite-{table.id}"


def _sit(request: Request, table: AnyTable, key: str) -> Response:
    response = _go(f"/t/{table.id}")
    keep(response, request, seat_cookie(table.id), key)
    return response


def _refusal(error: Refusal | ValidationError) -> Refusal:
    return error if isinstance(error, Refusal) else malformed(error)


def _home(site: Site, request: Request, refusal: Refusal | None = None, name: str = "") -> Response:
    is_host = site.host.is_key(request.cookies.get(HOST_COOKIE))
    return page(
        "home.html",
        status=status_of(refusal) if refusal else 200,
        is_host=is_host,
        tables=[row for row in site.host.tables() if is_host or seat_cookie(row.id) in request.cookies],
        games=GAMES,
        emblems={key: render("emblem.html", game) for key, game in GAMES.items()},
        refusal=refusal,
        name=name,
    )


@router.get("/")
def home(site: ThisSite, request: Request) -> Response:
    return _home(site, request)


@router.get("/host/{key:path}")
def enter_as_host(site: ThisSite, request: Request, key: str) -> Response:
    site.host.check_key(key)
    response = _go("/")
    keep(response, request, HOST_COOKIE, key)
    return response


@router.post("/tables", dependencies=[HOST_ONLY])
def create_table(site: ThisSite, request: Request, game: Field, name: Field = "") -> Response:
    try:
        new = NewTable(game=game, name=name.strip() or "Our table")
        table, key = site.host.create(new.game, new.name)
    except (Refusal, ValidationError) as error:
        return _home(site, request, _refusal(error), name)
    return _sit(request, table, key)


@router.post("/t/{table}/gm", dependencies=[HOST_ONLY])
def sit_as_gm(site: ThisSite, request: Request, table_id: TableId) -> Response:
    table = site.host.table(table_id)
    return _sit(request, table, table.new_gm_key())


@router.get("/lobby/{code}")
def lobby(site: ThisSite, code: str) -> Response:
    if not keys.same(code, site.lobby.code):
        raise Forbidden("old_code", "This QR code is from an earlier evening. Scan the one that is showing now.")
    if (table := site.lobby.table) and (invite := site.lobby.invites[table]):
        return _go(f"/join/{table}/{invite}")
    return page("waiting_room.html", heading="You’re early", text="This page moves on once the GM opens a table.")


@router.get("/join/{table}/{invite}")
def follow_invite(site: ThisSite, request: Request, table_id: TableId, invite: str) -> Response:
    table = site.host.table(table_id)
    try:
        sitter_at(site, request, table_id)
    except Refusal:
        table.check_invite(invite)
        response = _go(f"/t/{table.id}/join")
        keep(response, request, _invite_cookie(table), invite, _A_DAY)
        return response
    return _go(f"/t/{table.id}")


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
        return _join_page(request, table, _refusal(error), name)
    return _sit(request, table, key)
