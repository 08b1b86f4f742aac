"""Regeneration (S21)."""

from homeroom.games.sweet_valley_hell.base import Play
from homeroom.games.sweet_valley_hell.character import Character
from homeroom.games.sweet_valley_hell.hit_points import Healed
from homeroom.games.sweet_valley_hell.powers.power import Power
from homeroom.games.sweet_valley_hell.telling import of_power


class Regeneration(Power):
    key = "regeneration"

    def when_fight_ends(self, act: Play, owner: Character) -> None:
        if owner.is_hurt and not owner.finished:
            act.record(Healed(character=owner.id), of_power(owner, "regenerates, good as new.", "S21"))
