"""The moves of a stop."""

import pytest

from homeroom.table.core.refusal import Refusal
from tests.support.small_case import small_pack


def hear(evening, person):
    evening.do("ask_about", person=person, about="night")


def found(evening):
    return [clue.title for clue in evening.episode.clues]


def test_the_cold_open_gives_three_questions_and_a_lead_but_no_clue(gather):
    evening = gather().start()
    episode = evening.episode
    assert [question.text for question in episode.questions] == ["Who?", "What?", "Where?"]
    assert episode.questions[0].options[1].about == "Allergic to peanuts."
    assert [(lead.text, lead.place) for lead in episode.leads] == [("Bleachers", "The gym")]
    assert (episode.status, episode.place, episode.time, episode.moves_left, episode.clues) == (
        "playing",
        "The gym",
        0,
        4,
        (),
    )


def test_a_look_finds_what_is_at_that_spot_and_is_not_offered_again(alone):
    alone.do("look", spot="Bleachers")
    assert (found(alone), alone.episode.moves_left, alone.episode.leads) == (["Peanut shells"], 3, ())
    assert "Peanut shells" in [page.title for page in alone.view(alone.seats[0]).notebook.pages]
    with pytest.raises(Refusal, match="twice unchanged"):
        alone.do("look", spot="Bleachers")


def test_a_failed_look_still_gives_the_clue_and_a_debt_is_paid_at_the_next_stop(alone):
    alone.rules.wins = False
    alone.do("look", spot="Bleachers")
    assert (found(alone), alone.episode.moves_left) == (["Peanut shells"], 2)
    hear(alone, "Brent")
    alone.do("ask_about", person="Brent", about="where")
    alone.do("look", spot="Office")
    assert alone.episode.moves_left == 0
    alone.agree("go", place="The diner")
    assert alone.episode.moves_left == 3


def test_an_account_is_free_even_with_no_moves_left_and_nothing_else_is(alone):
    alone.rules.wins = False
    alone.do("look", spot="Lockers")
    alone.do("look", spot="Office")
    assert {"hear", "go"} <= alone.kinds()
    assert not {"look", "try_something"} & alone.kinds()
    hear(alone, "Brent")
    assert "Brent: The jukebox played all night." in alone.news()
    with pytest.raises(Refusal, match="no moves left"):
        alone.do("lean", person="Brent", skill="Sosh")


def test_asking_the_right_person_gives_the_clue_and_the_wrong_one_costs_the_move(alone):
    hear(alone, "Brent")
    hear(alone, "Coach")
    alone.do("ask_about", person="Brent", about="Dot")
    assert "Brent: Dot is a saint." in alone.news()
    alone.do("ask_about", person="Coach", about="Dot")
    assert (found(alone), alone.episode.moves_left) == (["Talk about Dot"], 2)


def test_only_a_clue_that_contradicts_them_breaks_a_lie_and_it_takes_no_roll(alone):
    hear(alone, "Brent")
    alone.do("look", spot="Bleachers")
    alone.do("show", person="Brent", clue="Peanut shells")
    assert "Brent: So?" in alone.news()
    assert not alone.episode.people[0].caught_lying
    alone.agree("go", place="The diner")
    alone.do("look", spot="Jukebox")
    alone.agree("go", place="The gym")
    alone.send(alone.seats[0], "vote", choice=alone.progress.choice, option=1)
    rolls = len(alone.rules.attempts)
    alone.do("show", person="Brent", clue="No plug")
    brent = alone.episode.people[0]
    assert (brent.caught_lying, brent.admits, len(alone.rules.attempts)) == (True, "I am not really tan.", rolls)
    assert "No sulphur" in found(alone)


def test_someone_who_told_no_lie_opens_up_when_shown_what_clears_them(alone):
    hear(alone, "Coach")
    alone.do("look", spot="Bleachers")
    alone.do("show", person="Coach", clue="Peanut shells")
    coach = alone.episode.people[1]
    assert (coach.admits, coach.caught_lying, found(alone)[-1]) == ("I knit.", False, "Dry straw")


def test_a_clue_that_has_not_been_found_cannot_be_shown_or_asked_about(alone):
    hear(alone, "Brent")
    alone.do("look", spot="Bleachers")
    refusals = {
        alone.refused(alone.seats[0], "show", character=alone.progress.moved[0], person="Brent", clue=clue).message
        for clue in ("No plug", "No such clue")
    }
    assert len(refusals) == 1


def test_a_won_lean_opens_the_culprit_and_the_innocent_alike(alone):
    for person in ("Brent", "Coach"):
        hear(alone, person)
        alone.do("lean", person=person, skill="Sosh")
    assert found(alone) == ["No sulphur", "Dry straw"]
    assert [alone[attempt.against].name for attempt in alone.rules.attempts] == ["Brent", "Coach"]


def test_a_failed_lean_points_to_the_way_round_or_gives_way_at_a_cost(gather):
    evening = gather().start()
    evening.rules.wins = False
    hear(evening, "Brent")
    evening.do("lean", person="Brent", skill="Sosh")
    assert (found(evening), evening.episode.moves_left) == ([], 3)
    assert "Jukebox" in [lead.text for lead in evening.episode.leads]
    hear(evening, "Coach")
    evening.do("lean", person="Coach", skill="Sosh")
    assert (found(evening), evening.episode.moves_left) == (["Dry straw"], 1)


@pytest.mark.parametrize(
    ("wins", "face", "reply", "clues", "edges", "prices", "moves"),
    [
        (True, 6, "Yes, and", 1, 1, 0, 3),
        (True, 4, "Yes.", 1, 0, 0, 3),
        (True, 2, "Yes, but", 1, 0, 0, 2),
        (False, 5, "No, but", 0, 0, 0, 3),
        (False, 3, "No.", 0, 0, 0, 3),
        (False, 1, "No, and", 0, 0, 1, 3),
    ],
)
def test_a_roll_and_the_oracle_answer_anything_else(alone, wins, face, reply, clues, edges, prices, moves):
    alone.rules.wins = wins
    alone.dice.faces.append(face)
    alone.do("try_something", text="I sniff {the} air", skill="Fight", odds="unlikely")
    episode, news = alone.episode, alone.news()
    assert (len(episode.clues), episode.edges, episode.prices, episode.moves_left) == (clues, edges, prices, moves)
    assert f"The oracle: {reply}" in news
    assert ("It works" in news, "It doesn’t work" in news) == (wins, not wins)
    assert "no clue, imagine this too" in news
    assert alone.rules.attempts[0].difficulty == "hard"


def test_trying_something_else_earns_at_most_three_edges(alone):
    for attempt in range(4):
        alone.dice.faces.append(4)
        alone.do("try_something", text=f"I set trap {attempt}", skill="Fight", aim="edge")
    assert (alone.episode.edges, alone.episode.moves_left) == (3, 0)


def test_the_same_words_get_no_second_roll(alone):
    for text in ("I sniff the air", "i sniff  the AIR"):
        alone.do("try_something", text=text, skill="Sosh")
    assert len(alone.rules.attempts) == 1


def test_a_roll_whose_player_goes_away_is_called_off_and_costs_nothing(gather):
    evening = gather(2).start()
    evening.rules.wins = None
    evening.do("look", spot="Office")
    with pytest.raises(Refusal, match="Another move"):
        evening.do("look", 1, spot="Bleachers")
    evening.send(evening.seats[0], "mark_away", seat=evening.seats[0])
    assert (evening.rules.attempts[-1], evening.episode.moves_left, found(evening)) == ("called off", 4, [])
    assert "look" in evening.kinds(1)


def test_a_large_party_has_one_move_each(gather):
    evening = gather(5).start()
    evening.do("look", spot="Lockers")
    assert evening.episode.moves_left == 4
    assert ("look" in evening.kinds(0), "look" in evening.kinds(1)) == (False, True)


def test_the_games_own_attacks_wait_for_a_fight(alone):
    brent = next(one.id for one in alone.state.story.cast.values() if one.name == "Brent")
    assert "exchange" not in alone.kinds()
    with pytest.raises(Refusal, match="waits for a fight"):
        alone.do("exchange", target=brent, skill="fight")


def test_the_grid_holds_what_players_tick_and_deduces_nothing(alone):
    alone.do("look", spot="Bleachers")
    alone.send(alone.seats[0], "tick_grid", question="who", option="Brent", tick="out")
    assert [option.tick for option in alone.episode.questions[0].options] == ["out", "", ""]


def test_a_vote_cast_while_a_roll_waited_is_not_carried_out_when_its_player_is_marked_away(gather):
    evening = gather(2).start()
    ana, ben = evening.seats
    evening.rules.wins = None
    evening.do("look", spot="Office")
    evening.send(ben, "go", place="The diner")
    evening.send(ben, "mark_away", seat=ana)
    assert (evening.episode.place, evening.episode.votes) == ("The gym", {})


def test_nobody_says_a_stock_line_twice(alone):
    for about in ("night", "Coach", "what"):
        alone.do("ask_about", person="Brent", about=about)
    told = alone.news()
    assert (told.count("Dunno."), told.count("Brent can tell you nothing new")) == (1, 1)
    assert "asks Brent: “What?”" in told


@pytest.mark.parametrize(("lead", "free_trips"), [("No plug", 1), ("Peanut shells", 0)])
def test_a_trip_is_handed_back_if_its_own_tick_takes_away_whom_it_was_for(gather, lead, free_trips):
    changes = {
        "The Missing Horse": {"leads": [lead]},
        "No plug": {"source": "Kimber", "spot": "", "about": "Brent"},
        "A threat": {"removes": ["Kimber"]},
    }
    evening = gather(pack=small_pack(changes)).start()
    evening.agree("go", place="The diner")
    assert evening.episode.free_trips == free_trips


def test_a_liar_who_is_shown_half_of_their_alibi_gives_away_the_other_half(gather):
    evening = gather(pack=small_pack({"Dot": {"broken_by": ["A ladder"]}})).start()
    evening.do("look", spot="Office")
    evening.agree("go", place=evening.case.people["Dot"].part.at)
    evening.do("ask_about", person="Dot", about="night")
    evening.do("show", person="Dot", clue="A ladder")
    assert "Talk about Dot" in evening.progress.found
    news = evening.news()
    assert ("really was" in news, "Word reaches you of something that" in news) == (False, True)
