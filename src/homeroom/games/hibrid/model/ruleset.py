"""The genre and the house rules, and the numbers that they give a person."""

from typing import Literal

from homeroom.games.hibrid.model.genre import FIRST_GENRE, Genre
from homeroom.games.hibrid.model.person import Person
from homeroom.table.core.model import Model

IteRule = Literal["on", "off"]
StrainRule = Literal["bleeds", "faints"]
MultiActionRule = Literal["per-action", "per-extra-action"]


class HouseRules(Model):
    phys: str | None = None
    """One of the variants of the genre's PHYS, or None for its own formula."""
    ite: IteRule = "on"
    strain: StrainRule = "bleeds"
    multi_action: MultiActionRule = "per-action"


class Ruleset(Model):
    genre: Genre = FIRST_GENRE
    rules: HouseRules = HouseRules(phys=None, ite="on", strain="bleeds", multi_action="per-action")
    """Like the genre, this default serves the tables that logged none, and never changes."""

    def stat(self, person: Person, name: str) -> int:
        stat = self.genre.stats[name]
        per = stat.variants.get(self.rules.phys or "", stat.per) if name == "PHYS" else stat.per
        multiples = sum(times * person.attributes.get(attribute, 0) for attribute, times in per.items())
        return stat.base + multiples + person.bonuses.get(name, 0)

    def modifier(self, person: Person, using: str) -> int:
        """The Action Level of a skill, or else the attribute."""
        if skill := self.genre.skills.get(using):
            return person.ranks.get(using, 0) + person.attributes.get(skill.attribute, 0)
        return person.attributes.get(using, 0)

    def stun(self, person: Person) -> int:
        return self.stat(person, "STUN") - person.stun_lost

    def phys(self, person: Person) -> int:
        return max(0, self.stat(person, "PHYS") - person.phys_lost)

    def ite(self, person: Person) -> int:
        return self.genre.ite - person.ite_spent if self.rules.ite == "on" and not person.is_npc else 0

    def is_out(self, person: Person) -> bool:
        return bool(person.fate) or self.stun(person) <= 0

    def is_bleeding(self, person: Person) -> bool:
        return self.stun(person) <= 0 and not person.stable and not person.fate

    def is_dying(self, person: Person) -> bool:
        """At 0 PHYS, and waiting for the Director's word."""
        return self.phys(person) == 0 and not person.fate

    def condition(self, person: Person) -> str:
        if person.fate:
            return person.fate
        if self.is_dying(person):
            return "at death’s door"
        if self.is_out(person):
            return "unconscious and bleeding" if self.is_bleeding(person) else "unconscious"
        return "hurt" if person.bruised else "fine"
