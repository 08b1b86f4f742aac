"""The exchanges that a character can start, as moves."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from homeroom.dice.notation import written
from homeroom.games.sweet_valley_hell.model.character import SKILLS, Character, Skill
from homeroom.games.sweet_valley_hell.model.money import NOTHING, PRICE_OF_A_DIE, Funds
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.exchange.pools import laid_out_pool, most_to_spend
from homeroom.games.sweet_valley_hell.rules.exchange.starting import ALREADY_WAITING, challenged_by
from homeroom.games.sweet_valley_hell.rules.standing import (
    as_known_to,
    as_told_to,
    cannot_be_faced,
    cannot_start,
    lacks,
    no_contest,
)
from homeroom.table.core.model import remembered
from homeroom.table.core.state import Seat
from homeroom.table.core.wording import mid_sentence
from homeroom.table.views.prompts import ChoiceInput, FlagInput, Input, NumberInput, Option, choices, option


class _Attack(NamedTuple):
    """All that a move takes from the one who starts it. Most hits change none of it, so the move stays the same."""

    character: str
    skill: Skill
    why_not: str | None
    no_contest: bool
    pops: int
    money: int


class _Defence(NamedTuple):
    """All that a move takes from its target."""

    character: str
    name: str
    why_not: str | None
    no_contest: bool
    pool: str | None
    """What an NPC lays out against a player's character."""


@lru_cache(maxsize=256)
def spending(pops: int, money: int) -> tuple[Input, ...]:
    return (
        NumberInput(name="pops", label="Pops", default=0, max=pops),
        NumberInput(name="money", label="Daddy’s Money", default=0, max=money, step=PRICE_OF_A_DIE),
        FlagInput(name="real_dice", label="Real dice", seldom=True),
    )


def exchanges(
    story: ValleyState, seat: Seat, actor: Character, targets: Sequence[Character], prefix: str, held_up: str | None
) -> list[Option]:
    """One for each target and skill, except that an NPC has one for each skill against all other NPCs."""
    largest, victim = story.rules.largest, story.cast.get(actor.latched_on or "")
    attacks = _attacks(seat, actor, victim, story.spendable(actor.purse), largest)
    challenged, found = challenged_by(story, actor.id), []
    for target in targets:
        if target.id != actor.id and not (actor.is_npc and target.is_npc):
            defences = _defences_against(story, seat, target, actor)
            found += [
                _exchange(attack, defence, prefix, target.id in challenged, held_up)
                for attack, defence in zip(attacks, defences, strict=True)
            ]
    if actor.is_npc:
        others = [npc for npc in targets if npc.is_npc and npc.id != actor.id and npc.id not in challenged]
        found += _against_npcs(attacks, others, prefix, held_up)
    return found


@remembered
def _attacks(seat: Seat, actor: Character, victim: Character | None, purse: Funds, largest: int) -> list[_Attack]:
    def attack(skill: Skill) -> _Attack:
        why_not = as_told_to(seat, actor, cannot_start(actor, skill) or lacks(actor, skill))
        most = most_to_spend(actor, victim, skill, purse, largest) if actor.die(skill) else NOTHING
        return _Attack(actor.id, skill, why_not, no_contest(skill, actor), most.pops, most.money)

    return [attack(skill) for skill in SKILLS]


def _defences_against(story: ValleyState, seat: Seat, target: Character, actor: Character) -> list[_Defence]:
    known, victim = as_known_to(seat, target), actor if target.latched_on == actor.id else None
    laid_out = target.stake.funds.within(story.spendable(target.purse))
    name = target.name if seat.is_gm else target.public_name
    defences = _defences(known, name, victim, laid_out, story.rules.largest)
    if not seat.is_gm:
        return defences
    return [one._replace(why_not=as_told_to(seat, target, one.why_not)) if one.why_not else one for one in defences]


@remembered
def _defences(target: Character, name: str, victim: Character | None, laid_out: Funds, largest: int) -> list[_Defence]:
    def defence(skill: Skill) -> _Defence:
        why_not, unrolled = _cannot_be_targeted(target)[skill], no_contest(skill, target)
        lays_out = target.is_npc and not why_not and not unrolled
        pool = written(laid_out_pool(target, victim, skill, laid_out, largest)) if lays_out else None
        return _Defence(target.id, name, why_not, unrolled, pool)

    return [defence(skill) for skill in SKILLS]


@remembered
def _cannot_be_targeted(target: Character) -> dict[Skill, str | None]:
    return {skill: lacks(target, skill) or cannot_be_faced(target, skill) for skill in SKILLS}


@lru_cache(maxsize=256)
def _seen(pool: str) -> ChoiceInput:
    """Sending it back makes sure that nothing is spent against a pool that has changed meanwhile."""
    shown = choices([(pool, pool)])
    return ChoiceInput(name="seen", label="Against", default=pool, choices=shown, optional=True, seldom=True)


@lru_cache(maxsize=8192)
def _exchange(attack: _Attack, defence: _Defence, prefix: str, is_waiting: bool, held_up: str | None) -> Option:
    is_rolled = not (attack.no_contest or defence.no_contest)
    inputs = spending(attack.pops, attack.money) if is_rolled else ()
    if is_rolled and (pool := defence.pool):
        inputs += (_seen(pool),)
    move = option(
        f"{prefix}{attack.skill.title()} {mid_sentence(defence.name)}",
        "exchange",
        *inputs,
        preview=True,
        character=attack.character,
        target=defence.character,
        skill=attack.skill,
    )
    waiting = ALREADY_WAITING if is_rolled and is_waiting else None
    return move.unless(attack.why_not or defence.why_not or held_up or waiting)


def _against_npcs(
    attacks: Sequence[_Attack], npcs: Sequence[Character], prefix: str, held_up: str | None
) -> Iterator[Option]:
    for attack in attacks:
        if targets := tuple([(npc.id, npc.name) for npc in npcs if not _cannot_be_targeted(npc)[attack.skill]]):
            yield _npc_exchange(attack, targets, prefix, held_up)


@lru_cache(maxsize=256)
def _npc_exchange(attack: _Attack, targets: tuple[tuple[str, str], ...], prefix: str, held_up: str | None) -> Option:
    return option(
        f"{prefix}{attack.skill.title()} another NPC",
        "exchange",
        ChoiceInput(name="target", label="Against", choices=choices(targets)),
        *spending(attack.pops, attack.money),
        FlagInput(name="secret", label="In secret", seldom=True),
        kind="npc_exchange",
        preview=True,
        character=attack.character,
        skill=attack.skill,
    ).unless(attack.why_not or held_up)
