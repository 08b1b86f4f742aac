"""Powers of changing shape (S23, S28)."""

from homeroom.games.sweet_valley_hell.model.character import Character, Skill
from homeroom.games.sweet_valley_hell.rules.powers.power import Power


class Fly(Power):
    key = "fly"
    forms = ("human", "bat")

    def bars(self, owner: Character, skill: Skill) -> bool:
        return skill == "sosh" and owner.form == "bat"


class Transformation(Power):
    key = "transformation"
    forms = ("human", "animal", "hybrid")
