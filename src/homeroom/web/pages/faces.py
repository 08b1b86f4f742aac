"""Drawn faces. One tells nothing of any table, so anyone may fetch and keep it."""

from typing import Annotated

from anyio import Lock, to_thread
from fastapi import APIRouter, Path, Request
from starlette.responses import Response

from homeroom.games import GAMES
from homeroom.table.core.refusal import Missing
from homeroom.web.drawing.faces import drawn_face

router = APIRouter(include_in_schema=False)


@router.get("/faces/{game}/{face}.svg")
async def face(request: Request, game: str, face: Annotated[str, Path(max_length=64)]) -> Response:
    if game not in GAMES:
        raise Missing("no_such_game", "There is no such game here.")
    # One at a time, so that a page of faces loads a style once, and takes one thread.
    turn: Lock = request.app.state.drawing_faces
    async with turn:
        picture = await to_thread.run_sync(drawn_face, GAMES[game], face)
    return Response(picture, media_type="image/svg+xml", headers={"Cache-Control": "public, max-age=604800"})
