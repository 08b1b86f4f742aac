"""Every way to spend on an exchange, and the best one for the whole fight. It uses only what the asker may know."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain

from homeroom.dice.notation import Pool, written
from homeroom.games.sweet_valley_hell.model.character import AT_STAKE, HUMAN_HIT_POINTS, Character, Skill
from homeroom.games.sweet_valley_hell.model.money import NOTHING, PRICE_OF_A_DIE, Funds
from homeroom.games.sweet_valley_hell.model.sizes import steps_left
from homeroom.games.sweet_valley_hell.model.state import PendingExchange, Side, ValleyState
from homeroom.games.sweet_valley_hell.odds.chances import Advice, Chances, Option
from homeroom.games.sweet_valley_hell.odds.duel import Matchup, chance_after
from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.games.sweet_valley_hell.odds.hits import hit_chances, hit_odds
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.exchange.pools import BONUS_DIE, bonuses_of, side_of
from homeroom.games.sweet_valley_hell.rules.powers.entrance import Entrance
from homeroom.table.core.state import Seat

MOST_DICE_LISTED = 12
_QUICK_PURSE, _QUICK_HIT_POINTS, _QUICK_POOL, _QUICK_OWN_POOL = Funds(pops=4, money=800), 12, 12, 5
"""The most that is planned for at the table, where the answer must be there at once."""
_LONG_FIGHT, _PURSE_FOR_A_LONG_FIGHT = 300, Funds(pops=2, money=400)
_PLACES = 12
_MOST_TIE_BREAKING = 12_000
"""Breaking ties takes work that grows as the square of the smaller pool. This is about one roll of 100 dice a side."""


def advise(seat: Seat, story: ValleyState, exchange: PendingExchange, against: Side) -> Advice | None:
    me, rival, skill = story.cast[exchange.answerer], story.cast.get(exchange.leader or ""), exchange.skill
    die, purse = me.die(skill), story.spendable(me.purse) - me.stake.funds
    assert die is not None
    steps = range(min(purse.pops, steps_left(die, story.rules.largest)) + 1)
    prices: Sequence[int] = range(0, min(purse.money, MOST_DICE_LISTED * PRICE_OF_A_DIE) + 1, PRICE_OF_A_DIE)
    if story.rules.ties != "standoff":
        fewest = len(side_of(story, me, rival, skill).pool)
        work = accumulate(len(steps) * min(fewest + extra, len(against.pool)) ** 2 for extra in range(len(prices)))
        if not (prices := [price for price, total in zip(prices, work, strict=True) if total <= _MOST_TIE_BREAKING]):
            return None

    def option(spend: Funds) -> Option:
        win = odds(side_of(story, me, rival, skill, spend).pool, against.pool, story.rules.ties).win
        return Option(pops=spend.pops, money=spend.money, win=str(win))

    advice = Advice(grid=tuple(tuple(option(Funds(pops=pops, money=money)) for pops in steps) for money in prices))
    if rival is None or exchange.starter is None:
        return advice.but(one_roll=True)
    return _with_plan(advice, seat, story, skill, me, (rival, against))


def _lasting(seat: Seat, rival: Character, skill: Skill, side: Side) -> Pool:
    """What it rolls once it stops spending. A player can't tell how big its own die is, so goes by the one laid out."""
    die = (seat.is_gm and rival.die(skill)) or side.pool[0]
    if seat.is_gm or "powers" in rival.revealed:
        return (die, *(BONUS_DIE,) * len(side.bonuses))
    return (die, *(other for other in side.pool if other != die))


def _with_plan(
    advice: Advice, seat: Seat, story: ValleyState, skill: Skill, me: Character, foe: tuple[Character, Side]
) -> Advice:
    """This roll is made as it is laid out. What was bought or granted for it is gone from the later ones."""
    (rival, against), die, ties = foe, me.die(skill), story.rules.ties
    mine, theirs = me.track(AT_STAKE[skill]), rival.track(AT_STAKE[skill])
    if die is None or mine is None or theirs is None:
        return advice
    known = seat.is_gm or "hit_points" in rival.revealed
    left = theirs.current if known else HUMAN_HIT_POINTS
    is_quick = len(against.pool) <= _QUICK_POOL and len(side_of(story, me, rival, skill).pool) <= _QUICK_OWN_POOL
    if not (is_quick and 0 < mine.current <= _QUICK_HIT_POINTS and 0 < left <= _QUICK_HIT_POINTS):
        return advice
    bonuses = (BONUS_DIE,) * len(bonuses_of(me, rival, skill))
    later = Matchup(die, _lasting(seat, rival, skill, against), bonuses, story.rules.largest, ties)
    # The plan has a step for each pair of hit points, each purse and each number of hits.
    is_long = mine.current * left * (len(against.pool) + 4) > _LONG_FIGHT
    most = _PURSE_FOR_A_LONG_FIGHT if is_long else _QUICK_PURSE
    purse = story.spendable(me.purse) - me.stake.funds

    def whole_fight(spend: Funds, matchup: Matchup, to_come: Funds) -> float:
        first = hit_chances(side_of(story, me, rival, skill, spend).pool, against.pool, ties)
        return chance_after(first, matchup, mine.current, left, to_come.within(most))

    grid = tuple(
        tuple(option.but(duel=whole_fight(option.spend, later, purse - option.spend)) for option in row)
        for row in advice.grid
    )
    # Of equal ways, the first is the cheapest.
    best = max(chain(*grid), key=lambda option: round(option.duel or 0, _PLACES))
    track, other = AT_STAKE[skill].title(), "Mind" if skill == "fight" else "Body"
    assumes = f"the chance that its {track} runs out before yours. It counts only you and this foe"
    assumes += f", and no attack on your {other}. It supposes that the foe has {left} {track} left"
    assumes += f"{'' if known else ' (a guess)'}, and rolls {written(later.foe)} from now on"
    if not most.covers(purse):
        assumes += f". On later rolls, it has you spend no more than {purse.within(most)}"
    if not seat.is_gm:
        assumes += ". If the foe bought that die with Pops, your chance is better than shown"
    kept_up = replace(later, foe=against.pool)
    return advice.but(
        grid=grid,
        best=best.spend,
        duel=best.duel,
        unspent=whole_fight(NOTHING, later, NOTHING),
        assumes=assumes,
        if_kept_up=whole_fight(best.spend, kept_up, purse - best.spend) if kept_up != later else None,
    )


def with_entrance(
    shown: Chances, act: Play, skill: Skill, mine: tuple[Character, Side], theirs: tuple[Character | None, Side]
) -> Chances:
    """Add the chance of Entrance, for one who has it and may know the target's Mind."""
    (me, my_side), (rival, their_side) = mine, theirs
    if skill != "sosh" or Entrance.key not in me.powers or rival is None or rival.mind is None:
        return shown
    if not (act.seat.is_gm or "hit_points" in rival.revealed) or len(my_side.pool + their_side.pool) > 2 * _QUICK_POOL:
        return shown
    exact = hit_odds(my_side.pool, their_side.pool, act.story.rules.ties)
    return shown.but(entrance=str(exact.to_entrance(rival.mind.current)))
