from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.games.sweet_valley_hell.rules.exchange.contest import compare

POOLS = [(4,), (8,), (4, 4), (6, 4), (4, 10), (4, 4, 4), (6, 4, 4)]


@pytest.mark.parametrize("ties", ["standoff", "next-highest"])
@pytest.mark.parametrize(("mine", "theirs"), list(combinations_with_replacement(POOLS, 2)))
def test_odds_equal_a_count_of_every_roll(mine, theirs, ties):
    rolls = [list(product(*(range(1, sides + 1) for sides in pool))) for pool in (mine, theirs)]
    winners = Counter(compare(first, second, ties).winner for first, second in product(*rolls))
    exact = odds(mine, theirs, ties)
    assert [exact.win, exact.tie, exact.lose] == [Fraction(winners[who], winners.total()) for who in (0, None, 1)]


def test_thirty_d12_a_side_nearly_always_tie():
    assert float(odds((12,) * 30, (12,) * 30).tie) == pytest.approx(0.863203, abs=5e-7)


def test_the_chances_shown_follow_the_spending(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    asking = {"character": tiffany, "target": vamp, "skill": "fight"}
    plain = table.preview(table.seat(tiffany), "exchange", **asking)
    assert (plain.win, plain.tie, plain.lose) == ("5/16", "1/8", "9/16")
    assert table.preview(table.seat(tiffany), "exchange", pops=1, money=200, **asking).win == "175/256"


def test_a_challenger_sees_chances_that_owe_nothing_to_the_other_players_sheet(table):
    tiffany, chad = table.teen(fight="d4"), table.teen("Chad")

    def shown():
        return table.preview(table.seat(tiffany), "exchange", character=tiffany, target=chad, skill="fight")

    before = shown()
    # Six pairs of faces favour a d4, whatever the other die.
    assert before.win_by_die["d6"] == "1/4"
    table.gm("edit_character", character=chad, fight="d12")
    assert shown() == before
    assert before.without_odds().win_by_die is None
