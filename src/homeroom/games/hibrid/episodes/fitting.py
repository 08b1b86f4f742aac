"""The numbers that make a fight as hard as its level says, for this party at full strength (V32)."""

from collections.abc import Sequence
from math import ceil
from statistics import mean
from typing import NamedTuple

from homeroom.games.hibrid.model.genre import Genre
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.odds.standoff import Fighter, blows_chances, talk_chance
from homeroom.games.hibrid.rules.standoff import ROUNDS_OF_BLOWS, talking_skills
from homeroom.table.core.casebook import Level

AMBUSH: dict[Level, float] = {"easy": 0.96, "normal": 0.9, "hard": 0.8}
"""The chance of winning one by talk alone, and by blows alone."""
TALK: dict[Level, float] = {"easy": 0.73, "normal": 0.48, "hard": 0.36}
BLOWS: dict[Level, float] = {"easy": 0.55, "normal": 0.33, "hard": 0.25}
"""A showdown's, with neither edges nor prices. Talk that fails leaves the blows to try."""
BLOWS_AN_EDGE = 0.04
IN_COMPANY = 0.55
"""The share of those chances that is left to a group, whose Ité would otherwise make a showdown certain."""
MOST_EDGES = 4
SLIPS = 3
BLOWS_TO_FALL = 4
"""For an average student. Several foes share the damage out."""

_WIDEST_LEAD = 19


class Fit(NamedTuple):
    needed: int
    against: int
    """What the foes add to every skill."""
    foe: Fighter


def best_weapon(story: HibridState, person: Person) -> tuple[str | None, int]:
    """With its average damage in those hands."""
    weapons = story.genre.weapons.items()
    averages = ((name, damage.average + damage.added_by(person.attributes)) for name, damage in weapons)
    return max(averages, key=lambda pair: pair[1], default=(None, 0))


def fights_with(story: HibridState, person: Person) -> str:
    return max(story.genre.fighting, key=lambda name: story.modifier(person, name))


def fighter(story: HibridState, person: Person) -> Fighter:
    attack, dodge = (story.modifier(person, name) for name in (fights_with(story, person), story.genre.rolls.dodge))
    return Fighter(attack, max(1, best_weapon(story, person)[1]), dodge, max(1, story.stat(person, "STUN")))


def chance_by_talk(story: HibridState, party: Sequence[Person], against: int, needed: int, *, hurried: bool) -> float:
    skills = [{skill: story.modifier(person, skill) for skill in talking_skills(story)} for person in party]
    return talk_chance(skills, against, needed, SLIPS, ROUNDS_OF_BLOWS * len(party) if hurried else needed + SLIPS)


def fit(story: HibridState, party: Sequence[Person], level: Level, foes: int, *, edges: int | None) -> Fit:
    """`edges` is None for an ambush. A showdown's are counted less its prices."""
    is_ambush = edges is None
    needed = (2 if is_ambush else 4) + (len(party) - 1) // 3
    best = round(mean(max(story.modifier(person, skill) for skill in talking_skills(story)) for person in party))
    share = IN_COMPANY if party[1:] and story.rules.ite == "on" else 1
    wanted = AMBUSH[level] if is_ambush else TALK[level] * share
    against = min(
        range(best - _WIDEST_LEAD, best + _WIDEST_LEAD // 2),
        key=lambda number: abs(chance_by_talk(story, party, number, needed, hurried=is_ambush) - wanted),
    )
    lead = max(-MOST_EDGES, min(MOST_EDGES, edges or 0))
    wanted = AMBUSH[level] if is_ambush else (BLOWS[level] + BLOWS_AN_EDGE * lead) * share
    students = [fighter(story, person) for person in party]
    return Fit(needed, against - lead, _foe(students, against - lead, foes, wanted))


def _foe(party: Sequence[Fighter], attack: int, foes: int, wanted: float) -> Fighter:
    """STUN moves the chance in big steps for a small party, and the dodge fills the gaps."""
    damage = ceil(mean(student.stun for student in party) / BLOWS_TO_FALL / foes)
    usual = round(mean(student.attack for student in party)) - 2
    tried = (
        (abs(chance - wanted) + abs(dodge - usual) / 200, Fighter(attack, damage, dodge, stun))
        for dodge in range(usual - 4, usual + 5)
        for stun, chance in blows_chances(party, Fighter(attack, damage, dodge, 1), foes).items()
    )
    return min(tried)[1]


def with_numbers(story: HibridState, person: Person, fitted: Fit) -> Person:
    """The NPC, with the attributes, ranks and bonuses that come to those numbers."""
    genre: Genre = story.genre
    attributes = dict.fromkeys(genre.attributes, 0 if genre.skills else fitted.against)
    if genre.rolls.dodge in attributes:
        attributes[genre.rolls.dodge] = fitted.foe.dodge
    ranks = {name: fitted.against - attributes[skill.attribute] for name, skill in genre.skills.items()}
    if skill := genre.skills.get(genre.rolls.dodge):
        ranks[genre.rolls.dodge] = fitted.foe.dodge - attributes[skill.attribute]
    bare = person.but(attributes=attributes, ranks=ranks, bonuses={}, weapon=str(min(9999, fitted.foe.damage)))
    return bare.but(bonuses={"STUN": fitted.foe.stun - story.stat(bare, "STUN"), "ARMV": -story.stat(bare, "ARMV")})
