"""A recap's account of a session, and keeping it true."""

from random import Random

import pytest

from homeroom.table.core.lines import Line, public
from homeroom.table.core.phrases import Mention
from homeroom.table.core.readers import SCREEN
from homeroom.table.story.plot.recaps.excerpts import opening_of
from homeroom.table.story.plot.recaps.old_gists import with_fields
from homeroom.table.story.plot.recaps.recap import recap
from homeroom.table.story.plot.recaps.session import Played
from homeroom.table.story.plot.recaps.worth_telling import is_about
from homeroom.web.drawing.painter import Painter
from tests.support.cove import ZOE, CoveTable
from tests.support.episodes import Evening
from tests.support.recaps import account, next_session, words


def test_a_session_is_told_scene_by_scene_with_each_clock_where_it_ended(table, ana, ben, write):
    clock = table.gm("set_clock", title="The election", segments=6, shown=True).created[0]
    scene = table.gm("prepare_scene", title="The mall", read_aloud="The fountain runs *red*.\n\n- Exits").created[0]
    table.gm("start_scene", scene=scene)
    table.monster("vamp", name="Laurel", alias="Pale girl")
    table.gm("tick_clock", clock=clock)
    table.gm("tell_note", note=write("Green ink", "It smells of iron."), seat=ana)
    table.gm("set_scene", title="The gym")
    choice = table.gm("pose_choice", text="Tell Coach?", options=["Lie", "Tell"]).created[0]
    table.gm("close_choice", choice=choice, option=0)
    table.gm("tick_clock", clock=clock, by=2)
    gym = (
        "The gym",
        "A choice comes up: “Tell Coach?” The group picks “Lie”. The clock “The election” stands at 3 of 6.",
    )
    mall = "The fountain runs red.\n\nYou meet the pale girl."
    assert account(table.live.recap(ben, 1)) == [("The mall", mall), gym]
    for seat, private in ((ana, "You learn of “Green ink”."), ("gm", "Ana is told of “Green ink”.")):
        first, second = table.live.recap(seat, 1).account
        assert (len(first.shared), first.private, second.private) == (
            2,
            [f"{private} The card says, “It smells of iron.”"],
            [],
        )
    assert table.live.recap(ben, 1).sections["Clocks"] == ("The election: 3 of 6",)
    table.gm("edit_recap", session=1, text="You lied.")
    assert account(table.live.recap(ben, 1)) == []
    assert account(table.live.recap(ana, 1)) == [
        ("The mall", "You learn of “Green ink”. The card says, “It smells of iron.”")
    ]


def test_a_players_account_gives_no_name_before_it_is_revealed(table, ben):
    tiffany, coach = table.teen(), table.monster("vamp", name="Coach Zimmer", alias="The Mascot")
    table.fight(tiffany, coach, [6], [1])
    table.gm("reveal", character=coach, facets=["name"])
    table.fight(tiffany, coach, [1], [6])
    table.gm("set_scene", title="The gym")
    for place in ("backstage", "scene"):
        table.insist("move", character=coach, place=place)
    before = "You meet the Mascot. Tiffany wins an exchange with the Mascot, who gets hurt."
    after = "Tiffany clashes with Coach Zimmer, loses an exchange, and gets hurt."
    assert account(table.live.recap(ben, 1)) == [
        ("", f"{before}\n\nThe Mascot turns out to be Coach Zimmer. {after}"),
        ("The gym", "You see Coach Zimmer again."),
    ]


@pytest.mark.case("C7")
def test_someone_met_in_an_earlier_session_is_seen_again_unless_they_wear_a_new_mask(table, ana):
    coach = table.monster("vamp", name="Coach Zimmer", alias="The Mascot")

    def comes_on(**changes):
        table.insist("move", character=coach, place="backstage")
        next_session(table)
        if changes:
            table.set(coach, **changes)
        table.gm("move", character=coach, place="scene")

    comes_on()
    comes_on(alias="The Otter")
    next_session(table)
    table.gm("reveal", character=coach, facets=["name"])
    assert [words(table, ana, session) for session in (1, 2, 3)] == [
        "You meet the Mascot.",
        "You see the Mascot again.",
        "You meet the Otter.",
    ]
    assert words(table, "gm", 3) == "The group sees Coach Zimmer (as the Otter) again."


def test_play_before_a_session_is_started_is_in_that_sessions_recap():
    table = CoveTable(None)

    def titles(session):
        return [chapter.title for chapter in table.live.recap(SCREEN, session).account]

    table.send(table.join("Zoë"), "build", **ZOE, **{"relatives.1.name": "Pia", "relatives.1.tie": "little sister"})
    table.gm("set_scene", title="The pier")
    table.gm("start_session")
    table.insist("end_session")
    table.gm("tell_note", note=table.gm("write_note", title="Ink").created[0])
    table.gm("set_scene", title="The gym")
    assert titles(1) == ["The pier", "Between sessions", "The gym"]
    table.gm("start_session")
    assert (titles(1), titles(2)) == (["The pier", "Between sessions"], ["The gym"])
    assert "Pia" not in words(table, "gm")
    assert table.view(SCREEN).previously.account == table.live.recap(SCREEN, 1).account
    next_session(table)
    assert ([chapter.title for chapter in table.view(SCREEN).previously.account], titles(3)) == (["The gym"], [])
    table.host.close()


def test_a_recap_reads_no_other_session(table, monkeypatch):
    said = []
    for _ in range(3):
        said.append(table.gm("say", text="Hello.").number)
        next_session(table)
    read, as_entry = [], table.live.log.read
    monkeypatch.setattr(table.live.log, "read", lambda row: read.append(row.number) or as_entry(row))
    table.live.recap(SCREEN, 2)
    assert [read.count(number) for number in said] == [0, 1, 0]


@pytest.mark.case("C7")
@pytest.mark.parametrize("is_private", [False, True])
def test_a_consequence_is_tied_to_its_choice_for_those_who_knew_of_it(table, ana, ben, is_private):
    options = [{"text": "Lie", "consequence": "Coach finds out."}, "Tell"]
    choice = table.gm("pose_choice", text="Own up?", options=options, seat=ana if is_private else None).created[0]
    table.gm("close_choice", choice=choice, option=0)
    next_session(table)
    assert table.view(ana).notebook.choices[0].came_of_it == ""
    told = table.gm("settle_consequence", choice=choice, tell=True)
    assert table.told(ana)[-2] == "Coach finds out."
    assert table.told(ana)[-1].endswith("“Own up?” The answer was “Lie”.")
    assert words(table, ana, 2).endswith("comes of a choice: “Own up?” The answer was “Lie”.")
    assert table.view(ana).notebook.choices[0].came_of_it == "Coach finds out."
    assert ("Own up" in table.everything_sent_to(ben) + words(table, ben, 2)) != is_private
    assert ("Choices" in table.live.recap(ben, 2).sections) != is_private
    assert "Coach finds out." in words(table, ben, 2)
    on_tv = Painter(table.live.game, ())(table.view(SCREEN)).partition("tv-notes")[2]
    assert ("Own up? → Lie" in on_tv, "Coach finds out." in on_tv) == (not is_private, not is_private)
    table.undo(told)
    assert table.view(ana).notebook.choices[0].came_of_it == ""
    assert [line.text for line in table.log(ana)[-2].lines] == ["This was taken back."]


def test_a_scene_keeps_its_latest_narration_and_no_table_talk(table, ana):
    table.gm("set_scene", title="The store")
    table.gm("say", text="It is late. " + "Rain falls. " * 25)
    table.gm("say", text="He runs. " + "Doors slam. " * 60 + "He is gone.")
    table.gm("say", text="You agree to meet on Friday. What do you do?")
    table.undo(table.gm("say", text="The roof falls in."))
    for text in ("brb", "/ooc The pizza is here.", "Does anyone want a break?"):
        table.gm("say", text=text)
    table.send(ana, "say", text="I have to leave at ten.")
    table.insist("end_session")
    table.gm("say", text="See you all next week.")
    assert words(table, ana) == f"He runs. {'Doors slam. ' * 26}… He is gone. You agree to meet on Friday."


def test_the_last_two_things_that_the_latest_npcs_said_are_quoted(table, write):
    tiffany, vamp = table.teen(), table.monster("vamp", name="Laurel", alias="Pale girl")
    for name in ("Jenny", "Kip", "Lou"):
        table.gm("say", text="Go home now.", speaker=write(name, topic="NPCs"))
    for text in ("I saw nothing.", "It was Monday.", "He went to meet someone", "Bye.", "/me looks at the door."):
        table.gm("say", text=text, speaker=vamp)
    table.send(table.seat(tiffany), "say", text="We will find him.", speaker=tiffany)
    assert words(table, SCREEN) == (
        "You meet the pale girl. You hear from Jenny. Kip says, “Go home now.” Lou says, “Go home now.” "
        "The pale girl says, “It was Monday. … He went to meet someone.” The pale girl looks at the door."
    )


def test_a_starred_line_is_quoted_once(table, ana):
    said = table.gm("say", text="It was Monday.", speaker=table.monster("vamp"))
    table.send(ana, "star", entry=said.number)
    assert words(table, ana).count("It was Monday.") == 1


@pytest.mark.parametrize(("text", "is_told"), [("Here comes the Clerk.", False), ("The Clerk’s bell rings.", True)])
def test_a_meeting_that_was_just_narrated_is_not_told_again(table, ana, text, is_told):
    table.gm("start_scene", scene=table.gm("prepare_scene", title="The store").created[0])
    table.gm("say", text=text)
    table.monster("vamp", name="Varga", alias="The Clerk")
    assert ("You meet the Clerk." in words(table, ana)) == is_told


def test_being_named_as_a_scene_is_set_is_not_being_met(table, ana):
    table.gm("start_scene", scene=table.gm("prepare_scene", title="The store", read_aloud="Varga is out.").created[0])
    table.monster("vamp", name="Varga", alias="Varga")
    assert "You meet Varga." in words(table, ana)


def test_nobody_meets_their_own_family_and_a_new_name_waits_until_it_is_given(table):
    ana = table.join("Ana")
    table.send(ana, "build", fight="d6", sosh="d6", relatives=[{"name": "Nico", "tie": "little brother"}])
    table.gm("bring_on", note=table.view().desk.notes[-1].id)
    nico = next(one.id for one in table.state.story.cast.values() if one.name == "Nico")
    table.gm("edit_character", character=nico, name="Nicolas")
    assert "Nico shows up. Nico now goes by Nicolas." in words(table, ana)
    assert "meets Nico. Nico now goes by Nicolas." in words(table, "gm")


def test_the_ending_keeps_an_npcs_hook_and_a_choice_that_is_still_to_be_made(table, ana, ben, write):
    vamp = table.monster("vamp", name="Laurel", alias="Pale girl")
    table.gm("say", speaker=vamp, text=f"{'It is a long story. ' * 12}Ask your mother.")
    table.gm("say", text="The lamp goes out.")
    table.gm("tell_note", note=write("Green ink"))
    made, _, _ = (
        table.gm("pose_choice", text=text, options=["Yes", "No"], seat=seat)
        for text, seat in (("Hide?", None), ("Run?", None), ("Confess?", ana))
    )
    table.gm("close_choice", choice=made.created[0], option=0)
    next_session(table)
    hook, narration, left = table.view(ben).previously.account[-1].ending
    assert (hook.endswith("… Ask your mother.”"), narration) == (True, "The lamp goes out.")
    assert left == "A choice is still to be made: “Run?”"
    assert ["Confess" in words(table, seat) for seat in (ana, ben, SCREEN)] == [True, False, False]
    assert words(table, "gm").endswith("A choice for Ana is still to be made: “Confess?”")


def test_a_return_to_a_scene_says_so_in_its_heading(table):
    for title in ("The mall", "The gym", "The mall"):
        table.gm("set_scene", title=title)
    assert [chapter.title for chapter in table.live.recap(SCREEN, 1).chapters] == [
        "The mall",
        "The gym",
        "The mall (continued)",
    ]


def test_whoever_missed_a_session_is_not_said_to_have_met_anyone(table, ana, ben):
    next_session(table)
    table.monster("vamp", name="Laurel", alias="A tall girl")
    table.send(ana, "say", text="Hello.")
    assert [words(table, seat, 2) for seat in (ana, ben)] == [
        "You meet the tall girl.",
        "The group meets the tall girl.",
    ]


def test_a_nature_is_left_unsaid_where_the_readers_name_for_them_says_it(table, ana):
    table.gm("reveal", character=table.monster("vamp", name="Vamp", alias="Pale girl"), facets=["nature"])
    assert words(table, "gm").endswith("The vamp stands revealed.")
    assert words(table, ana).endswith("The pale girl stands revealed as a Vamp.")


def test_the_gm_is_told_who_did_a_reading_and_its_reader_is_you():
    table = CoveTable(None)
    wren, zoe = table.student("Wren", "Read Thoughts", RSIL=2), table.student("Zoë", "Temporal Jaunt")
    table.gm("start_session")
    table.gm("allow_aspect", use=table.use(wren, target=table.adult(), text="Who pays"), text="The mayor.")
    table.set(zoe, negative_ite=1)
    table.gm("complicate", character=zoe, text="The bus leaves early.", tell_now=True)
    gm, hers = words(table, "gm"), words(table, table.seat(zoe))
    table.host.close()
    assert "Wren reads Mr. Voss’s surface thoughts, asking “Who pays”. The answer: The mayor." in gm
    assert hers.endswith("Your negative Ité comes due: The bus leaves early.")


def test_an_episodes_recap_is_headed_as_one():
    evening = Evening("sweet-valley-hell").begin()
    titles = [evening.live.recap(SCREEN, session).title for session in (0, 1)]
    evening.host.close()
    assert titles == ["Thursday: Before the first session", "Thursday: Episode 1"]


def test_an_option_that_is_a_line_of_speech_is_quoted_once(table, ana):
    choice = table.gm("pose_choice", text="What do you say?", options=["“Stay”", "“Go”"]).created[0]
    table.gm("close_choice", choice=choice, option=0)
    assert words(table, ana).endswith("You pick “Stay”.")


def test_whoever_sits_down_after_a_session_was_not_in_it(table, ana):
    table.monster("vamp", name="Laurel")
    table.insist("end_session")
    assert words(table, table.join("Cy")) == "The group meets the video store clerk."


def test_a_cut_never_lands_inside_a_quotation(table, ana):
    table.gm("say", text="Doors slam. " * 60 + "“I know. I was there.”")
    assert words(table, ana).endswith("Doors slam. … “I know. I was there.”")


def test_what_stands_of_a_scene_that_the_gm_undid_is_not_told_as_taken_back(table, ana):
    table.gm("set_scene", title="The pool")
    slip = table.gm("set_scene", title="The mall")
    table.gm("say", text="A shape comes out of the water.")
    table.undo(slip)
    assert [chapter.title for chapter in table.live.recap(ana, 1).account if chapter.text] == ["The pool"]


def test_a_scene_that_was_undone_is_gone_and_play_stays_in_the_one_before(table, ana):
    table.gm("set_scene", title="The gym")
    scene = table.gm("prepare_scene", title="The mall", read_aloud="The fountain runs red.").created[0]
    table.undo(table.gm("start_scene", scene=scene))
    table.gm("say", text="The bell rings twice.")
    assert account(table.live.recap(ana, 1)) == [("The gym", "The bell rings twice.")]


def test_a_later_session_that_sets_no_scene_has_a_heading(table, ana):
    next_session(table)
    table.gm("say", text="The bell rings twice.")
    assert account(table.live.recap(ana, 2)) == [("Picking up from last time", "The bell rings twice.")]


def test_gists_that_were_stored_without_their_fields_get_them():
    renamed = public("Bo now goes by Al.").but(unmasks=Mention(id="1", name="Al", alias="Bo")).noted("revealed")
    sentence = "A choice is open again: “Stay?” The answer had been “No”"
    reopened = public("Stay?").but(label="The choice is open again").noted("chose", sentence=sentence)
    assert (with_fields(renamed).gist.is_a_rename, with_fields(reopened).gist.old_answer) == (True, "No")


@pytest.mark.parametrize("is_solo", [True, False])
def test_what_is_private_stays_where_it_happened_for_one_player_alone(is_solo):
    own = Line(text="Your luck turns.", audience=("ana",)).noted("uncanny")
    lines = [own, public("The foe gives up.").noted("ended")]
    (chapter,) = recap("Episode 1", Played(lines, is_solo=is_solo), "ana").account
    assert chapter.text.startswith("Your luck turns.") == is_solo


def test_one_player_alone_is_told_once_that_time_runs_backward():
    who = Line(text="You turn time back.", audience=("ana",)).noted("uncanny")
    lines = [public("Time runs backward.", "rewind").noted("uncanny"), who]
    assert account(recap("Episode 1", Played(lines, is_solo=True), "ana")) == [("", "Time runs backward.")]


@pytest.fixture(scope="module")
def episode():
    """The recap of a whole one, its mystery, and the lines of its log."""
    evening = Evening("sweet-valley-hell", seed=4).begin()
    mystery = evening.case.mystery
    evening.play_at_random(Random(2), patience=0.95)
    entries = evening.live.log.entries(0, backwards=False)
    lines = [line for entry in entries for fact in entry.standing() for line in fact.lines]
    told = evening.live.recap(SCREEN, 1)
    evening.host.close()
    return told, mystery, lines


def test_an_episodes_recap_ends_on_the_seasons_hook(episode):
    told, mystery, _ = episode
    assert told.account[-1].shared[-1] == opening_of(mystery.afterwards, 10_000) != ""


def test_a_move_that_came_to_nothing_is_left_out(episode):
    told, _, lines = episode
    dead_ends = [opening_of(line.text, 10_000) for line in lines if is_about(line, "dead_end")]
    assert dead_ends
    assert not [words for words in dead_ends if any(words in chapter.text for chapter in told.account)]


def test_a_collapse_is_told_once_to_a_player_alone():
    fall = public("Wren collapses.").noted("fell")
    why = Line(text="Wren collapses from the strain.", audience=("ana",)).noted("uncanny")
    assert account(recap("", Played([fall, why], is_solo=True), "ana")) == [("", "Wren collapses.")]


def test_an_answer_that_was_undone_at_once_is_not_told(table, ana):
    choice = table.gm("pose_choice", text="Stay?", options=["Yes", "No"]).created[0]
    table.undo(table.gm("close_choice", choice=choice, option=0))
    table.gm("close_choice", choice=choice, option=1)
    assert words(table, ana) == "A choice comes up: “Stay?” You pick “No”."


def test_the_lists_have_one_name_for_someone_who_is_unmasked_and_then_renamed(table, ana):
    coach = table.monster("vamp", name="Zimmer", alias="The Mascot")
    table.gm("reveal", character=coach, facets=["name"])
    table.gm("say", speaker=coach, text="Go home now.")
    table.set(coach, name="Coach Zimmer")
    sections = table.live.recap(ana, 1).sections
    assert (sections["Who was there"], sections["Who spoke"]) == (("Coach Zimmer",), ("At the table: Coach Zimmer",))


@pytest.mark.parametrize("sessions_later", [1, 2])
def test_an_answer_that_is_undone_in_a_later_session_leaves_the_recap(table, ana, sessions_later):
    choice = table.gm("pose_choice", text="The keys?", options=["Keep them", "Return them"]).created[0]
    vote = table.send(ana, "vote", choice=choice, option=0)
    for _ in range(sessions_later):
        next_session(table)
    assert "Keep them" in words(table, ana)
    table.undo(vote)
    assert words(table, ana) == "A choice is still to be made: “The keys?”"
    assert "Keep them" not in str(table.state.story.previously)


def test_a_scene_that_is_started_where_play_already_is_does_not_put_its_words_first(table, ana):
    table.gm("set_scene", title="The gym")
    table.gm("reveal", character=table.monster("vamp", name="Zimmer", alias="The Mascot"), facets=["name"])
    table.insist("start_scene", scene=table.gm("prepare_scene", title="The gym", read_aloud="All stare.").created[0])
    assert words(table, ana) == "You meet the Mascot. The Mascot turns out to be Zimmer. All stare."
