"""Who is asking: a Bearer key from a program, or a cookie from a browser on one of our own pages."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Depends, Path
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import Response

from homeroom.host.claims import why_not_seated
from homeroom.host.holders import looking_as
from homeroom.host.host import AnyTable
from homeroom.table.core.commands import Command, Preview
from homeroom.table.core.events import Entry
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Forbidden, Missing, TooFast, Unidentified
from homeroom.table.core.state import Seat
from homeroom.web.site import SHARED_HOST_COOKIE, Site, ThisSite, site_of

BY_HOST_COOKIE = "as-host"
"""In a seat's cookie, in place of a key that couldn't be stored: this is the GM, if the host's cookie is right."""
_A_YEAR = 365 * 24 * 60 * 60

TABLE_ID = "[A-Za-z0-9_-]{1,64}"
TableId = Annotated[str, Path(alias="table", pattern=f"^{TABLE_ID}$")]


def table_named_in(connection: HTTPConnection) -> str:
    if not re.fullmatch(TABLE_ID, table := str(connection.path_params["table"])):
        raise Missing("no_such_table", "There is no such table here.")
    return table


def seat_cookie(table: str) -> str:
    return f"seat-{table}"


def keep(response: Response, connection: HTTPConnection, name: str, value: str, seconds: int = _A_YEAR) -> None:
    # A browser drops a Secure cookie that comes over plain HTTP, which is how phones on a LAN come.
    secure = connection.url.scheme == "https"
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="lax", secure=secure)


def check_origin(site: Site, connection: HTTPConnection) -> None:
    """A browser sends its cookies along with other sites' forms and sockets too."""
    if connection.scope.get("method") in ("GET", "HEAD"):
        return
    ours = {connection.headers.get("host"), urlsplit(site.public_url or "").netloc or None} - {None}
    if connection.headers.get("origin", "").partition("://")[2] not in ours:
        raise Forbidden("wrong_origin", "That request didn’t come from one of this table’s own pages.")


def key_of(site: Site, connection: HTTPConnection, cookie: str) -> str | None:
    scheme, _, key = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return key.strip()
    if cookie in connection.cookies:
        check_origin(site, connection)
    return connection.cookies.get(cookie)


@dataclass(frozen=True)
class Caller:
    table: AnyTable
    holder: str

    @property
    def seat(self) -> Seat:
        return self.table.seat_of(self.holder)

    async def run(self, command: Command[Any]) -> Entry:
        return await self.table.run_soon(self.holder, command)

    async def preview(self, command: Command[Any]) -> Preview:
        return await run_in_threadpool(self.table.preview, self.holder, command)


def screen_cookie(table: str) -> str:
    return f"screen-{table}"


def _key_at(site: Site, connection: HTTPConnection, table: str) -> str | None:
    cookie = screen_cookie if connection.query_params.get("as") == SCREEN else seat_cookie
    return key_of(site, connection, cookie(table))


def _caller(table: AnyTable, holder: str, connection: HTTPConnection) -> Caller:
    """With `?as=SEAT`, the GM sits in that player's place."""
    if (eyes := connection.query_params.get("as", SCREEN)) != SCREEN:
        if not table.seat_of(holder).is_gm:
            raise Forbidden("gm_only", f"Only the {table.game.gm_title} can look through another’s eyes.")
        holder = looking_as(eyes)
    table.seat_of(holder)
    return Caller(table, holder)


def holder_at(site: Site, connection: HTTPConnection, table: AnyTable) -> str:
    key = _key_at(site, connection, table.id)
    by_host_cookie = key == BY_HOST_COOKIE and "authorization" not in connection.headers
    if by_host_cookie and not table.table.has_no_gm and has_host_cookie(site, connection):
        return GM
    return table.holder_of(key)


def caller_at(site: Site, connection: HTTPConnection, table_id: str) -> Caller:
    table = site.host.table(table_id)
    holder = holder_at(site, connection, table)
    try:
        return _caller(table, holder, connection)
    except Unidentified as refusal:
        raise (refusal.code == "seat_gone" and why_not_seated(table, holder)) or refusal from None


async def seated(connection: HTTPConnection, table_id: TableId) -> Caller:
    """A key that has been seen before costs neither a query nor a thread."""
    site = site_of(connection)
    table = site.host.at_hand(table_id)
    if table and (holder := table.known_holder(_key_at(site, connection, table.row.id) or "")):
        # Saying why a key opens no seat reads the log, which is not for the event loop.
        with suppress(Unidentified):
            return _caller(table, holder, connection)
    return await run_in_threadpool(caller_at, site, connection, table_id)


def is_a_preview(connection: HTTPConnection) -> bool:
    return str(connection.scope["path"]).endswith("/preview")


async def sending(connection: HTTPConnection, table_id: TableId) -> Caller:
    caller = await seated(connection, table_id)
    site_of(connection).commands.take((table_id, caller.seat.id, is_a_preview(connection)))
    return caller


async def _gm(connection: HTTPConnection, table_id: TableId) -> Caller:
    caller = await seated(connection, table_id)
    if not caller.seat.is_gm:
        raise Forbidden("gm_only", f"Only the {caller.table.game.gm_title} can have that.")
    return caller


def client_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def _slow_guessing(connection: HTTPConnection) -> None:
    site_of(connection).guesses.check(client_of(connection))


def _host_cookie_in(site: Site, connection: HTTPConnection) -> str:
    return site.host_cookie if site.host_cookie in connection.cookies else SHARED_HOST_COOKIE


async def _check_host(site: ThisSite, connection: HTTPConnection) -> None:
    await _slow_guessing(connection)
    site.host.check_key(key_of(site, connection, _host_cookie_in(site, connection)))


def has_host_cookie(site: Site, connection: HTTPConnection) -> bool:
    """For a page that anyone may open, which would otherwise answer guesses at the host key without limit."""
    if (key := connection.cookies.get(_host_cookie_in(site, connection))) is None:
        return False
    try:
        site.guesses.check(client_of(connection))
    except TooFast:
        return False
    if not (right := site.host.is_key(key)):
        site.guesses.count(client_of(connection))
    return right


async def _is_host(site: ThisSite, connection: HTTPConnection) -> bool:
    return has_host_cookie(site, connection)


IsHost = Annotated[bool, Depends(_is_host)]
Seated = Annotated[Caller, Depends(seated)]
Sending = Annotated[Caller, Depends(sending)]
AsGm = Annotated[Caller, Depends(_gm)]
HOST_ONLY = Depends(_check_host)
TAKES_A_SECRET = Depends(_slow_guessing)
