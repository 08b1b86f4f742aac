"""A foe's fields at the desk."""

from collections.abc import Mapping

from pydantic import JsonValue

from homeroom.games.sweet_valley_hell.model.character import HUMAN
from homeroom.games.sweet_valley_hell.model.sizes import SIZES
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.cast.npcs import MOST_AT_ONCE
from homeroom.table.core.model import without
from homeroom.table.views.foe_form import FoeForm, pick
from homeroom.table.views.prompts import FlagInput, NumberInput, TextInput

_USUAL = ("", "As usual")


def foe_form(story: ValleyState, foe: Mapping[str, JsonValue]) -> FoeForm:
    if variant := foe.get("variant"):
        foe = {**without(foe, "variant"), "kind": f"{str(foe['kind']).partition('/')[0]}/{variant}"}
    kinds = [(HUMAN, "Someone ordinary")]
    for key, kind in story.kinds.items():
        kinds += [(key, kind.name)] if key == foe.get("kind") else []
        kinds += [(f"{key}/{name}", f"{kind.name}, {variant.label.lower()}") for name, variant in kind.variants.items()]
    kinds += [(key, person.name) for key, person in story.people.items()]
    dice = [_USUAL, *((f"d{size}", f"d{size}") for size in SIZES)]
    inputs = (
        pick(foe, "kind", "What", kinds),
        TextInput(name="name", label="Name"),
        TextInput(name="alias", label="Players see"),
        NumberInput(name="count", label="How many", default=1, min=1, max=MOST_AT_ONCE),
        pick(foe, "fight", "Fight", dice),
        pick(foe, "sosh", "Sosh", dice),
        NumberInput(name="hit_points", label="Hit points", min=1, max=99),
        NumberInput(name="body", label="Body", min=1, max=99),
        NumberInput(name="mind", label="Mind", min=1, max=99),
        FlagInput(name="mob", label="Three or more are a mob", default=True),
    )
    return FoeForm(foe, inputs)
