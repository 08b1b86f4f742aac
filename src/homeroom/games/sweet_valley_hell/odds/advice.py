"""Every way to spend on an exchange, and the best one for the whole fight. It uses only what the asker may know."""

from collections.abc import Sequence
from itertools import accumulate

from homeroom.games.sweet_valley_hell.model.character import AT_STAKE, HUMAN_HIT_POINTS, Character, Skill
from homeroom.games.sweet_valley_hell.model.money import PRICE_OF_A_DIE, Funds
from homeroom.games.sweet_valley_hell.model.sizes import steps_left
from homeroom.games.sweet_valley_hell.model.state import Side, ValleyState
from homeroom.games.sweet_valley_hell.odds.chances import Advice, Chances, Option
from homeroom.games.sweet_valley_hell.odds.duel import Matchup, best_plan
from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.games.sweet_valley_hell.odds.hits import hit_odds
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.exchange.pools import BONUS_DIE, bonuses_of, side_of
from homeroom.games.sweet_valley_hell.rules.powers.entrance import Entrance
from homeroom.table.core.state import Seat

MOST_DICE_LISTED = 12
_QUICK_PURSE, _QUICK_HIT_POINTS, _QUICK_POOL = Funds(pops=4, money=800), 12, 12
"""The most that is planned for at the table, where the answer must be there at once."""
_LONG_FIGHT, _PURSE_FOR_A_LONG_FIGHT = 300, Funds(pops=2, money=400)
_MOST_TIE_BREAKING = 12_000
"""Breaking ties takes work that grows as the square of the smaller pool. This is about one roll of 100 dice a side."""


def advise(
    seat: Seat, story: ValleyState, me: Character, rival: Character | None, skill: Skill, against: Side
) -> Advice | None:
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
    mine, theirs = me.track(AT_STAKE[skill]), rival.track(AT_STAKE[skill]) if rival else None
    if rival is None or mine is None or theirs is None:
        return advice
    known = seat.is_gm or "hit_points" in rival.revealed
    left = theirs.current if known else HUMAN_HIT_POINTS
    if (
        not 0 < mine.current <= _QUICK_HIT_POINTS
        or not 0 < left <= _QUICK_HIT_POINTS
        or len(against.pool) > _QUICK_POOL
    ):
        return advice
    bonuses = (BONUS_DIE,) * len(bonuses_of(me, rival, skill))
    matchup = Matchup(die, against.pool, bonuses, story.rules.largest, story.rules.ties)
    # The plan has a step for each pair of hit points, each purse and each number of hits.
    is_long = mine.current * left * (len(against.pool) + 4) > _LONG_FIGHT
    most = _PURSE_FOR_A_LONG_FIGHT if is_long else _QUICK_PURSE
    plan = best_plan(matchup, mine.current, left, purse.within(most))
    assumes = f"one on one, if it {'has' if known else 'had'} {left} {AT_STAKE[skill].title()} left"
    assumes += " and kept rolling that pool"
    if not most.covers(purse):
        assumes += f", using no more than {most}"
    return advice.but(
        best=plan.spend,
        duel=plan.chance,
        unspent=best_plan(matchup, mine.current, left, Funds()).chance,
        assumes=assumes,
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
