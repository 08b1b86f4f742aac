"""The pages on the way in: invites, taking or reclaiming a seat, and the screen's link."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request
from pydantic import ValidationError
from starlette.responses import RedirectResponse, Response

from homeroom.host import claims, keys, no_gm
from homeroom.host.host import AnyTable
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Forbidden, Missing, Refusal, Unidentified, malformed
from homeroom.table.core.state import Claim, Seat
from homeroom.table.story.people.seat_names import is_unnamed
from homeroom.table.tools.seats import ClaimSeat, Join
from homeroom.web.access import (
    TAKES_A_SECRET,
    IsHost,
    TableId,
    check_origin,
    holder_at,
    keep,
    screen_cookie,
    seat_cookie,
)
from homeroom.web.drawing.rendering import page
from homeroom.web.errors import status_of
from homeroom.web.site import Site, ThisSite, site_of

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


def _holder(site: Site, request: Request, table: AnyTable) -> str:
    """Empty for a browser with no key to this table."""
    try:
        return holder_at(site, request, table)
    except Unidentified:
        return ""


def _has_place(table: AnyTable, holder: str) -> bool:
    """A seat, or a request for one that is waiting."""
    return holder in table.table.claims or table.table.seat_held_by(holder) is not None


def sit_as_player(site: Site, request: Request, table: AnyTable) -> Response:
    """For the host of a table with no GM: this browser's seat, or else the host's own, or else the choice of any."""
    if (seat := table.table.seat_held_by(_holder(site, request, table))) and not seat.is_gm:
        return go(f"/t/{table.id}")
    if key := no_gm.hosts_key(table):
        return sit(request, table, key)
    table.check_invite(table.invite)
    response = go(f"/join/{table.id}/{table.invite}")
    response.delete_cookie(seat_cookie(table.id))
    return response


def _has_invite(request: Request, table: AnyTable) -> bool:
    return keys.same(request.cookies.get(_invite_cookie(table)), table.invite)


def page_for_unseated(site: Site, request: Request, table: AnyTable, refusal: Refusal) -> Response:
    """The request that is waiting or, while the invite is good, why there is no seat and a way to get one."""
    if claim := table.table.claims.get(_holder(site, request, table)):
        return _waiting_page(table, claim)
    if not _has_invite(request, table):
        raise refusal
    if refusal.code in ("bad_key", "claim_withdrawn"):
        return _join_page(request, table)
    if refusal.code == "seat_gone":
        refusal = Unidentified(refusal.code, "This device no longer has a seat at this table.")
    return _join_page(request, table, refusal)


def _called(seat: Seat) -> str:
    return "the host" if is_unnamed(seat) else seat.name


def _waiting_page(table: AnyTable, claim: Claim) -> Response:
    others = " Your old device can let you in too, and so can the host." if table.table.has_no_gm else ""
    return page(
        "waiting_room.html",
        table.game,
        heading=f"Asking for {_called(table.table.seats[claim.seat])}’s seat",
        text=f"Tell {table.table.chair} that your screen shows {claim.number}.{others}",
        withdraw_at=f"/t/{table.id}/withdraw",
    )


@router.get("/lobby/{code}")
def lobby(site: ThisSite, request: Request, code: str) -> Response:
    found = site.lobby_table()
    if not keys.same(code, site.lobby):
        if found and _has_place(found[0], _holder(site, request, found[0])):
            return go(f"/t/{found[0].id}")
        raise Forbidden(
            "old_code",
            "This link or QR code has expired: Homeroom makes a new one each time it starts. "
            "Scan the one that is showing now, or ask the host for it. "
            "If this device has a seat already, it is on the front page.",
        )
    if found:
        table, still_opens = found
        table.check_invite(table.invite if still_opens else None)
        return go(f"/join/{table.id}/{table.invite}")
    text = (
        "This page moves on once somebody has a table open. If you started Homeroom, open the other link in"
        " its terminal, under “Start here”. It is for playing alone or with no GM, too."
    )
    return page("waiting_room.html", heading="You’re early", text=text, withdraw_at=None)


@router.get("/join/{table}/{invite}")
def follow_invite(site: ThisSite, request: Request, table_id: TableId, invite: str) -> Response:
    table = site.host.table(table_id)
    if _has_place(table, _holder(site, request, table)):
        return go(f"/t/{table.id}")
    table.check_invite(invite)
    response = go(f"/t/{table.id}/join")
    keep(response, request, _invite_cookie(table), invite, _A_DAY)
    return response


def _join_page(request: Request, table: AnyTable, refusal: Refusal | None = None, name: str = "") -> Response:
    table.check_invite(request.cookies.get(_invite_cookie(table)))
    connected = table.presence.anywhere
    return page(
        "join.html",
        table.game,
        status=status_of(refusal) if refusal else 200,
        table=table.id,
        table_name=table.name,
        players=[(seat.id, _called(seat)) for seat in table.table.players],
        may_be=[(seat.id, _called(seat)) for seat in table.table.seats_named_like(name)],
        has_empty_seat=any(seat.holder not in connected for seat in table.table.players),
        on_discord=site_of(request).host.discord.link_of(table.id) is not None,
        chair=table.table.chair,
        request_id=keys.new_key(),
        refusal=refusal,
        name=name,
    )


@router.get("/t/{table}/join")
def join_form(site: ThisSite, request: Request, table_id: TableId) -> Response:
    table = site.host.table(table_id)
    return go(f"/t/{table.id}") if _has_place(table, _holder(site, request, table)) else _join_page(request, table)


def _admit(table: AnyTable, invite: str | None, command: Join | ClaimSeat) -> str:
    """Returns the key. A form that the Back button brought up has an old id, whose seat or request may be long gone."""
    try:
        holder, key = table.admit(invite, command)
        if _has_place(table, holder):
            return key
    except Refusal as refusal:
        if refusal.code not in ("id_reused", "already_joined"):
            raise
    return table.admit(invite, command.but(id=keys.new_key()))[1]


@router.post("/t/{table}/join")
def join(
    site: ThisSite,
    request: Request,
    table_id: TableId,
    is_host: IsHost,
    id: Field,
    name: Field = "",
    seat: Field = "",
    is_new: Field = "",
) -> Response:
    check_origin(site, request)
    table = site.host.table(table_id)
    holder = _holder(site, request, table)
    waiting = table.table.claims.get(holder)
    # A browser has one key to a table, so a second would cost it the first.
    if table.table.seat_held_by(holder) or (waiting and waiting.seat == seat):
        return go(f"/t/{table.id}")
    # The very same name goes on, to be refused, or to be answered again if the form was sent twice.
    if not (seat or is_new or table.table.seat_called(name.strip())) and table.table.seats_named_like(name):
        return _join_page(request, table, name=name)
    try:
        command = ClaimSeat(id=id, seat=seat) if seat else Join(id=id, name=name)
        key = _admit(table, request.cookies.get(_invite_cookie(table)), command)
    except (Refusal, ValidationError) as error:
        return _join_page(request, table, as_refusal(error), name)
    if waiting:
        with suppress(Missing):
            claims.withdraw(table, holder)
    if seat and is_host and table.table.has_no_gm:
        with suppress(Missing):
            no_gm.answer_claim(table, table.holder_of(key), approve=True)
    return sit(request, table, key)


@router.post("/t/{table}/withdraw")
def withdraw(site: ThisSite, request: Request, table_id: TableId) -> Response:
    """If the GM has answered meanwhile, the table's page shows the answer."""
    table = site.host.table(table_id)
    holder = holder_at(site, request, table)
    with suppress(Missing):
        claims.withdraw(table, holder)
    return go(f"/t/{table.id}")


@router.get("/screen/{table}/{key}")
def follow_screen_link(site: ThisSite, request: Request, table_id: TableId, key: str) -> Response:
    table = site.host.table(table_id)
    if not keys.same(key, table.screen_key):
        raise Forbidden("bad_screen_link", f"This link is no longer the screen’s. Ask {table.table.chair} for it.")
    response = go(f"/t/{table.id}?as={SCREEN}")
    keep(response, request, screen_cookie(table.id), key)
    return response
