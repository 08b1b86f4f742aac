"""Clocks, and the words that come up as they fill."""

import pytest


@pytest.mark.parametrize(
    ("fields", "named"),
    [({"segments": 13}, "segments"), ({}, "segments"), ({"segments": 2, "words": ["a", "b", "c"]}, "words for 3")],
)
def test_a_malformed_clock_is_refused_in_words(table, fields, named):
    assert named in table.refused("gm", "set_clock", title="Soon", **fields).message


def test_a_clocks_words_come_up_for_the_gm_and_go_when_their_segment_is_emptied_by_an_undo(table, ana):
    (clock,) = table.gm("set_clock", title="The election", segments=3, words="Posters.\n\nHe wins.").created
    before = table.everything_sent_to(ana)
    first = table.gm("tick_clock", clock=clock)
    table.gm("tick_clock", clock=clock, by=12)
    assert [prompt.secrets for prompt in table.prompts("cue")] == [("Posters.",), ("He wins.",)]
    assert table.everything_sent_to(ana) == before
    assert table.refused("gm", "tick_clock", clock=clock).code == "nothing_changed"
    table.gm("set_clock", clock=clock, shown=True)
    table.undo(first)
    assert [(one.title, one.filled) for one in table.view(ana).notebook.clocks] == [("The election", 2)]
    assert [prompt.secrets for prompt in table.prompts("cue")] == [("Posters.",)]
    assert "Posters" not in table.everything_sent_to(ana)


@pytest.mark.case("C19")
def test_undoing_the_showing_of_a_clock_hides_it_though_it_was_edited_since(table, ana):
    (clock,) = table.gm("set_clock", title="The election", segments=4).created
    shown = table.gm("set_clock", clock=clock, shown=True)
    table.gm("set_clock", clock=clock, segments=6)
    assert list(table.refused("gm", "undo", entry=shown.number).items) == ["Clock set: The election"]
    table.undo(shown)
    assert table.view(ana).notebook.clocks == ()


@pytest.mark.case("C7")
@pytest.mark.parametrize("shown", [True, False])
def test_a_segments_words_are_told_under_the_clocks_name_only_if_it_is_shown(table, ana, shown):
    (clock,) = table.gm("set_clock", title="The tide", segments=3, words="Ankles.", shown=shown).created
    table.gm("tick_clock", clock=clock)
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    recap = table.live.recap(ana, 1)
    assert table.log(ana)[-1].lines[0].label == ("The tide" if shown else "")
    assert recap.account[-1].text.endswith("1 of 3. Ankles." if shown else "Ankles.")
    assert ("Clocks" in recap.sections, "The tide" in table.everything_sent_to(ana) + str(recap)) == (shown, shown)


@pytest.mark.case("C19")
def test_an_undo_that_fills_a_segment_brings_up_its_words_once_and_says_the_new_sum(table, ana):
    (clock,) = table.gm("set_clock", title="Tide", segments=4, shown=True, words="Ankles.\nKnees.").created
    table.gm("tick_clock", clock=clock)
    emptied = table.gm("tick_clock", clock=clock, by=-1)
    table.gm("tick_clock", clock=clock)
    for prompt in table.prompts("cue"):
        table.gm("answer_cue", **prompt.options[-1].command)
    undone = table.undo(emptied)
    assert [prompt.secrets for prompt in table.prompts("cue")] == [("Knees.",)]
    assert table.told(ana)[-1] == "The clock “Tide” now stands at 2 of 4."
    table.undo(undone)
    assert (table.prompts("cue"), table.state.story.clocks[clock].filled) == ([], 1)


def test_the_gm_is_asked_before_players_get_a_vague_title(table, write):
    write("Ledger")
    asked = table.refused("gm", "set_clock", title="[[Ledger]] sinks", segments=4, shown=True)
    assert list(asked.items) == ["Something sinks"]


def test_a_clocks_words_told_late_have_a_paragraph_of_their_own(table):
    clock = table.gm("set_clock", title="Tide", segments=4, words=["Fog."], shown=True).created[0]
    table.gm("tick_clock", clock=clock)
    table.gm("add_npc", name="Kip")
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    assert table.live.recap("screen", 1).account[-1].text.endswith("This comes of the clock “Tide”: Fog.")
