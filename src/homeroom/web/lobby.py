"""Which table the terminal's QR code leads to: the one at which the host last sat down."""

from contextlib import suppress
from operator import attrgetter

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from homeroom.store.database import StoreError
from homeroom.table.core.refusal import Refusal
from homeroom.web.access import Caller, has_host_cookie
from homeroom.web.site import Site, site_of


def host_sits_down(site: Site, connection: HTTPConnection, caller: Caller) -> None:
    """The terminal's QR code leads to that table from now on."""
    if caller.seat.is_gm or (caller.table.table.has_no_gm and "as" not in connection.query_params):
        # On a full disk the page still has to open. Nobody could join by the terminal's code then anyway.
        with suppress(StoreError):
            site.point_lobby_at(caller.table)


async def host_may_be_back(connection: HTTPConnection, caller: Caller) -> None:
    """After a restart pages reconnect without being loaded again, while the new code leads nowhere."""
    with suppress(StoreError, Refusal):
        await run_in_threadpool(_lead_back, site_of(connection), connection, caller)


def _lead_back(site: Site, connection: HTTPConnection, caller: Caller) -> None:
    """Anyone but the host can only bring it back to where the host last had it."""
    if site.lobby_table():
        return
    if site.host_cookie in connection.cookies and has_host_cookie(site, connection):
        host_sits_down(site, connection, caller)
        return
    last = max((row for row in site.host.tables() if row.lobby), key=attrgetter("opened"), default=None)
    if last and last.id == caller.table.id:
        site.point_lobby_at(caller.table)
