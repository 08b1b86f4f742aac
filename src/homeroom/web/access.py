"""Who is asking: a Bearer key from a program, or a cookie from a browser on one of our own pages."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Path
from starlette.requests import HTTPConnection
from starlette.responses import Response

from homeroom.host.host import AnyTable
from homeroom.table.refusal import Forbidden
from homeroom.table.state import Seat
from homeroom.web.site import Site, ThisSite

HOST_COOKIE = "host"
_A_YEAR = 365 * 24 * 60 * 60

TableId = Annotated[str, Path(alias="table", max_length=64, pattern=r"^[\w-]+$")]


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
class Sitter:
    table: AnyTable
    holder: str

    @property
    def seat(self) -> Seat:
        return self.table.seat_of(self.holder)


def sitter_at(site: ThisSite, connection: HTTPConnection, table_id: TableId) -> Sitter:
    table = site.host.table(table_id)
    holder = table.holder_of(key_of(site, connection, seat_cookie(table.id)))
    table.seat_of(holder)
    return Sitter(table, holder)


async def _check_host(site: ThisSite, connection: HTTPConnection) -> None:
    site.host.check_key(key_of(site, connection, HOST_COOKIE))


Seated = Annotated[Sitter, Depends(sitter_at)]
HOST_ONLY = Depends(_check_host)
