"""What an episode's pages tell. The browser's tests have how it looks and is paced."""

import re
from random import Random

import pytest

from homeroom.host.standing_in import StandIn
from homeroom.table.views.episode import EarlierEpisode
from homeroom.web.drawing.notebook import notebook_panel
from tests.support.cove_case import CoveEvening
from tests.support.episode_pages import Page
from tests.support.episodes import Evening


def test_the_telling_leaves_out_votes_and_what_the_stage_shows():
    evening = Evening("sweet-valley-hell", 2).begin()
    page = Page(evening, evening.seats[0])
    log, told = page.now("log"), page.now("passages")
    about = next(person.about for person in evening.episode.people if person.place == evening.episode.place)
    for words in ("Ben votes", "shows up", about[:30]):
        assert (words in log, words in told) == (True, False)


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


def test_the_notebook_sets_an_earlier_episode_apart():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    seat, title = evening.seats[0], evening.episode.title
    evening.take(seat, evening.view(seat).moves_of("hear")[0])
    witness, account = next((one.name, one.account[:30]) for one in evening.episode.people if one.account)
    page = Page(evening, seat)
    assert account in page.now("nb-people", "nb-clues")
    innocent = next(name for name in evening.case.mystery.who.names if name != evening.case.answer("who"))
    evening.agree("accuse", who=innocent, what=evening.case.answer("what"), where=evening.case.answer("where"))
    evening.agree("begin_episode", adventure="new")
    assert witness in [person.name for person in evening.episode.people]
    current, _, old = page.now("nb-people").partition("From old cases")
    assert (account in current, account in old, f"Old case: {title}" in old) == (False, True, True)


def test_an_earlier_episodes_solution_can_be_opened_during_the_next():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    case, page = evening.case, Page(evening, evening.seats[0])
    assert page.opened(f"old-case-{evening.state.story.casebook.episode.began}") == ""
    innocent = next(name for name in case.mystery.who.names if name != case.answer("who"))
    evening.agree("accuse", who=innocent, what=case.answer("what"), where=case.answer("where"))
    solution = evening.episode.solution
    evening.begin(adventure="new")
    kept = evening.episode.past[0].solution
    assert (evening.episode.solution, kept) == (None, solution.but(ending=kept.ending, session=1))
    dialog = Page(evening, evening.seats[0]).opened(f"old-case-{evening.episode.past[0].entries[0]}")
    assert kept.ending[:15] in dialog
    assert re.search(r'href="/t/\w+/recap/1"', dialog)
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


def test_a_choice_on_a_trip_is_shown_as_on_the_way():
    evening = CoveEvening().start()
    page = Page(evening, evening.seats[0])
    evening.agree("go", place="The diner")
    evening.agree("go", place="The gym")
    assert "On the way: The gym" in page.now("telling")
    evening.send(evening.seats[0], "vote", choice=evening.progress.choice, option=0)
    assert "On the way" not in page.now("telling")


def test_a_cost_that_is_rolled_is_captioned_with_its_dice_alone():
    evening = CoveEvening("Telekinetic Blast").start().to_showdown()
    evening.tap("aspect", 3)
    lines = [line for entry in evening.log(evening.seats[0]) for line in entry.lines]
    assert [throw.caption for line in lines for throw in line.throws if throw.who == "The cost"] == ["1d10"]


def test_what_is_said_of_the_culprit_as_the_showdown_starts_is_on_the_page():
    evening = CoveEvening().start().to_showdown()
    told = Page(evening, evening.seats[0]).now("telling", "passages")
    assert "Talk Brent down" in told
    folded = re.search("How this fight works</summary>(.*?)</details>", told)[1]
    assert "Striking first is a slip" in folded
    for words in ("passes while you talk", "In this showdown, Brent", "+5 to start with, less 1 for your remaining"):
        assert (words in told, words in folded) == (True, False)


def test_who_sits_where_is_no_part_of_the_story():
    evening = Evening("vitality-is-bizaare")
    seat = evening.seats[0]
    evening.take(seat, evening.view(seat).moves_of("bring_friend")[0])
    told = Page(evening, seat).now("passages")
    assert "joins the story" in told
    assert not re.search("takes a seat|is lent to", told)


def test_the_title_card_says_who_was_outvoted_over_how_to_start():
    evening = Evening("sweet-valley-hell", 2)
    for seat, level in zip(evening.seats, ("easy", "hard"), strict=True):
        evening.take(seat, evening.view(seat).moves_of("begin_episode")[0], level=level)
    assert "Ben wanted to play a new mystery on hard." in Page(evening, evening.seats[1]).now("episode")


@pytest.mark.parametrize("given", [{}, {"secret": "false"}])
def test_a_typed_relative_is_introduced_and_is_a_secret_unless_the_builder_says_not(given):
    evening = CoveEvening(relatives=[{"name": "Rosa", "tie": "aunt", **given}])
    evening.enrol()
    own, other = (Page(evening, seat) for seat in evening.seats)
    assert "Rosa is Ana’s aunt." in own.now("log")
    assert "aunt</i>: <b>Rosa</b>" in own.now("side")
    assert ("Rosa" in other.now()) == bool(given)


@pytest.mark.parametrize("game", ["sweet-valley-hell", "vitality-is-bizaare"])
def test_the_log_speaks_of_episodes_and_tells_once_of_a_roll_that_is_called_off(game):
    evening = Evening(game).begin()
    (seat,) = evening.seats
    evening.take(seat, evening.view(seat).moves_of("look")[0])
    offered = (option for prompt in evening.view(seat).prompts for option in prompt.options)
    evening.take(seat, next(option for option in offered if option.label == "Call it off"))
    told = " ".join(line.text for entry in evening.view(seat).log for line in entry.lines)
    assert len(re.findall("is off|called off|after all", told)) == 1
    assert ("An episode begins." in told, "session" in told.lower()) == (True, False)


def test_a_lone_players_choice_is_in_the_log_once():
    evening = Evening("vitality-is-bizaare").begin(adventure="new")
    (seat,) = evening.seats
    evening.take(seat, evening.view(seat).moves_of("hang_out")[0])
    (choice,) = evening.state.story.choices.values()
    evening.send(seat, "vote", choice=choice.id, option=0)
    assert Page(evening, seat).now("log").count(choice.options[0].text) == 1


def test_with_no_gm_a_ready_mades_people_are_known_to_all_and_her_own_story_adds_to_them():
    evening = Evening("vitality-is-bizaare", players=0)
    evening.seats += [evening.join("Ana"), evening.join("Ben")]
    ana, ben = evening.seats
    evening.take(ana, next(move for move in evening.view(ana).moves_of("build") if "Indira" in str(move.command)))
    assert "Aunt Meera" in Page(evening, ben).now("log")
    assert "scenes about it, which everyone reads" in Page(evening, ben).now()
    evening.take(ben, next(move for move in evening.view(ben).moves_of("build") if "Mateo" in str(move.command)))
    evening.agree("begin_episode", adventure="new")
    evening.agree("go_on")
    evening.agree("hang_out", character=evening.state.story.own_character(ana).id)
    assert "sister</i>: <b>Anjali</b>" in Page(evening, ana).now("side")
    told = Page(evening, ana).now("passages")
    assert "Anjali is Indira" in told
    assert 'data-clue="Anjali"' not in told


@pytest.mark.parametrize("game", ["sweet-valley-hell", "vitality-is-bizaare"])
def test_with_no_gm_the_builder_makes_relatives_known_to_all(game):
    evening = Evening(game, players=0)
    page = Page(evening, evening.join("Ana")).now()
    assert 'name="relatives.0.secret" value="false"' in page
    assert "starts as a secret" not in page


def test_someone_who_is_in_this_case_too_is_not_filed_under_an_old_one():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    view = evening.view(evening.seats[0])
    met = next(person for person in evening.episode.people if person.place == evening.episode.place)
    page = next(page for page in view.notebook.pages if page.title == met.name)
    before = EarlierEpisode(title="Last time", won=True, entries=(0, page.entry))

    def section(*people):
        panel = notebook_panel(view.but(episode=view.episode.but(past=(before,), people=people)), "")
        return next(each.slot for each in panel.inside if any(one.id == page.id for one in each.things))

    assert (section(met), section()) == ("nb-people", "nb-earlier")


@pytest.mark.parametrize("game", ["sweet-valley-hell", "vitality-is-bizaare"])
def test_a_hang_out_is_not_headed_by_the_stop_and_its_people(game):
    evening = Evening(game).begin()
    seat, place = evening.seats[0], evening.episode.place
    page, there = Page(evening, seat), next(one.name for one in evening.episode.people if one.place == place)
    evening.take(seat, evening.view(seat).moves_of("hang_out")[0])
    top = page.now("scene", "faces")
    assert (evening.progress.event in top, place in top, there in top) == (True, False, False)
    while evening.progress.phase == "choice":
        evening.take(seat, next(prompt for prompt in evening.view(seat).prompts if prompt.kind == "choice").options[0])
    top = page.now("scene", "faces")
    assert (place in top, there in top) == (True, True)


def test_a_culprit_who_was_never_met_has_a_page_and_the_next_episode_starts_a_beat_of_its_own():
    evening = Evening("sweet-valley-hell", seed=2).begin(adventure="new")
    case, page = evening.case, Page(evening, evening.seats[0])
    assert case.culprit.part.at != evening.progress.place
    innocent = next(name for name in case.mystery.who.names if name != case.answer("who"))
    evening.agree("accuse", who=innocent, what=case.answer("what"), where=case.answer("where"))
    (culprits,) = (one for one in page.now().split('<article class="nb-page') if "Turned out" in one)
    assert case.answer("who") in culprits
    evening.agree("begin_episode", adventure="new")
    first = [one for one in page.now("passages").split('<div class="passage"') if "starts the episode with" in one][-1]
    assert "data-opens" in first


def test_a_power_in_a_fight_tells_someone_alone_its_cost_once_and_not_as_a_secret():
    evening = CoveEvening("Postcognition").start().to_showdown()
    evening.tap("aspect", 3)
    told = Page(evening, evening.seats[0]).now("passages")
    assert (told.count("negative Ité"), "Private:" in told) == (1, False)
