"""What the guide to playing with no GM promises of the lead player, moves, trips and secret votes."""

import pytest
import tomli_w

from tests.support.small_case import GAME, small_pack


def test_the_lead_goes_round_the_party_and_starts_again(gather):
    evening = gather(2, small_pack(without=("A deal", "Walkers"))).start()
    leads = [evening.episode.lead_player]
    for place in ("The diner", "The gym", "The diner"):
        evening.agree("go", place=place)
        leads.append(evening.episode.lead_player)
    assert leads == evening.seats * 2


def test_showing_a_clue_that_proves_nothing_costs_the_move(alone):
    alone.do("ask_about", person="Brent", about="night")
    alone.do("look", spot="Bleachers")
    before = alone.episode.moves_left
    alone.do("show", person="Brent", clue="Peanut shells")
    assert (alone.episode.moves_left, alone.episode.people[0].caught_lying) == (before - 1, False)


def test_a_lost_witness_makes_only_the_next_trip_free(gather):
    changes = {
        "The Missing Horse": {"leads": ["No plug"]},
        "No plug": {"source": "Kimber", "spot": "", "about": "Brent"},
        "A threat": {"removes": ["Kimber"]},
    }
    evening = gather(pack=small_pack(changes, without=("A deal",))).start()
    times = []
    for place in ("The diner", "The gym", "The diner"):
        evening.agree("go", place=place)
        times.append(evening.episode.time)
    assert times == [1, 1, 2]


@pytest.mark.case("C7")
@pytest.mark.parametrize("votes", [(0, 1), (0, 1, 0)])
@pytest.mark.parametrize("secret", [False, True])
def test_who_was_outvoted_is_told_only_of_an_open_vote(gather, secret, votes):
    choice = {"text": "Follow?", "options": ["After it", "Stay put"], "secret": secret}
    evening = gather(len(votes), tomli_w.dumps({"game": GAME, "scenes": [{"title": "One", "choices": [choice]}]}))
    evening.agree("begin_episode", adventure="scenes")
    for seat, option in zip(evening.seats, votes, strict=True):
        evening.send(seat, "vote", choice=evening.progress.choice, option=option)
    told = evening.news()
    assert ("Follow?: After it" in told, "Stay put" in told) == (True, not secret)
