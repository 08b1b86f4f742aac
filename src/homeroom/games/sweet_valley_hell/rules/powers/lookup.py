"""The powers that have rules of their own. A new subclass of `Power` in this package is found without being listed."""

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.rules.powers.power import Power
from homeroom.table.core.model import remembered
from homeroom.table.discovery import subclasses_in

POWERS = {power.key: power() for power in subclasses_in([__package__], Power) if power is not Power}


@remembered
def powers_of(character: Character) -> tuple[Power, ...]:
    return tuple(POWERS[key] for key in character.powers if key in POWERS)
