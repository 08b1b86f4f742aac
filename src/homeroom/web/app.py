"""The web application, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, closing, nullcontext
from functools import cache
from importlib.metadata import version
from pathlib import Path

from anyio import Lock
from fastapi import FastAPI
from starlette.staticfiles import StaticFiles

from homeroom.games import GAMES
from homeroom.web import api, commands, downloads, sockets
from homeroom.web.errors import Refused, handle_errors
from homeroom.web.guards import Compression, SafeHeaders, SizeLimit
from homeroom.web.openapi import describe
from homeroom.web.pages import discord, faces, home, hosting, joining, printing, seated, sending
from homeroom.web.site import Site
from homeroom.web.turns import TakingTurns

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
"""Python takes these from Windows' registry, where other programs change them. A browser won't run a text/plain."""


def create_app(site: Site, alongside: AbstractContextManager[None] | None = None) -> FastAPI:
    """`alongside` is entered once the host has started, and left before it closes."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    @asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[None]:
        site.host.start()
        with closing(site.host), alongside or nullcontext():
            yield

    app = FastAPI(
        lifespan=running,
        title="Homeroom",
        version=version("homeroom"),
        docs_url=None,
        redoc_url=None,
        # Addresses can hold keys and invites, so no request is traced or logged.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site, app.state.drawing_faces = site, Lock()
    # Routes are tried in order, and commands are most of the requests.
    for router in (commands.router, sending.router, api.router, downloads.router):
        app.include_router(router, responses={"4XX": {"model": Refused}, 503: {"model": Refused}})
    for routes in (sockets, home, joining, seated, hosting, printing, faces, discord):
        app.include_router(routes.router)

    @app.get("/healthz", openapi_extra=api.NO_KEY)
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    for game in (game for game in GAMES.values() if game.has_theme):
        app.mount(f"/games/{game.key}", StaticFiles(directory=game.folder / "static"))
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    handle_errors(app)
    app.add_middleware(TakingTurns)
    app.add_middleware(SizeLimit)
    app.add_middleware(SafeHeaders)
    app.add_middleware(Compression, compresslevel=5)
    app.openapi = cache(lambda: describe(app))  # type: ignore[method-assign]
    return app
