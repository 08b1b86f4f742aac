"""The host's page for Discord: the bot's state, one-use codes, and what is linked."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from homeroom.host import discord_links
from homeroom.web.access import HOST_ONLY
from homeroom.web.drawing.rendering import page
from homeroom.web.pages.joining import go
from homeroom.web.site import Site, ThisSite

router = APIRouter(include_in_schema=False, dependencies=[HOST_ONLY])

AnyTableId = Annotated[str, Form(max_length=64, pattern=r"^[A-Za-z0-9_-]*$")]


def _page(site: Site, code: str = "", code_for: str = "") -> Response:
    links = {link.table_id: link for link in site.host.discord.links()}
    return page(
        "discord/page.html",
        bot=site.host.discord.bot(),
        tables=[row for row in site.host.tables() if row.id in links or not row.archived],
        links=links,
        servers=site.host.discord.servers(),
        code=code,
        code_for=code_for,
        minutes=discord_links.CODE_MINUTES,
    )


@router.get("/discord")
def discord_page(site: ThisSite) -> Response:
    return _page(site)


@router.post("/discord/code")
def make_code(site: ThisSite, table: AnyTableId = "") -> Response:
    return _page(site, discord_links.issue_code(site.host, table or None), table)


@router.post("/discord/unlink")
def unlink(site: ThisSite, table: AnyTableId = "", server: Annotated[int, Form(ge=0, lt=2**63)] = 0) -> Response:
    if table:
        discord_links.unlink(site.host, table)
    if server:
        site.host.discord.disallow(server)
    return go("/discord")
