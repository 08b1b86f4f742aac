"""A foe's fields at the desk."""

from collections.abc import Mapping

from pydantic import JsonValue

from homeroom.games.hibrid.model.foe import CALIBRES
from homeroom.games.hibrid.model.state import HibridState
from homeroom.table.forecast.encounter import MOST_A_SIDE
from homeroom.table.views.foe_form import FoeForm, pick
from homeroom.table.views.prompts import NumberInput, TextInput


def foe_form(story: HibridState, foe: Mapping[str, JsonValue]) -> FoeForm:
    genre, calibres = story.genre, [(calibre, calibre.capitalize()) for calibre in CALIBRES]
    # A new foe starts with a calibre, so that it has the same numbers in play as in its forecast.
    foe = foe or {"calibre": "able"}
    inputs = (
        pick(
            foe, "kind", "What", [("adult", genre.words.adult.capitalize()), ("student", genre.words.hero.capitalize())]
        ),
        TextInput(name="name", label="Name"),
        NumberInput(name="count", label="How many", default=1, min=1, max=MOST_A_SIDE),
        pick(foe, "calibre", "Calibre", [("", "At random"), *calibres]),
        NumberInput(name="stun", label="STUN", min=1, max=999),
        pick(foe, "weapon", "Armed with", [("", "As usual"), *((weapon, weapon) for weapon in genre.weapons)]),
        NumberInput(name="armour", label="Armour", default=0, max=99),
    )
    return FoeForm(foe, inputs)
