"""The exact chances of a d20, and of damage."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from homeroom.dice.counting import totals
from homeroom.games.hibrid.model.genre import Damage
from homeroom.games.hibrid.rules.arithmetic import D20, succeeds, through_armour


def chance_against(modifier: int, difficulty: int) -> Fraction:
    return Fraction(sum(succeeds(face + modifier, difficulty) for face in D20), len(D20))


def chance_opposed(modifier: int, opposing: int) -> Fraction:
    return _chance_ahead_by(modifier - opposing)


@lru_cache(maxsize=256)
def _chance_ahead_by(lead: int) -> Fraction:
    return Fraction(sum(succeeds(mine + lead, theirs) for mine in D20 for theirs in D20), len(D20) ** 2)


def damage_chances(damage: Damage, *, rolled: bool, plus: int = 0, armv: int = 0) -> dict[int, Fraction]:
    """The chance of each amount getting through."""
    ways = totals(damage.pool) if rolled and damage.dice else Counter({damage.average - damage.bonus: 1})
    through: Counter[int] = Counter()
    for total, count in ways.items():
        through[through_armour(total + damage.bonus + plus, armv)] += count
    return {amount: Fraction(count, ways.total()) for amount, count in sorted(through.items())}


def chance_of_knockout(damage: Damage, stun: int, *, rolled: bool, plus: int = 0, armv: int = 0) -> Fraction:
    """
    >>> chance_of_knockout(Damage(dice="2d10", average=10), stun=10, rolled=True)
    Fraction(16, 25)
    """
    chances = damage_chances(damage, rolled=rolled, plus=plus, armv=armv)
    return sum((chance for amount, chance in chances.items() if amount >= stun), Fraction())
