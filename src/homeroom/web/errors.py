"""Every failure as a refusal: JSON for programs and for the pages' scripts, a page for a person who followed a link."""

import logging
from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response

from homeroom.store.database import StoreError
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import (
    Forbidden,
    Malformed,
    Missing,
    Refusal,
    TooFast,
    Unavailable,
    Unidentified,
    malformed,
)
from homeroom.web.access import client_of
from homeroom.web.drawing.rendering import page
from homeroom.web.site import site_of

logger = logging.getLogger(__name__)

_STATUSES = {Malformed: 422, Unidentified: 401, Forbidden: 403, Missing: 404, TooFast: 429, Unavailable: 503}
_WRONG_GUESSES = ("bad_invite", "bad_host_key", "old_code", "bad_screen_link")
_HTTP = {
    404: ("not_found", "There is nothing at this address."),
    405: ("wrong_method", "This address doesn’t take that method."),
}


class Refused(Model):
    """Nothing has changed."""

    code: str
    message: str
    items: tuple[str, ...] = ()
    """What the message refers to."""
    confirm: str | None = None
    """If given, send the command again with this in its `confirm` list to go ahead."""
    overrules: bool = False
    """Going ahead breaks a rule, as only the GM may."""


def status_of(refusal: Refusal) -> int:
    return _STATUSES.get(type(refusal), 409)


def refused(refusal: Refusal, status: int, headers: Mapping[str, str] | None = None) -> Response:
    body = Refused(
        code=refusal.code,
        message=refusal.message,
        items=refusal.items,
        confirm=refusal.confirm,
        overrules=refusal.overrules,
    )
    return JSONResponse(body.model_dump(exclude_defaults=True), status, headers)


async def _answer(request: Request, error: Exception) -> Response:
    status, headers = None, None
    match error:
        case Refusal():
            refusal = error
            if refusal.code in _WRONG_GUESSES:
                site_of(request).guesses.count(client_of(request))
        case RequestValidationError():
            refusal = malformed(error.errors())
        case HTTPException(status_code=413):
            refusal, status = Refusal("too_large", error.detail), 413
        case ClientDisconnect():
            refusal = Malformed("cut_short", "That request stopped halfway.")
        case HTTPException():
            refusal = Refusal(*_HTTP.get(error.status_code, ("bad_request", "That request can’t be read.")))
            status, headers = error.status_code, error.headers
        case _:
            logger.error("The database failed: %s", error)
            refusal = Unavailable("not_stored", "The table couldn’t reach its database. It is safe to try again.")
    status = status or status_of(refusal)
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
        usual = "This page can’t be shown" if request.method == "GET" else "That didn’t work"
        heading = "You need a seat at this table" if refusal.code in ("bad_key", "seat_gone") else usual
        return page("refused.html", status=status, heading=heading, message=refusal.message)
    return refused(refusal, status, headers)


def handle_errors(app: FastAPI) -> None:
    for error in (Refusal, RequestValidationError, HTTPException, ClientDisconnect, StoreError):
        app.add_exception_handler(error, _answer)
