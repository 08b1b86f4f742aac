"""The web application, put together."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from homeroom.games import GAMES
from homeroom.web import api, doors, pages, sockets
from homeroom.web.errors import LARGEST_COMMAND, Refused, handle_errors
from homeroom.web.openapi import describe
from homeroom.web.site import Site

_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


class _Headers:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers["X-Content-Type-Options"] = "nosniff"
                # Not "no-referrer", under which a browser sends "Origin: null" with our own forms.
                headers["Referrer-Policy"] = "same-origin"
                # Files are checked each time, so that an upgrade never meets an old script.
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        await self._app(scope, receive, send_with_headers)


def create_app(site: Site) -> FastAPI:
    app = FastAPI(
        title="Homeroom",
        version=version("homeroom"),
        docs_url=None,
        redoc_url=None,
        max_body_size=LARGEST_COMMAND,
        # Addresses can hold keys and invites, so no request is traced or logged.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    app.include_router(api.router, responses={"4XX": {"model": Refused}, 503: {"model": Refused}})
    for router in (sockets.router, doors.router, pages.router):
        app.include_router(router)

    @app.get("/healthz", openapi_extra=api.NO_KEY)
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    for game in GAMES.values():
        app.mount(f"/games/{game.key}", StaticFiles(directory=game.folder / "static"))
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    handle_errors(app)
    app.add_middleware(_Headers)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.openapi = cache(lambda: describe(app))  # type: ignore[method-assign]
    return app
