"""What every route can reach: the host, and how this server is set up."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from homeroom.host import keys
from homeroom.host.host import AnyTable, Host
from homeroom.host.links import HostLinks
from homeroom.web import limits

SHARED_HOST_COOKIE = "host"
"""The name that every Homeroom once gave it. Browsers still have these."""


@dataclass(frozen=True)
class Site:
    host: Host
    listens_on: str = "127.0.0.1"
    public_url: str | None = None
    lobby: str = field(default_factory=keys.new_id)
    """In the terminal's QR code, which leads to the invite of the table that the host has last sat down at."""
    commands: limits.Rate = field(default_factory=limits.commands)
    guesses: limits.Rate = field(default_factory=limits.guesses)
    links: HostLinks | None = None
    host_key: str = field(default="", repr=False)
    """What a browser is given for one of those links."""

    @property
    def host_cookie(self) -> str:
        """A browser shares cookies between the ports of a machine, so each Homeroom's has a name of its own."""
        return f"host-{keys.derived(self.host_key, 'cookie')[:8]}" if self.host_key else SHARED_HOST_COOKIE

    def point_lobby_at(self, table: AnyTable) -> None:
        # Only to the first invite of this run, so that renewing an invite shuts this way in too.
        row = self.host.row(table.id)
        first = row.lobby if (row.lobby or "").startswith(self._run) else self._way_in(table)
        others = max((other.opened for other in self.host.tables() if other.id != row.id), default=0)
        if row.lobby != first or row.opened <= others:
            self.host.change(table.id, lobby=first, opened=others + 1)

    def lobby_table(self) -> tuple[AnyTable, bool] | None:
        """The table, and whether the QR code still opens it."""
        rows = [row for row in self.host.tables() if (row.lobby or "").startswith(self._run)]
        if not rows:
            return None
        row = max(rows, key=attrgetter("opened"))
        table = self.host.table(row.id)
        return table, row.lobby == self._way_in(table)

    @property
    def _run(self) -> str:
        return keys.hashed(self.lobby)[:16]

    def _way_in(self, table: AnyTable) -> str:
        return f"{self._run} {table.table.invite_renewals}"


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


async def _site(connection: HTTPConnection) -> Site:
    return site_of(connection)


ThisSite = Annotated[Site, Depends(_site)]
