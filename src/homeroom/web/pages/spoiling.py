"""The host's ways behind the screen of a table with no GM, each after a warning."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from homeroom.host import no_gm
from homeroom.web.access import HOST_ONLY, TableId
from homeroom.web.downloads import export_as_host
from homeroom.web.drawing.rendering import page
from homeroom.web.pages.joining import Field, go, sit
from homeroom.web.site import ThisSite

router = APIRouter(include_in_schema=False, dependencies=[HOST_ONLY])


@router.get("/t/{table}/spoil")
def ask_before_spoiling(site: ThisSite, table_id: TableId) -> Response:
    table = site.host.table(table_id)
    if not table.table.has_no_gm:
        return go("/")
    warnings = {"seat": no_gm.warning(table, "seat"), "export": no_gm.warning(table, "export")}
    return page("spoil.html", table.game, table=table.id, table_name=table.name, warnings=warnings)


@router.post("/t/{table}/spoil")
def spoil(site: ThisSite, request: Request, table_id: TableId, by: Field) -> Response:
    if by != "seat":
        return export_as_host(site, table_id, no_gm.SPOIL)
    table = site.host.table(table_id)
    return sit(request, table, no_gm.take_gm_seat(table, confirmed=True))
