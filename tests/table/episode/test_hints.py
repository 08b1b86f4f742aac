"""What a hint explains, and the lead that it gives."""

import pytest

from tests.support.small_case import RIGHT, TITLE, small_pack


def test_a_hint_costs_time_and_explains_only_what_the_party_could_work_out(alone):
    alone.do("look", spot="Office")
    alone.agree("ask_hint")
    assert "fears heights" not in alone.news()
    alone.do("ask_about", person="Coach", about="night")
    alone.do("ask_about", person="Coach", about="Dot")
    alone.agree("ask_hint")
    assert "You can cross out Dot: read “Talk about Dot” and “A ladder” again. Dot fears heights." in alone.news()
    assert alone.episode.time == 2
    assert [(one.name, one.tick) for one in alone.episode.questions[0].options if one.ruled_out] == [("Dot", "out")]


def test_someone_accused_wrongly_is_ruled_out(alone):
    alone.agree("accuse", **RIGHT | {"who": "Dot"})
    assert [one.name for one in alone.episode.questions[0].options if one.ruled_out] == ["Dot"]


def test_once_time_is_up_no_lead_points_elsewhere_and_a_hint_gives_the_clue(gather):
    evening = gather(pack=small_pack({TITLE: {"segments": 3}}, without=["A deal", "Walkers", "Gone"])).start()
    evening.agree("go", place="The diner")
    evening.agree("ask_hint")
    assert "The gym" in [lead.place for lead in evening.episode.leads]
    evening.agree("ask_hint")
    assert "There is no time left to follow a lead, so here is what" in evening.news()
    assert ([clue.title for clue in evening.episode.clues], evening.episode.leads) == (["Peanut shells"], ())


def test_a_hint_on_the_last_tick_gives_both_halves_of_a_proof(gather):
    evening = gather(pack=small_pack({TITLE: {"segments": 3}}, without=["A deal", "Walkers", "Gone"])).start()
    evening.do("look", spot="Bleachers")
    for _ in range(3):
        evening.agree("ask_hint", question="who")
    assert {clue.title for clue in evening.episode.clues} == {"Peanut shells", "A ladder", "Talk about Dot"}


@pytest.mark.parametrize(
    ("witness_is_at", "gone_at", "is_given"),
    [
        ("The diner", 1, False),
        ("The diner", 2, False),
        ("The diner", 3, True),
        ("The gym", 1, False),
        ("The gym", 2, True),
    ],
)
def test_a_hint_gives_no_lead_that_will_be_gone_before_it_can_be_reached(gather, witness_is_at, gone_at, is_given):
    changes = {
        TITLE: {"leads": []},
        "Kimber": {"at": witness_is_at},
        "Peanut shells": {"source": "Kimber", "about": "night", "spot": ""},
        "No plug": {"rules_out": {"who": ["Coach"]}},
        "Gone": {"at": gone_at},
    }
    evening = gather(pack=small_pack(changes, without=["A deal", "Walkers"])).start()
    evening.agree("ask_hint")
    (lead,) = evening.progress.leads
    assert (lead == "Peanut shells") == is_given


@pytest.mark.parametrize(("question", "explains"), [("who", True), ("where", False)])
def test_a_hint_can_be_aimed_at_one_question(alone, question, explains):
    alone.do("look", spot="Bleachers")
    alone.agree("ask_hint", question=question)
    assert ("You can cross out Coach" in alone.news()) == explains


def test_a_hint_gives_no_lead_about_whom_it_has_cleared_while_there_is_another(gather):
    coachs_secret = {"source": "Coach", "about": "secret", "spot": "", "needs": []}
    evening = gather(pack=small_pack({"A ladder": coachs_secret})).start()
    evening.do("look", spot="Bleachers")
    evening.agree("ask_hint")
    assert "You can cross out Coach" in evening.news()
    assert evening.progress.leads[-1] == "No sulphur"


def test_a_hint_says_which_questions_it_has_nothing_for(alone):
    alone.do("look", spot="Bleachers")
    alone.agree("ask_hint")
    assert "nothing new for “What?” or “Where?”" in alone.news()


def test_a_hint_on_one_question_leads_to_a_clue_for_it_and_says_so(alone):
    alone.agree("ask_hint", question="where")
    news = alone.news()
    assert "None of your clues rules out an answer for that question yet." in news
    assert ("This lead is for “Where?”" in news, alone.progress.leads[-1]) == (True, "Dry straw")
    alone.agree("ask_hint", question="where")
    news = alone.news()
    assert "This lead is for “Where?”" in news
    assert "one that you have already" in news
    assert alone.progress.leads[-1] == "Dry straw"


@pytest.mark.parametrize("question", ["who", "all"])
def test_a_hint_points_to_an_open_lead_that_helps_before_new_gossip_that_does_not(gather, question):
    changes = {TITLE: {"leads": ["Peanut shells", "No sulphur", "Dry straw", "A ladder"]}, "A ladder": {"needs": []}}
    evening = gather(pack=small_pack(changes, without=["A deal", "Walkers", "Gone"])).start()
    leads = evening.progress.leads
    evening.agree("ask_hint", question=question)
    assert "have yet to follow.\nA lead: Bleachers" in evening.news()
    assert evening.progress.leads == leads


@pytest.mark.parametrize("named", ["“The pool”", "The pool"])
def test_a_hint_names_its_answer_once(gather, named):
    place = "The pool"
    clue = {"needs": [], "rules_out": {"who": ["Dot"], "where": [place]}, "because": f"{named} has no plug."}
    evening = gather(pack=small_pack({"A ladder": clue})).start()
    evening.do("look", spot="Office")
    evening.agree("ask_hint", question="where")
    assert f"You can cross out “{place}”: read “A ladder” again. It has no plug." in evening.news()


def test_someone_who_is_cleared_to_their_face_is_out_whatever_their_mark_was(alone):
    for tick in ("out", ""):
        alone.send(alone.seats[0], "tick_grid", question="who", option="Coach", tick=tick)
    alone.do("ask_about", person="Coach", about="night")
    alone.do("look", spot="Bleachers")
    alone.do("show", person="Coach", clue="Peanut shells")
    assert [(one.name, one.tick) for one in alone.episode.questions[0].options if one.ruled_out] == [("Coach", "out")]
