"""How a recap tells cards, threads and messages."""

import pytest

from homeroom.table.core.lines import Line, public
from homeroom.table.core.readers import SCREEN
from homeroom.table.story.plot.recaps.old_gists import with_fields
from homeroom.table.story.plot.recaps.recap import recap
from homeroom.table.story.plot.recaps.session import Played
from tests.support.recaps import next_session, words


def test_the_gm_is_told_the_alias_that_a_card_went_under(table, ana):
    card = table.gm("write_note", title="Coach Zimmer", topic="NPCs", alias="The Mascot").created[0]
    table.gm("tell_note", note=card, seat=ana)
    assert table.told()[-1] == "Told to Ana: Coach Zimmer, as the Mascot"
    assert "Ana is told of “Coach Zimmer”, as the Mascot." in table.live.recap("gm", 1).account[0].text


def test_a_reader_is_you_in_what_they_pass_on_write_and_pick(table, ana, ben, write):
    ink = write("Ink")
    table.gm("tell_note", note=ink, seat=ana)
    table.send(ana, "pass_on", note=ink, seat=ben)
    choice = table.gm("pose_choice", text="Keep it?", options=["Yes", "No"], seat=ana).created[0]
    table.send(ana, "vote", choice=choice, option=0)
    assert (
        words(table, ana)
        == "You learn of “Ink”. You pass “Ink” on to Ben. A choice comes up: “Keep it?” You pick “Yes”."
    )
    assert words(table, ben) == "Ana passes “Ink” on to you."
    table.gm("say", text="Run.", to=ben, unknown="Unknown number")
    assert words(table, ben).endswith("An unknown number writes to you: “Run.”")


@pytest.mark.case("C7")
def test_the_card_of_someone_already_met_is_news_to_whoever_is_told_it(table, ana, ben, write):
    dunn = write("Coach Dunn", "Swim coach.", "NPCs", alias="Coach Dunn", foe={"kind": "vamp"})
    table.gm("bring_on", note=dunn)
    table.gm("tell_note", note=dunn, seat=ben)
    assert table.live.recap(ben, 1).account[0].private == [
        "You learn more about Coach Dunn. The card says, “Swim coach.”"
    ]
    assert "Swim" not in words(table, ana)
    assert words(table, "gm").count("Swim coach.") == 1


def test_someone_who_is_renamed_after_their_card_was_told_is_one_person(table, write):
    card = write("Walt Pruitt", "The janitor.", "NPCs", foe={"kind": "vamp"})
    (walt,) = table.gm("bring_on", note=card).created
    table.gm("reveal", character=walt, facets=["name"])
    table.insist("tell_note", note=card)
    table.set(walt, name="Walter Pruitt")
    assert "hear of" not in words(table, "gm")
    next_session(table)
    table.insist("tell_note", note=card)
    table.set(walt, name="Mr. Pruitt")
    assert ["Who was heard of" in table.live.recap("gm", session).sections for session in (1, 2)] == [False, False]


def test_a_card_is_passed_on_between_characters(table, write):
    teen = table.teen("Ana")
    ana, ben = table.seat(teen), table.seat(table.teen("Ben"))
    table.set(teen, name="Tiffany")
    table.gm("tell_note", note=(ink := write("Ink")), seat=ana)
    table.send(ana, "pass_on", note=ink, seat=ben)
    assert words(table, ben) == "Tiffany passes “Ink” on to you."


@pytest.mark.case("C8")
def test_a_card_told_is_no_meeting_and_its_alias_is_no_second_person(table, ana, write):
    varga = write("Coach Varga", "Works nights.", "NPCs", alias="The Clerk", foe={"kind": "vamp"})
    table.gm("bring_on", note=varga)
    for card in (varga, write("Jenny", "Last seen with [[Coach Varga]].", "NPCs")):
        table.gm("tell_note", note=card)
    heard = "hear of Jenny. The card says, “Last seen with the Clerk.”"
    more = "The card says, “Works nights.”"
    assert words(table, ana) == f"You meet the Clerk. You {heard} You learn more about the Clerk. {more}"
    assert words(table, "gm") == (
        f"The group meets Coach Varga (as the Clerk). The group {heard.replace('hear', 'hears', 1)} "
        f"The group learns more about Coach Varga. {more}"
    )
    for seat, name in ((ana, "The Clerk"), ("gm", "Coach Varga")):
        assert table.live.recap(seat, 1).sections == {"Who was there": (name,), "Who was heard of": ("Jenny",)}


def test_a_thread_that_is_told_again_does_not_open_again(table, ana, write):
    jenny, thread = write("Jenny", topic="NPCs"), write("Who is missing?", "Find [[Jenny]].", "Threads")
    table.gm("tell_note", note=thread)
    next_session(table)
    for card in (jenny, thread):
        table.gm("tell_note", note=card)
    told = "There is something to follow up: “Who is missing?” The card says, “Find a certain person.”"
    assert words(table, ana) == told
    assert words(table, ana, 2) == "You hear of Jenny. There is more on “Who is missing?” The card says, “Find Jenny.”"


def test_messages_name_the_gm_and_each_unknown_sender(table, write):
    tiffany = table.teen()
    seat = table.seat(tiffany)
    table.send(seat, "say", text="I hide.", speaker=tiffany, to="gm")
    for name in ("Jenny", "Varga"):
        table.gm("say", text="Run.", to=seat, speaker=write(name, topic="NPCs"), unknown="Unknown number")
    assert words(table, seat).startswith("You tell the Principal in private: “I hide.”")
    assert words(table, "gm") == (
        "Tiffany tells you in private: “I hide.” Jenny, as Unknown number, writes to Tiffany: “Run.” "
        "Varga, as Unknown number, writes to Tiffany: “Run.”"
    )


def test_a_card_that_went_on_to_everyone_is_no_longer_set_apart(table, ana, write):
    ink = write("Green ink")
    table.gm("tell_note", note=ink, seat=ana)
    table.gm("tell_note", note=ink)
    assert [table.live.recap(seat, 1).account[0].private for seat in (ana, "gm")] == [[], []]


def test_cards_keep_their_place_and_are_quoted_whole(table, ana, write):
    text = "It is damp. " * 30 + "It is signed."
    table.gm("tell_note", note=write("A key", "Brass."))
    table.gm("say", text="The desk gives way.")
    table.gm("tell_note", note=write("A letter", text))
    assert (
        words(table, ana) == f"You learn of “A key”. The card says, “Brass.” "
        f"The desk gives way. You learn of “A letter”. The card says, “{text}”"
    )


@pytest.mark.parametrize(("count", "is_quoted"), [(2, True), (7, False)])
def test_each_card_has_its_say_unless_there_is_a_heap_of_them(table, ana, write, count, is_quoted):
    for number in range(count):
        table.gm("tell_note", note=write(f"Key {number}", f"It fits door {number}."))
    assert ("You learn of “Key 1”. The card says, “It fits door 1.”" in words(table, ana)) == is_quoted


def test_the_gm_is_told_who_is_behind_a_number_that_a_player_writes_to(table, ana):
    table.gm("say", text="Run.", to=ana, speaker=table.monster("vamp", name="Laurel"), unknown="Unknown number")
    (thread,) = table.state.story.threads.values()
    table.send(ana, "say", text="Who is this?", to=next(end.id for end in thread.parties if end.id != ana))
    assert words(table, "gm").endswith("Ana writes to an unknown number (really Laurel): “Who is this?”")
    assert words(table, ana).endswith("You write to an unknown number: “Who is this?”")


def test_a_cards_words_stay_with_the_telling_that_they_came_in(table, ana, ben, write):
    table.gm("tell_note", note=(ink := write("Ink", "It is green.")), seat=ana)
    table.send(ana, "pass_on", note=ink, seat=ben)
    table.gm("tell_note", note=ink, seat=ben, text="It is red.")
    assert words(table, "gm") == (
        "Ana is told of “Ink”. The card says, “It is green.” Ana passes “Ink” on to Ben. "
        "Ben is told of “Ink”. The card says, “It is red.”"
    )
    assert (
        words(table, ben)
        == "Ana passes “Ink” on to you. The card says, “It is green.” You learn of “Ink”. The card says, “It is red.”"
    )


def test_a_card_under_an_alias_is_one_telling_for_the_gm(table, ana):
    card = table.gm("write_note", title="Zimmer", topic="NPCs", alias="The Mascot", text="Tall.").created[0]
    table.gm("tell_note", note=card, seat=ana)
    assert words(table, "gm") == "Ana is told of “Zimmer”, as the Mascot. The card says, “Tall.”"


def test_a_thread_that_is_closed_twice_ends_closed(table, ana, write):
    table.gm("tell_note", note=(key := write("The key", "Find it.", "Threads")))
    for closed in (True, False, True):
        table.gm("close_thread", note=key, closed=closed)
    assert words(table, ana).endswith("opens again. The thread “The key” is closed.")


def test_all_that_someone_admits_is_told_and_a_message_to_all_is_not_private():
    said = [
        Line(text=text, kind="talk", label="Tasha", audience=None).noted("revealed", f"Tasha: “{text}”")
        for text in ("I was out.", "I forge passes.")
    ]
    threat = Line(text="Go home.", kind="talk", label="Unknown number", audience=None).noted("messages")
    told = recap("", Played([*said, threat]), SCREEN)
    assert "Tasha says, “I was out.” Tasha says, “I forge passes.”" in told.account[0].text
    assert [*told.sections] == ["What came out", "Messages to everyone"]


def test_someone_who_was_only_heard_of_is_met_and_not_seen_again(table, ana):
    table.gm("tell_note", note=table.gm("write_note", title="Zimmer", topic="NPCs").created[0])
    table.gm("set_scene", title="The gym")
    table.monster("vamp", name="Mr. Voss", alias="Zimmer")
    assert words(table, ana) == "You hear of Zimmer. You meet Zimmer."


def test_a_passing_that_was_stored_without_its_field_gets_it():
    passing = public("Ana passes on to Ben: Ink").noted("learned", sentence="Ana passes “Ink” on to Ben")
    assert with_fields(passing).gist.passes_on == "Ink"


def test_a_thread_that_is_told_to_two_in_private_does_not_open_twice_for_the_gm(table, ana, ben, write):
    thread = write("The key", "Find it.", "Threads")
    for seat in (ana, ben):
        table.gm("tell_note", note=thread, seat=seat)
    assert words(table, "gm") == "Ana is told of “The key”. The card says, “Find it.” Ben is told of “The key”."


def test_a_private_telling_that_came_first_is_not_the_update(table, ana, ben, write):
    tom = write("Old Tom", "First version.", "NPCs")
    table.gm("tell_note", note=tom, seat=ben)
    table.gm("tell_note", note=tom, text="Second version.")
    table.gm("tell_note", note=tom, text="Third version.", seat=ben)
    his, gms = (table.live.recap(seat, 1).account[0] for seat in (ben, "gm"))
    assert his.private == [
        "Earlier in the scene: You hear of Old Tom. The card says, “First version.”",
        "You learn more about Old Tom. The card says, “Third version.”",
    ]
    assert gms.private[0] == "Earlier in the scene: Ben is told of “Old Tom”. The card says, “First version.”"
    assert words(table, ana) == "You hear of Old Tom. The card says, “Second version.”"


@pytest.mark.parametrize("hearer", [None, "Ben"])
def test_a_card_that_came_before_its_person_is_quoted_before_they_are_met(table, ana, ben, write, hearer):
    jenny = write("Jenny", "Plays the oboe.", "NPCs", alias="Jenny", foe={"kind": "vamp"})
    table.gm("tell_note", note=jenny, seat=hearer and ben)
    table.gm("bring_on", note=jenny)
    heard = "You hear of Jenny. The card says, “Plays the oboe.”"
    told = f"You meet Jenny. Earlier in the scene: {heard}" if hearer else f"{heard} You meet Jenny."
    assert words(table, ben) == told


@pytest.mark.parametrize("topic", ["NPCs", "Clues", "Threads"])
def test_two_cards_with_one_title_are_both_told(table, ana, ben, write, topic):
    one, other = (
        table.insist("write_note", title="Ink", text=text, topic=topic).created[0] for text in ("Red.", "Blue.")
    )
    table.gm("tell_note", note=one, seat=ben)
    table.gm("tell_note", note=other)
    assert [words(table, seat).count(word) for seat in ("gm", ben) for word in ("Red.", "Blue.")] == [1] * 4


def test_whom_one_player_has_heard_of_is_still_news_to_the_rest(table, ana, ben, write):
    table.gm("tell_note", note=write("Tom", "A fisherman.", "NPCs"), seat=ben)
    table.gm("set_scene", title="The pier")
    table.gm("tell_note", note=table.insist("write_note", title="Tom", topic="NPCs").created[0])
    assert words(table, "gm").endswith("The group hears of Tom.")
