"""What a later undo does to a Jaunt’s memories, and to clocks."""

import pytest

from homeroom.table.core.readers import GM, SCREEN
from tests.support.jaunts import jaunt
from tests.support.recaps import next_session

pytestmark = pytest.mark.rule("V16")


@pytest.fixture
def orla(table, night):
    card = table.gm("write_note", topic="NPCs", title="Orla Voss", alias="The Lamplighter").created[0]
    return table.gm("bring_on", note=card).created[0]


def test_a_remembered_card_goes_back_to_the_alias_that_it_was_told_with(table, night, ben, orla):
    card = table.gm("write_note", topic="Places", title="Cannery", text="[[Orla Voss]] keeps a light.").created[0]

    def held(character):
        copy = table.state.story.notebook.cards_of(table.seat(character)).get(card)
        return copy and copy.names[0]

    told, unmasking = table.gm("tell_note", note=card), table.gm("reveal", character=orla, facet="name")
    approval = jaunt(table, night, told)
    assert (held(night.zoe), held(ben)) == ("Orla Voss", None)
    undo = table.gm("undo", entry=unmasking.number)
    assert held(night.zoe) == "The Lamplighter"
    assert "Voss" not in table.everything_sent_to(table.seat(night.zoe))
    redo = table.undo(undo)
    table.restart()
    assert held(night.zoe) == "Orla Voss"
    table.undo(redo)
    table.undo(approval)
    assert (held(night.zoe), held(ben)) == ("The Lamplighter", "The Lamplighter")


def test_a_remembered_consequence_takes_its_cause_with_it(table, night, orla):
    unmasking = table.gm("reveal", character=orla, facet="name")
    next_session(table)
    (prompt,) = table.prompts("consequence")
    table.insist(prompt.options[0].command["type"], choice=night.choice, tell=True, text="[[Orla Voss]] finds it.")
    jaunt(table, night)
    assert "That comes of a choice: " in str(table.told(table.seat(night.zoe)))
    table.undo(unmasking)
    lines = [line for entry in table.log(table.seat(night.zoe)) for line in entry.lines if not line.struck]
    assert "comes of a choice" not in str(lines)


@pytest.mark.parametrize("sessions_later", [0, 1])
def test_a_tick_that_comes_back_is_counted_in_the_question_and_the_recap(table, night, sessions_later):
    clock = table.gm("set_clock", title="Tide", segments=4, shown=True).created[0]
    approval = jaunt(table, night, table.gm("tick_clock", clock=clock))
    assert "would then" not in str(table.refused("gm", "undo", entry=approval.number).items)
    for _ in range(2):
        table.gm("tick_clock", clock=clock)
    for _ in range(sessions_later):
        next_session(table)
    assert "The clock “Tide” would then stand at 3 of 4." in table.refused("gm", "undo", entry=approval.number).items
    table.undo(approval)
    for seat in (GM, SCREEN):
        told = table.live.recap(seat, 1).model_dump_json()
        assert ("“Tide” stands at 3 of 4" in told, "Tide: 2" in told, "“Tide” stands at 2" in told) == (
            True,
            False,
            False,
        )


def test_only_an_undo_of_an_earlier_tick_asks_about_the_count(table, night):
    clock = table.gm("set_clock", title="Tide", segments=4, shown=True).created[0]
    first, _, last = (table.gm("tick_clock", clock=clock) for _ in range(3))
    undo = table.gm("undo", entry=last.number)
    assert [*table.refused("gm", "undo", entry=first.number).items] == ["The clock “Tide” would then stand at 1 of 4."]
    table.undo(first)
    assert [*table.refused("gm", "undo", entry=undo.number).items] == ["The clock “Tide” would then stand at 2 of 4."]


def test_a_recap_keeps_the_count_of_a_clock_that_has_been_hidden_since(table, night):
    clock = table.gm("set_clock", title="Tide", segments=4, shown=True).created[0]
    first, _ = (table.gm("tick_clock", clock=clock) for _ in range(2))
    next_session(table)
    table.gm("set_clock", clock=clock, shown=False)
    table.undo(first)
    assert "1 of 4" not in table.live.recap(SCREEN, 1).model_dump_json()


@pytest.mark.parametrize("shown_first", [True, False])
def test_a_tick_outlasts_the_unmasking_of_whoever_its_clock_links_to(table, night, ben, orla, shown_first):
    clock = table.insist("set_clock", title="[[Orla Voss]] rows", segments=4, shown=shown_first).created[0]
    unmasking = table.gm("reveal", character=orla, facet="name")
    table.insist("set_clock", clock=clock, shown=True)
    table.gm("tick_clock", clock=clock)
    undo = table.gm("undo", entry=unmasking.number)
    read = table.everything_sent_to(table.seat(ben)) + table.live.recap(SCREEN, 1).model_dump_json()
    assert (table.state.story.clocks[clock].filled, "Voss" in read) == (1, False)
    assert "The Lamplighter rows: 1 of 4" in read
    table.undo(undo)
    assert "Orla Voss rows: 1 of 4" in table.everything_sent_to(table.seat(ben))


def test_a_tick_goes_if_the_name_was_typed_into_its_clock(table, night, ben, orla):
    unmasking = table.gm("reveal", character=orla, facet="name")
    table.gm("tick_clock", clock=table.gm("set_clock", title="Orla Voss rows", segments=4, shown=True).created[0])
    table.undo(unmasking)
    assert "Voss" not in table.everything_sent_to(table.seat(ben))


def test_a_clock_is_named_once_whatever_untold_thing_came_before_its_words(table, night, orla):
    clock = table.gm("set_clock", title="Tide", segments=4, words=["Fog.", "Rain."], shown=True).created[0]
    table.gm("tick_clock", clock=clock, by=2)
    table.gm("say", text="Hm", speaker=orla)
    for cue in [*table.state.story.cues]:
        table.gm("answer_cue", cue=cue, tell=True)
    assert table.live.recap(SCREEN, 1).account[-1].text.endswith("“Tide” stands at 2 of 4. Fog. Rain.")


def test_an_undone_card_that_was_passed_on_is_echoed_once_to_each(table, night, ben):
    zoe, ben = table.seat(night.zoe), table.seat(ben)
    card = table.gm("write_note", topic="Clues", title="Oar").created[0]
    told = table.gm("tell_note", note=card, seat=zoe)
    table.send(zoe, "pass_on", note=card, seat=ben)
    undo = table.undo(told)
    assert [sum(line.reaches(seat) for line in undo.lines) for seat in (zoe, ben)] == [1, 1]


@pytest.mark.parametrize(
    ("segments", "end"), [(4, "That clock now stands at 2 of 4."), (2, "Time runs out on that clock.")]
)
def test_a_clocks_words_can_open_a_scene_of_the_recap(table, night, segments, end):
    clock = table.gm("set_clock", title="Tide", segments=segments, words=["Fog."], shown=True).created[0]
    table.gm("tick_clock", clock=clock)
    table.gm("set_scene", title="The pier")
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    table.gm("tick_clock", clock=clock)
    assert table.live.recap(SCREEN, 1).account[-1].text == f"This comes of the clock “Tide”: Fog. {end}"
