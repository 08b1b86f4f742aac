"""The Substitute at a live table: waking, failing, and what it costs."""

from random import Random

import pytest

from homeroom.games import GAMES
from homeroom.host import standing_in
from homeroom.host.live import LiveTable
from homeroom.store.database import StoreError
from homeroom.table.views.prompts import option
from tests.support.episodes import Evening
from tests.support.small_case import SmallEvening


@pytest.fixture
def alone(monkeypatch):
    evening = SmallEvening(monkeypatch).start()
    yield evening
    evening.host.close()


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def answer_fault(evening, kind):
    (fault,) = evening.prompts("fault", evening.seats[0])
    evening.take(evening.seats[0], fault.option(kind))


@pytest.mark.parametrize("wake", [Evening.restart, lambda evening: evening.host.maintain()], ids=["restart", "round"])
def test_a_move_whose_answer_was_never_stored_is_answered_once(alone, monkeypatch, wake):
    with monkeypatch.context() as broken:
        broken.setattr(LiveTable, "run_after", failing(StoreError("The disk is full")))
        alone.do("ask_about", person="Coach", about="night")
    assert (alone.progress.heard, alone.state.table.fault) == ((), False)
    wake(alone)
    wake(alone)
    assert alone.news().count("I was home.") == 1
    assert alone.view().desk.online == ()
    assert alone.live.presence.anywhere == set()


@pytest.mark.parametrize("broken", ["its rules", "the GM's view", "a circle"])
def test_a_fault_is_shown_once_and_the_table_goes_on_when_it_is_mended(alone, monkeypatch, broken):
    (ana,) = alone.seats
    with monkeypatch.context() as patch:
        if broken == "its rules":
            patch.setattr(alone.rules, "roll", failing(KeyError("SECRET")))
        elif broken == "the GM's view":
            patch.setattr(LiveTable, "gms_view", failing(KeyError("SECRET")))
        else:
            patch.setattr(standing_in, "MOST_STEPS", 5)
            patch.setattr(alone.rules, "step", lambda *_: option("Again", "say", text="And again"))
        alone.do("look", spot="Bleachers")
        alone.send(ana, "say", text="Hello?")
        alone.restart()
        assert alone.news().count("has hit a fault") == 1
        answer_fault(alone, "retry")
        assert alone.news().count("has hit a fault") == 1
    answer_fault(alone, "retry")
    assert (alone.prompts("fault", ana), alone.progress.found) == ([], ("Peanut shells",))
    assert "SECRET" not in alone.everything_sent_to(ana)


def test_a_fault_that_cannot_be_reported_costs_the_player_nothing(alone, monkeypatch):
    monkeypatch.setattr(LiveTable, "run_after", failing(KeyError()))
    assert alone.do("look", spot="Bleachers").seat == alone.seats[0]
    alone.host.maintain()


def test_an_episode_can_be_ended_even_if_the_fault_is_in_ending_it(alone, monkeypatch):
    for hook in ("roll", "is_rolling"):
        monkeypatch.setattr(alone.rules, hook, failing(KeyError()))
    alone.do("look", spot="Bleachers")
    answer_fault(alone, "give_up")
    assert (alone.episode.status, alone.episode.solution.answers["who"]) == ("lost", "Brent")
    assert alone.begin().episode.number == 2


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("phase", ["choice", "showdown"])
def test_an_episode_that_is_ended_midway_leaves_nothing_for_the_next(game, phase):
    evening, chance = Evening(game).begin(), Random(1)
    if phase == "showdown":
        evening.agree("accuse", **{question: evening.case.answer(question) for question in ("who", "what", "where")})
    while evening.progress.phase != phase:
        if phase == "choice" and "hang_out" in {move.kind for move in evening.view(evening.seats[0]).moves}:
            evening.take(evening.seats[0], *evening.view(evening.seats[0]).moves_of("hang_out"))
        else:
            evening.pick_at_random(chance, patience=1)
    evening.gm("report_fault")
    answer_fault(evening, "give_up")
    story = evening.state.story
    assert [prompt.kind for prompt in evening.view(evening.seats[0]).prompts] == ["next"]
    assert (story.clocks, [npc for npc in story.cast.values() if npc.is_npc and npc.place == "scene"]) == ({}, [])
    assert (evening.begin().episode.phase, evening.state.table.fault) == ("stop", False)


def test_a_move_and_its_answer_take_two_entries_and_one_look_at_the_gms_view(alone, monkeypatch):
    looks, look, before = [], LiveTable.gms_view, alone.live.now.position
    monkeypatch.setattr(LiveTable, "gms_view", lambda *arguments: looks.append(1) or look(*arguments))
    alone.do("ask_about", person="Coach", about="night")
    alone.host.maintain()
    assert (alone.live.now.position - before, len(looks)) == (2, 1)
