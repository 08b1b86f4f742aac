"""Pages for paper. The browser does the printing, since it has the user's fonts."""

from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query
from markupsafe import Markup
from starlette.responses import Response

from homeroom.table.files.papers import Paper
from homeroom.table.game import Game
from homeroom.table.story.case.case import fellows
from homeroom.table.story.plot.telling import can_be_told
from homeroom.table.story.prep.printed_cards import handout, whole_card
from homeroom.web.access import AsGm, Seated
from homeroom.web.downloads import filed
from homeroom.web.drawing.rendering import page, render

router = APIRouter(prefix="/t/{table}/print", include_in_schema=False)


@router.get("/sheet/{character}")
def filled_sheet(caller: Seated, character: str) -> Response:
    return page("print/sheet.html", caller.table.game, paper=filed(caller, character).paper)


@router.get("/blank")
def blank_sheet(caller: Seated) -> Response:
    return page("print/sheet.html", caller.table.game, paper=caller.table.game.blank(caller.table.state.story))


@router.get("/cards")
def cards(caller: AsGm) -> Response:
    return page("print/cards.html", caller.table.game, cards=caller.table.game.cards(caller.table.state.story))


@router.get("/desk")
def desk_cards(
    caller: AsGm, told: bool = False, card: Annotated[tuple[str, ...], Query()] = (), mystery: str = ""
) -> Response:
    """All of the GM's cards, or each `card` named, or those of one `mystery`."""
    story = caller.table.state.story
    if mystery:
        own = fellows(story.notes[mystery], story.notes.values()) if mystery in story.notes else ()
        card = (*card, mystery, *(note.id for note in own))
    notes = [note for note in story.notes.values() if not card or note.id in card]
    printed = (
        [handout(story, note) for note in notes if can_be_told(story, note)]
        if told
        else [whole_card(story, note) for note in notes]
    )
    chosen = urlencode({"card": card}, doseq=True)
    return page(
        "print/desk.html", caller.table.game, cards=printed, told_only=told, chosen=chosen, table=caller.table.id
    )


@router.get("/rules")
def rules(caller: Seated) -> Response:
    return page(
        "print/rules.html", caller.table.game, summary=caller.table.game.own_rulebook(caller.table.state.story).summary
    )


def sheet_as_file(game: Game[Any], paper: Paper) -> str:
    """With its styles inside it, to be opened with no server."""
    styles = Markup((Path(__file__).parents[1] / "static/css/print.css").read_text("utf-8"))
    return render("print/sheet.html", game, paper=paper, styles=styles)
