import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from benchmarks.odds import by_icepool
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.odds.duel import Matchup, best_plan
from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.games.sweet_valley_hell.odds.hits import hit_odds
from homeroom.games.sweet_valley_hell.rules.exchange.contest import compare, hitting
from homeroom.games.sweet_valley_hell.rules.powers.devour import Devour
from homeroom.games.sweet_valley_hell.rules.powers.power import Blow
from tests.support.terminal import homeroom

POOLS = [(4,), (4, 6), (8, 6), (4, 4, 6), (4, 4, 4)]


@pytest.mark.parametrize("ties", ["standoff", "next-highest"])
@pytest.mark.parametrize("devours", [False, True])
@pytest.mark.parametrize(("mine", "theirs"), list(product(POOLS, POOLS)))
def test_hits_equal_a_count_of_every_roll_by_the_games_own_rule(mine, theirs, ties, devours):
    counted = Counter()
    for first, second in product(*(list(product(*(range(1, sides + 1) for sides in pool))) for pool in (mine, theirs))):
        contest = compare(first, second, ties)
        hits = -contest.hits if contest.winner else contest.hits
        if devours and contest.winner == 0:
            hits = len(Devour().shapes(Blow("body", hitting(first, contest)), len(first) - 1).dice)
        counted[hits] += 1
    assert hit_odds(mine, theirs, ties, (devours, False)).ways() == counted


@pytest.mark.parametrize(
    ("mine", "theirs"), [((12,) * 30, (12,) * 30), ((8,) * 17, (10,) * 9), ((10,) * 12 + (6, 6), (20,) * 3 + (6,))]
)
def test_large_pools_equal_icepool(mine, theirs):
    dealt, taken = by_icepool(mine, theirs)
    expected = {
        sign * hits: die.probability(hits) for sign, die in ((1, dealt), (-1, taken)) for hits in die.outcomes() if hits
    }
    assert {hits: chance for hits, chance in hit_odds(mine, theirs).chances().items() if hits} == expected


def test_the_two_ways_of_working_out_next_highest_agree_on_large_pools():
    mine, theirs = (10,) * 14 + (6,), (8,) * 20
    by_hits, by_wins = hit_odds(mine, theirs, "next-highest"), odds(mine, theirs, "next-highest")
    assert (by_hits.win, by_hits.lose) == (by_wins.win, by_wins.lose)


def test_the_command_prints_exact_fractions_or_a_chart():
    assert json.loads(homeroom("odds", "4d8", "4d6", "--json").stdout)["win"] == "4157869/5308416"
    assert float(Fraction(json.loads(homeroom("odds", "30d12", "30d12", "--json").stdout)["tie"])) == pytest.approx(
        0.863203, abs=5e-7
    )
    printed = json.loads(homeroom("odds", "2d4", "d4", "--speed", "theirs", "--mind", "3", "--json").stdout)
    assert (printed["hits"], printed["entrance"]) == ({"1": "7/32", "0": "9/16", "-1": "7/32"}, "7/32")
    assert "win   78%  ████" in homeroom("odds", "4d8", "4d6").stdout


def test_the_known_duel():
    printed = homeroom(
        "duel",
        *[
            "--die",
            "d6",
            "--body",
            "5",
            "--pops",
            "2",
            "--money",
            "$400",
            "--foe-die",
            "d8",
            "--foe-body",
            "5",
            "--json",
        ],
    )
    duel = json.loads(printed.stdout)
    assert (duel["unspent"], duel["best"]) == (pytest.approx(0.183999, abs=5e-7), pytest.approx(0.633958, abs=5e-7))


def test_on_the_last_hit_point_of_both_the_plan_is_to_spend():
    # d6 against d6: 15 wins, 6 ties and 15 losses in 36. With a second die, 125, 36 and 55 in 216.
    # After a tie the money is gone, and the chance is 1/2.
    plan = best_plan(Matchup(6, (6,)), 1, 1, Funds(money=100))
    assert (plan.chance, plan.spend) == (pytest.approx((125 + 18) / 216), Funds(money=100))


@pytest.mark.parametrize("hit_points", [(3, 3), (4, 2)])
def test_of_two_ways_that_differ_only_by_a_floats_rounding_the_cheaper_is_advised(hit_points):
    # Spending it all now and spending it later are equally good, and the chance has a 5 in its thirteenth place.
    assert best_plan(Matchup(4, (6,)), *hit_points, Funds(pops=2, money=200)).spend == Funds()


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (["odds", "101d6", "d6"], "100 dice"),
        (["odds", "d100", "d6"], "d20"),
        (["odds", "41d6", "d6", "--ties", "next-highest"], "40 dice"),
        (["duel", "--die", "d6", "--foe-die", "d8", "--body", "21"], "20 hit points"),
        (["duel", "--die", "d7", "--foe-die", "d8"], "d4, d6"),
    ],
)
def test_what_is_past_a_limit_is_refused(arguments, limit):
    result = homeroom(*arguments)
    assert (result.exit_code, limit in result.stderr) == (2, True)


def advice(table, teen, foe):
    return table.preview(table.seat(teen), "exchange", character=teen, target=foe, skill="fight", advice=True).advice


def test_advice_lists_every_affordable_mix_and_knows_only_what_the_seat_does(table):
    tiffany, weak, tough = table.teen(), table.monster("vamp", body=1), table.monster("vamp", body=9)
    given = advice(table, tiffany, weak)
    assert [(option.pops, option.money) for row in given.grid for option in row] == [
        (pops, 100 * dice) for dice in range(5) for pops in range(3)
    ]
    assert (given.grid[2][1].win, given.duel, given) == (
        "175/256",
        pytest.approx(0.633958, abs=5e-7),
        advice(table, tiffany, tough),
    )
    table.gm("reveal", character=weak, facets=["hit_points"])
    assert advice(table, tiffany, weak).duel > given.duel + 0.3


def test_advice_counts_bought_and_free_dice_for_one_roll_only(table):
    """One hit ends it either way. A d6 beats a d8 in 15 of 48 throws and loses in 27, so wins 5 fights in 14."""
    tiffany, vamp = table.teen(), table.monster("vamp", body=1)
    table.set(tiffany, body=1)
    table.gm("reveal", character=vamp, facets=["hit_points"])
    table.gm("set_purse", seat=table.seat(tiffany), pops=0, money=0)
    table.gm("lay_out", character=vamp, money=200)
    table.gm("grant_dice", character=tiffany)
    first, again = odds((6, 6), (8, 8, 8)), odds((6,), (8, 8, 8))
    given = advice(table, tiffany, vamp)
    assert given.duel == pytest.approx(first.win + first.tie * 5 / 14)
    assert given.if_kept_up == pytest.approx(first.win + first.tie * again.win / (1 - again.tie))
    assert "rolls 1d8 from now on. If the foe bought that die with Pops" in given.assumes


def test_advice_does_not_tell_a_raised_die_from_a_big_one(table):
    tiffany, big, raised = table.teen(), table.monster("vamp"), table.monster("vamp", fight="d6")
    table.gm("lay_out", character=raised, pops=1)
    assert advice(table, tiffany, raised) == advice(table, tiffany, big)


def test_the_principal_sees_the_chance_of_entrance_and_can_turn_the_players_odds_off(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    table.set(tiffany, mind=1)
    table.gm("show_odds", shown=False)
    theirs = table.preview(table.seat(tiffany), "exchange", character=tiffany, target=vamp, skill="sosh", advice=True)
    assert (theirs.pool, theirs.win, theirs.advice) == ("1d6", None, None)
    assert table.preview("gm", "exchange", character=vamp, target=tiffany, skill="sosh").entrance == "5/12"


def test_advice_names_no_more_money_than_the_purse_has(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    table.gm("set_purse", seat=table.seat(tiffany), pops=6, money=400)
    assert "you spend no more than 4 Pops and $400." in advice(table, tiffany, vamp).assumes
