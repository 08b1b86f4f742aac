"""The chances of a standoff, quick enough to fit foes while a table waits. Nobody spends Ité or uses an Aspect."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from homeroom.games.hibrid.odds.exact import chance_opposed
from homeroom.games.hibrid.rules.standoff import HEARD_BEFORE, ROUNDS_OF_BLOWS


class Fighter(NamedTuple):
    attack: int
    damage: int
    dodge: int
    stun: int


@cache
def _chance(lead: int) -> float:
    return float(chance_opposed(lead, 0))


def talk_chance(party: Sequence[Mapping[str, int]], against: int, needed: int, allowed: int, rolls: int) -> float:
    """Of `needed` successes before `allowed` failures, within so many rolls. Each in turn uses their best skill."""

    @cache
    def from_here(heard: tuple[str, ...], slips: int) -> float:
        turn = len(heard) + slips
        if len(heard) >= needed or slips >= allowed or turn >= rolls:
            return float(len(heard) >= needed)
        leads = {skill: level - HEARD_BEFORE * heard.count(skill) for skill, level in party[turn % len(party)].items()}
        best = max(leads, key=leads.__getitem__)
        works = _chance(leads[best] - against)
        return works * from_here(tuple(sorted((*heard, best))), slips) + (1 - works) * from_here(heard, slips + 1)

    return from_here((), 0)


def _standing(student: Fighter, foe: Fighter, attacks: int, party: int) -> float:
    """After the foes have made that many attacks, each on one of the party at random."""
    hit, survived = _chance(foe.attack - student.dodge) / party, (student.stun - 1) // foe.damage
    return sum(
        comb(attacks, hits) * hit**hits * (1 - hit) ** (attacks - hits) for hits in range(min(attacks, survived) + 1)
    )


def blows_chances(party: Sequence[Fighter], foe: Fighter, foes: int = 1) -> dict[int, float]:
    """For each amount of STUN that the party can take from the leader in time, the chance of at least that much."""
    dealt: dict[int, float] = {0: 1.0}
    for before in range(ROUNDS_OF_BLOWS):
        for student in party:
            attacks = foes * (before + (foe.dodge > student.dodge))
            lands = _chance(student.attack - foe.dodge) * _standing(student, foe, attacks, len(party))
            after = defaultdict[int, float](float)
            for total, chance in dealt.items():
                after[total] += chance * (1 - lands)
                after[total + student.damage] += chance * lands
            dealt = after
    at_least, so_far = {}, 0.0
    for total in sorted(dealt, reverse=True):
        at_least[total] = so_far = so_far + dealt[total]
    return {total: chance for total, chance in at_least.items() if total > 0}
