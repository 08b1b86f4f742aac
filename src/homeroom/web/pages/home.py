"""The front page, and the host's care of tables."""

import re
from collections.abc import Sequence
from contextlib import suppress

from fastapi import APIRouter, Request
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile as Upload
from starlette.responses import Response

from homeroom.games import GAMES
from homeroom.host import no_gm
from homeroom.host.demo import create_demo
from homeroom.store.database import StoreError
from homeroom.store.store import TableRow
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Refusal, Unidentified
from homeroom.table.core.wording import counted
from homeroom.table.files.toml import LARGEST_PACK, text_of
from homeroom.web.access import (
    BY_HOST_COOKIE,
    HOST_ONLY,
    TAKES_A_SECRET,
    IsHost,
    TableId,
    client_of,
    keep,
    seat_cookie,
)
from homeroom.web.addresses import is_local
from homeroom.web.api import NewTable, TableChanges
from homeroom.web.drawing.notebook import UNNAMED
from homeroom.web.drawing.rendering import page, render
from homeroom.web.errors import status_of
from homeroom.web.pages.joining import Field, as_refusal, go, sit, sit_as_player
from homeroom.web.site import SHARED_HOST_COOKIE, Site, ThisSite

_PREVIEWERS = re.compile(r"bot\b|preview|facebookexternalhit|whatsapp|crawler|spider", re.I)
_SENT_AHEAD = ("sec-purpose", "purpose", "x-purpose", "x-moz")

router = APIRouter(include_in_schema=False)


def _last_played(days: int | None) -> str:
    """
    >>> [_last_played(days) for days in (None, 0, 1, 20, 400)]
    ['Not played yet', 'Played in the last day', 'Played 1 day ago', 'Played 2 weeks ago', 'Played 13 months ago']
    """
    if not days:
        return "Not played yet" if days is None else "Played in the last day"
    length, unit = (1, "day") if days < 14 else (7, "week") if days < 60 else (30, "month")
    return f"Played {counted(days // length, unit)} ago"


def _namesakes(newest_first: Sequence[TableRow]) -> dict[str, str]:
    """What tells apart tables of one name, such as two demos."""
    by_name: dict[str, list[str]] = {}
    for row in reversed(newest_first):
        by_name.setdefault(row.name, []).append(row.id)
    found: dict[str, str] = {}
    for tables in by_name.values():
        if len(tables) > 1:
            ends = {1: ", and the oldest", len(tables): ", and the newest"}
            found |= {table: f"Number {at} of this name{ends.get(at, '')}" for at, table in enumerate(tables, 1)}
    return found


def _home(
    site: Site, request: Request, refusal: Refusal | None = None, name: str = "", *, is_host: bool = True
) -> Response:
    tables = [row for row in site.host.tables() if is_host or seat_cookie(row.id) in request.cookies]
    return page(
        "home.html",
        status=status_of(refusal) if refusal else 200,
        is_host=is_host,
        tables=tables,
        namesakes=_namesakes(tables),
        played={table: _last_played(days) for table, days in site.host.days_since_played().items()},
        games=GAMES,
        emblems={key: render("emblem.html", game) for key, game in GAMES.items()},
        refusal=refusal,
        name=name,
    )


@router.get("/")
def home(site: ThisSite, request: Request, is_host: IsHost) -> Response:
    response = _home(site, request, is_host=is_host)
    if is_host and site.host_cookie not in request.cookies:
        keep(response, request, site.host_cookie, request.cookies[SHARED_HOST_COOKIE])
    return response


def _is_preview(request: Request) -> bool:
    """A chat app that draws a card for a link, or a browser that loads it before anyone has chosen it."""
    agent = request.headers.get("user-agent", "")
    is_ahead = any(header in request.headers for header in _SENT_AHEAD)
    return request.method == "HEAD" or is_ahead or bool(_PREVIEWERS.search(agent))


@router.get("/host/{key:path}", dependencies=[TAKES_A_SECRET])
def enter_as_host(site: ThisSite, request: Request, key: str, is_host: IsHost) -> Response:
    """With the host key, or the token of a link that works once."""
    if _is_preview(request) and "tapped" not in request.query_params:
        return page("host_link.html")
    response = go("/")
    if site.host.is_key(key):
        keep(response, request, site.host_cookie, key)
    elif site.links and site.links.use(key, on_this_computer=is_local(client_of(request))):
        keep(response, request, site.host_cookie, site.host_key)
    elif not is_host:
        raise Unidentified(
            "bad_host_key",
            "This link has been used, or isn’t for this device. "
            "For a fresh one, press Enter in Homeroom’s terminal, or run “homeroom link”.",
        )
    return response


@router.post("/tables", dependencies=[HOST_ONLY])
def create_table(site: ThisSite, request: Request, game: Field, name: Field = "") -> Response:
    try:
        new = NewTable(game=game, name=name.strip() or UNNAMED)
        table, key = site.host.create(new.game, new.name)
    except (Refusal, ValidationError) as error:
        return _home(site, request, as_refusal(error), name)
    return sit(request, table, key)


@router.post("/play", dependencies=[HOST_ONLY])
async def play_now(site: ThisSite, request: Request) -> Response:
    # Read here and not as parameters, so that no pack is taken in before the host key has been checked.
    async with request.form(max_files=1) as form:
        file, seed = form.get("pack"), str(form.get("seed", "")).strip()
        pack = await file.read() if isinstance(file, Upload) and file.filename else None
        return await run_in_threadpool(_play_now, site, request, str(form.get("game")), seed, pack)


def _play_now(site: Site, request: Request, game: str, seed: str, pack: bytes | None) -> Response:
    try:
        text = None if pack is None else text_of(pack, LARGEST_PACK)
        new = NewTable.model_validate({"game": game, "name": "Unnamed", "seed": seed or None, "pack": text})
        return sit_as_player(site, request, no_gm.play_now(site.host, new.game, new.seed, new.pack))
    except (Refusal, ValidationError) as error:
        return _home(site, request, as_refusal(error))


@router.post("/t/{table}/play", dependencies=[HOST_ONLY])
def carry_on(site: ThisSite, request: Request, table_id: TableId) -> Response:
    table = site.host.table(table_id)
    return sit_as_player(site, request, table) if table.table.has_no_gm else sit_as_gm(site, request, table_id)


@router.post("/t/{table}/gm", dependencies=[HOST_ONLY])
def sit_as_gm(site: ThisSite, request: Request, table_id: TableId) -> Response:
    table = site.host.table(table_id)
    if table.table.has_no_gm:
        return go(f"/t/{table.id}/host")
    with suppress(Refusal):
        if table.holder_of(key := request.cookies.get(seat_cookie(table.id), "")) == GM:
            return sit(request, table, key)
    try:
        return sit(request, table, table.new_key(GM))
    except StoreError:
        return sit(request, table, BY_HOST_COOKIE)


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
            table, key = await run_in_threadpool(site.host.import_from, file.file)
            return sit(request, table, key) if key else await run_in_threadpool(sit_as_player, site, request, table)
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
    response = go("/")
    response.delete_cookie(seat_cookie(table_id))
    return response
