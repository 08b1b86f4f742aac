"""The genre as every seat may see it."""

from homeroom.games.hibrid.model.genre import Aspect, Damage, Genre, Kind, Rolls, Skill, Stat, Words
from homeroom.games.hibrid.rules.aspects.using import cost_in_words
from homeroom.table.core.model import Model, remembered


class Setting(Model):
    """The genre, without the lists that NPCs' secrets are drawn from."""

    title: str
    about: str
    attribute_points: int
    ranks: tuple[int, ...]
    height: int
    mass: int
    words: Words
    attributes: dict[str, str]
    skills: dict[str, Skill]
    stats: dict[str, Stat]
    kinds: dict[str, Kind]
    aspects: dict[str, Aspect]
    weapons: dict[str, Damage]
    difficulties: dict[str, int]
    rolls: Rolls
    angsts: tuple[str, ...]
    """For the builder to offer. Any other can be typed."""
    costs: dict[str, str]
    """Of one use of each Aspect, in words."""
    rolled_costs: dict[str, str]
    """The same without the average, which a table with no GM is never offered."""


@remembered
def setting(genre: Genre) -> Setting:
    angsts = dict.fromkeys((*genre.extras.angsts, *(premade.angst for premade in genre.premades)))
    shared = {field: getattr(genre, field) for field in Setting.model_fields if field in Genre.model_fields}
    costs = {aspect: cost_in_words(genre, aspect) for aspect in genre.aspects}
    rolled = {aspect: cost_in_words(genre, aspect, rolled=True) for aspect in genre.aspects}
    return Setting.model_construct(**shared, angsts=tuple(angsts), costs=costs, rolled_costs=rolled)
