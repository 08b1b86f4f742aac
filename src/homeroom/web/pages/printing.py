"""Pages for paper. The browser does the printing, since it has the user's fonts."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter
from markupsafe import Markup
from starlette.responses import Response

from homeroom.table.files.papers import Paper
from homeroom.table.game import Game
from homeroom.web.access import AsGm, Seated
from homeroom.web.downloads import filed
from homeroom.web.drawing.rendering import page, render

router = APIRouter(prefix="/t/{table}/print", include_in_schema=False)


@router.get("/sheet/{character}")
def filled_sheet(sitter: Seated, character: str) -> Response:
    return page("print/sheet.html", sitter.table.game, paper=filed(sitter, character).paper)


@router.get("/blank")
def blank_sheet(sitter: Seated) -> Response:
    return page("print/sheet.html", sitter.table.game, paper=sitter.table.game.blank(sitter.table.state.game))


@router.get("/cards")
def cards(sitter: AsGm) -> Response:
    return page("print/cards.html", sitter.table.game, cards=sitter.table.game.cards(sitter.table.state.game))


@router.get("/rules")
def rules(sitter: Seated) -> Response:
    return page("print/rules.html", sitter.table.game)


def sheet_as_file(game: Game[Any], paper: Paper) -> str:
    """With its styles inside it, to be opened with no server."""
    styles = Markup((Path(__file__).parents[1] / "static/css/print.css").read_text("utf-8"))
    return render("print/sheet.html", game, paper=paper, styles=styles)
