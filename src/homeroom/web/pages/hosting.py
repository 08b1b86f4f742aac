"""The host's page for a table with no GM: letting players back in, and going behind the screen after a warning."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request
from pydantic import ValidationError
from starlette.responses import Response

from homeroom.host import no_gm
from homeroom.table.core.refusal import Missing
from homeroom.table.views.table_options import let_in
from homeroom.web.access import HOST_ONLY, TableId
from homeroom.web.downloads import export_as_host
from homeroom.web.drawing.rendering import page
from homeroom.web.pages.joining import Field, go, sit
from homeroom.web.site import ThisSite

router = APIRouter(include_in_schema=False, dependencies=[HOST_ONLY])


@router.get("/t/{table}/host")
def hosts_page(site: ThisSite, table_id: TableId) -> Response:
    table = site.host.table(table_id)
    if not table.table.has_no_gm:
        return go("/")
    return page(
        "hosting.html",
        table.game,
        table=table.id,
        table_name=table.name,
        claims=[(claim, table.table.seats[claim.seat].name) for claim in table.table.claims.values()],
        together=table.table.lone_claims,
        let_in=let_in(len(table.table.lone_claims)),
        warnings={"seat": no_gm.warning(table, "seat"), "export": no_gm.warning(table, "export")},
    )


@router.post("/t/{table}/host")
def answer_claim(
    site: ThisSite,
    table_id: TableId,
    claim: Field = "",
    approve: Annotated[bool, Form()] = False,
    others: Annotated[tuple[str, ...], Form()] = (),
) -> Response:
    table = site.host.table(table_id)
    if table.table.has_no_gm:
        with suppress(Missing, ValidationError):
            no_gm.answer_claim(table, claim, approve=approve, others=others)
    return go(f"/t/{table.id}/host")


@router.post("/t/{table}/spoil")
def spoil(site: ThisSite, request: Request, table_id: TableId, by: Field) -> Response:
    if by != "seat":
        return export_as_host(site, table_id, no_gm.SPOIL)
    table = site.host.table(table_id)
    return sit(request, table, no_gm.take_gm_seat(table, confirmed=True))
