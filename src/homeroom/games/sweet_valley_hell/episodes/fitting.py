"""Sizing foes to a party, in closed form. `scripts/check_fitting.py` holds it against the forecast.

A party loses only when all of it is down, so the hits that it can deal are the sum of what each teen deals before
falling. The mean and variance of that are worked out exactly, and a gamma curve through them gives the hit points that
the party gets through with the wanted chance.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from homeroom.dice.notation import Pool
from homeroom.games.sweet_valley_hell.model.character import AT_STAKE, SKILLS, TRACKS, Character, Skill, Stake, Track
from homeroom.games.sweet_valley_hell.model.money import NOTHING, Funds
from homeroom.games.sweet_valley_hell.model.sizes import SIZES
from homeroom.games.sweet_valley_hell.model.state import HouseRules
from homeroom.games.sweet_valley_hell.odds.hits import hit_odds
from homeroom.games.sweet_valley_hell.rules.exchange.pools import laid_out_pool
from homeroom.games.sweet_valley_hell.rules.powers.speed import Speed
from homeroom.games.sweet_valley_hell.rules.standing import is_down, lacks, no_contest
from homeroom.table.core.casebook import Level

STEADILY = Funds(pops=1, money=200)
"""What either side is taken to put on each roll while its purse lasts."""
AMBUSH: dict[Level, float] = {"easy": 0.97, "normal": 0.90, "hard": 0.80}
SHOWDOWN: dict[Level, tuple[float, float]] = {"easy": (0.80, 0.96), "normal": (0.60, 0.88), "hard": (0.40, 0.75)}
"""With two prices, and with two edges."""

_EASING = ((0, 2), (0, 1), (1, 1), (1, 0), (2, 0), (3, 0), (5, 0))
"""In the order in which they are tried: sizes off the foes' dice, and halves of the Principal's purse that are used."""
_MOST_EXCHANGES, _MOST_POINTS, _MOST_COUNTED, _SOFTEST = 40, 99, 5, 3
_NORMAL = NormalDist()


def showdown_chance(level: Level, edges: int, prices: int) -> float:
    """
    >>> [round(showdown_chance("normal", *luck), 2) for luck in ((0, 2), (1, 1), (2, 0))]
    [0.6, 0.76, 0.88]
    """
    worst, best = map(_NORMAL.inv_cdf, SHOWDOWN[level])
    lead = max(-_MOST_COUNTED, min(_MOST_COUNTED, edges - prices))
    return _NORMAL.cdf(worst + (best - worst) * (lead + 2) / 4)


@dataclass(frozen=True)
class Terms:
    chance: float
    purses: Mapping[str, Funds]
    """What each teen is expected to spend, by character."""
    principals: Funds
    rules: HouseRules
    least: int
    """The foes ease off until the first of them can have this many hit points."""
    prices: Funds = NOTHING
    """What the Principal has on top of `principals`, however far the foes ease off."""
    exchanges: float | None = None
    """The most that each teen should be in, on average."""
    ends_with_boss: bool = False
    """The others run once the first foe is beaten."""


class _Clash(NamedTuple):
    """One exchange that may come next."""

    share: float
    counts: bool
    """It is in the skill that the party is going by."""
    teens: Pool
    foes: Pool


@lru_cache(maxsize=4096)
def _hits(teens: Pool, foes: Pool) -> list[tuple[int, float]]:
    """Negative for those that the teen takes."""
    return [(hits, float(chance)) for hits, chance in hit_odds(teens, foes).chances().items()]


@lru_cache(maxsize=1024)
def _before_falling(clashes: tuple[tuple[_Clash, ...], ...], at_stake: int, other: int) -> tuple[float, float]:
    """The mean and variance of the hits that a teen deals. Each state has its chance and two moments of those hits."""
    states = {(at_stake, other): [1.0, 0.0, 0.0]}
    for possible in clashes:
        after: dict[tuple[int, int], list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
        after[0, 0] = states.pop((0, 0), after[0, 0])
        for (first, second), (mass, mean, square) in states.items():
            for clash in possible:
                for hits, chance in _hits(clash.teens, clash.foes):
                    taken, dealt, weight = max(0, -hits), max(0, hits) * clash.counts, chance * clash.share
                    left = (first - taken, second) if clash.counts else (first, second - taken)
                    sums = after[left if min(left) > 0 else (0, 0)]
                    sums[0] += weight * mass
                    sums[1] += weight * (mean + dealt * mass)
                    sums[2] += weight * (square + 2 * dealt * mean + dealt * dealt * mass)
        states = after
        if states[0, 0][0] > 0.995:
            break
    mean, square = (sum(sums[moment] for sums in states.values()) for moment in (1, 2))
    return mean, square - mean * mean


def _can_roll(teen: Character, foe: Character, skill: Skill) -> bool:
    return not (lacks(teen, skill) or lacks(foe, skill) or no_contest(skill, teen, foe))


def _pool(character: Character, skill: Skill, paid: Funds, rules: HouseRules, *, is_first: bool = False) -> Pool:
    stake = Stake(funds=paid, free_dice=character.stake.free_dice if is_first else ())
    return laid_out_pool(character.but(stake=stake), None, skill, paid, rules.largest)


def _steadily(purse: Funds, rolls_so_far: int) -> Funds:
    return STEADILY.within(purse - Funds(pops=STEADILY.pops * rolls_so_far, money=STEADILY.money * rolls_so_far))


def _clashes(
    party: Sequence[Character], place: int, foe: Character, foes: int, skill: Skill, terms: Terms
) -> Iterator[tuple[_Clash, ...]]:
    """One teen's exchanges in order. A foe starts its share of them, in the skill in which it is furthest ahead."""
    teen, foes_share, rules = party[place], foes / (foes + len(party)), terms.rules

    def lead(which: Skill) -> float:
        hits = _hits(_pool(teen, which, NOTHING, rules), _pool(foe, which, NOTHING, rules))
        return sum(chance * ((dealt < 0) - (dealt > 0)) for dealt, chance in hits)

    its_own = max((which for which in SKILLS if _can_roll(teen, foe, which)), key=lead)
    shares = {skill: 1.0} if its_own == skill else {skill: 1 - foes_share, its_own: foes_share}
    last: tuple[_Clash, ...] = ()
    was_bare = False
    for number in range(_MOST_EXCHANGES):
        mine, its = _steadily(terms.purses[teen.id], number), _steadily(terms.principals, number * len(party) + place)
        if not was_bare:
            last = tuple(
                _Clash(
                    share,
                    which == skill,
                    _pool(teen, which, mine, rules, is_first=not number),
                    _pool(foe, which, its, rules),
                )
                for which, share in shares.items()
            )
        was_bare = number > 0 and not (mine or its)
        yield last


def _points(party: Sequence[Character], foe: Character, foes: int, skill: Skill, terms: Terms) -> float:
    """The hit points that would give the wanted chance, if all the foes had this one's dice and shared them."""
    mean = variance = quickly = 0.0
    for place, teen in enumerate(party):
        if _can_roll(teen, foe, skill):
            clashes = tuple(_clashes(party, place, foe, foes, skill, terms))
            tracks = [teen.track(AT_STAKE[which]) for which in sorted(SKILLS, key=lambda which: which != skill)]
            left = [track.current if track else _MOST_POINTS for track in tracks]
            its_mean, its_variance = _before_falling(clashes, *left)
            mean, variance = mean + its_mean, variance + its_variance
            if terms.exchanges:
                quickly += _before_falling(clashes[:3], *left)[0] * terms.exchanges / 3
    if mean <= 0:
        return 0.0
    # Wilson and Hilferty's quantile. Dealing exactly the last point wins, hence the half.
    spread = variance / (9 * mean * mean)
    points = mean * max(0.0, 1 - spread - _NORMAL.inv_cdf(terms.chance) * sqrt(spread)) ** 3 + 0.5
    return min(points, quickly) if terms.exchanges else points


def _shrunk(foe: Character, steps: int) -> Character:
    dice = {skill: SIZES[max(0, SIZES.index(die) - steps)] for skill in SKILLS if (die := foe.die(skill))}
    return foe.but(**dice)


def _weight(foe: Character) -> int:
    return max((track.base for track in (foe.body, foe.mind) if track), default=1)


def _sized(
    party: Sequence[Character], foes: Sequence[Character], weights: Sequence[float], terms: Terms
) -> list[Character]:
    """Hit points go by the weights. The first foe comes last, and has what the others leave after rounding."""
    sized = list(foes)
    for skill in SKILLS:
        places = [place for place, foe in enumerate(foes) if any(_can_roll(teen, foe, skill) for teen in party)]
        wholes = {place: max(_points(party, foes[place], len(foes), skill, terms), 0.5) for place in places}
        load, rest = sum(weights[place] / whole for place, whole in wholes.items()), 1.0
        # A leader who can't be fought this way would otherwise leave the muscle a whole showdown's points.
        first = 0 if terms.ends_with_boss else next(iter(places), 0)
        if places and first not in places:
            load += weights[first] / max(wholes.values())
        for place in reversed(places):
            soaked = Speed.key in foes[place].powers
            points = round(weights[place] / load if place != first else rest * wholes[place])
            base = max(1, min(_MOST_POINTS, points - soaked))
            rest -= 0 if terms.ends_with_boss else (base + soaked) / wholes[place]
            sized[place] = sized[place].with_track(AT_STAKE[skill], Track(base=base))
    return sized


def ways_to_beat(foe: Character) -> dict[Skill, int]:
    """The skills that can put it down, each with the hit points that it has to get through."""
    tracks = ((skill, track) for skill in SKILLS if (track := foe.track(AT_STAKE[skill])) and foe.die(skill))
    return {skill: track.base for skill, track in tracks if is_down(foe.with_track(AT_STAKE[skill], track.at(0)))}


def _with_no_soft_spot(foe: Character) -> Character:
    """A party that is poor in one skill would otherwise be handed a foe that one lucky hit in it could fell."""
    least = min(_SOFTEST, max(ways_to_beat(foe).values(), default=1))
    tracks = ((name, track) for name in TRACKS if (track := foe.track(name)))
    return foe.but(**{name: track.but(base=max(least, track.base)) for name, track in tracks})


class Fit(NamedTuple):
    foes: list[Character]
    principals: Funds


def fitted(party: Sequence[Character], foes: Sequence[Character], terms: Terms, *, has_boss: bool) -> Fit:
    """New numbers for the foes, who share hit points as their written ones do. A boss is first, and has most."""
    weights = [float(_weight(foe)) for foe in foes]
    if has_boss:
        weights[0] = max(weights[0], 2 * max(weights[1:], default=0), sum(weights[1:]))
    whole = terms.principals
    for steps, halves in _EASING:
        purse = Funds(pops=whole.pops * halves // 2, money=whole.money * halves // 200 * 100) + terms.prices
        sized = _sized(party, [_shrunk(foe, steps) for foe in foes], weights, replace(terms, principals=purse))
        if max(ways_to_beat(sized[0]).values(), default=0) >= terms.least:
            break
    return Fit([*map(_with_no_soft_spot, sized)], purse)
