"""An NPC as it is asked for: in a command, a scene or a pack."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.hibrid.model.genre import Amount, Number
from homeroom.games.hibrid.model.limits import MOST_SECRETS_EACH
from homeroom.games.hibrid.model.person import Role
from homeroom.table.core.model import Label, Model, Name, Prose, Text
from homeroom.table.forecast.encounter import MOST_A_SIDE

Points = Annotated[dict[Name, Number], Field(max_length=50)]
Calibre = Literal["feeble", "ordinary", "able", "formidable"]
CALIBRES: dict[Calibre, float] = {"feeble": 0, "ordinary": 0.5, "able": 1, "formidable": 2}
"""How many times a player's attribute points each has."""


class Foe(Model):
    """Students or adults. Whatever isn't given is made up."""

    kind: Role
    count: Annotated[int, Field(ge=1, le=MOST_A_SIDE)] = 1
    name: Name | None = None
    alias: Label = ""
    """What players call them until their name is revealed. Left out, it is the one on their card."""
    about: Label = ""
    looks: Prose = ""
    home: Prose = ""
    family: Prose = ""
    belongings: Prose = ""
    notes: Prose = ""
    field_of_knowledge: Label = ""
    angst: Label = ""
    aspect: Name | None = None
    secret: Prose = ""
    secrets: Annotated[tuple[Text, ...], Field(max_length=MOST_SECRETS_EACH)] = ()
    """More of them."""
    calibre: Calibre | None = None
    """Gives even numbers, in place of random ones, so that a forecast holds for it."""
    attributes: Points = {}
    ranks: Points = {}
    stun: Annotated[int, Field(ge=1, le=999)] | None = None
    armour: Amount = 0
    bonuses: Annotated[dict[Name, Annotated[int, Field(ge=-(10**10), le=10**10)]], Field(max_length=50)] = {}
    """Added to derived stats. `stun` and `armour` overrule it."""
    weapon: Label = ""
