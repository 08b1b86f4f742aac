"""Where a recap tells a clock, and under what title."""

import pytest

from homeroom.table.core.lines import public
from homeroom.table.core.phrases import Mention, read
from homeroom.table.story.plot.recaps.old_gists import with_fields
from tests.support.recaps import next_session, words


def test_a_clock_that_is_shown_again_stays_where_it_ticked(table, ana):
    clock = table.gm("set_clock", title="The tide", segments=4, shown=True).created[0]
    table.gm("tick_clock", clock=clock)
    table.gm("say", text="The gulls go quiet.")
    for shown in (False, True):
        table.gm("set_clock", clock=clock, shown=shown)
    assert table.live.recap(ana, 1).account[-1].text.endswith("stands at 1 of 4.\n\nThe gulls go quiet.")


def test_only_the_gms_recap_has_the_true_names_in_a_clocks_title(table, ana):
    table.gm("write_note", topic="NPCs", title="Orlo")
    clock = table.insist("set_clock", title="[[Orlo]] wins", segments=4, words="A flash.", shown=True).created[0]
    table.gm("tick_clock", clock=clock)
    table.gm("say", text="The gulls go quiet.")
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    recap = table.live.recap("gm", 1)
    assert (recap.account[-1].text.count("“Orlo wins”"), "Someone" in str(recap)) == (2, False)
    assert "Orlo" not in str(table.live.recap(ana, 1))


def test_what_follows_a_clocks_count_has_its_own_paragraph(table, ana):
    table.gm("tick_clock", clock=table.gm("set_clock", title="Tide", segments=4, shown=True).created[0])
    table.monster("vamp", name="Laurel", alias="Pale girl")
    assert table.live.recap(ana, 1).account[-1].text.endswith("1 of 4.\n\nYou meet the pale girl.")


def foggy(table, title):
    """It has ticked once, and its words have been told."""
    clock = table.insist("set_clock", title=title, segments=4, words="Fog.", shown=True).created[0]
    table.gm("tick_clock", clock=clock)
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    return clock


def listed(table, seat):
    return table.live.recap(seat, 1).sections["Clocks"]


@pytest.mark.parametrize("is_gm", [False, True])
def test_a_clock_has_the_title_that_its_session_left_it_with(table, ana, is_gm):
    seat, clock = "gm" if is_gm else ana, foggy(table, "Tide")
    renamed = table.gm("set_clock", clock=clock, title="Flood")
    assert words(table, seat) == "The clock “Flood” stands at 1 of 4. Fog."
    undo = table.undo(renamed)
    assert listed(table, seat) == ("Tide: 1 of 4", "Tide: Fog.")
    table.undo(undo)
    next_session(table)
    assert listed(table, seat) == ("Flood: 1 of 4", "Flood: Fog.")
    table.gm("set_clock", clock=clock, title="The election")
    assert "election" not in str(table.live.recap(seat, 1))


def test_a_title_given_to_a_hidden_clock_stays_out_of_a_players_recap(table, ana):
    table.gm("set_clock", clock=foggy(table, "Tide"), title="Orlo wins", shown=False)
    assert [listed(table, seat)[0] for seat in (ana, "gm")] == ["Tide: Fog.", "Orlo wins: 1 of 4"]


def test_a_deleted_clock_has_the_last_title_that_was_told(table, ana):
    clock = foggy(table, "Tide")
    table.gm("set_clock", clock=clock, title="Flood")
    table.gm("tick_clock", clock=clock, by=3)
    table.insist("drop_clock", clock=clock)
    assert listed(table, ana) == ("Flood: Fog.", "Flood: 4 of 4. Time’s up.")


def test_a_name_in_a_title_is_listed_throughout_but_not_told_before_its_unmasking(table, ana):
    coach = table.monster("vamp", name="Zimmer", alias="The Mascot")
    foggy(table, "[[Zimmer]] wins")
    unmasking = table.gm("reveal", character=coach, facets=["name"])
    assert "“The Mascot wins” stands at 1 of 4. Fog." in words(table, ana)
    assert listed(table, ana) == ("Zimmer wins: 1 of 4", "Zimmer wins: Fog.")
    table.undo(unmasking)
    assert "Zimmer" not in str(table.live.recap(ana, 1))


def test_a_tick_that_was_stored_without_its_title_and_count_gets_them_and_keeps_its_mask():
    sentence = "The clock “", Mention(id="1", name="Zimmer", alias="The Mascot"), " wins” stands at 1 of 4"
    gist = with_fields(public("Zimmer wins: 1 of 4").noted("clocks", sentence=sentence, clock="2")).gist
    assert (read(gist.clock_title, "ana"), gist.count) == ("The Mascot wins", (1, 4))


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_clock_that_is_gone_by_the_sessions_end_is_not_told_as_standing(table, ana, is_deleted):
    clock = foggy(table, "Tide")
    gone = table.insist("drop_clock", clock=clock) if is_deleted else table.gm("set_clock", clock=clock, shown=False)
    assert ["1 of 4" in str(table.live.recap(seat, 1)) for seat in (ana, "gm")] == [False, not is_deleted]
    assert "Fog." in words(table, ana)
    undo = table.undo(gone)
    assert "stands at 1 of 4" in words(table, ana)
    table.undo(undo)
    next_session(table)
    assert "1 of 4" not in str(table.view(ana).previously)


def test_a_clock_that_ran_out_before_it_was_deleted_still_did(table, ana):
    table.gm("tick_clock", clock=(clock := foggy(table, "Tide")), by=3)
    table.insist("drop_clock", clock=clock)
    assert "Time runs out" in words(table, ana)
