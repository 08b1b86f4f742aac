"""Files in and out through the API: images, exports, packs, characters and recaps."""

import hashlib
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response, StreamingResponse

from homeroom.host import no_gm
from homeroom.host.files.images import cleaned_in_turn, within
from homeroom.host.files.importing import needing_room
from homeroom.host.files.packing import pack_file
from homeroom.host.host import AnyTable
from homeroom.host.log import Session
from homeroom.table.core.events import Entry
from homeroom.table.core.memory import Recap
from homeroom.table.core.model import Model
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Missing, malformed
from homeroom.table.files.papers import Filed
from homeroom.table.story.character_files import LARGEST_PORTRAIT, carried
from homeroom.table.story.plot.pictures import AddPicture
from homeroom.table.story.plot.recaps.markdown import as_markdown
from homeroom.table.story.prep.packs import as_toml, prepared_pictures
from homeroom.table.tools.talk import SendPicture
from homeroom.web.access import HOST_ONLY, AsGm, Caller, Seated, Sending, TableId
from homeroom.web.api import Spoiling, TableKeys
from homeroom.web.commands import Receipt, receipt
from homeroom.web.site import Site, ThisSite

_IN_MEMORY = 8 * 1024 * 1024
_UPLOAD_IN_MEMORY = 512 * 1024

router = APIRouter(prefix="/api")


def _binary(kind: str) -> dict[str, object]:
    return {"content": {kind: {"schema": {"type": "string", "format": "binary"}}}}


def _takes(kind: str) -> dict[str, object]:
    return {"requestBody": {"required": True, **_binary(kind)}}


def _attachment(name: str, ending: str) -> dict[str, str]:
    """The browser replaces whatever its own file system can't have in a name."""
    plain = re.sub(r"[^A-Za-z0-9 ._-]", "_", name)
    exact = quote(name + ending, safe="")
    return {"Content-Disposition": f"attachment; filename=\"{plain}{ending}\"; filename*=UTF-8''{exact}"}


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(1 << 16), b"")


@asynccontextmanager
async def _body(request: Request) -> AsyncIterator[tuple[IO[bytes], str]]:
    """As a file, so that uploads that wait their turn take little memory, and its digest."""
    with needing_room(), SpooledTemporaryFile(_UPLOAD_IN_MEMORY) as file:
        digest = hashlib.sha256()
        async for chunk in request.stream():
            file.write(chunk)
            digest.update(chunk)
        file.seek(0)
        yield file, digest.hexdigest()


@router.get("/tables/{table}/export", response_class=Response, responses={200: _binary("application/zip")})
def export_table(site: ThisSite, caller: AsGm) -> Response:
    """For the GM: the whole table, with every player's secrets and no keys."""
    return _export(site, caller.table)


@router.post(
    "/tables/{table}/export",
    dependencies=[HOST_ONLY],
    response_class=Response,
    responses={200: _binary("application/zip")},
)
def export_as_host(site: ThisSite, table_id: TableId, confirm: Spoiling = "") -> Response:
    """Needs the host key. A table that the Substitute runs is told."""
    table = site.host.table(table_id)
    no_gm.announce_export(table, confirmed=confirm == no_gm.SPOIL)
    return _export(site, table)


def _export(site: Site, table: AnyTable) -> Response:
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (closed once it has been sent)
    with needing_room():
        site.host.export_to(table.id, file)
    headers = _attachment(table.name, ".homeroom.zip")
    return StreamingResponse(_chunks(file), media_type="application/zip", headers=headers)


@router.post("/tables/import", dependencies=[HOST_ONLY], openapi_extra=_takes("application/zip"))
async def import_table(site: ThisSite, request: Request) -> TableKeys:
    """Needs the host key. The body is an export, whose name the table keeps."""
    async with _body(request) as (file, _):
        table, key = await run_in_threadpool(site.host.import_from, file, keep_name=True)
    return TableKeys(table=table.id, key=key, invite=table.invite)


async def store_image(caller: Caller, request: Request) -> Entry:
    query = request.query_params
    kind = SendPicture if query.get("to") else AddPicture
    fields = {name: value for name in kind.model_fields.keys() - {"type"} if (value := query.get(name))}
    async with _body(request) as (file, digest):
        try:
            command = kind.model_validate({**fields, "confirm": query.getlist("confirm"), "digest": digest})
        except ValidationError as error:
            raise malformed(error) from None
        return await run_in_threadpool(caller.table.upload, caller.holder, command, lambda: cleaned_in_turn(file.read))


@router.post("/tables/{table}/images", openapi_extra=_takes("image/*"))
async def add_image(
    caller: Sending,
    request: Request,
    id: str,
    title: str = "",
    character: str = "",
    to: str = "",
    text: str = "",
    speaker: str = "",
    unknown: str = "",
    confirm: Annotated[tuple[str, ...], Query()] = (),
) -> Receipt:
    """A handout, a `character`'s portrait or, with `to` and the other fields of `say`, a picture in a private thread.

    The body is a PNG, JPEG, WebP, HEIC, AVIF or GIF image.
    """
    return receipt(await store_image(caller, request), caller.seat)


@router.get("/tables/{table}/images/{image}", response_class=Response, responses={200: _binary("image/webp")})
def get_image(caller: Seated, image: str) -> Response:
    return Response(
        caller.table.image(caller.holder, image),
        media_type="image/webp",
        headers={"Cache-Control": "private, max-age=3600"},
    )


@router.get("/tables/{table}/pack", response_class=Response, responses={200: _binary("application/toml")})
def get_pack(caller: AsGm, pictures: bool = True) -> Response:
    """For the GM: the table's prep and homebrew. Its `pictures` are scaled down if it would be too large to load."""
    table, story = caller.table, caller.table.state.story
    wanted = prepared_pictures(story) if pictures else ()
    images = {picture.id: image for picture in wanted if (image := table.stored_image(picture.id))}
    pack = pack_file(table.game, story, table.name, images)
    return Response(pack, media_type="application/toml", headers=_attachment(table.name, ".toml"))


def filed(caller: Caller, character: str) -> Filed:
    if (found := caller.table.game.papers(caller.table.view(caller.holder)).get(character)) is None:
        raise Missing("no_such_character", "You have no such character.")
    return found


@router.get(
    "/tables/{table}/characters/{character}", response_class=Response, responses={200: _binary("application/toml")}
)
def get_character(caller: Seated, character: str) -> Response:
    """A character of this seat's, as a file. Only its own player's download has their journal."""
    found, state = filed(caller, character), caller.table.state
    portraits = (picture.id for picture in caller.table.view(caller.holder).pictures if picture.character == character)
    portrait = next((within(caller.table.image(caller.holder, id), LARGEST_PORTRAIT) for id in portraits), None)
    file = found.file.but(**dict(carried(state, caller.seat, state.story.cast[character], portrait)))
    return Response(as_toml(file), media_type="application/toml", headers=_attachment(found.paper.name, ".toml"))


class Sessions(Model):
    sessions: tuple[Session, ...]
    """The one at place N is session N. The first is what came before session 1."""


@router.get("/tables/{table}/sessions")
def get_sessions(caller: Seated) -> Sessions:
    return Sessions(sessions=tuple(caller.table.log.sessions()))


@router.get("/tables/{table}/sessions/{session}/recap")
def get_recap(caller: Seated, session: int) -> Recap:
    """As this seat may know it."""
    return caller.table.recap(caller.seat.id, session)


@router.get(
    "/tables/{table}/sessions/{session}/recap.md", response_class=Response, responses={200: _binary("text/markdown")}
)
def download_recap(caller: Seated, session: int, secrets: bool = False) -> Response:
    """The GM's is fit to share, with only what everyone may know, unless `secrets` is true. A player's is their own."""
    reader = SCREEN if caller.seat.is_gm and not secrets else caller.seat.id
    recap = caller.table.recap(reader, session)
    return Response(as_markdown(recap), media_type="text/markdown", headers=_attachment(recap.title, ".md"))
