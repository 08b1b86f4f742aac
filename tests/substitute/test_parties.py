"""A sample of the simulated parties that `python -m benchmarks.episodes` counts over 1,000 seeds."""

from contextlib import closing
from random import Random

import pytest

from homeroom.games import GAMES
from homeroom.table.story.case.parts import QUESTIONS
from tests.support.bots import filled
from tests.support.episodes import Evening
from tests.support.parties import Reasoners, wander

pytestmark = pytest.mark.parametrize("game", GAMES)


def test_parties_that_follow_leads_and_reason_mostly_name_the_right_person(game):
    solutions = [Reasoners(game, (1, 2, 4)[seed % 3], seed).play().solution for seed in range(6)]
    assert sum(solution.accusation["who"] == solution.answers["who"] for solution in solutions) >= 3


def test_parties_that_pick_at_random_come_and_go_reach_an_ending_and_mostly_lose(game):
    endings = [wander(game, (1, 2, 4, 6)[seed % 4], seed).status for seed in range(1, 9)]
    assert set(endings) <= {"won", "lost"}
    assert endings.count("won") <= 3


def test_a_party_that_goes_back_to_a_choice_that_has_no_line_reaches_an_ending(game):
    assert wander(game, 4, 34).status in ("won", "lost")


@pytest.mark.parametrize("place", [0, -1])
@pytest.mark.parametrize("players", [1, 3])
def test_a_party_that_always_takes_the_first_option_or_the_last_gets_through_a_showdown(game, players, place):
    evening, chance = Evening(game, players), Random(1)
    with closing(evening.begin(adventure="new").host):
        evening.agree("accuse", **{question: evening.case.answer(question) for question in QUESTIONS})
        for _ in range(300):
            if evening.episode.status != "playing":
                return
            views = {seat: evening.view(seat).model_dump(mode="json") for seat in evening.seats}
            asked = [(seat, one["options"]) for seat, view in views.items() for one in view["prompts"] if one["mine"]]
            seat, options = asked[0] if asked else (seat := chance.choice(evening.seats), views[seat]["moves"])
            evening.offer(seat, filled(options[place], chance, defaults=True))
    pytest.fail("The showdown never ended")
