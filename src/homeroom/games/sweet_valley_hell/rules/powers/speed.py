"""Speed (S33)."""

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import HouseRules
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play, of_power
from homeroom.games.sweet_valley_hell.rules.powers.power import Power


class SpeedUsed(CharacterEvent):
    stored_as = "speed_used"

    def change(self, character: Character) -> Character:
        return character.but(speed_used=True)


class Speed(Power):
    key = "speed"

    def soak_basis(self, owner: Character, rules: HouseRules) -> object:
        return None if owner.speed_used else rules.speed

    def soaks(self, act: Play, owner: Character, hits: int) -> int:
        if owner.speed_used:
            return 0
        if act.story.rules.speed == "absorb" or hits >= 2:
            act.record(SpeedUsed(character=owner.id), of_power(owner, "has used up Speed for this fight.", "S33"))
        return 1
