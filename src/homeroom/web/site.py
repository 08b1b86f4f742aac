"""What every route can reach: the host, and how this server is set up."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from homeroom.host import keys
from homeroom.host.host import AnyTable, Host


@dataclass
class Lobby:
    """Where the terminal's QR code leads: to the invite of the table that the host has most recently sat down at."""

    code: str = field(default_factory=keys.new_id)
    table: str | None = None
    invites: dict[str, str | None] = field(default_factory=dict)

    def point_at(self, table: AnyTable) -> None:
        self.table = table.id
        # Only the first invite of this run, so that renewing an invite shuts this way in too.
        self.invites[table.id] = self.invites.get(table.id) or table.invite


@dataclass(frozen=True)
class Site:
    host: Host
    listens_on: str = "127.0.0.1"
    public_url: str | None = None
    lobby: Lobby = field(default_factory=Lobby)


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
