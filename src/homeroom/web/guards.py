"""What stands around every request: a limit on its size, and the headers and compression of its answer."""

from starlette.datastructures import Headers, QueryParams
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from homeroom.host.files.archive import LARGEST_IMPORT
from homeroom.host.files.images import LARGEST_IMAGE
from homeroom.table.files.toml import LARGEST_FILE, LARGEST_PACK, too_large

_COMMAND = (256 * 1024, "A command can be at most 256 KB.")
_LIMITS = {
    "files": (LARGEST_FILE, too_large(LARGEST_FILE)),
    "images": (LARGEST_IMAGE, "An image can be at most 15 MB."),
    "import": (LARGEST_IMPORT, "An import can be at most 500 MB."),
}
"""By the last part of the address."""
_MAY_HOLD_A_PACK = ("/api/tables", "/play")

_POLICY = b"default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = (
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    # Not "no-referrer", under which a browser sends "Origin: null" with our own forms.
    (b"referrer-policy", b"same-origin"),
)


def _limit(scope: Scope) -> tuple[int, str]:
    what = scope.get("path", "").rpartition("/")[2]
    loads_a_pack = what == "files" and QueryParams(scope["query_string"]).get("type") == "load_pack"
    if loads_a_pack or scope.get("path") in _MAY_HOLD_A_PACK:
        return LARGEST_PACK, too_large(LARGEST_PACK)
    return _LIMITS.get(what, _COMMAND)


class SizeLimit:
    """Starlette has one of these, but it answers in plain text, and a refusal has to name its limit in JSON."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0
        most, complaint = _limit(scope)

        def check(size: int) -> None:
            if size > most:
                raise HTTPException(413, complaint)

        async def receive_within_limit() -> Message:
            nonlocal received
            check(int(Headers(scope=scope).get("content-length", 0)))
            message = await receive()
            check(received := received + len(message.get("body", b"")))
            return message

        await self._app(scope, receive_within_limit if scope["type"] == "http" else receive, send)


class SafeHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = dict(message["headers"])
                # Files are checked each time, so that an upgrade never meets an old script.
                caching = [(b"cache-control", b"no-cache" if b"etag" in given else b"no-store")]
                message["headers"] = [*message["headers"], *_HEADERS, *(() if b"cache-control" in given else caching)]
            await send(message)

        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)


class Compression(GZipMiddleware):
    """But not for the short answer to a command."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self.app if scope.get("path", "").endswith("/commands") else super().__call__)(scope, receive, send)
