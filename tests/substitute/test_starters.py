"""Each game's starter adventure is a fair mystery."""

import pytest

from homeroom.games import GAMES
from homeroom.substitute.writer.fairness import unfairness
from tests.support.episodes import Evening


@pytest.fixture(params=GAMES)
def evening(request):
    return Evening(request.param).begin(adventure="starter")


def test_the_starter_is_dealt_and_is_fair(evening):
    assert evening.case.title in ("Everything Must Go", "The Thirteenth Frame")
    assert [*unfairness(evening.case)] == []


def test_players_see_one_clock_though_the_pack_has_its_own(evening):
    assert [clock.title for clock in evening.view(evening.seats[0]).notebook.clocks] == [evening.case.mystery.clock]


def test_only_topics_that_can_be_ticked_are_tagged(evening):
    assert set() < set(evening.case.mystery.topics) <= set(evening.live.game.episodes.topics(()))
