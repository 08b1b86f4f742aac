"""What an episode's pages are sent. The browser's tests have how they look and are paced."""

import html
import json
import re
from importlib.resources import files
from random import Random

import pytest

from homeroom.host.standing_in import StandIn
from homeroom.table.core.readers import SCREEN
from homeroom.web.drawing.painter import Painter
from homeroom.web.drawing.panels import dialog as draw_dialog
from tests.support.cove_case import CoveEvening, cove_pack
from tests.support.episodes import Evening
from tests.support.small_case import TITLE
from tests.support.valley_evenings import ValleyEvening

FRAME = (files("homeroom.web") / "templates/table.html").read_text("utf-8")
IN_THE_MENU = ("mark_away", "pass_on")
DIALOGS = ("look-around", "use-powers", "where-next", "accusation", "hint")


class Page:
    def __init__(self, evening, seat):
        self.evening, self.seat = evening, seat
        self.paint, self.panels, self.slots = Painter(evening.live.game, ()), {}, {}

    def now(self, *slots):
        """What is in those slots, or in any."""
        message = json.loads(self.paint(self.evening.view(self.seat)) or "{}")
        self.panels |= message.get("panels", {})
        self.slots |= message.get("slots", {})
        return html.unescape(
            "".join(self.panels[id] for slot in slots or self.slots for id in self.slots.get(slot, ()))
        )

    def opened(self, dialog):
        self.paint.open(dialog)
        self.now()
        return html.unescape(self.panels.get(f"panel-{dialog}", ""))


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


def test_the_telling_leaves_out_votes_and_what_the_stage_shows():
    evening = Evening("sweet-valley-hell", 2).begin()
    page = Page(evening, evening.seats[0])
    log, told = page.now("log"), page.now("passages")
    about = next(person.about for person in evening.episode.people if person.place == evening.episode.place)
    for words in ("Ben votes", "shows up", about[:30]):
        assert (words in log, words in told) == (True, False)


def test_whoever_has_not_taken_the_case_is_told_who_waits():
    evening = Evening("sweet-valley-hell", 2)
    evening.agree("begin_episode", adventure="new")
    page = Page(evening, evening.seats[0])
    assert "waiting for you" not in page.now("script")
    evening.send(evening.seats[1], "go_on")
    assert 'data-alert="Ben is ready, and waiting for you."' in page.now("script")


def test_a_move_and_its_answer_are_painted_together(monkeypatch):
    evening = Evening("sweet-valley-hell").begin()
    seat, page = evening.seats[0], Page(evening, evening.seats[0])
    page.now()
    with monkeypatch.context() as asleep:
        asleep.setattr(StandIn, "play", lambda *_: None)
        evening.take(seat, evening.view(seat).moves_of("hear")[0])
        assert "about the night." not in page.now("passages")
        assert "about the night." in Page(evening, seat).now("passages")
        evening.gm("report_fault")
        assert "about the night." in page.now("passages")
    evening.send(seat, "retry")
    assert next(person.account for person in evening.episode.people if person.account)[:20] in page.now("passages")


def test_a_move_whose_answer_cant_be_stored_is_painted_without_it(monkeypatch):
    evening = Evening("sweet-valley-hell").begin()
    seat, page = evening.seats[0], Page(evening, evening.seats[0])
    monkeypatch.setattr(StandIn, "play", lambda *_: None)
    shown = []
    with evening.live.presence.listening(seat, lambda: shown.append(page.now("passages"))):
        evening.take(seat, evening.view(seat).moves_of("hear")[0])
    assert ["about the night." in passages for passages in shown] == [False, False, True]


def test_entries_are_drawn_again_when_a_gm_hands_over(table):
    ana = table.join("Ana")
    table.send(ana, "say", text="Hi")
    page = Page(table, ana)
    assert "Ask the Principal to undo" in page.now("log")
    table.gm("hand_over", duty="all")
    assert "Ask the Principal to undo" not in page.now("log")


@pytest.mark.parametrize(("game", "gm"), [("sweet-valley-hell", "Principal"), ("vitality-is-bizaare", "Director")])
def test_with_no_gm_a_sheet_names_none_and_the_menu_can_say_why_things_stand(game, gm):
    evening = Evening(game).begin()
    page = Page(evening, evening.seats[0])
    assert "For you, and no other player." in page.now("side")
    assert f"and the {gm}" not in page.now("side")
    assert 'data-why-no-undo="Nothing can be taken back just now.' in page.now("menu")
    assert "it can bring trouble" in page.opened("hint")
    evening.gm("hand_over", duty="off")
    assert f"For you and the {gm}." in page.now("side")
    assert "data-why-no-undo" not in page.now("menu")


def test_foes_that_are_alike_share_one_card_of_what_is_known():
    evening = ValleyEvening(2).begin(ambush=[{"kind": "dead-walker", "alias": "Drummer", "count": 2}, {"kind": "vamp"}])
    evening.go()
    stage = Page(evening, evening.seats[0]).now("stage")
    assert (stage.count("<small><b>Weakness:"), "<b>About Drummer, Drummer 2</b>" in stage) == (2, True)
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


def test_the_notebook_sets_an_earlier_episode_apart():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    seat, title = evening.seats[0], evening.episode.title
    evening.take(seat, evening.view(seat).moves_of("hear")[0])
    account = next(person.account for person in evening.episode.people if person.account)[:30]
    page = Page(evening, seat)
    assert account in page.now("nb-people", "nb-clues")
    innocent = next(name for name in evening.case.mystery.who.names if name != evening.case.answer("who"))
    evening.agree("accuse", who=innocent, what=evening.case.answer("what"), where=evening.case.answer("where"))
    evening.agree("begin_episode", adventure="new")
    old = page.now("nb-earlier")
    assert (account in old, f"Old case: {title}" in old) == (True, True)
    assert account not in page.now("nb-people", "nb-clues")
    assert "data-entry" not in old


def test_an_earlier_episodes_solution_can_be_opened_during_the_next():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    case, page = evening.case, Page(evening, evening.seats[0])
    assert page.opened(f"old-case-{evening.state.story.casebook.episode.began}") == ""
    innocent = next(name for name in case.mystery.who.names if name != case.answer("who"))
    evening.agree("accuse", who=innocent, what=case.answer("what"), where=case.answer("where"))
    solution = evening.episode.solution
    evening.begin(adventure="new")
    assert (evening.episode.solution, evening.episode.past[0].solution) == (None, solution)
    (dialog,) = re.findall(r'data-open="(old-case-\d+)"', page.now("case-pages"))
    shown = page.opened(dialog)
    for words in (case.title, case.mystery.who.text, f"You said: {innocent}", solution.proofs[0].because):
        assert words in shown


def test_a_scene_introduces_its_friend_and_its_choice_is_told_once_and_openly():
    evening = Evening("vitality-is-bizaare").begin(adventure="new")
    seat = evening.seats[0]
    evening.take(seat, evening.view(seat).moves_of("hang_out")[0])
    (choice,) = evening.state.story.choices.values()
    evening.send(seat, "vote", choice=choice.id, option=0)
    told, part = Page(evening, seat).now("passages"), evening.case.events[evening.progress.event].part
    you, friend = evening.progress.names[evening.progress.event]
    assert f"{friend} is {you}’s {part.relations[0]}." in told
    angst = evening.state.story.own_character(seat).angst
    scene = re.sub(f"<p>.*Private.*{angst}", "", told)
    assert (told.count(choice.options[0].text), "Private" in scene, f"{choice.text}:" in told) == (1, False, False)
    assert f"<small>{choice.text}</small><br><b>The choice:</b> {choice.options[0].text}" in scene
    assert told.index(angst) < told.index(f"{friend} is {you}’s")


def test_an_angst_is_introduced_once_and_only_to_its_player():
    evening = Evening("vitality-is-bizaare", 2).begin(adventure="new")
    angsts = [evening.state.story.own_character(seat).angst for seat in evening.seats]
    chance, told = Random(1), ["", ""]
    while "carrying around" not in told[0]:
        evening.pick_at_random(chance, patience=1)
        told = [Page(evening, seat).now("passages") for seat in evening.seats]
    assert sorted(told[reader].count(angsts[reader]) for reader in (0, 1)) == [0, 1]
    assert (angsts[0] in told[1], angsts[1] in told[0]) == (False, False)


def test_the_epilogue_keeps_its_place_in_the_telling_once_the_next_episode_has_begun():
    evening = Evening("sweet-valley-hell", 2).begin(adventure="new")
    case, page = evening.case, Page(evening, evening.seats[0])
    innocent = next(name for name in case.mystery.who.names if name != case.answer("who"))
    evening.agree("accuse", who=innocent, what=case.answer("what"), where=case.answer("where"))
    assert "What really happened" not in page.now("passages")
    evening.agree("begin_episode", adventure="new")
    told = page.now("passages")
    order = ("The accusation", case.mystery.escaped[:20], f"You said: {innocent}", "proved it", evening.episode.title)
    assert (places := [told.rindex(words) for words in order]) == sorted(places)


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


def test_a_lead_that_waits_for_an_account_is_shown_under_it():
    evening = CoveEvening(pack=cove_pack({TITLE: {"leads": ["Talk about Dot"]}})).start()
    page = Page(evening, evening.seats[0])
    assert "After that:</b> Ask Coach about Dot" in page.now("episode")
    evening.do("ask_about", person="Coach", about="night")
    assert ("After that" in page.now("episode"), "Ask Coach about Dot" in page.now("episode")) == (False, True)


def test_a_choice_on_a_trip_is_shown_as_on_the_way():
    evening = CoveEvening().start()
    page = Page(evening, evening.seats[0])
    evening.agree("go", place="The diner")
    evening.agree("go", place="The gym")
    assert "On the way: The gym" in page.now("telling")
    evening.send(evening.seats[0], "vote", choice=evening.progress.choice, option=0)
    assert "On the way" not in page.now("telling")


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
    evening.tap("first_aid", 20, words="First aid for Mateo")
    assert not evening.state.story.is_bleeding(evening[mateo])


def test_a_cost_that_is_rolled_is_captioned_with_its_dice_alone():
    evening = CoveEvening("Telekinetic Blast").start().to_showdown()
    evening.tap("aspect", 3)
    lines = [line for entry in evening.log(evening.seats[0]) for line in entry.lines]
    assert [throw.caption for line in lines for throw in line.throws if throw.who == "The cost"] == ["1d10"]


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


def test_a_turn_rolls_at_a_tap_and_takes_a_real_die_under_another_way():
    evening = CoveEvening().start().to_showdown()
    in_sight, folded = Page(evening, evening.seats[0]).now("asks").split("Another way")
    assert ('"type": "attempt"' in in_sight, 'name="face"' in in_sight) == (True, False)
    form = re.search('<form id="standoff-real-form".*?</form>', folded, re.DOTALL)[0]
    ways = re.findall("form=\"standoff-real-form\" data-send='(.*?)'", in_sight + folded)
    assert 'name="face"' in form
    rolls = [way.command for way in (*evening.options("talk"), *evening.options("fight"))]
    assert sorted(map(json.loads, ways), key=rolls.index) == rolls
    evening.tap("talk", 20, face=1)
    assert evening.standoff.slips == 1


def test_what_is_said_of_the_culprit_as_the_showdown_starts_is_on_the_page():
    evening = CoveEvening().start().to_showdown()
    assert "Brent stops holding back" in Page(evening, evening.seats[0]).now("telling", "passages")


def test_who_sits_where_is_no_part_of_the_story():
    evening = Evening("vitality-is-bizaare")
    seat = evening.seats[0]
    evening.take(seat, evening.view(seat).moves_of("bring_friend")[0])
    told = Page(evening, seat).now("passages")
    assert "joins the story" in told
    assert not re.search("takes a seat|is lent to", told)


def test_a_turn_in_a_talk_down_takes_real_dice_for_a_roll_or_a_cost():
    evening = CoveEvening("Read Thoughts").start().to_showdown()
    assert [field.name for field in evening.options("talk")[0].inputs] == ["face"]
    form = re.search('<form id="standoff-cost-form".*?</form>', Page(evening, evening.seats[0]).now(), re.DOTALL)[0]
    assert 'name="cost_faces"' in form


def test_the_title_card_says_who_was_outvoted_over_how_to_start():
    evening = Evening("sweet-valley-hell", 2)
    for seat, level in zip(evening.seats, ("easy", "hard"), strict=True):
        evening.take(seat, evening.view(seat).moves_of("begin_episode")[0], level=level)
    assert "on easy” won" in Page(evening, evening.seats[1]).now("episode")
