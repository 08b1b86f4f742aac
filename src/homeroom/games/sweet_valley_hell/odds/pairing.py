"""What can come of one exchange between two characters, worked out by the functions that play uses."""

from functools import cache, lru_cache
from typing import NamedTuple

from homeroom.dice.notation import Pool
from homeroom.games.sweet_valley_hell.model.character import AT_STAKE, Character, Skill, Track, TrackName
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.sizes import SIZES
from homeroom.games.sweet_valley_hell.model.state import HouseRules, ValleyState
from homeroom.games.sweet_valley_hell.odds.hits import hit_chances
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


Shapes = tuple[Shape, Shape]


class _Dice(NamedTuple):
    pool: Pool
    bonuses: tuple[str, ...]


class Result(NamedTuple):
    chance: float
    shapes: Shapes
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
def _outline(shape: Shape, but_for: TrackName | None = None) -> Shape:
    """With hit points only as some or none, which is all that a pool or the choice of a skill depends on."""
    body, mind, speed_used, latched = shape
    return Shape(
        body if but_for == "body" else min(body, 1), mind if but_for == "mind" else min(mind, 1), speed_used, latched
    )


class _Pair:
    """Knows neither names nor maximums, so one serves every pair that is alike, and every change of hit points."""

    def __init__(self, teen: str, foe: str, rules: HouseRules) -> None:
        self._pair = Character.model_validate_json(teen), Character.model_validate_json(foe)
        self._game, self._as = ValleyState(rules=rules), cache(self._build)

    def _build(self, who: int, shape: Shape) -> Character:
        return in_shape(self._pair[who], shape, _IDS[1 - who])

    def _both(self, who: int, shapes: Shapes) -> tuple[Character, Character]:
        return self._as(who, shapes[who]), self._as(1 - who, shapes[1 - who])


class _Blows(_Pair):
    """What hits do, which is the same whichever dice rolled them."""

    def __init__(self, teen: str, foe: str, rules: HouseRules) -> None:
        super().__init__(teen, foe, rules)
        self._landed = cache(self._land)

    def after(
        self, winner: int, shapes: Shapes, skill: Skill, bonuses: tuple[str, ...], hits: int
    ) -> tuple[Shapes, frozenset[str]]:
        """The winner's hit points neither change nor, while it has some, bear on what its hits do."""
        before = shapes[winner]
        won, lost, offered = self._landed(winner, _outline(before), shapes[1 - winner], skill, bonuses, hits)
        won = before if won is None else Shape(before.body, before.mind, won.speed_used, won.latched)
        return (won, lost) if winner == TEEN else (lost, won), offered

    def _land(
        self, winner: int, winning: Shape, losing: Shape, skill: Skill, bonuses: tuple[str, ...], hits: int
    ) -> tuple[Shape | None, Shape, frozenset[str]]:
        """Play the hits out as the table would. The winner's shape is None if it is as it was."""
        won, lost = self._as(winner, winning), self._as(1 - winner, losing)
        blow = Blow(AT_STAKE[skill], frozenset(range(hits)))
        for power in bonuses:
            # The odds have counted the bonus die already, so it is given a place among the hits.
            blow = POWERS[power].shapes(blow, 0)
        act = rehearsal(self._game.but(cast={won.id: won, lost.id: lost}))
        suffer(act, skill, won, lost, blow)
        offered = frozenset(offer.choice for offer in act.story.offers.values())
        if LatchOn.key in offered:
            LatchOn().accept(act, won, lost, "")
        won_then, lost_then = (
            shape_of(after, after.latched_on is not None) for after in (act.story.cast[won.id], act.story.cast[lost.id])
        )
        assert won_then[:2] == winning[:2], "a power that changes the winner's hit points needs them to be kept"
        return None if won_then == winning else won_then, lost_then, offered if winner == FOE else frozenset()


class Pairing(_Pair):
    def __init__(self, teen: str, foe: str, rules: HouseRules, tactics: Tactics, blows: _Blows) -> None:
        super().__init__(teen, foe, rules)
        self._tactics, self._blows = tactics, blows
        self._bearings, self._skill = cache(self._bear), cache(self._choose)
        self._side, self._results = cache(self._lay_out), cache(self._roll)

    def exchange(
        self, starter: int, shapes: Shapes, purses: tuple[Purse, Purse]
    ) -> tuple[tuple[Purse, Purse], list[Result]]:
        """What is left in the two purses, and each way that it can go."""
        skill, for_teen, for_foe = self._bearings(starter, shapes)
        if skill is None:
            return purses, [Result(1.0, shapes, frozenset())]
        teen, teens = self._side(TEEN, for_teen, skill, purses[TEEN])
        foe, principals = self._side(FOE, for_foe, skill, purses[FOE])
        return (teens, principals), self._results(shapes, skill, teen, foe)

    def _bear(self, starter: int, shapes: Shapes) -> tuple[Skill | None, Shapes, Shapes]:
        """The skill, and as much of the shapes as bears on what each side spends."""
        outlines = _outline(shapes[TEEN]), _outline(shapes[FOE])
        if (skill := self._skill(starter, outlines)) is None or self._tactics.players != "wise":
            return skill, outlines, outlines
        return skill, (_outline(shapes[TEEN], AT_STAKE[skill]), _outline(shapes[FOE], AT_STAKE[skill])), outlines

    def _choose(self, starter: int, shapes: Shapes) -> Skill | None:
        return self._tactics.skill(self._game, *self._both(starter, shapes))

    def _lay_out(self, who: int, shapes: Shapes, skill: Skill, purse: Purse) -> tuple[_Dice, Purse]:
        character, other = self._both(who, shapes)
        story = self._game.with_purse(character.purse, Funds(pops=purse[0], money=purse[1]))
        side = side_of(story, character, other, skill, self._tactics.spend(story, character, other, skill))
        return _Dice(side.pool, side.bonuses), (purse[0] - side.paid.pops, purse[1] - side.paid.money)

    def _roll(self, shapes: Shapes, skill: Skill, teen: _Dice, foe: _Dice) -> list[Result]:
        devours, results = (Devour.key in teen.bonuses, Devour.key in foe.bonuses), []
        for hits, chance in hit_chances(teen.pool, foe.pool, self._game.rules.ties, devours):
            winner, dice = (TEEN, teen) if hits > 0 else (FOE, foe)
            if hits:
                results.append(Result(chance, *self._blows.after(winner, shapes, skill, dice.bonuses, abs(hits))))
            else:
                results.append(Result(chance, shapes, frozenset()))
        return results


def bare(character: Character, who: int) -> str:
    """All of it that bears on an exchange, but for its shape."""
    tracks = {
        name: Track(base=_AMPLE) if track else None
        for name, track in (("body", character.body), ("mind", character.mind))
    }
    blank = Character(id=_IDS[who], name=_IDS[who], seat=_IDS[who] if who == TEEN else None)
    return blank.but(**tracks, **{field: getattr(character, field) for field in _WHAT_MATTERS}).model_dump_json()


_pairing, _blows = lru_cache(maxsize=24)(Pairing), lru_cache(maxsize=24)(_Blows)


def pairing(teen: Character, foe: Character, rules: HouseRules, tactics: Tactics) -> Pairing:
    def with_any_dice(character: Character) -> Character:
        return character.but(fight=character.fight and SIZES[0], sosh=character.sosh and SIZES[0])

    blows = _blows(bare(with_any_dice(teen), TEEN), bare(with_any_dice(foe), FOE), rules)
    return _pairing(bare(teen, TEEN), bare(foe, FOE), rules, tactics, blows)
