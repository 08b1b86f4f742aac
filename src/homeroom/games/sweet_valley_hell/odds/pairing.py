"""What can come of one exchange between two characters, worked out by the functions that play uses."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from homeroom.dice.notation import Pool
from homeroom.games.sweet_valley_hell.model.character import AT_STAKE, Character, Skill, Track
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.state import HouseRules, Side, TieRule, ValleyState
from homeroom.games.sweet_valley_hell.odds.hits import hit_odds
from homeroom.games.sweet_valley_hell.odds.tactics import Tactics
from homeroom.games.sweet_valley_hell.rules.exchange.pools import side_of
from homeroom.games.sweet_valley_hell.rules.exchange.resolution import suffer
from homeroom.games.sweet_valley_hell.rules.powers.devour import Devour, LatchOn
from homeroom.games.sweet_valley_hell.rules.powers.lookup import POWERS
from homeroom.games.sweet_valley_hell.rules.powers.power import Blow
from homeroom.table.core.rehearsal import rehearsal

TEEN, FOE = 0, 1
_IDS = ("teen", "foe")
_AMPLE = 200
_WHAT_MATTERS = {"fight", "sosh", "unbeatable", "powers", "bonus_skill", "weaknesses", "form", "possessed_by"}

Purse = tuple[int, int]


class Shape(NamedTuple):
    """All of a character that an exchange can change."""

    body: int
    mind: int
    speed_used: bool
    latched: bool
    """On to the other of the pair."""


class Result(NamedTuple):
    chance: float
    shapes: tuple[Shape, Shape]
    offered: frozenset[str]
    """The choices that the foe was offered."""


def shape_of(character: Character, latched: bool = False) -> Shape:
    return Shape(
        character.body.current if character.body else 0,
        character.mind.current if character.mind else 0,
        character.speed_used,
        latched,
    )


def in_shape(character: Character, shape: Shape, rival: str | None = None) -> Character:
    body, mind = character.body and character.body.at(shape.body), character.mind and character.mind.at(shape.mind)
    return character.but(body=body, mind=mind, speed_used=shape.speed_used, latched_on=rival if shape.latched else None)


@lru_cache(maxsize=4096)
def _hit_chances(first: Pool, second: Pool, ties: TieRule, devours: tuple[bool, bool]) -> list[tuple[int, float]]:
    exact = hit_odds(first, second, ties, devours)
    return [(hits, ways / exact.total) for hits, ways in exact.ways().items()]


class Pairing:
    """Knows neither names nor maximums, so one serves every pair that is alike, and every change of hit points."""

    def __init__(self, teen: str, foe: str, rules: HouseRules, tactics: Tactics) -> None:
        self._pair = Character.model_validate_json(teen), Character.model_validate_json(foe)
        self._game, self._tactics = ValleyState(rules=rules), tactics
        self._as, self._skill = cache(self._build), cache(self._choose)
        self._side, self._blow = cache(self._lay_out), cache(self._land)

    def exchange(
        self, starter: int, shapes: tuple[Shape, Shape], purses: tuple[Purse, Purse]
    ) -> tuple[tuple[Purse, Purse], Iterator[Result]]:
        """What is left in the two purses, and each way that it can go."""
        if (skill := self._skill(starter, shapes)) is None:
            return purses, iter([Result(1.0, shapes, frozenset())])
        (teen, teens), (foe, principals) = (self._side(who, shapes, skill, purses[who]) for who in (TEEN, FOE))
        devours = (Devour.key in teen.bonuses, Devour.key in foe.bonuses)

        def results() -> Iterator[Result]:
            for hits, chance in _hit_chances(teen.pool, foe.pool, self._game.rules.ties, devours):
                winner, side = (TEEN, teen) if hits > 0 else (FOE, foe)
                yield Result(
                    chance,
                    *(self._blow(winner, shapes, skill, side.bonuses, abs(hits)) if hits else (shapes, frozenset())),
                )

        return (teens, principals), results()

    def _build(self, who: int, shape: Shape) -> Character:
        return in_shape(self._pair[who], shape, _IDS[1 - who])

    def _both(self, who: int, shapes: tuple[Shape, Shape]) -> tuple[Character, Character]:
        return self._as(who, shapes[who]), self._as(1 - who, shapes[1 - who])

    def _choose(self, starter: int, shapes: tuple[Shape, Shape]) -> Skill | None:
        return self._tactics.skill(self._game, *self._both(starter, shapes))

    def _lay_out(self, who: int, shapes: tuple[Shape, Shape], skill: Skill, purse: Purse) -> tuple[Side, Purse]:
        character, other = self._both(who, shapes)
        story = self._game.with_purse(character.purse, Funds(pops=purse[0], money=purse[1]))
        side = side_of(story, character, other, skill, self._tactics.spend(story, character, other, skill))
        return side, (purse[0] - side.paid.pops, purse[1] - side.paid.money)

    def _land(
        self, winner: int, shapes: tuple[Shape, Shape], skill: Skill, bonuses: tuple[str, ...], hits: int
    ) -> tuple[tuple[Shape, Shape], frozenset[str]]:
        """Play the hits out as the table would."""
        won, lost = self._both(winner, shapes)
        blow = Blow(AT_STAKE[skill], frozenset(range(hits)))
        for power in bonuses:
            # The odds have counted the bonus die already, so it is given a place among the hits.
            blow = POWERS[power].shapes(blow, 0)
        act = rehearsal(self._game.but(cast={won.id: won, lost.id: lost}))
        suffer(act, skill, won, lost, blow)
        offered = frozenset(offer.choice for offer in act.story.offers.values())
        if LatchOn.key in offered:
            LatchOn().accept(act, won, lost, "")
        teen, foe = (
            shape_of(character, character.latched_on is not None) for character in map(act.story.cast.__getitem__, _IDS)
        )
        return (teen, foe), offered if winner == FOE else frozenset()


def _bare(character: Character, who: int) -> str:
    tracks = {
        name: Track(base=_AMPLE) if track else None
        for name, track in (("body", character.body), ("mind", character.mind))
    }
    bare = Character(id=_IDS[who], name=_IDS[who], seat=_IDS[who] if who == TEEN else None)
    return bare.but(**tracks, **{field: getattr(character, field) for field in _WHAT_MATTERS}).model_dump_json()


_pairing = lru_cache(maxsize=24)(Pairing)


def pairing(teen: Character, foe: Character, rules: HouseRules, tactics: Tactics) -> Pairing:
    return _pairing(_bare(teen, TEEN), _bare(foe, FOE), rules, tactics)
