"""How a recap tells a Jaunt to a choice, and what unhappened with it."""

import json
import re

import pytest

from homeroom.web.drawing.notebook import previously_panel
from homeroom.web.drawing.painter import Painter
from tests.support.jaunts import account, jaunt, start
from tests.support.recaps import next_session, words

pytestmark = pytest.mark.rule("V16")


def test_a_recap_says_that_the_choice_was_opened_and_decided_again(table, night, ben):
    jaunt(table, night, night.said)
    table.gm("close_choice", choice=night.choice, option=1)
    own, other = (str(table.live.recap(table.seat(one), table.state.story.session)) for one in (night.zoe, ben))
    assert "Time runs backward, and the choice of “Lie” is taken back." in other
    told = words(table, table.seat(ben))
    assert [told.count(said) for said in ("comes up", "Time runs", "decided again: “The sheriff")] == [1, 1, 1]
    assert ("He drives off" in own, "He drives off" in other) == (True, False)


@pytest.mark.parametrize("goes_on", [True, False])
def test_what_stays_of_a_scene_is_not_recapped_under_another(table, night, ben, goes_on):
    table.gm("set_scene", title="The kiln")
    quill = table.adult("Quill", alias="The Slicker")
    pier = table.gm("set_scene", title="The pier")
    table.gm("reveal", character=quill, facet="name")
    if goes_on:
        table.gm("set_scene", title="The diner")
    jaunt(table, night, pier)
    chapters = account(table, ben)
    assert [title for title, text in chapters if "turns out" in text] == ["From a scene that was taken back"]
    assert [title for title, text in chapters if "open again" in text] == ["The diner" if goes_on else "The kiln"]
    assert "was taken back" not in str(table.live.recap(table.seat(ben), 1).sections)


@pytest.mark.parametrize("next_session", [False, True])
def test_a_fight_leaves_only_its_wounds_when_its_scene_unhappens(table, night, ben, next_session):
    table.gm("set_scene", title="The kiln")
    dee = table.adult("Dee")
    pier = start(table, "The pier", foes=[{"kind": "adult", "name": "Quill"}])
    quill = next(one.id for one in table.state.story.cast.values() if one.name == "Quill")
    table.gm("set_order", characters=[ben, quill, dee])
    attack = table.gm("attempt", character=quill, using="STR", target=ben, damage="1", face=20)
    table.send(table.seat(ben), "oppose", task=attack.created[0], face=1)
    table.harm(ben, 10)
    if next_session:
        table.insist("end_session")
        table.gm("start_session")
    jaunt(table, night, pier)
    assert not table.state.story.in_turns
    table.insist("end_session")
    chapters = table.live.recap(table.seat(ben), 1).account
    assert [words for words in ("fight", "unconscious", "taken back") if words in str(chapters)] == [
        "unconscious",
        "taken back",
    ]
    assert [chapter.title for chapter in chapters][:2] == ["", "The kiln"]


def test_a_card_that_only_links_to_one_taken_back_is_not_remembered(table, night):
    ledger, boat = (table.gm("write_note", topic="Clues", title=title).created[0] for title in ("Ledger", "Boat"))
    told = table.gm("tell_note", note=boat, text="Red")
    table.gm("tell_note", note=ledger, text="It names the [[Boat]].")
    jaunt(table, night, told)
    recap = table.live.recap(table.seat(night.zoe), 1)
    assert [f"remember “{title}”" in str(recap) for title in ("Boat", "Ledger")] == [True, False]
    assert [card.title for card in recap.cards].count("Ledger") == 1


def test_all_that_the_jaunter_remembers_is_told_together_and_as_theirs(table, night):
    jaunt(table, night, night.said, night.ink, table.gm("say", text="It rains."))
    recap = table.live.recap("gm", 1)
    assert "Zoë remembers how it went before: “He drives off.” Later: “It rains.”" in recap.account[0].text
    assert "Zoë remembers “Green ink”" in recap.account[0].text
    assert str(recap).count("Only Zoë remembers") == 1
    drawn = json.loads(Painter(table.live.game, ())(table.view()))["panels"]
    assert drawn[f"entry-{table.log()[-1].entry}"].count("Only Zoë remembers") == 1


@pytest.mark.parametrize("goes_on", [True, False])
def test_a_choice_that_is_left_open_again_is_in_the_ending_once(table, night, ben, goes_on):
    jaunt(table, night)
    if goes_on:
        table.gm("say", text="He waits for an answer.")
    table.insist("end_session")
    assert str(table.live.recap(table.seat(ben), 1).account[-1].ending).count("The sheriff asks") == 1


def test_a_past_scene_leaves_in_the_recap_a_fall_that_stays(table, night, ben):
    pier = table.gm("set_scene", title="The pier")
    table.harm(ben, 10)
    table.gm("set_scene", title="The diner")
    jaunt(table, night, pier)
    assert table.state.story.is_out(table.state.story.cast[ben])
    assert "unconscious" in dict(account(table, ben))["From a scene that was taken back"]


def test_play_after_a_jaunt_out_of_a_sessions_first_scene_is_back_in_the_scene_before(table, night, ben):
    table.gm("set_scene", title="The library")
    thread = table.gm("tell_note", note=table.gm("write_note", topic="Threads", title="Who lied?").created[0])
    table.insist("end_session")
    table.gm("start_session")
    roof = table.gm("set_scene", title="The roof")
    table.gm("say", text="The wind howls.")
    jaunt(table, night, roof, thread)
    table.restart()
    assert table.view(table.seat(ben)).previously is None
    table.gm("close_choice", choice=night.choice, option=1)
    table.insist("end_session")
    gone, back = account(table, ben)
    assert (gone, back[0]) == (("From a scene that was taken back", "The wind howls."), "The library")
    assert "decided again" in back[1]
    own = str(table.live.recap(table.seat(night.zoe), 2))
    assert ("You remember “Who lied?”" in own, "follow up" in own, "Opened" in own) == (True, False, False)
    assert "still to be made" not in str(table.live.recap(table.seat(ben), 1))


def test_a_choice_that_goes_back_and_forth_is_recapped_to_its_last_answer(table, night, ben):
    for option in (1, 0, 1):
        jaunt(table, night)
        night.made = table.gm("close_choice", choice=night.choice, option=option)
    table.gm("say", text="He nods.")
    assert "decided again: “The sheriff asks”. The group picks “Tell him”.\n\nHe nods." in account(table, ben)[-1][1]


def test_whoever_spoke_in_a_scene_that_unhappened_is_not_listed_under_its_title(table, night, ben):
    quill, docks = table.adult("Quill"), table.gm("set_scene", title="The docks")
    table.gm("say", speaker=quill, text="You came alone, I hope.")
    jaunt(table, night, docks)
    assert table.live.recap(table.seat(ben), 1).sections["Who spoke"] == ("From a scene that was taken back: Quill",)


def test_a_jaunt_that_stands_is_recapped_though_its_scene_unhappens(table, night, ben):
    fall = table.harm(ben, 10)
    table.insist("end_session")
    table.gm("start_session")
    dawn = table.gm("set_scene", title="Dawn")
    table.insist("approve_jaunt", use=table.use(night.zoe, entry=fall.number), text="Ben keeps his feet.")
    jaunt(table, night, dawn)
    gone = table.live.recap(table.seat(night.zoe), 2).account[0]
    assert ("Ben keeps his feet." in gone.text, "You turn time back to this: Ben" in str(gone)) == (True, True)


def test_a_card_that_only_loses_a_name_in_its_text_was_never_forgotten(table, night):
    cannery = table.gm("write_note", topic="Places", title="The Cannery", text="Shut.").created[0]
    table.gm(
        "tell_note", note=table.gm("write_note", topic="Clues", title="Map", text="Of [[The Cannery]].").created[0]
    )
    jaunt(table, night, table.gm("tell_note", note=cannery))
    recap = table.live.recap(table.seat(night.zoe), table.state.story.session)
    assert ("remember “The Cannery”" in str(recap), "remember “Map”" in str(recap)) == (True, False)
    assert [card.title for card in recap.cards].count("Map") == 1


def test_a_blast_that_wounded_stays_when_its_scene_unhappens(table, night):
    cy = table.student("Cy", aspect="Telekinetic Blast")
    table.gm("set_scene", title="The kiln")
    pier = table.gm("set_scene", title="The pier")
    table.gm("surprise", character=(voss := table.adult()))
    table.gm("allow_aspect", use=table.use(cy, target=voss))
    jaunt(table, night, pier)
    gone = dict(account(table, cy))["From a scene that was taken back"]
    assert ("An unseen force strikes Mr. Voss." in gone, "You use Telekinetic Blast." in gone) == (True, True)


def test_the_next_opening_has_a_fall_that_outlasted_its_scene(table, night, ben):
    table.gm("set_scene", title="The kiln")
    table.gm("say", text="Rain falls. " * 40)
    pier = table.gm("set_scene", title="The pier")
    table.harm(ben, 10)
    jaunt(table, night, pier)
    next_session(table)
    assert "unconscious" in str(previously_panel(table.view(table.seat(ben)))[0].context["brief"].choice)


def test_a_jaunt_to_a_blast_is_told_as_one_to_an_attack(table, night):
    cy = table.student("Cy", aspect="Telekinetic Blast")
    table.gm("surprise", character=(voss := table.adult()))
    blast = table.gm("allow_aspect", use=table.use(cy, target=voss))
    table.insist("approve_jaunt", use=table.use(night.zoe, entry=blast.number), text="It goes wide.")
    assert "to go back to an attack: An unseen force strikes Mr. Voss." in str(account(table, night.zoe))


def test_whoever_holds_off_an_aspect_is_told_so_but_not_whose_it_was(table, ben):
    cy = table.student("Cy", aspect="Telekinetic Blast")
    table.send(table.seat(ben), "resist_aspect", use=(use := table.use(cy, target=ben)), face=20)
    table.send(table.seat(cy), "roll_task", task=use, face=1)
    told = str(account(table, ben))
    assert ("Something reaches for you, and is held off." in told, "Blast" in told) == (True, False)


def test_each_answer_that_was_taken_back_is_told_in_its_place(table, night, ben):
    for option in (1, 0):
        jaunt(table, night)
        night.made = table.gm("close_choice", choice=night.choice, option=option)
    assert re.findall("picks “(.*?)”", words(table, table.seat(ben))) == ["Lie", "Tell him", "Lie"]


def test_an_answer_that_a_later_session_takes_back_stays_in_its_own(table, night, ben):
    next_session(table)
    jaunt(table, night)
    next_session(table)
    table.gm("close_choice", choice=night.choice, option=1)
    first, second, third = (words(table, table.seat(ben), session) for session in (1, 2, 3))
    assert "The group picks “Lie”. That answer is later taken back." in first
    assert second == "Time runs backward, and a choice is open again: “The sheriff asks”. The answer had been “Lie”."
    assert third == "A choice that was left open is decided: “The sheriff asks”. The group picks “Tell him”."


def test_uses_of_an_aspect_in_a_row_are_counted(table, night):
    cy, voss = table.student("Cy", aspect="Telekinetic Blast"), table.adult()
    for _ in range(2):
        table.gm("surprise", character=voss)
        table.gm("allow_aspect", use=table.use(cy, target=voss))
    assert "You use Telekinetic Blast. That happens twice." in words(table, table.seat(cy))


def test_a_clocks_words_name_their_clock_when_told_apart_from_its_count_or_remembered(table, night):
    clock = table.gm("set_clock", title="The boat", segments=2, words=["A horn sounds."], shown=True).created[0]
    tick = table.gm("tick_clock", clock=clock)
    start(table, "The pier")
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    assert account(table, night.zoe)[-1] == ("The pier", "This comes of the clock “The boat”: A horn sounds.")
    jaunt(table, night, night.said, tick)
    told = str(account(table, night.zoe))
    assert "before: “He drives off”. You remember what came of the clock “The boat”: “A horn sounds.”" in told


def test_a_clocks_words_that_put_the_recap_away_can_still_be_picked_to_unhappen(table, night):
    table.gm("tick_clock", clock=table.gm("set_clock", title="Boat", segments=2, words=["A horn."]).created[0])
    next_session(table)
    told = table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    jaunt(table, night, told)
    assert (len(table.state.story.cues), table.state.story.previously) == (1, {})


def test_a_message_that_was_never_sent_is_remembered_with_its_sender(table, night):
    zoe = table.seat(night.zoe)
    jaunt(table, night, table.gm("say", to=zoe, unknown="Withheld", text="Stay home."))
    assert "You remember a message from a withheld number that was never sent: “Stay home.”" in words(table, zoe)


def test_the_next_opening_keeps_an_answer_that_a_jaunt_takes_back(table, night):
    next_session(table)
    jaunt(table, night)
    assert "That answer is later taken back" in str(table.state.story.previously)


def test_a_clock_whose_only_tick_is_taken_back_later_is_not_listed(table, night):
    tick = table.gm("tick_clock", clock=table.gm("set_clock", title="The song", segments=4, shown=True).created[0])
    next_session(table)
    assert table.live.recap(table.seat(night.zoe), 1).sections["Clocks"] == ("The song: 1 of 4",)
    jaunt(table, night, tick)
    assert "Clocks" not in table.live.recap(table.seat(night.zoe), 1).sections


@pytest.mark.parametrize("blows", [1, 2])
def test_a_blow_that_stands_is_not_mistaken_for_the_one_taken_back(table, night, ben, blows):
    voss, hits = table.adult(), []
    for _ in range(blows):
        attack = table.insist("attempt", character=voss, using="STR", target=night.zoe, damage="1", face=20)
        hits.append(table.send(table.seat(night.zoe), "oppose", task=attack.created[0], face=1))
    table.insist("approve_jaunt", use=table.use(night.zoe, entry=hits[0].number), outcome="failure")
    assert ("when Mr. Voss hits Zoë. The other blows stand." in words(table, table.seat(ben))) == (blows == 2)


def test_a_scene_that_a_session_carried_on_in_can_be_taken_back(table, night, ben):
    table.gm("set_scene", title="The kiln")
    quill = table.adult("Quill", alias="The Slicker")
    pier = table.gm("set_scene", title="The pier")
    next_session(table)
    table.gm("reveal", character=quill, facet="name")
    approval = jaunt(table, night, pier)
    table.gm("close_choice", choice=night.choice, option=1)
    gone, back = account(table, ben)
    assert gone == ("From a scene that was taken back", "The Slicker turns out to be Quill.")
    assert (back[0], "decided again" in back[1]) == ("The kiln", True)
    table.undo(approval)
    assert account(table, ben) == [("Picking up from last time", "The Slicker turns out to be Quill.")]


def test_the_next_opening_says_why_a_choice_was_decided_again_and_gives_a_count_once(table, night, ben):
    jaunt(table, night)
    table.gm("say", text="Rain falls. " * 40)
    table.gm("close_choice", choice=night.choice, option=1)
    table.gm("set_scene", title="The pier")
    table.gm("say", text="Waves break. " * 40)
    table.gm("tick_clock", clock=table.gm("set_clock", title="Tide", segments=4, shown=True).created[0])
    next_session(table)
    context = previously_panel(table.view(table.seat(ben)))[0].context
    assert context["brief"].choice[0].startswith("Time runs backward. The choice is decided again")
    assert ("“Tide” stands at 1 of 4" in str(context["brief"].endings), context["clocks"]) == (True, [])


def test_a_knockout_that_a_later_session_takes_back_is_in_both_recaps(table, night, ben):
    voss = table.adult("Voss")
    attack = table.gm("attempt", character=voss, using="STR", target=ben, damage="11", face=20)
    blow = table.send(table.seat(ben), "oppose", task=attack.created[0], face=1)
    next_session(table)
    approval = table.insist("approve_jaunt", use=table.use(night.zoe, entry=blow.number), outcome="failure")
    first, second = (words(table, table.seat(night.zoe), session) for session in (1, 2))
    assert re.search(r"Ben is unconscious[a-z ]*\. That is taken back in a later session\.", first)
    assert "Voss hits Ben. That blow was the knockout. Voss misses Ben, this time. Ben is up again." in second
    table.undo(approval)
    assert "taken back" not in words(table, table.seat(night.zoe))


@pytest.fixture
def boathouse(table, night):
    """Wren is hit, and then faints from reading Zoë, who takes back the hit."""
    wren = table.student("Wren", "Read Thoughts", RSIL=2)
    table.gm("set_scene", title="The quad")
    scene, voss = table.gm("set_scene", title="The boathouse"), table.adult("Voss")
    attack = table.gm("attempt", character=voss, using="STR", target=wren, damage="10", face=20)
    blow = table.send(table.seat(wren), "oppose", task=attack.created[0], face=1)
    read = table.use(wren, target=night.zoe, text="Is she scared?")
    table.send(table.seat(night.zoe), "allow_aspect", use=read, text="Terrified.")
    assert table.stun(wren) <= 0
    table.insist("approve_jaunt", use=table.use(night.zoe, entry=blow.number), outcome="failure")
    assert "Wren is up again." in table.told()
    return scene


def test_nobody_is_up_again_whose_fall_is_not_told(table, ben, boathouse):
    told = words(table, table.seat(ben))
    assert ("Voss misses Wren, this time." in told, "unconscious" in told, "up again" in told) == (True, False, False)


def test_being_read_stays_when_its_scene_unhappens(table, night, boathouse):
    next_session(table)
    jaunt(table, night, boathouse)
    recap = table.live.recap(table.seat(night.zoe), 1)
    assert recap.account[-1].title == "From a scene that was taken back"
    assert ("Someone reads your" in recap.account[-1].text, "Terrified" in str(recap.sections)) == (True, True)


def test_a_jaunt_in_a_fight_that_unhappens_stays_for_whoever_made_it(table, night, ben, boathouse):
    next_session(table)
    jaunt(table, night, boathouse)
    own, gms, other = (words(table, seat) for seat in (table.seat(night.zoe), "gm", table.seat(ben)))
    assert ("You use Temporal Jaunt" in own, "Zoë uses Temporal Jaunt" in gms, "Jaunt" in other) == (True, True, False)


@pytest.mark.parametrize("is_carried_on_in", [True, False])
def test_play_after_a_jaunt_is_under_its_scene_though_nothing_stays_of_the_other(table, night, ben, is_carried_on_in):
    table.gm("set_scene", title="The quad")
    if not is_carried_on_in:
        next_session(table)
    scene = table.gm("set_scene", title="The boathouse")
    if is_carried_on_in:
        next_session(table)
    jaunt(table, night, scene)
    table.gm("close_choice", choice=night.choice, option=1)
    assert [(title, "decided again" in text) for title, text in account(table, ben)] == [("The quad", True)]


def test_a_clocks_late_words_do_not_say_that_it_has_moved_past_its_count(table, night, ben):
    clock = table.gm("set_clock", title="Fire", segments=4, words=["Smoke."], shown=True).created[0]
    table.gm("tick_clock", clock=clock)
    table.gm("set_scene", title="The pier")
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    assert words(table, table.seat(ben)).endswith("“Fire” stands at 1 of 4. This comes of the clock “Fire”: Smoke.")


def test_what_negative_ite_brings_has_a_paragraph_of_its_own(table, night):
    jaunt(table, night)
    voss, zoe = table.adult("Voss"), table.seat(night.zoe)
    twist = table.gm("complicate", character=night.zoe, text="Your camera is gone from your locker.")
    table.gm("tell_complication", complication=twist.created[0])
    table.insist("approve_jaunt", use=table.use(night.zoe, entry=table.harm(voss, 1).number), text="He ducks.")
    assert "gone from your locker.\n\n" in table.live.recap(zoe, 1).account[-1].text
