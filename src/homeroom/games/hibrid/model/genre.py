"""A genre: all of a HiBRiD game that is data (V1 to V10, V24). Nothing in one is ever run as code."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from homeroom.dice.notation import Pool, parse_pool, written
from homeroom.table.core import spelling
from homeroom.table.core.model import Label, Model, Name, Prose
from homeroom.table.core.refusal import Malformed
from homeroom.table.core.spelling import loosely
from homeroom.table.core.wording import counted
from homeroom.table.files import toml
from homeroom.table.files.toml import one_of
from homeroom.table.story.plot.ties import Relatives

MOST_DAMAGE_DICE = 20
MOST_VALUES = 6000

Number = Annotated[int, Field(ge=-9999, le=9999)]
Amount = Annotated[int, Field(ge=0, le=9999)]
Attribute = Annotated[Name, one_of("attributes")]
Modifier = Annotated[Name, one_of("attributes", "skills")]
Effect = Literal["read", "foresee", "force", "leap", "rewind", "narrate"]


def _few_dice(text: str) -> str:
    pool = parse_pool(text)
    if len(pool) > MOST_DAMAGE_DICE or max(pool) > 100:
        raise ValueError(f"can be at most {MOST_DAMAGE_DICE} dice of 100 sides")
    return written(pool)


class Damage(Model):
    average: Amount
    """As printed, never computed (V11)."""
    dice: Annotated[Name, AfterValidator(_few_dice)] | None = None
    bonus: Number = 0
    """Added to the dice."""
    plus: Attribute | None = None

    @property
    def pool(self) -> Pool:
        return parse_pool(self.dice) if self.dice else ()

    def added_by(self, attributes: dict[str, int]) -> int:
        """What someone with those attributes adds to it."""
        return attributes.get(self.plus or "", 0)

    def written(self, *, rolled: bool = False) -> str:
        """Once it is rolled, the average has no part in it."""
        dice = f"{self.dice} {self.bonus:+}" if self.bonus else self.dice
        amount = str(self.average) if not self.dice else f"{dice}" if rolled else f"{dice} ({self.average})"
        return f"{amount} + {self.plus}" if self.plus else amount

    def __str__(self) -> str:
        return self.written()


class Skill(Model):
    attribute: Attribute
    covers: Prose = ""
    field_of_knowledge: bool = False


class Stat(Model):
    """A base, plus multiples of attributes."""

    base: Number
    per: dict[Attribute, Number] = {}
    unit: Label = ""
    variants: dict[Name, dict[Attribute, Number]] = {}
    """For PHYS: other multiples that a house rule can choose."""


class Kind(Model):
    """What a family of Aspects costs, and how it is opposed."""

    name: Name
    stun: Damage | None = None
    negative_ite: Amount = 0
    rolled_with: Modifier
    opposed_by: Modifier | None = None


class Aspect(Model):
    kind: Annotated[Name, one_of("kinds")]
    effect: Effect
    summary: Prose
    reach: Literal["range", "sight", "any"] = "any"
    senses: Label = "mind"
    """What a read is of."""
    questions: Annotated[int, Field(ge=1, le=9)] = 1
    damage: Damage | None = None
    kilograms: Amount | None = None


class Rolls(Model):
    """What the engine's own rules are rolled with."""

    turn_order: Attribute
    dodge: Modifier
    attack: Modifier | None = None
    """Offered first when an NPC acts with a weapon."""
    fights_with: Annotated[tuple[Modifier, ...], Field(max_length=40)] = ()
    """What a player attacks, or opposes an attack, with unasked. Left out, `Genre.fighting` works it out."""
    first_aid: Annotated[tuple[Modifier, ...], Field(min_length=1)]
    first_aid_difficulty: Number = 10


class Words(Model):
    hero: Name = "student"
    adult: Name = "adult"
    angst: Name = "angst"


Picks = Annotated[tuple[Name, ...], Field(min_length=1, max_length=500)]


class Extras(Model):
    """What one-tap NPCs are made from."""

    first_names: Picks = ("Alex", "Sam", "Robin")
    last_names: Picks = ("Brook", "Stone", "Field")
    angsts: Picks = ("Can’t say what is wrong",)
    jobs: Picks = ("Neighbour",)
    secrets: Picks = ("Is not who they claim to be",)


class Premade(Model):
    name: Name
    looks: Prose = ""
    attributes: dict[Attribute, Amount]
    ranks: dict[Annotated[Name, one_of("skills")], Number]
    aspect: Annotated[Name, one_of("aspects")]
    angst: Name
    field_of_knowledge: Label = ""
    relatives: Relatives = ()


class Genre(Model):
    title: Name
    about: Prose = ""
    attribute_points: Annotated[int, Field(ge=0, le=100)]
    ite: Annotated[int, Field(ge=0, le=99)]
    ranks: tuple[Number, ...]
    height: Amount = 168
    mass: Amount = 70
    words: Words = Words()
    attributes: Annotated[dict[Name, Label], Field(min_length=1, max_length=20)]
    """Each with what it stands for."""
    skills: Annotated[dict[Name, Skill], Field(max_length=20)]
    stats: Annotated[dict[Name, Stat], Field(max_length=20)]
    kinds: Annotated[dict[Name, Kind], Field(max_length=20)]
    aspects: Annotated[dict[Name, Aspect], Field(min_length=1, max_length=50)]
    weapons: Annotated[dict[Name, Damage], Field(max_length=50)] = {}
    difficulties: Annotated[dict[Name, Number], Field(min_length=1, max_length=8)] = {
        "trivial": 5,
        "easy": 10,
        "tricky": 15,
        "hard": 20,
        "heroic": 25,
    }
    rolls: Rolls
    extras: Extras = Extras()
    premades: Annotated[tuple[Premade, ...], Field(max_length=20)] = ()

    @property
    def modifiers(self) -> list[str]:
        return [*self.skills, *self.attributes]

    @property
    def fighting(self) -> list[str]:
        """What the genre fights with. Unless it says: its attack, what its weapons add, their skills, and its dodge."""
        named = set(self.rolls.fights_with)
        if not named:
            named = {name for name in (self.rolls.attack, *(weapon.plus for weapon in self.weapons.values())) if name}
            named |= {name for name, skill in self.skills.items() if skill.attribute in named}
        # A genre that gives no sign of what it fights with fights with anything.
        return [name for name in self.modifiers if not named or name in named or name == self.rolls.dodge]

    def kind_of(self, aspect: str) -> Kind:
        return self.kinds[self.aspects[aspect].kind]


ENGINE_STATS = ("STUN", "PHYS", "ARMV", "Range")


def _check_size(data: Mapping[str, object]) -> None:
    """Each name is looked up among others, so a file with far too many is refused before that starts."""
    values: list[object] = [data]
    for value in values:
        values += value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
        if len(values) > MOST_VALUES:
            raise Malformed("too_large", f"A genre holds at most {MOST_VALUES:,} values.")


def _outline_problems(data: Mapping[str, object]) -> Iterator[str]:
    """Found in the file as it is, so that a fault in one skill or stat doesn't hide them."""
    _check_size(data)
    stats, skills, ranks = data.get("stats"), data.get("skills"), data.get("ranks")
    if isinstance(stats, dict):
        yield from (
            f"“stats” needs {stat}, which the engine plays by."
            for stat in ENGINE_STATS
            if not spelling.matching(stat, stats)
        )
    if isinstance(skills, dict) and isinstance(ranks, list) and len(ranks) != len(skills):
        yield f"“ranks” has {counted(len(ranks), 'number')}, for {counted(len(skills), 'skill')}."


def _problems(genre: Genre) -> Iterator[str]:
    for stat in ("STUN", "PHYS"):
        formula = genre.stats.get(spelling.matching(stat, genre.stats) or "")
        for per in (formula.per, *formula.variants.values()) if formula else ():
            if formula and formula.base + min([0, *per.values()]) * genre.attribute_points < 1:
                yield f"{stat} must come to at least 1, however the points are spent."
                break
    for names in (genre.modifiers, list(genre.aspects), list(genre.stats), list(genre.weapons)):
        loose = [loosely(name) for name in names]
        yield from (f"“{name}” is named twice." for at, name in enumerate(names) if loose.index(loose[at]) != at)
    for name, aspect in genre.aspects.items():
        if aspect.effect == "force" and aspect.damage is None and aspect.kilograms is None:
            yield f"{name} is a force, so it needs “damage” or “kilograms”."
    for premade in genre.premades:
        yield from (
            f"{premade.name}: {problem}" for problem in point_problems(genre, premade.attributes, premade.ranks)
        )


def point_problems(genre: Genre, attributes: dict[str, int], ranks: dict[str, int]) -> Iterator[str]:
    """V1, V5 and V6."""
    yield from (f"{name} can’t be below 0." for name, value in attributes.items() if value < 0)
    if (spent := sum(attributes.values())) != genre.attribute_points:
        yield f"Attributes must add up to {genre.attribute_points}, and these come to {spent}."
    if missing := [skill for skill in genre.skills if skill not in ranks]:
        yield f"These skills have no rank: {', '.join(missing)}."
    elif sorted(ranks.values()) != sorted(genre.ranks):
        yield f"The ranks must be {', '.join(map(str, genre.ranks))}, each used once."


def read_genre(text: str) -> Genre:
    genre = toml.read(text, Genre, _problems, outline=_outline_problems)
    spelled = {spelling.named(stat, genre.stats): stat for stat in ENGINE_STATS}
    return genre.but(stats={spelled.get(name, name): stat for name, stat in genre.stats.items()})


_GENRES = Path(__file__).parents[1] / "content/genres"

VITALITY = read_genre((_GENRES / "vitality-is-bizaare.toml").read_text("utf-8"))
"""What a new table starts with. The table logs its own copy."""

FIRST_GENRE = Genre.model_validate_json((_GENRES / "first-tables.json").read_bytes())
"""What the tables that logged no genre play by. Editing it would rewrite their campaigns."""
