"""The pages of someone who has a seat."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import JSONResponse, Response

from homeroom.host.log import END
from homeroom.table.core.model import stamp
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Unidentified
from homeroom.table.story.plot.recaps.markdown import as_draft
from homeroom.table.views.card_index import titles_like
from homeroom.table.views.writing import Writing
from homeroom.web import polling
from homeroom.web.access import AsGm, Caller, IsHost, Seated, TableId, caller_at, keep, seat_cookie
from homeroom.web.api import Search
from homeroom.web.drawing.panels import faces_panel
from homeroom.web.drawing.rendering import page
from homeroom.web.lobby import host_sits_down
from homeroom.web.pages.joining import page_for_unseated
from homeroom.web.site import ThisSite

LOG_PAGE = 100
TITLES_OFFERED = 6

Number = Annotated[int, Query(ge=0, le=END)]

router = APIRouter(include_in_schema=False)
router.post("/t/{table}/poll")(polling.poll)


@router.get("/t/{table}")
def table_page(site: ThisSite, request: Request, table_id: TableId, is_host: IsHost) -> Response:
    """Only the frame: the socket paints all that is in it."""
    table, eyes = site.host.table(table_id), request.query_params.get("as")
    key = request.cookies.get(seat_cookie(table.id), "")
    try:
        caller = caller_at(site, request, table_id)
    except Unidentified as refusal:
        if eyes:
            raise
        return page_for_unseated(site, request, table, refusal)
    if is_host:
        host_sits_down(site, request, caller)
    on_discord = site.host.discord.link_of(table.id) is not None
    response = _seated_page("screen.html" if eyes == SCREEN else "table.html", caller, request, on_discord=on_discord)
    if key:
        keep(response, request, seat_cookie(table.id), key)
    return response


def _seated_page(template: str, caller: Caller, request: Request, **context: object) -> Response:
    table, seat = caller.table, caller.seat
    keep_eyes = {"as": seat.id} if "as" in request.query_params else {}
    rulebook = table.game.rulebook_for(table.state, seat)
    context |= {"table": table.id, "table_name": table.name, "is_gm": seat.is_gm, "me": seat.name, "my_seat": seat.id}
    context["holder"] = seat.holder or ""
    return page(template, table.game, 200, keep_eyes=keep_eyes, rulebook=rulebook, **context)


@router.get("/t/{table}/desk")
def desk_page(caller: AsGm, request: Request) -> Response:
    return _seated_page("desk/page.html", caller, request)


@router.get("/t/{table}/desk/titles")
def card_titles(caller: AsGm, like: Search = "") -> Response:
    """For finishing a `[[link]]` as it is typed."""
    return JSONResponse([card.name for card in titles_like(caller.table.state.story, like, TITLES_OFFERED)])


@router.get("/t/{table}/changes")
def changes_page(caller: AsGm, request: Request, before: Number = END, search: Search = "") -> Response:
    """So that anything deleted can be brought back, however long ago it went."""
    found = caller.table.shown_log.prep_before(before, LOG_PAGE + 1, search)
    context = {"entries": found[:LOG_PAGE], "earlier": len(found) > LOG_PAGE, "search": search}
    return _seated_page("desk/changes.html", caller, request, **context)


@router.get("/t/{table}/log")
def log_page(
    caller: Seated,
    request: Request,
    after: Annotated[int | None, Query(ge=0, le=END)] = None,
    before: Number = END,
    search: Search = "",
) -> Response:
    """Oldest first. With no place given, the last page."""
    table, seat = caller.table, caller.seat
    if after is None:
        found = table.shown_log.page_before(seat.id, before, LOG_PAGE + 1, search)
        entries, earlier, later = found[-LOG_PAGE:], len(found) > LOG_PAGE, before != END
    else:
        found = table.shown_log.page_after(seat.id, after, LOG_PAGE + 1, search)
        entries, earlier, later = found[:LOG_PAGE], after > 0, len(found) > LOG_PAGE
    view = table.view(caller.holder)
    tools = table.game.entry_tools(view)
    entries = table.as_offered(seat.id, entries)
    context = {"entries": entries, "earlier": earlier, "later": later, "search": search, "tools": tools}
    context["has_no_gm"] = view.has_no_gm
    context["stars"] = {star.entry for star in view.notebook.stars}
    return _seated_page(
        "log.html", caller, request, sessions=table.log.sessions(), **context, **faces_panel(view).context
    )


@router.get("/t/{table}/recap/{session}")
def recap_page(caller: Seated, request: Request, session: int) -> Response:
    if caller.seat.is_gm:
        recap, shared = caller.table.recaps([caller.seat.id, SCREEN], session)
        retelling = Writing(text=shared.text or as_draft(shared), stamp=stamp(shared.text))
    else:
        recap, retelling = caller.table.recap(caller.seat.id, session), None
    context = {"recap": recap, "session": session, "retelling": retelling}
    return _seated_page("recap.html", caller, request, has_next=session < caller.table.state.story.session, **context)
