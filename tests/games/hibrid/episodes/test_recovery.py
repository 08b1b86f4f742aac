"""Nobody dies without their player's word."""

import pytest

from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.episode import effects
from homeroom.table.episode.progress import advance


@pytest.mark.rule("V33")
def test_a_student_pulls_through_if_the_party_moves_on_before_their_player_answers(at_the_gym):
    evening = at_the_gym("Jaunt", "Jaunt")
    evening.set(evening.students[1], stun=0, phys=0)
    assert evening.options("die", player=1)
    evening.agree("go", place="The diner")
    assert (evening.episode.place, evening.student(1).fate, evening.options("die", player=1)) == ("The diner", None, [])


@pytest.mark.rule("V33")
def test_the_next_episode_opens_with_everyone_rested(at_the_gym):
    evening = at_the_gym()
    evening.set(evening.students[0], stun=6)
    evening.agree("accuse", who="Dot", what="A vamp", where="The attic")
    assert (evening.episode.status, evening.stun()) == ("lost", 6)
    evening.agree("begin_episode", adventure="new")
    assert (evening.progress.phase, evening.stun()) == ("opening", 30)


@pytest.mark.parametrize(("time", "told"), [(0, ["That costs a move at the next stop."]), (8, [])])
def test_a_move_that_this_stop_hasnt_got_is_said_to_come_off_the_next(at_the_gym, monkeypatch, time, told):
    act, lines = rehearsal(at_the_gym().state.story), []
    advance(act, phase="travel", resuming=True, moves=0, time=time)
    monkeypatch.setattr(effects, "advance", lambda _, line, **changes: lines.append(line.text))
    effects.lose_a_move(act)
    assert lines == told
