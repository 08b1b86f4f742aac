"""Which table the terminal's QR code leads to: the one at which the host last sat down."""

from contextlib import suppress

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
    """After a restart the host's page reconnects without being loaded again, while the new code leads nowhere."""
    site = site_of(connection)
    if site.host_cookie in connection.cookies and has_host_cookie(site, connection):
        with suppress(StoreError, Refusal):
            if not await run_in_threadpool(site.lobby_table):
                await run_in_threadpool(host_sits_down, site, connection, caller)
