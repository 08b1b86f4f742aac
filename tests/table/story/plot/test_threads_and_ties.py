"""Talk in character, private threads, ties, and what players add to the notebook."""

import pytest

from homeroom.host.holders import looking_as
from homeroom.table.core.readers import SCREEN


def said(table, seat):
    (line,) = table.view(seat).log[-1].lines
    return line.label, line.text


def ties(table, seat):
    return [f"{tie.source} {tie.words} {tie.target}" for tie in table.view(seat).notebook.ties]


@pytest.mark.case("C8")
def test_a_seat_speaks_only_as_those_it_plays_and_an_npc_under_the_name_that_players_know(table, ana, ben):
    hers, vamp = table.state.story.own_character(ana).id, table.monster("vamp", name="Laurel", alias="Pale girl")
    table.set(hers, name="Tiffany")
    table.send(ana, "say", speaker=hers, text="/me waves")
    assert said(table, ben) == ("", "Tiffany waves")
    table.send(ana, "say", speaker=hers, text="/ooc brb")
    assert said(table, ben) == ("Ana", "brb")
    assert {table.refused(ben, "say", speaker=one, text="Hi").code for one in (hers, vamp)} == {"not_yours"}
    table.gm("say", speaker=vamp, text="You owe me.")
    assert (said(table, ben), said(table, "gm")) == (("Pale girl", "You owe me."), ("Laurel", "You owe me."))


@pytest.mark.case("C7", "C17")
def test_an_unknown_sender_can_be_answered_and_is_never_traced(table, ana, ben):
    vamp = table.monster("vamp", name="Laurel", backstage=True)
    table.gm("say", speaker=vamp, unknown="Unknown number", to=ana, text="Come alone.")
    (thread,) = table.view(ana).threads
    sender = thread.parties[-1]
    assert table.refused(ben, "say", to=sender.id, text="Who?").code == "no_such_seat"
    assert table.refused(ana, "say", to=ben, unknown="Nobody", text="Boo").code == "gm_only"
    table.send(ana, "say", to=sender.id, text="Who is this?")
    assert [message.text for message in table.view(ana).threads[0].messages] == ["Come alone.", "Who is this?"]
    assert (sender.name, table.view().threads[0].parties[-1].name) == ("Unknown number", "Laurel, as Unknown number")
    assert [word for word in ("Laurel", vamp) if word in table.everything_sent_to(ana)] == []
    assert (table.view(ben).threads, table.view(SCREEN).threads) == ((), ())
    assert table.live.recap(ana, 1).sections["In private"][0] == "Unknown number to Ana: Come alone."


def test_a_whisper_and_a_message_are_one_thread_and_an_undo_takes_one_back(table, ana, ben):
    table.send(ana, "say", text="/w Ben psst")
    reply = table.send(ben, "say", to=table.state.story.own_character(ana).id, text="What?")
    assert [[message.text for message in thread.messages] for thread in table.view(ana).threads] == [["psst", "What?"]]
    table.undo(reply)
    assert len(table.view(ana).threads[0].messages) == 1


@pytest.mark.case("C7")
def test_a_tie_shows_to_those_who_may_know_it_and_know_both_people(table, ana, ben, write):
    hers, his = (table.state.story.own_character(seat).id for seat in (ana, ben))
    card = write("Vassago", topic="NPCs", alias="Mr. Vee")
    table.gm("set_tie", source=card, words="watches", target=hers)
    table.gm("set_tie", source=card, words="is the father of", target=his, secret=True)
    table.send(ana, "set_tie", source=hers, words="has a crush on", target=his, secret=True)
    assert (ties(table, ana), ties(table, ben)) == (["Ana has a crush on Ben"], [])
    assert table.refused(ben, "set_tie", source=his, words="owes", target=card).code == "no_such_character"
    assert table.refused(ben, "set_tie", source=hers, words="owes", target=his).code == "not_yours"
    table.gm("tell_note", note=card, seat=ben)
    table.gm("delete_note", note=card)
    assert ties(table, ben) == ["Mr. Vee watches Ana"]


def test_family_from_character_creation_become_people_with_ties(table, ben, pages):
    cy = table.join("Cy")
    rows = {"relatives.0.name": "Dot", "relatives.0.tie": "little sister", "relatives.1.name": "Ben"}
    built = table.send(cy, "build", fight="d6", sosh="d6", **rows)
    assert (list(pages(cy)), len(ties(table, cy)), ties(table, ben)) == (["Dot"], 2, [])
    table.undo(built)
    assert (table.state.story.notes, table.state.story.ties, pages(cy)) == ({}, {}, {})


@pytest.mark.case("C7")
def test_a_players_own_note_is_kept_from_the_gm_until_it_is_shared(table, ana, ben):
    (note,) = table.send(ana, "jot", text="Ben is lying").created
    assert [
        seat for seat in ("gm", looking_as(ana), ben, SCREEN) if "lying" in table.view(seat).model_dump_json()
    ] == []
    assert table.refused("gm", "jot", jotting=note, text="No", shared=True).code == "no_such_jotting"
    table.send(ana, "jot", jotting=note, text="Ben is lying", shared=True)
    assert [one.text for one in table.view(SCREEN).notebook.jottings] == ["Ben is lying"]
    assert table.refused(ben, "drop_jotting", jotting=note).code == "no_such_jotting"


@pytest.mark.case("C7", "C19")
def test_a_star_keeps_a_line_for_its_readers_and_falls_with_it(table, ana, ben):
    whisper = table.gm("say", to=ana, text="Run.")
    assert table.refused(ben, "star", entry=whisper.number).code == "no_such_entry"
    table.send(ana, "star", entry=whisper.number)
    assert [len(table.view(seat).notebook.stars) for seat in (ana, "gm", ben, SCREEN)] == [1, 1, 0, 0]
    assert table.live.recap(ana, 1).sections["Starred lines"] == ("Principal whispers to Ana: Run.",)
    table.undo(whisper)
    assert table.view(ana).notebook.stars == ()


def test_the_gms_own_recap_opens_the_next_session_beside_what_each_knows_alone(table, ana, ben, write):
    table.gm("set_scene", title="The mall")
    table.gm("tell_note", note=write("Green ink", "Iron."), seat=ana)
    table.insist("end_session")
    table.insist("start_session")
    assert table.view(ben).previously.sections == {"Scenes": ("The mall",)}
    table.gm("edit_recap", session=1, text="It began at the mall. %%Note to self%%")
    hers, his = table.view(ana).previously, table.view(ben).previously
    assert (his.text, his.sections) == ("It began at the mall.", {})
    assert (hers.text, hers.sections) == (his.text, {"What was learned": ("Green ink",)})
    table.gm("set_scene", title="The gym")
    assert table.view(ana).previously is None


def test_a_person_keeps_one_thread_from_before_they_come_on(table, ana, write):
    card = write("Shelley", topic="NPCs")
    table.gm("tell_note", note=card)
    table.send(ana, "say", to=card, text="Where are you?")
    (npc,) = table.gm("bring_on", note=card).created
    table.gm("say", speaker=npc, to=ana, text="Behind you.")
    table.send(ana, "say", to=npc, text="Oh.")
    assert [len(thread.messages) for thread in table.view(ana).threads] == [3]


@pytest.mark.case("C23")
def test_a_thread_keeps_only_its_latest_words_at_hand(table, ana, ben):
    for letter in "abc":
        table.send(ana, "say", to=ben, text=letter * 20_000)
    assert [message.text[0] for message in table.view(ben).threads[0].messages] == ["b", "c"]


@pytest.mark.case("C7", "C8")
def test_a_reply_to_a_thread_reaches_all_its_ends_and_is_written_as_ones_own(table, ana, ben):
    cy = table.seat(table.teen("Cy"))
    table.send(ana, "say", text="/w [Ben, Cy] Roof, ten o’clock")
    group = table.view(ben).threads[0].id
    table.send(ben, "say", to=group, speaker=ana, text="Coming")
    assert [(message.sender, message.text) for message in table.view(cy).threads[0].messages][1:] == [(ben, "Coming")]
    table.gm("say", to=group, text="The signal drops")
    (thread,) = table.view(cy).threads
    assert (thread.id, thread.messages[-1].sender, table.view(SCREEN).threads) == (group, "gm", ())

    table.gm("say", speaker=table.monster("vamp", name="Laurel", backstage=True), unknown="Nobody", to=ana, text="Hi")
    thread = table.view().threads[-1]
    (stranger,) = (end.id for end in thread.parties if end.id not in thread.seats)
    table.gm("say", to=thread.id, speaker=stranger, text="/me breathes")
    assert said(table, ana) == ("Nobody to Ana", "Nobody breathes")
    assert "Laurel" not in table.everything_sent_to(ana)
    assert table.refused(ben, "say", to=thread.id, text="Who?").code == "no_such_seat"


def test_a_tick_and_a_tie_are_news_only_to_those_who_could_see_them_happen(table, ana, ben, write):
    clock = table.gm("set_clock", title="Dawn", segments=4).created[0]
    table.gm("tick_clock", clock=clock)
    shown = table.gm("set_clock", clock=clock, shown=True)
    assert table.view(ana).notebook.clocks[0].entry == shown.number
    tick = table.gm("tick_clock", clock=clock)
    assert table.view(ana).notebook.clocks[0].entry == tick.number
    card = write("Shelley", topic="NPCs")
    table.gm("tell_note", note=card, seat=ana)
    tie = table.gm("set_tie", source=card, words="trusts", target=table.state.story.own_character(ana).id)
    table.gm("tell_note", note=card, seat=ben)
    assert [table.view(seat).notebook.ties[0].entry for seat in (ana, ben)] == [tie.number, 0]


@pytest.mark.case("C7")
def test_a_ready_made_teen_brings_family_whom_others_have_yet_to_hear_of(table, ana):
    cy = table.join("Cy")
    (build,) = (move.command for move in table.view(cy).moves if move.label == "Be Marisol")
    table.send(cy, "build", **{name: value for name, value in build.items() if name != "type"})
    assert ties(table, cy) == ["Marisol little brother Nico"]
    assert [table.view(seat).notebook.pages for seat in (ana, "screen")] == [(), ()]
    assert ties(table, ana) == []
    table.send(cy, "pass_on", note=table.view(cy).notebook.pages[0].id)
    assert ties(table, ana) == ["Marisol little brother Nico"]


@pytest.mark.case("C18")
@pytest.mark.parametrize("words", [{"text": "/ooc Roll Sosh"}, {"text": "Roll Sosh", "out_of_character": True}])
def test_what_the_gm_says_out_of_character_in_a_thread_is_not_put_in_an_npcs_mouth(table, ana, ben, words):
    table.gm("say", unknown="Unknown number", to=ana, text="Come alone.")
    (thread,) = table.view().threads
    table.gm("say", to=thread.id, speaker=thread.parties[-1].id, **words)
    (thread,) = table.view(ana).threads
    assert (thread.messages[-1].sender, thread.messages[-1].text) == ("gm", "Roll Sosh")
    assert said(table, ana)[0].startswith("Principal to ")
    assert "Roll Sosh" not in table.everything_sent_to(ben)
