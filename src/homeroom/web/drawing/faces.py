"""Faces as SVG. DiceBear takes a third of a second to load a style, so none of this is for the event loop."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from homeroom.table.game import Game

if TYPE_CHECKING:
    from dicebear import Style

_OVERLAY = (
    '<svg viewBox="0 0 100 100" stroke="#1b1b1b" stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round">'
)


@cache
def _style(name: str) -> "Style":
    from dicebear import Style

    return Style(json.loads(files("dicebear_styles").joinpath(f"{name}.json").read_text("utf-8")))


@lru_cache(maxsize=128)
def drawn_face(game: Game[Any], face: str) -> str:
    from dicebear import Avatar

    if face.startswith("monster-") and (monsters := game.faces.monsters):
        kind = face.removeprefix("monster-")
        kind = game.faces.kinds.get(kind, kind)
        # The last stands for every kind that a GM has invented.
        return (game.folder / f"static/monsters/{kind if kind in monsters else [*monsters][-1]}.svg").read_text("utf-8")
    picture = Avatar(_style(game.faces.style), game.faces.options_for(face)).to_string()
    if shapes := game.faces.drawn_over(face):
        return f"{picture.removesuffix('</svg>')}{_OVERLAY}{shapes}</svg></svg>"
    return picture
