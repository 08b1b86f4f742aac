"""A whole fight as an outcome table, made of its pairings."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from homeroom.games.sweet_valley_hell.model.character import SKILLS, Character
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.odds.pairing import (
    FOE,
    TEEN,
    Pairing,
    Purse,
    Shape,
    bare,
    in_shape,
    pairing,
    shape_of,
)
from homeroom.games.sweet_valley_hell.odds.tactics import Tactics, can_roll
from homeroom.games.sweet_valley_hell.rules.powers.devour import Devour
from homeroom.games.sweet_valley_hell.rules.powers.entrance import GiveCommand
from homeroom.games.sweet_valley_hell.rules.powers.possession import Possess
from homeroom.games.sweet_valley_hell.rules.standing import is_down
from homeroom.table.core.readers import GM
from homeroom.table.forecast.encounter import Outcome, Skirmish, check_sides

_REPORTED = {GiveCommand.key: "Chance of an Entrance", Possess.key: "Chance of a possession"}
_WATCHED = frozenset(_REPORTED)


class Fighter(NamedTuple):
    shape: Shape
    victim: int | None
    """The fighter that it is latched on to."""
    purse: Purse


class Shared(NamedTuple):
    purse: Purse
    """The Principal's."""
    offered: frozenset[str]


class ValleySkirmish(Skirmish):
    def __init__(
        self, story: ValleyState, party: Sequence[Character], foes: Sequence[Character], tactics: Tactics
    ) -> None:
        party = [character for character in party if not is_down(character)]
        able = [
            foe
            for foe in foes
            if not is_down(foe) and any(can_roll(character, foe, skill) for character in party for skill in SKILLS)
        ]
        check_sides(len(party), len(able))
        self.story, self.fighters, self._tactics = story, [*party, *able], tactics
        self.names, self.party, self.order = (
            [character.name for character in self.fighters],
            len(party),
            range(len(self.fighters)),
        )
        left_out = [
            f"{foe.name} is left out: it is down, or can’t be rolled against." for foe in foes if foe not in able
        ]
        self.assumptions = [*tactics.in_words(), *left_out]
        self.kinds = [*_kinds(party, able, TEEN, 0), *_kinds(able, party, FOE, len(party))]
        self._pairing = cache(self._pair)

    def opening(self) -> tuple[list[Fighter], Shared]:
        places = {character.id: place for place, character in enumerate(self.fighters)}
        fighters = [
            Fighter(
                shape_of(character),
                places.get(character.latched_on or ""),
                (0, 0) if character.is_npc else self._purse(character.purse),
            )
            for character in self.fighters
        ]
        return fighters, Shared(self._purse(GM), frozenset())

    def is_standing(self, fighter: int, state: Fighter) -> bool:
        return not is_down(in_shape(self.fighters[fighter], state.shape))

    def clash(self, actor: int, mine: Fighter, target: int, theirs: Fighter, shared: Shared) -> Iterator[Outcome]:
        starter = TEEN if actor < self.party else FOE
        at, teen, foe_at, foe = (actor, mine, target, theirs) if starter == TEEN else (target, theirs, actor, mine)
        shapes = _facing(teen, foe_at), _facing(foe, at)
        (left, principals), results = self._pairing(at, foe_at).exchange(starter, shapes, (teen.purse, shared.purse))
        # Most results leave one side as it was, but for what it spent.
        poorer, spent = Fighter(teen.shape, teen.victim, left), Shared(principals, shared.offered)
        for chance, (teen_shape, foe_shape), offered in results:
            teen_then = poorer if teen_shape == shapes[TEEN] else _after(teen, teen_shape, foe_at, left)
            foe_then = foe if foe_shape == shapes[FOE] else _after(foe, foe_shape, at, foe.purse)
            told = Shared(principals, shared.offered | (offered & _WATCHED)) if offered else spent
            yield (chance, teen_then, foe_then, told) if starter == TEEN else (chance, foe_then, teen_then, told)

    def toll(self, fighter: int | None, state: Any) -> dict[str, float]:  # noqa: ANN401
        had = self._purse(GM if fighter is None else self.fighters[fighter].purse)
        spent = {"Pops spent": had[0] - state.purse[0], "$ spent": had[1] - state.purse[1]}
        if fighter is None:
            return {f"The Principal’s {name}": cost for name, cost in spent.items()} | {
                _REPORTED[choice]: 1 for choice in state.offered
            }
        before = shape_of(self.fighters[fighter])
        return {"Body lost": before.body - state.shape.body, "Mind lost": before.mind - state.shape.mind, **spent}

    def _pair(self, teen: int, foe: int) -> Pairing:
        return pairing(self.fighters[teen], self.fighters[foe], self.story.rules, self._tactics)

    def _purse(self, seat: str) -> Purse:
        return self.story.spendable(seat).pops, self.story.spendable(seat).money


def _kinds(side: Sequence[Character], rivals: Sequence[Character], who: int, first: int) -> Iterator[Hashable]:
    """Two who are alike must still be told apart by a rival who can latch on to one of them."""
    told_apart = any(Devour.key in rival.powers or rival.latched_on for rival in rivals)
    for place, character in enumerate(side, start=first):
        yield bare(character, who), place if told_apart else None


def _facing(fighter: Fighter, rival: int) -> Shape:
    return Shape(*fighter.shape[:-1], True) if fighter.victim == rival else fighter.shape


def _after(before: Fighter, shape: Shape, rival: int, purse: Purse) -> Fighter:
    if shape.latched:
        return Fighter(Shape(*shape[:-1], False), rival, purse)
    return Fighter(shape, None if before.victim == rival else before.victim, purse)
