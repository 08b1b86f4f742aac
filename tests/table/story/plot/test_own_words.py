"""The GM's own words are kept, whatever the players get, and the players get names as they learn them."""

import pytest

from homeroom.table.core.readers import SCREEN
from homeroom.web.drawing.threads import threads_panel
from tests.support.evenings import add_picture


def read_by(table, seat):
    return [clock.title for clock in table.view(seat).notebook.clocks]


@pytest.mark.case("C7")
def test_a_shown_clock_keeps_its_link_and_names_the_card_once_it_is_told_to_all(table, ana, ben, write):
    card = write("Ledger")
    (clock,) = table.insist(
        "set_clock", title="[[Ledger]] sinks %%soon%%", segments=2, words="Glug.", shown=True
    ).created
    table.gm("write_note", note=card, title="Logbook")
    table.gm("tick_clock", clock=clock, by=2)
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    assert table.view().desk.clocks[0].title == "[[Logbook]] sinks %%soon%%"
    for seat in ana, ben:
        table.gm("tell_note", note=card, seat=seat)
    table.gm("set_clock", clock=clock, segments=6)
    assert not any(word in table.view(SCREEN).model_dump_json() for word in ("Ledger", "Logbook", "soon"))
    telling = table.gm("tell_note", note=card)
    assert read_by(table, SCREEN) == ["Logbook sinks"]
    table.undo(telling)
    assert read_by(table, SCREEN) == ["Something sinks"]


def test_the_gm_reads_a_hidden_clock_without_brackets(table):
    (clock,) = table.gm("set_clock", title="[[Ledger]] sinks", segments=2).created
    assert table.gm("tick_clock", clock=clock).lines[0].text == "Ledger sinks: 1 of 2"


def test_the_log_keeps_what_the_gm_wrote_for_a_scene_or_a_choice(table, ana):
    assert table.insist("set_scene", title="At [[The Pier]]").lines[-1].text == "You wrote: At the Pier"
    posed = table.insist("pose_choice", text="Well?", options=["Take [[Ledger]]", "Run"])
    assert posed.lines[-1].text == "You wrote: Well? · Take Ledger · Run"
    assert not any(word in table.everything_sent_to(ana) for word in ("Pier", "Ledger"))


def test_a_prepared_scenes_title_follows_a_rename(table, write):
    card = write("Pier", topic="Places")
    table.gm("prepare_scene", title="At [[Pier]]")
    table.gm("write_note", note=card, title="Wharf")
    assert table.view().desk.scenes[0].title == "At [[Wharf]]"


@pytest.mark.parametrize("deleted", ["Kip", "Smoke"])
def test_a_link_is_filled_in_after_a_passing_on_during_a_deletion(table, ana, ben, write, pages, deleted):
    table.join("Cy")
    cards = {"Kip": write("Kip", topic="NPCs"), "Smoke": write("Smoke", "It was [[Kip]].")}
    table.gm("tell_note", note=cards["Smoke"])
    table.gm("tell_note", note=cards["Kip"], seat=ana)
    deletion = table.gm("delete_note", note=cards[deleted])
    table.send(ana, "pass_on", note=cards["Kip"], seat=ben)
    table.undo(deletion)
    assert (pages(ben)["Smoke"].text, pages(SCREEN)["Smoke"].text) == ("It was [[Kip]].", "It was someone.")
    assert not table.view().desk.outdated


def test_a_link_to_a_deleted_person_reads_as_a_person(table, write):
    table.gm("delete_note", note=write("Kip", topic="NPCs"))
    assert table.preview("gm", "write_note", text="[[Kip]] ran.").card.text == "Someone ran."


def test_a_consequence_can_be_reworded_as_it_is_put_away_and_as_it_is_told(table, ana):
    options = [{"text": "Yes", "consequence": "She calls the police."}, "No"]
    (choice,) = table.gm("pose_choice", text="Well?", options=options).created
    table.gm("close_choice", choice=choice, option=0)
    table.insist("end_session")
    table.insist("start_session")
    assert table.refused("gm", "settle_consequence", choice=choice, tell=True, text=" ").code == "malformed"
    table.gm("settle_consequence", choice=choice, text="She calls [[Kip]].")
    assert table.view().notebook.choices[0].to_work_in == "She calls [[Kip]]."
    table.gm("settle_consequence", choice=choice, tell=True, text="She calls home.")
    assert table.view(ana).notebook.choices[0].came_of_it == "She calls home."
    assert not any(word in table.everything_sent_to(ana) for word in ("police", "Kip"))


def test_a_segments_words_can_be_reworded(table, ana):
    table.gm("tick_clock", clock=table.gm("set_clock", title="Tide", segments=2, words="Ankles.").created[0])
    (cue,) = table.state.story.cues
    assert table.refused("gm", "answer_cue", cue=cue, tell=True, text="[[Kip]] wades.").code == "reworded"
    table.gm("answer_cue", cue=cue, tell=True, text="Knees.")
    assert table.told(ana)[-1] == "Knees."


@pytest.mark.case("C7")
def test_a_pictures_title_is_told_as_a_cards_text_is(table, ana):
    picture = add_picture(table, title="A map to [[The Pier]] %%forged%%")
    table.insist("show_picture", picture=picture)
    assert [one.title for one in table.view(ana).pictures] == ["A map to something"]
    assert not any(word in table.everything_sent_to(ana) for word in ("Pier", "forged"))
    assert table.view().desk.pictures[0].title == "A map to [[The Pier]] %%forged%%"


def test_a_message_stays_with_the_character_who_sent_it(table, ben):
    seat = table.seat(first := table.teen("Ana"))
    table.send(seat, "say", text="Call me.", to=ben, speaker=first)
    table.insist("set_fate", character=first, fate="retired")
    second = table.send(seat, "build", name="Dot", fight="d6", sosh="d6").created[0]
    (row,) = threads_panel(table.view(ben)).inside[0].things
    assert (row.title, row.face.id) == ("Ana", first)
    table.send(seat, "say", text="Hi.", to=ben, speaker=second)
    assert [message.signed for message in table.view(ben).threads[0].messages] == ["Ana", ""]
