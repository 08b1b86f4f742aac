"""No lead is given that has nothing to add, and none goes in a way that says what has been proved."""

from tests.support.small_case import TITLE, small_pack

EVERY_LEAD = {TITLE: {"leads": ["Peanut shells", "A ladder", "Talk about Dot", "No sulphur", "Dry straw"]}}


def leads(evening):
    return [lead.text for lead in evening.episode.leads]


def test_a_lead_that_was_given_stays_though_its_answer_has_been_proved(gather):
    twice = {"Peanut shells": {"rules_out": {"who": ["Coach"], "where": ["The pool"]}}}
    evening = gather(pack=small_pack(EVERY_LEAD | twice)).start()
    assert "Coach is holding something back" in leads(evening)
    evening.do("look", spot="Bleachers")
    assert "Coach is holding something back" in leads(evening)
    assert not any(option.tick for question in evening.episode.questions for option in question.options)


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
    assert leads(evening) == ["Coach is holding something back"]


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
