"""Powers that are always on (S26, S27, S31)."""

from homeroom.games.sweet_valley_hell.model.character import Character, Skill
from homeroom.games.sweet_valley_hell.rules.powers.power import Power


class MindOverBody(Power):
    key = "mind-over-body"
    stays_up_without_body = True

    def bars(self, owner: Character, skill: Skill) -> bool:
        return skill == "fight" and owner.at_zero("body")


class StrongBodyStrongMind(Power):
    key = "strong-body-strong-mind"

    def adds_die(self, owner: Character, rival: Character | None, skill: Skill) -> bool:
        return skill == owner.bonus_skill


class Dead(Power):
    key = "dead"
    untouchable = True

    def bars(self, owner: Character, skill: Skill) -> bool:
        return True
