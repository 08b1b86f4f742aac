"""Nobody dies without their player's word."""

import pytest

from homeroom.table.core.act import Act
from homeroom.table.core.rehearsal import rehearsal, rehearsal_sources
from homeroom.table.episode import effects
from homeroom.table.episode.beats import stops
from homeroom.table.episode.progress import advance, now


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


@pytest.mark.parametrize(("ticks_left", "is_said"), [(2, True), (1, False)])
def test_coming_round_for_a_hint_costs_a_move_only_if_there_is_a_next_stop(at_the_gym, ticks_left, is_said):
    evening = at_the_gym()
    evening.set(evening.students[0], stun=0)
    act = Act(evening.state, evening.state.table.seats["gm"], rehearsal_sources(), evening.live.game)
    advance(act, moves=0, time=now(act.story).episode.segments - ticks_left)
    stops.hint(act, "all")
    told = [line.text for fact in act.facts for line in fact.lines]
    assert ("That costs a move at the next stop." in told) == is_said
    assert act.story.stun(act.story.cast[evening.students[0]]) > 0
