"""From a skill and what is spent to a pool of dice (S11, S12, S20)."""

from homeroom.dice.notation import MOST_IN_POOL, Pool
from homeroom.games.sweet_valley_hell.model.character import Character, Skill
from homeroom.games.sweet_valley_hell.model.money import NOTHING, PRICE_OF_A_DIE, Funds
from homeroom.games.sweet_valley_hell.model.sizes import SIZES, raised, steps_left
from homeroom.games.sweet_valley_hell.model.state import PendingExchange, Side, ValleyState
from homeroom.games.sweet_valley_hell.rules.powers.lookup import powers_of
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import counted

BONUS_DIE = 6


def bought(die: int, paid: Funds, largest: int) -> Pool:
    return (raised(die, paid.pops, largest),) * (1 + paid.money // PRICE_OF_A_DIE)


def usable(character: Character, rival: Character | None, skill: Skill, purse: Funds, largest: int) -> Funds:
    """The most of a purse that one roll can use: Pops up to the largest die, and money up to the largest pool."""
    die, free = character.die(skill), len(character.stake.free_dice) + len(bonuses_of(character, rival, skill))
    assert die is not None
    return purse.within(Funds(pops=steps_left(die, largest), money=(MOST_IN_POOL - 1 - free) * PRICE_OF_A_DIE))


def most_to_spend(character: Character, rival: Character | None, skill: Skill, purse: Funds, largest: int) -> Funds:
    """On top of what is laid out for it."""
    most, laid_out = usable(character, rival, skill, purse, largest), character.stake.funds
    return most - laid_out if most.covers(laid_out) else NOTHING


def _paid_and_pool(
    character: Character, rival: Character | None, skill: Skill, wanted: Funds, purse: Funds, largest: int
) -> tuple[Funds, Pool]:
    """What was laid out earlier shrinks to what the purse still covers and the die can still use: no Pop is wasted."""
    die = character.die(skill)
    assert die is not None
    if paid := character.stake.funds + wanted:
        paid = paid.within(usable(character, rival, skill, purse, largest))
    bonus_dice = (BONUS_DIE,) * len(bonuses_of(character, rival, skill))
    return paid, bought(die, paid, largest) + character.stake.free_dice + bonus_dice


def side_of(
    story: ValleyState,
    character: Character,
    rival: Character | None,
    skill: Skill,
    wanted: Funds = NOTHING,
    *,
    typed: bool = False,
    committed: Funds = NOTHING,
) -> Side:
    """The character's pool as things stand, with `committed` already promised from the same purse."""
    purse = story.spendable(character.purse) - committed
    paid, pool = _paid_and_pool(character, rival, skill, wanted, purse, story.rules.largest)
    return Side(
        character=character.id,
        purse=character.purse,
        paid=paid,
        pool=pool,
        bonuses=bonuses_of(character, rival, skill),
        typed=typed or (character.is_npc and story.principal_types),
    )


def laid_out_pool(character: Character, rival: Character | None, skill: Skill, purse: Funds, largest: int) -> Pool:
    """What it would roll with nothing more spent."""
    return _paid_and_pool(character, rival, skill, NOTHING, purse, largest)[1]


def unspent_pool(character: Character, skill: Skill) -> Pool:
    """Against anyone, from an empty purse."""
    return laid_out_pool(character, None, skill, NOTHING, SIZES[-1])


def pool_of(story: ValleyState, character: Character, rival: Character | None, skill: Skill) -> Pool:
    return laid_out_pool(character, rival, skill, story.spendable(character.purse), story.rules.largest)


def bonuses_of(character: Character, rival: Character | None, skill: Skill) -> tuple[str, ...]:
    """The powers that each add a d6."""
    return tuple([power.key for power in powers_of(character) if power.adds_die(character, rival, skill)])


def pools_basis(story: ValleyState, skill: Skill, sides: tuple[Side, Side]) -> object:
    """All that went into two settled pools besides what their owners chose to spend at the roll."""
    pair = [story.cast.get(side.character or "") for side in sides]
    return [
        (raised(die, side.paid.pops, story.rules.largest), character.stake, bonuses_of(character, rival, skill))
        for side, character, rival in zip(sides, pair, reversed(pair), strict=True)
        if character and (die := character.die(skill))
    ]


def check_affordable(purse: Funds, wanted: Funds, remark: str = "") -> None:
    if not purse.covers(wanted):
        short = []
        if wanted.pops > purse.pops:
            short.append(f"only {counted(purse.pops, 'Pop')}" if purse.pops else "no Pops")
        if wanted.money > purse.money:
            short.append(f"only ${purse.money}" if purse.money else "no money")
        raise Refusal("overspent", f"That costs {wanted}, and the purse has {' and '.join(short)} left.{remark}")


def check_spending(
    story: ValleyState, character: Character, rival: Character | None, skill: Skill, wanted: Funds
) -> None:
    """Refuse spending that is being chosen now, where it can't all be used."""
    if not wanted:
        return
    total, purse = character.stake.funds + wanted, story.spendable(character.purse)
    already = f" That counts {character.stake.funds} laid out already." if character.stake.funds else ""
    check_affordable(purse, total, already)
    most = usable(character, rival, skill, purse, story.rules.largest)
    if most.pops < total.pops:
        limit = f"{story.rules.largest_die} is the largest die"
        raise Refusal("die_too_large", f"{limit}, so this roll can use {counted(most.pops, 'Pop')} at most.{already}")
    if most.money < total.money:
        raise Refusal("pool_too_large", f"A pool holds at most {MOST_IN_POOL} dice.{already}")


def leading_side(story: ValleyState, exchange: PendingExchange) -> Side:
    if exchange.obstacle:
        return Side(character=None, purse=GM, pool=exchange.obstacle.pool, typed=story.principal_types)
    assert exchange.leader is not None
    leader, answerer = story.cast[exchange.leader], story.cast[exchange.answerer]
    return side_of(story, leader, answerer, exchange.skill, exchange.lead_funds, typed=exchange.lead_typed)


def both_sides(
    story: ValleyState, exchange: PendingExchange, wanted: Funds, *, typed: bool = False
) -> tuple[Side, Side]:
    """The leader's side, and the answer to it."""
    answerer, leader = story.cast[exchange.answerer], story.cast.get(exchange.leader or "")
    check_spending(story, answerer, leader, exchange.skill, wanted)
    lead = leading_side(story, exchange)
    committed = lead.paid if lead.purse == answerer.purse else NOTHING
    return lead, side_of(story, answerer, leader, exchange.skill, wanted, typed=typed, committed=committed)
