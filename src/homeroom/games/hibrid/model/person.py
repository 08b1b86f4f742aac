"""A student or an adult, and the damage they carry."""

from typing import Literal

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.model import Model

Facet = Literal["aspect", "angst", "numbers", "name"]
Role = Literal["student", "adult"]


class Secret(Model):
    id: str
    text: str
    known_to: tuple[str, ...] | None = ()
    """The seats that it has been revealed to, or None for everyone."""


class LastRoll(Model):
    entry: int
    task: str
    failed: bool
    total: int = 0
    needs: int | None = None
    """The least face that would have done it, if its roller knows."""
    target: str | None = None
    """Whom it was aimed at."""
    opposed: str | None = None
    """Whose roll it opposed."""
    first_aid: bool = False
    typed: bool = False
    """It was made with a real die."""
    using: str | None = None
    """The skill or attribute."""


class Person(CastMember):
    TEXTS = ("looks", "home", "family", "belongings", "notes")

    role: Role = "student"
    looks_like: Role | None = None
    """The role that the players met them in, if it has changed since."""
    alias: str = ""
    """What players call an NPC until their name is revealed."""
    attributes: dict[str, int] = {}
    ranks: dict[str, int] = {}
    bonuses: dict[str, int] = {}
    """What the Director has added to derived stats: armour, for one."""
    aspect: str | None = None
    angst: str = ""
    field_of_knowledge: str = ""
    height: int | None = None
    mass: int | None = None
    weapon: str = ""
    """What an NPC has to hand."""
    secrets: tuple[Secret, ...] = ()
    made_up: tuple[str, ...] = ()
    """The job, angst, Aspect or secret that the table drew for it, word for word."""
    revealed: tuple[Facet, ...] = ()

    stun_lost: int = 0
    phys_lost: int = 0
    bruised: bool = False
    """Hurt in a way that shows. An Aspect's cost doesn't."""
    fell_in: int = 0
    """The round in which the bleeding began."""
    stable: bool = False

    ite_spent: int = 0
    negative_ite: int = 0
    last_roll: LastRoll | None = None
    seen_rolling: dict[str, int] = {}
    """The modifiers that an NPC has rolled with in everyone's sight."""

    surprised: bool = False
    actions: int = 1
    """Declared for this round."""
    acted: int = 0
    done: bool = False
    """Has had their turn this round."""

    @property
    def between_rolls(self) -> dict[str, object]:
        return {"last_roll": None, "seen_rolling": {}}

    @property
    def public_name(self) -> str:
        return self.alias if self.alias and "name" not in self.revealed else self.name

    @property
    def looks_grown_up(self) -> bool:
        return (self.looks_like or self.role) == "adult"
