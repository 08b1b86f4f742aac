"""Players who pick at random reach an ending, and nothing waits for a Director."""

from contextlib import closing
from random import Random
from unittest.mock import patch

import pytest

from homeroom.games.hibrid.episodes import fights
from tests.support.cove import NIGHT_SHIFT
from tests.support.cove_case import GAME
from tests.support.episodes import Evening


@pytest.mark.parametrize("players", [1, 2, 4, 6])
def test_a_written_episode_is_played_to_its_end(players):
    evening = Evening(GAME, players, seed=players)
    with closing(evening.host):
        assert evening.begin().play_at_random(Random(players), patience=0.9) in ("won", "lost")


@pytest.mark.parametrize("players", [1, 3])
def test_a_showdown_is_played_to_its_end(at_the_gym, players):
    evening = at_the_gym(*["Temporal Jaunt", "Read Memories", "Telekinetic Blast"][:players]).to_showdown()
    assert evening.play_at_random(Random(players), patience=1) in ("won", "lost")


@pytest.mark.rule("V28")
def test_another_genres_aspects_go_by_their_effect(gather):
    sheet = {"attributes": {"GRIT": 6}, "ranks": {"Mopping": 4, "Till": 2, "Small Talk": 0}}
    evening = gather("The Usual", "Static Shock", "Security Tape", "Staff Only", genre=NIGHT_SHIFT, **sheet)
    evening.begin(adventure="new")
    assert evening.options("look")
    for player in (1, 2, 3):
        evening.tap("use_power", player=player)
    assert (evening.progress.edges, evening.student(2).negative_ite, evening.progress.moves) == (1, 2, 2)
    assert evening.play_at_random(Random(1), patience=0.8) in ("won", "lost")


def test_a_written_episode_says_what_becomes_of_its_culprit():
    evening = Evening(GAME).begin(adventure="new")
    with closing(evening.host):
        answers = {question: evening.case.answer(question) for question in ("who", "what", "where")}
        evening.agree("accuse", **answers)
        with patch.object(fights, "result", return_value=True):
            evening.send(evening.seats[0], "say", text="Enough")
        assert evening.episode.past[0].solution.ending.startswith(f"It is over. {answers['who']} will ")
