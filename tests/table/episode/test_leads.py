"""No lead is given that has nothing to add, and none goes in a way that says what has been proved."""

import pytest

from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.core.state import State
from homeroom.table.episode.clues import turn_up
from homeroom.table.episode.leads import lead_to, open_leads
from homeroom.table.episode.party import voters
from homeroom.table.episode.progress import now, with_episode
from tests.support.small_case import TITLE, small_pack

EVERY_LEAD = {TITLE: {"leads": ["Peanut shells", "A ladder", "Talk about Dot", "No sulphur", "Dry straw"]}}


def leads(evening):
    return [lead.text for lead in evening.episode.leads]


def test_a_lead_that_was_given_stays_though_its_answer_has_been_proved(gather):
    twice = {"Peanut shells": {"rules_out": {"who": ["Coach"], "where": ["The pool"]}}}
    evening = gather(pack=small_pack(EVERY_LEAD | twice)).start()
    assert "Ask Coach about the night" in leads(evening)
    evening.do("look", spot="Bleachers")
    assert "Ask Coach about the night" in leads(evening)
    assert not any(option.tick for question in evening.episode.questions for option in question.options)


def test_no_lead_doubts_someone_until_they_have_been_heard(gather):
    evening = gather(pack=small_pack(EVERY_LEAD)).start()
    assert "holding something back" not in evening.news() + " ".join(leads(evening))
    evening.do("ask_about", person="Coach", about="night")
    assert evening.news().count("Coach is holding something back") == 1
    assert "Coach is holding something back" in leads(evening)


@pytest.mark.parametrize(
    ("lead", "mark"), [("Talk about Dot", " (first step of your lead)"), ("Dry straw", ""), ("Peanut shells", "")]
)
def test_an_account_says_when_a_lead_waits_behind_it(gather, lead, mark):
    evening = gather(pack=small_pack({TITLE: {"leads": [lead]}})).start()
    labels = [move.label for move in evening.view(evening.seats[0]).moves_of("hear")]
    assert [label for label in labels if "Coach" in label] == [f"Ask Coach about the night{mark}"]


def test_no_new_lead_points_to_a_second_proof(gather):
    twice = {"rules_out": {"who": ["Coach"], "where": ["The pool"]}, "leads": ["Dry straw", "A ladder"]}
    evening = gather(pack=small_pack({TITLE: {"leads": ["Peanut shells"]}, "Peanut shells": twice})).start()
    evening.do("look", spot="Bleachers")
    assert leads(evening) == ["Office"]


def test_a_needless_clue_keeps_its_lead_if_it_is_the_way_to_another(gather):
    changes = {
        TITLE: {"leads": ["Peanut shells", "Dry straw"]},
        "Peanut shells": {"rules_out": {"who": ["Coach"], "where": ["The pool"]}},
        "Dry straw": {"leads": ["A ladder"]},
    }
    evening = gather(pack=small_pack(changes)).start()
    evening.do("look", spot="Bleachers")
    assert leads(evening) == ["Ask Coach about the night"]


def test_nobody_is_sent_to_check_a_lie_that_has_been_admitted(alone):
    alone.do("ask_about", person="Brent", about="night")
    assert "Jukebox" in leads(alone)
    alone.do("lean", person="Brent", skill="Sosh")
    assert "Jukebox" not in leads(alone)


def test_a_lead_that_names_a_suspect_stays_though_the_clues_clear_them(gather):
    swapped = {"Peanut shells": {"rules_out": {"who": ["Dot"]}}, "No plug": {"rules_out": {"who": ["Coach"]}}}
    evening = gather(pack=small_pack(EVERY_LEAD | swapped)).start()
    evening.do("look", spot="Bleachers")
    assert "Ask Coach about Dot" in leads(evening)


def test_gossip_follows_the_partys_own_mark_which_changes_no_other_lead(gather):
    evening = gather(pack=small_pack(EVERY_LEAD)).start()
    before = leads(evening)
    for question in evening.episode.questions:
        for option in question.options:
            evening.send(evening.seats[0], "tick_grid", question=question.key, option=option.name, tick="out")
    assert leads(evening) == [lead for lead in before if lead != "Ask Coach about Dot"] != before
    evening.send(evening.seats[0], "tick_grid", question="who", option="Dot")
    assert leads(evening) == before


def test_gossip_goes_when_a_hint_rules_its_subject_out(gather):
    story = gather(pack=small_pack(EVERY_LEAD)).start().state.story
    hinted = now(story).episode.but(progress=now(story).progress.but(hinted=("who Dot",)))
    after = story.but(casebook=story.casebook.but(episode=hinted))
    gone = [clue for clue in open_leads(story) if clue not in open_leads(after)]
    assert [lead_to(story, clue) for clue in gone] == ["Ask Coach about Dot"]


def _take_a_deal_for_a_lead(gather, first_leads):
    deal = {"at": 1, "options": [{"text": "Yes", "effects": ["lead"]}, {"text": "No"}]}
    pack = small_pack({TITLE: {"leads": first_leads}, "A deal": deal}, without=("A threat",))
    return gather(pack=pack).start()


def _say_yes(evening):
    evening.agree("go", place="The diner")
    evening.news()
    evening.send(evening.seats[0], "vote", choice=evening.progress.choice, option=0)
    return evening.news()


def test_a_promised_lead_is_an_edge_if_none_is_new(gather):
    evening = _take_a_deal_for_a_lead(gather, [*EVERY_LEAD[TITLE]["leads"], "No plug"])
    assert "You had heard as much already, so you get an edge instead." in _say_yes(evening)
    assert evening.progress.edges == 1


def test_a_promised_lead_is_never_to_an_account_which_is_free(gather):
    evening = _take_a_deal_for_a_lead(gather, ["Peanut shells", "A ladder", "Talk about Dot", "No plug"])
    assert "about the night" not in _say_yes(evening)
    assert evening.progress.edges == 1


def test_a_clue_that_turns_up_brings_the_rest_of_its_spot(gather):
    evening = gather(pack=small_pack({"No plug": {"source": "The gym", "spot": "Bleachers"}})).start()
    act = rehearsal(evening.state.story)
    turn_up(act, "The gym")
    assert set(now(act.story).progress.found) == {"Peanut shells", "No plug"}


@pytest.mark.parametrize("culprit_or_not", ["Brent", "Coach"])
def test_a_caught_liar_is_seen_to_keep_back_where_they_were(gather, culprit_or_not):
    evening = gather(pack=small_pack({"Coach": {"broken_by": ["No plug"]}})).start()
    evening.do("ask_about", person=culprit_or_not, about="night")
    evening.do("lean", person=culprit_or_not, skill="Sosh")
    assert f"the real story of that hour, {culprit_or_not} won’t say" in evening.news()


def test_a_second_liar_keeps_it_back_in_other_words(gather):
    evening = gather(pack=small_pack({"Coach": {"broken_by": ["No plug"]}})).start()
    evening.do("ask_about", person="Brent", about="night")
    evening.do("lean", person="Brent", skill="Sosh")
    evening.do("ask_about", person="Coach", about="night")
    evening.do("lean", person="Coach", skill="Sosh")
    assert "You ask where Coach really was" in evening.news()


def test_a_promised_lead_is_an_edge_if_nothing_is_left_to_find(gather, monkeypatch):
    evening = _take_a_deal_for_a_lead(gather, ["Peanut shells"])
    monkeypatch.setattr("homeroom.table.episode.leads.unfound", lambda story: [])
    assert "no lead left to follow" in _say_yes(evening)
    assert evening.progress.edges == 1


def test_each_episode_starts_with_the_next_lead_player(gather):
    state = gather(2).start().state
    second = State(state.table, with_episode(state.story, number=2))
    assert voters(second) == voters(state)[::-1]


def test_a_secret_with_no_clue_in_it_says_so(alone):
    alone.agree("go", place="The diner")
    alone.do("ask_about", person="Dot", about="night")
    alone.do("lean", person="Dot", skill="Sosh")
    assert "There is no new clue in that." in alone.news()


@pytest.mark.parametrize("is_searched", [True, False])
def test_only_a_search_is_told_how_the_search_went(gather, is_searched):
    evening = gather(pack=small_pack({"Peanut shells": {"opener": "A heap"}})).start()
    if is_searched:
        evening.do("look", spot="Bleachers")
    else:
        evening.do("try_something", text="Sniff", skill="Sosh")
    (clue,) = evening.episode.clues
    assert (clue.title, "A heap" in clue.text, "A heap" in evening.news()) == ("Peanut shells", *[is_searched] * 2)
    told = str(evening.live.recap(evening.seats[0], 1).account)
    assert ("A search, “Bleachers”, turns up “Peanut shells”. A heap" in told) == is_searched
    assert ("a search here, “Bleachers”, would have turned up." in told) != is_searched


@pytest.mark.parametrize("is_found_first", [True, False])
def test_a_lead_to_someone_who_has_held_firm_is_to_show_the_clue_once_it_is_found(gather, is_found_first):
    evening = gather(pack=small_pack(EVERY_LEAD | {"No plug": {"source": "The gym", "spot": "Lockers"}})).start()
    evening.do("ask_about", person="Brent", about="night")
    if is_found_first:
        evening.do("look", spot="Lockers")
    evening.rules.wins = False
    evening.do("lean", person="Brent", skill="Sosh")
    assert "Brent is holding something back" not in leads(evening)
    if not is_found_first:
        evening.rules.wins = True
        evening.do("look", spot="Lockers")
    assert evening.news().count("A lead: Show Brent “No plug”") == 1
    (show,) = evening.view(evening.seats[0]).moves_of("follow")
    assert (show.label, show.main) == ("Show Brent “No plug”", True)
    evening.take(evening.seats[0], show)
    assert "No sulphur" in evening.progress.found
