"""A sample of the simulated parties that `python -m benchmarks.episodes` counts over 1,000 seeds."""

import pytest

from homeroom.games import GAMES
from tests.support.parties import Reasoners, wander

pytestmark = pytest.mark.parametrize("game", GAMES)


def test_parties_that_follow_leads_and_reason_mostly_name_the_right_person(game):
    solutions = [Reasoners(game, (1, 2, 4)[seed % 3], seed).play().solution for seed in range(6)]
    assert sum(solution.accusation["who"] == solution.answers["who"] for solution in solutions) >= 3


def test_parties_that_pick_at_random_come_and_go_reach_an_ending_and_mostly_lose(game):
    endings = [wander(game, (1, 2, 4, 6)[seed % 4], seed).status for seed in range(1, 9)]
    assert set(endings) <= {"won", "lost"}
    assert endings.count("won") <= 3
