"""Where the writer sets one piece of the stock beside another."""

import pytest

from homeroom.games import GAMES
from homeroom.substitute.writer.episode import as_case
from homeroom.table.episode.hooks import Order


@pytest.mark.parametrize("game", GAMES)
def test_people_with_one_pastime_share_a_sentence(game):
    cases = [as_case(GAMES[game].episodes.write(Order(seed))) for seed in range(4)]
    hours = [hour for case in cases for place in case.places.values() for hour in place.part.night]
    assert any(" are here, " in hour for hour in hours)
