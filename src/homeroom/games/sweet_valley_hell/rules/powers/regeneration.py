"""Regeneration (S21)."""

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, of_power
from homeroom.games.sweet_valley_hell.rules.hit_points import Healed
from homeroom.games.sweet_valley_hell.rules.powers.power import Power
from homeroom.table.story.people.characters import up_again_line


class Regenerated(Healed):
    stored_as = "regenerated"

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and Regeneration.key in story.cast[self.character].powers


class Regeneration(Power):
    key = "regeneration"

    def when_fight_ends(self, act: Play, owner: Character, *, is_down: bool) -> None:
        if owner.is_hurt and not owner.finished:
            is_beaten = owner.is_npc and is_down
            text = "has lost the fight, but regenerates afterward." if is_beaten else "regenerates, good as new."
            lines = [of_power(owner, text, "S21")]
            if is_down:
                # Anyone can see it get up, even if how is a secret.
                if "powers" in owner.revealed:
                    lines = [lines[0].noted("ended")]
                else:
                    act.record(Regenerated(character=owner.id, gets_up=True), up_again_line(owner))
            act.record(Regenerated(character=owner.id), *lines)
