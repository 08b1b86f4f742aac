"""The front page, and the host's care of tables."""

from fastapi import APIRouter, Request
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile as Upload
from starlette.responses import Response

from homeroom.games import GAMES
from homeroom.host.demo import create_demo
from homeroom.table.refusal import Refusal
from homeroom.web.access import (
    HOST_COOKIE,
    HOST_ONLY,
    TAKES_A_SECRET,
    IsHost,
    TableId,
    keep,
    seat_cookie,
)
from homeroom.web.api import NewTable, TableChanges
from homeroom.web.doors import Field, as_refusal, go, sit
from homeroom.web.errors import status_of
from homeroom.web.rendering import page, render
from homeroom.web.site import Site, ThisSite

router = APIRouter(include_in_schema=False)


def _home(
    site: Site, request: Request, refusal: Refusal | None = None, name: str = "", *, is_host: bool = True
) -> Response:
    return page(
        "home.html",
        status=status_of(refusal) if refusal else 200,
        is_host=is_host,
        tables=[row for row in site.host.tables() if is_host or seat_cookie(row.id) in request.cookies],
        games=GAMES,
        emblems={key: render("emblem.html", game) for key, game in GAMES.items()},
        refusal=refusal,
        name=name,
    )


@router.get("/")
def home(site: ThisSite, request: Request, is_host: IsHost) -> Response:
    return _home(site, request, is_host=is_host)


@router.get("/host/{key:path}", dependencies=[TAKES_A_SECRET])
def enter_as_host(site: ThisSite, request: Request, key: str) -> Response:
    site.host.check_key(key)
    response = go("/")
    keep(response, request, HOST_COOKIE, key)
    return response


@router.post("/tables", dependencies=[HOST_ONLY])
def create_table(site: ThisSite, request: Request, game: Field, name: Field = "") -> Response:
    try:
        new = NewTable(game=game, name=name.strip() or "Our table")
        table, key = site.host.create(new.game, new.name)
    except (Refusal, ValidationError) as error:
        return _home(site, request, as_refusal(error), name)
    return sit(request, table, key)


@router.post("/t/{table}/gm", dependencies=[HOST_ONLY])
def sit_as_gm(site: ThisSite, request: Request, table_id: TableId) -> Response:
    table = site.host.table(table_id)
    return sit(request, table, table.new_gm_key())


@router.post("/demo", dependencies=[HOST_ONLY])
def start_demo(site: ThisSite, request: Request, game: Field) -> Response:
    return sit(request, *create_demo(site.host, game))


@router.post("/import", dependencies=[HOST_ONLY])
async def import_table(site: ThisSite, request: Request) -> Response:
    # Read here and not as a parameter, so that nothing is taken in before the host key has been checked.
    async with request.form(max_files=1) as form:
        try:
            if not isinstance(file := form.get("file"), Upload):
                raise Refusal("no_file", "Choose a table’s file first.")
            return sit(request, *await run_in_threadpool(site.host.import_from, file.file))
        except Refusal as refusal:
            return await run_in_threadpool(_home, site, request, refusal)


@router.post("/t/{table}/change", dependencies=[HOST_ONLY])
def change_table(
    site: ThisSite, request: Request, table_id: TableId, name: Field = "", archived: Field = ""
) -> Response:
    try:
        changes = TableChanges.model_validate({"archived": archived} if archived else {"name": name})
    except ValidationError as error:
        return _home(site, request, as_refusal(error))
    site.host.change(table_id, **changes.model_dump(exclude_none=True))
    return go("/")


@router.get("/t/{table}/delete", dependencies=[HOST_ONLY])
def ask_before_deleting(site: ThisSite, table_id: TableId) -> Response:
    return page("delete.html", table=site.host.row(table_id))


@router.post("/t/{table}/delete", dependencies=[HOST_ONLY])
def delete_table(site: ThisSite, table_id: TableId) -> Response:
    site.host.delete(table_id)
    return go("/")
