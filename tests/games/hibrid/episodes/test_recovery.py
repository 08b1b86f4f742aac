"""Nobody dies without their player's word."""

import pytest


@pytest.mark.rule("V33")
def test_a_student_pulls_through_if_the_party_moves_on_before_their_player_answers(at_the_gym):
    evening = at_the_gym("Jaunt", "Jaunt")
    evening.set(evening.students[1], stun=0, phys=0)
    assert evening.options("die", player=1)
    evening.agree("go", place="The diner")
    assert (evening.episode.place, evening.student(1).fate, evening.options("die", player=1)) == ("The diner", None, [])
