"""Powers (S21 to S34). All are described in content/powers.toml, and those with numbers have a module here."""

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.rules.powers import (
    devour,
    entrance,
    nature,
    possession,
    regeneration,
    shapes,
    speed,
)
from homeroom.games.sweet_valley_hell.rules.powers.power import Power
from homeroom.table.core.model import remembered

POWERS: dict[str, Power] = {
    power.key: power
    for power in (
        regeneration.Regeneration(),
        entrance.Entrance(),
        shapes.Fly(),
        shapes.Transformation(),
        possession.Possession(),
        nature.MindOverBody(),
        nature.StrongBodyStrongMind(),
        nature.Dead(),
        devour.Devour(),
        speed.Speed(),
    )
}


@remembered
def powers_of(character: Character) -> tuple[Power, ...]:
    return tuple(POWERS[key] for key in character.powers if key in POWERS)
