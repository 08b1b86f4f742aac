"""The controls that an episode's pages are sent."""

import json
import re
from importlib.resources import files
from random import Random

import pytest

from homeroom.table.core.readers import SCREEN
from homeroom.web.drawing.panels import dialog as draw_dialog
from tests.support.cove_case import CoveEvening, cove_pack
from tests.support.episode_pages import Page
from tests.support.episodes import Evening
from tests.support.small_case import TITLE
from tests.support.valley_evenings import ValleyEvening

FRAME = (files("homeroom.web") / "templates/table.html").read_text("utf-8")


IN_THE_MENU = ("mark_away", "pass_on")


DIALOGS = ("look-around", "use-powers", "where-next", "hang-out", "accusation", "hint")


def opens_nothing(evening, view, drawn):
    """The dialogs and panes that a button names, but that are neither on the page nor drawn when asked for."""
    wanted = {*re.findall('data-open="(.+?)"', drawn), *(f"pane-{p}" for p in re.findall('data-pane="(.+?)"', drawn))}
    # The invite is drawn by the server, which has the link.
    missing = wanted - {"invite", *re.findall(r'(?: id=|kit.dialog\()"(.+?)"', drawn + FRAME)}
    return {id for id in missing if not draw_dialog(evening.live.game, view, (), id)}


@pytest.mark.parametrize(("game", "players"), [("sweet-valley-hell", 1), ("vitality-is-bizaare", 2)])
def test_every_move_of_a_whole_episode_is_on_the_page_and_every_button_opens_something(game, players):
    evening, chance = Evening(game, players), Random(3)
    seat = evening.seats[0]
    page, tv = Page(evening, seat), Page(evening, SCREEN)
    while evening.episode.status in ("gathering", "playing"):
        evening.pick_at_random(chance, patience=0.9)
        drawn, view = page.now(), evening.view(seat)
        for dialog in (dialog for dialog in DIALOGS if f'data-open="{dialog}"' in drawn or dialog in DIALOGS[-2:]):
            drawn += page.opened(dialog)
        tv.now()
        assert opens_nothing(evening, view, drawn) == set()
        is_asked = any(prompt.mine for prompt in view.prompts) or view.episode.votes
        wanted = {move.command["type"] for move in view.moves if move.kind not in IN_THE_MENU and not is_asked}
        assert {type for type in wanted if f'"{type}"' not in drawn} == set()
    assert "What really happened" in page.now("episode")
    assert "What really happened" in tv.now("feature")


def test_whoever_has_not_taken_the_case_is_told_who_waits():
    evening = Evening("sweet-valley-hell", 2)
    evening.agree("begin_episode", adventure="new")
    page = Page(evening, evening.seats[0])
    assert "waiting for you" not in page.now("script")
    evening.send(evening.seats[1], "go_on")
    assert 'data-alert="Ben is ready, and waiting for you."' in page.now("script")


@pytest.mark.parametrize(("game", "gm"), [("sweet-valley-hell", "Principal"), ("vitality-is-bizaare", "Director")])
def test_with_no_gm_a_sheet_names_none_and_the_menu_is_marked(game, gm):
    evening = Evening(game).begin()
    page = Page(evening, evening.seats[0])
    assert "For you, and no other player." in page.now("side")
    assert f"and the {gm}" not in page.now("side")
    assert "data-no-gm" in page.now("menu")
    assert "it can bring trouble" in page.opened("hint")
    evening.gm("hand_over", duty="off")
    assert f"For you and the {gm}." in page.now("side")
    assert "data-no-gm" not in page.now("menu")


def test_foes_that_are_alike_share_one_card_of_what_is_known():
    evening = ValleyEvening(2).begin(ambush=[{"kind": "dead-walker", "alias": "Drummer", "count": 2}, {"kind": "vamp"}])
    evening.go()
    stage = Page(evening, evening.seats[0]).now("stage")
    assert (stage.count("<small><b>Weakness:"), "<b>Drummer and the other drummer</b>" in stage) == (2, True)
    assert stage.count("once-picked") == 3


def test_the_next_episode_is_started_from_above_its_options_and_no_fold():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    case = evening.case
    innocent = next(name for name in case.mystery.who.names if name != case.answer("who"))
    evening.agree("accuse", who=innocent, what=case.answer("what"), where=case.answer("where"))
    card = Page(evening, evening.seats[0]).now("episode").partition("Next time…")[2]
    assert card.index("Start the next episode") < card.index("<details") < card.index("How hard")


def test_with_no_gm_there_is_none_to_whisper_to():
    evening = Evening("vitality-is-bizaare", 2)
    talk = Page(evening, evening.seats[0]).now("talk")
    assert (re.findall("Whisper to ([^<]+)", talk), "The Director can read" in talk) == (["Ben"], False)


@pytest.mark.parametrize(("game", "title"), [("sweet-valley-hell", "Principal"), ("vitality-is-bizaare", "Director")])
def test_with_no_gm_none_is_said_to_read_or_take_messages(game, title):
    evening = Evening(game, 2).begin()
    page, newcomer = Page(evening, evening.seats[0]), Page(evening, evening.join("Cy"))
    assert f"the {title}" not in page.now("threads", "tools") + page.opened("own-tie") + newcomer.now("stage")
    contacts = re.findall(r'<option value="([^"]+)"', page.opened("new-thread"))
    assert contacts == [evening.seats[1], newcomer.seat]


def test_a_lead_to_an_account_is_not_said_to_come_after_that_account():
    changes = {TITLE: {"leads": ["Talk about Dot"]}, "Talk about Dot": {"about": "night"}}
    evening = CoveEvening(pack=cove_pack(changes)).start()
    shown = Page(evening, evening.seats[0]).now("episode")
    assert ("Ask Coach about the night" in shown, "After that" in shown) == (True, False)


def test_with_no_gm_a_blow_is_met_with_the_best_way_of_fighting_picked():
    ambush = cove_pack({"Walkers": {"at": 1, "foes": [{"kind": "adult", "name": "A big man"}]}})
    evening = CoveEvening(pack=ambush, attributes={"STR": 4, "RSIL": 1, "WILL": 2, "PERC": 3}).start()
    evening.agree("go", place="The diner")
    if not evening.options("oppose"):
        evening.tap("pass")
    story = evening.state.story
    assert story.modifier(evening.student(), "Jock") > story.modifier(evening.student(), "RFLX")
    asked = Page(evening, evening.seats[0]).now("asks", "prompts")
    assert re.findall(r'name="using" value="([^"]+)"[^>]*checked', asked) == ["Jock"]


def test_a_trip_that_a_power_has_made_free_is_said_to_be():
    evening = CoveEvening("Jaunt").start()
    page = Page(evening, evening.seats[0])
    assert "A trip takes 1 tick" in page.opened("where-next")
    evening.tap("use_power")
    assert "This trip is free" in page.opened("where-next")


def test_a_fault_stays_above_the_story_with_its_ways_out():
    evening = Evening("sweet-valley-hell").begin()
    evening.gm("report_fault")
    assert "End this episode" in Page(evening, evening.seats[0]).now("prompts")


def test_prepared_scenes_are_played_through_with_no_case_file():
    evening = Evening("sweet-valley-hell")
    evening.gm("load_pack", text='game = "sweet-valley-hell"\ntitle = "Errands"\n[[scenes]]\ntitle = "The mall"\n')
    evening.agree("begin_episode", adventure="scenes")
    page = Page(evening, evening.seats[0])
    assert ("Go on" in page.now("script"), page.now("case")) == (True, "")
    evening.agree("go_on")
    assert "The end" in page.now("episode")


def test_whoever_waits_for_a_roll_is_told_for_whom_and_can_say_that_they_have_left():
    evening = Evening("sweet-valley-hell", 2).begin()
    ana, ben = evening.seats
    evening.take(ana, evening.view(ana).moves_of("look")[0])
    bars = [Page(evening, seat).now("script") for seat in (ana, ben)]
    assert [("Waiting for Ana" in bar, "Has someone left?" in bar) for bar in bars] == [(False, False), (True, True)]


def test_a_player_can_vote_for_another_start():
    evening = Evening("sweet-valley-hell", 2)
    evening.send(evening.seats[1], "begin_episode")
    assert 'form="begin-form">Vote for my own picks' in Page(evening, evening.seats[0]).now("script")


def test_the_form_shows_a_players_own_vote():
    evening = Evening("sweet-valley-hell", 2)
    evening.send(evening.seats[1], "begin_episode", level="hard")
    forms = [Page(evening, seat).now("episode") for seat in evening.seats]
    assert ['value="hard" checked' in form for form in forms] == [False, True]


def test_the_epilogue_links_to_its_recap():
    evening = CoveEvening().start().to_showdown()
    evening.agree("run_away")
    assert f'/recap/{evening.state.story.session}">Read this' in Page(evening, evening.seats[0]).now("episode")


def test_a_lead_that_waits_for_an_account_is_shown_under_it():
    evening = CoveEvening(pack=cove_pack({TITLE: {"leads": ["Talk about Dot"]}})).start()
    page = Page(evening, evening.seats[0])
    assert "<small>first step of your lead</small>" in page.now("episode")
    assert "After that:</b> Ask Coach about Dot" in page.now("episode")
    evening.do("ask_about", person="Coach", about="night")
    assert ("After that" in page.now("episode"), "Ask Coach about Dot" in page.now("episode")) == (False, True)


def test_a_foe_who_only_listens_is_not_shown_as_having_a_turn():
    evening = CoveEvening().start().to_showdown()
    page = Page(evening, evening.seats[0])
    assert "Brent" not in re.search("Turn order.*?</ol>", page.now("stage"), re.DOTALL)[0]
    evening.tap("fight", 1, 20)
    assert "Brent" in re.search("Turn order.*?</ol>", page.now("stage"), re.DOTALL)[0]


def test_the_showdown_says_how_many_edges_and_prices_there_are_and_what_each_does():
    evening = ValleyEvening().begin()
    page = Page(evening, evening.seats[0])
    assert "So far you have no edges or prices." in page.opened("accusation")
    evening.accuse(where=False)
    assert 'data-open="stakes"' in page.now("scene")
    stakes = page.opened("stakes")
    assert "You have 1 edge.</b> For each, you get 1 more Pop" in stakes
    assert "You have 1 price to pay.</b> For each, the baddies get 1 Pop and $100 more" in stakes


def test_a_suspects_entry_has_the_clues_that_name_them_and_no_others():
    evening = CoveEvening(pack=cove_pack({TITLE: {"leads": ["Talk about Dot"]}})).start()
    page = Page(evening, evening.seats[0])
    assert "She fears heights." not in page.now("candidates-who")
    evening.tap("hear", words="Coach")
    evening.tap("ask_about", words="Coach", about="Dot")
    entries = page.now("candidates-who").split('class="candidate"')
    assert [re.findall(r'"Out: (\w+)"', entry) for entry in entries if "She fears heights." in entry] == [["Dot"]]


def test_when_a_best_friend_falls_they_are_named_and_first_aid_is_one_of_the_turns_ways():
    evening = CoveEvening()
    evening.send(evening.seats[0], "bring_friend", name="Mateo")
    mateo = next(one.id for one in evening.state.story.cast.values() if one.name == "Mateo")
    evening.start().to_showdown()
    evening.gm("harm", character=mateo, damage="99")
    page = Page(evening, evening.seats[0])
    assert "Mateo is unconscious and bleeding. It’s up to the others now." in page.now("stage")
    assert "stops the bleeding, and takes this turn" in page.now("asks")
    assert "First aid stops the bleeding" not in page.now("stage")
    evening.tap("first_aid", 20, words="First aid for Mateo")
    assert not evening.state.story.is_bleeding(evening[mateo])


def test_the_bar_says_who_is_down_in_place_of_moves_that_they_cannot_make():
    evening = CoveEvening().start()
    evening.gm("harm", character=evening.students[0], damage="99")
    bar = Page(evening, evening.seats[0]).now("script")
    assert ("Ana is down" in bar, "left here" in bar, "look-around" in bar) == (True, False, False)


def test_the_accusation_starts_from_a_friends_picks():
    evening = CoveEvening("Jaunt", "Jaunt").start()
    evening.send(evening.seats[1], "accuse", who="Dot", what="A demon", where="The pool")
    form = Page(evening, evening.seats[0]).opened("accusation")
    assert re.findall(r'value="([^"]+)"[^>]* checked', form) == ["Dot", "A demon", "The pool"]
    assert form.count("Ben’s pick") == 3


@pytest.mark.parametrize(("words", "is_marked"), [("Shells from the hiding place.", True), ("A heap.", False)])
def test_a_clue_opens_on_where_only_by_its_words(words, is_marked):
    evening = CoveEvening(pack=cove_pack().replace("A heap of them.", words)).start()
    evening.tap("look", words="Bleachers")
    evening.tap("roll_task", 20)
    assert ("data-about-where" in Page(evening, evening.seats[0]).now("clues-in-hand")) == is_marked


def test_a_turn_rolls_at_a_tap_and_takes_a_real_die_under_one_fold():
    evening = CoveEvening().start().to_showdown()
    in_sight, folded = Page(evening, evening.seats[0]).now("asks").split("Another way")
    assert ('"type": "attempt"' in in_sight, 'name="face"' in in_sight) == (True, False)
    form = re.search('<form id="standoff-real-form".*?</form>', folded, re.DOTALL)[0]
    ways = re.findall("form=\"standoff-real-form\" data-send='(.*?)'", in_sight + folded)
    assert 'name="face"' in form
    assert folded.index("</details>") < folded.index("Real dice")
    rolls = [way.command for way in (*evening.options("talk"), *evening.options("fight"))]
    assert sorted(map(json.loads, ways), key=rolls.index) == rolls
    evening.tap("talk", 20, face=1)
    assert evening.standoff.slips == 1


def test_a_turn_in_a_talk_down_takes_real_dice_for_a_roll_or_a_cost():
    evening = CoveEvening("Read Thoughts").start().to_showdown()
    assert [field.name for field in evening.options("talk")[0].inputs] == ["face"]
    form = re.search('<form id="standoff-cost-form".*?</form>', Page(evening, evening.seats[0]).now(), re.DOTALL)[0]
    assert 'name="cost_faces"' in form


def test_hanging_out_asks_whose_scene_it_is():
    evening = Evening("vitality-is-bizaare", 2).begin(adventure="starter")
    ana, ben = (evening.state.story.own_character(seat) for seat in evening.seats)
    asked = Page(evening, evening.seats[0]).opened("hang-out")
    assert asked.index("Whose scene") < asked.index(ana.name) < asked.index(ben.name)
    evening.agree("hang_out", character=ben.id)
    you, friend = next(iter(evening.progress.names.values()))
    assert (you, friend.startswith("your")) == (ben.name, False)


def test_an_epilogue_shows_who_has_voted_and_the_notebook_who_did_it():
    evening = Evening("sweet-valley-hell", 2).begin(adventure="new")
    case, (ana, ben) = evening.case, (Page(evening, seat) for seat in evening.seats)
    if case.culprit.part.at != evening.progress.place:
        evening.agree("go", place=case.culprit.part.at)
    assert "Turned out" not in ana.now()
    innocent = next(name for name in case.mystery.who.names if name != case.answer("who"))
    evening.agree("accuse", who=innocent, what=case.answer("what"), where=case.answer("where"))
    (page,) = (page for page in ana.now().split('<article class="nb-page') if "Turned out" in page)
    assert (case.answer("who") in page, f"the culprit in “{case.title}”" in page) == (True, True)
    evening.send(evening.seats[0], "begin_episode")
    assert "You have voted. Waiting for Ben." in ana.now("episode")
    assert "Start the next episode" not in ana.now("episode")
    assert "Start the next episode" in ben.now("episode")


def test_the_solution_shows_which_half_of_a_proof_was_held():
    evening = CoveEvening().start()
    evening.tap("hear", words="Coach")
    evening.do("ask_about", person="Coach", about="Dot")
    evening.agree("accuse", who="Dot", what="A vamp", where="The attic")
    page = Page(evening, evening.seats[0]).now()
    assert (page.count("partly found"), "You had only “Talk about Dot”" in page) == (1, True)
