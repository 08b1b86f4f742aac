"""Hard choices and hanging out, and what comes of them."""

import re

import pytest

from homeroom.table.episode.beats import ending
from homeroom.table.story.case.parts import Outcome
from tests.support.small_case import RIGHT, small_pack, to_the_deal, vote


def test_hanging_out_heals_costs_time_and_is_that_players_choice(gather):
    evening = gather(2).start()
    tiffany = evening.state.story.own_character(evening.seats[0])
    evening.agree("hang_out", character=tiffany.id)
    assert f"An aunt passes {tiffany.name} the peas." in evening.news()
    assert evening.prompts("choice", evening.seats[1]) == []
    vote(evening, 0)
    assert f"{tiffany.name} eats." in evening.news()
    assert (evening.rules.rests, evening.episode.time, evening.episode.moves_left) == (1, 1, 4)
    assert "hang_out" not in evening.kinds()


def test_a_scene_says_whose_relative_is_in_it(gather):
    evening = gather(2).start()
    tiffany = evening.state.story.own_character(evening.seats[0])
    kimber = next(card.id for card in evening.state.story.notes.values() if card.title == "Kimber")
    evening.gm("tell_note", note=kimber)
    evening.gm("set_tie", source=tiffany.id, words="sister", target=kimber, secret=False)
    evening.agree("hang_out", character=tiffany.id)
    assert f"Kimber is {tiffany.name}’s sister." in evening.news()


@pytest.mark.case("C7")
@pytest.mark.parametrize(("secret", "friend"), [(False, "Kimber"), (True, "An aunt")])
def test_hanging_out_stars_a_relative_only_if_everyone_knows_of_the_tie(gather, secret, friend):
    evening = gather(2).start()
    tiffany = evening.state.story.own_character(evening.seats[0])
    kimber = next(card.id for card in evening.state.story.notes.values() if card.title == "Kimber")
    evening.gm("tell_note", note=kimber)
    evening.gm("set_tie", source=tiffany.id, words="sister of", target=kimber, secret=secret)
    evening.agree("hang_out", character=tiffany.id)
    assert f"{friend} passes {tiffany.name} the peas." in evening.news()


@pytest.mark.parametrize(
    ("players", "words", "friend"),
    [(1, "sister", "Kimber"), (2, "sister", "An aunt"), (1, "late sister", "An aunt")],
)
def test_a_players_secret_relative_is_named_only_when_there_is_nobody_to_keep_it_from(gather, players, words, friend):
    evening = gather(players).start()
    tiffany = evening.state.story.own_character(evening.seats[0])
    kimber = next(card.id for card in evening.state.story.notes.values() if card.title == "Kimber")
    evening.gm("tell_note", note=kimber)
    evening.send(evening.seats[0], "set_tie", source=tiffany.id, words=words, target=kimber, secret=True)
    evening.agree("hang_out", character=tiffany.id)
    assert f"{friend} passes {tiffany.name} the peas." in evening.news()


def test_a_choice_says_beforehand_what_time_it_takes(gather):
    options = [{"text": "Wait", "effects": ["time"]}, {"text": "Run", "effects": ["price"]}]
    to_the_deal(evening := gather(pack=small_pack({"A deal": {"options": options}})).start())
    assert [way.label for way in evening.prompts("choice", evening.seats[0])[0].options] == [
        "Wait (takes 1 tick)",
        "Run",
    ]
    vote(evening, 0)
    told = str(evening.live.recap(evening.seats[0], 1))
    assert ("“Wait”" in told, "→ Wait" in told, "(takes" in told) == (True, True, False)


def test_a_tied_choice_goes_to_the_lead_and_its_consequence_comes_back(gather):
    evening = gather(2).start()
    to_the_deal(evening)
    vote(evening, 1, player=0)
    vote(evening, 0, player=1)
    assert evening.episode.edges == 1
    assert "She prints it" not in evening.news()
    evening.agree("accuse", **RIGHT)
    told = evening.news()
    assert "A choice comes back: In “A deal”, you chose: *Yes.* She prints it." in told
    assert "That makes" not in told
    assert "which adds 2 edges. You go into the showdown with 3 edges and 1 price." in told
    (fight,) = evening.rules.fights
    assert (fight.culprit.title, fight.knows_what, fight.edges, fight.prices) == ("Brent", True, 3, 1)


def test_a_choice_that_is_taken_back_loses_its_edge(alone):
    alone.rules.can_jaunt = True
    to_the_deal(alone)
    vote(alone, 0)
    alone.do("use_power", power="choice")
    vote(alone, 1)
    assert (alone.episode.edges, alone.episode.phase, alone.progress.decided) == (0, "stop", {"A deal": 1})


def test_a_tied_choice_is_explained_once_and_agreement_not_at_all(gather):
    evening = gather(2).start()
    to_the_deal(evening)
    assert "Outvoted" not in evening.news()
    vote(evening, 1, player=0)
    vote(evening, 0, player=1)
    told = evening.news()
    assert (told.count("Outvoted: Ana wanted"), len(re.findall(r"\btied?\b", told))) == (1, 1)


@pytest.mark.parametrize(("players", "votes"), [(2, (1, 0)), (4, (0, 0, 1))])
def test_a_choice_that_the_gm_decides_is_not_put_down_to_the_votes(gather, players, votes):
    evening = gather(players).start()
    to_the_deal(evening)
    evening.gm("hand_over", duty="off")
    for player, option in enumerate(votes):
        vote(evening, option, player)
    evening.gm("close_choice", choice=evening.progress.choice, option=1)
    evening.gm("run_episode")
    assert (evening.progress.phase, "Outvoted" in evening.news()) == ("travel", False)


def test_a_choice_is_not_held_up_by_someone_who_is_still_making_a_character(gather):
    evening = gather(2).start()
    to_the_deal(evening)
    evening.join("Latecomer")
    vote(evening, 0, player=0)
    assert evening.episode.held_up_by == ("Ben",)


def test_what_came_of_a_choice_says_which_choice_it_was(alone):
    to_the_deal(alone)
    vote(alone, 0)
    alone.agree("accuse", **RIGHT | {"who": "Coach"})
    assert alone.episode.solution.consequences == ("**A deal** (*Yes*): You were in the paper.",)


def test_what_came_of_a_choice_says_what_was_chosen(alone):
    to_the_deal(alone)
    vote(alone, 0)
    alone.agree("accuse", **RIGHT)
    alone.agree("run_away")
    assert alone.news().count("you chose") == 1
    assert alone.episode.solution.consequences == ("**A deal** (*Yes*): You were in the paper.",)
    assert alone.state.story.casebook.past[0].recalled[-1] == "**A deal** (*Yes*): You were in the paper."


@pytest.mark.parametrize("result", ["won", "lost"])
def test_a_win_and_a_loss_each_say_what_became_of_a_victim(gather, result):
    fates = {"if_won": "The reporter was found.", "if_lost": "The reporter walked home."}
    evening = gather(pack=small_pack({"A deal": fates})).start()
    to_the_deal(evening)
    vote(evening, 0)
    evening.agree("accuse", **RIGHT)
    evening.rules.result = result == "won"
    evening.send(evening.seats[0], "say", text="Take that")
    (told,) = evening.episode.solution.consequences
    assert told == f"**A deal** (*Yes*): {fates[f'if_{result}']} You were in the paper."


def test_a_recap_tells_everyone_a_hang_out_in_order_and_then_the_accusation(gather):
    evening = gather(2).start()
    tiffany = evening.state.story.own_character(evening.seats[0])
    evening.agree("hang_out", character=tiffany.id)
    vote(evening, 0)
    evening.agree("accuse", **RIGHT)
    evening.gm("end_session")
    for seat in evening.seats:
        chapters = evening.view(seat).previously.account
        told = " ".join(chapter.text for chapter in chapters)
        assert not any(chapter.private for chapter in chapters)
        assert "the peas" not in next(chapter.text for chapter in chapters if chapter.title == "The gym")
        assert re.search(f"the peas.*A choice comes up.*{tiffany.name} eats.*You accuse Brent.*Right: Who", told, re.S)


def test_a_relative_whose_card_only_one_player_has_is_not_named(gather):
    evening = gather(2).start()
    tiffany = evening.state.story.own_character(evening.seats[0])
    kimber = next(card.id for card in evening.state.story.notes.values() if card.title == "Kimber")
    evening.gm("set_tie", source=tiffany.id, words="sister", target=kimber, secret=False)
    evening.agree("hang_out", character=tiffany.id)
    assert f"An aunt passes {tiffany.name} the peas." in evening.news()


def test_a_recap_has_an_event_under_its_own_title_and_all_three_answers(alone):
    to_the_deal(alone)
    vote(alone, 0)
    alone.agree("accuse", **RIGHT)
    alone.rules.result = True
    alone.send(alone.seats[0], "say", text="Take that")
    told = {chapter.title: chapter.text for chapter in alone.live.recap(alone.seats[0], 1).account}
    assert "A choice comes up" in told["A deal"]
    assert [f"You say “{RIGHT[key]}”" in told["The accusation"] for key in ("what", "where")] == [True, True]
    assert all(f"“{RIGHT[key]}” is right." in told["The accusation"] for key in ("what", "where"))
    title, lead = next(iter(told.items()))
    assert (title, all(words in lead for words in (": won.", *RIGHT.values()))) == ("How it came out", True)
    assert alone.live.log.sessions()[1].title == "Episode 1"


@pytest.mark.parametrize(
    ("friend", "relation", "name"), [("Heather", "rival", "Heather"), ("Grandma", "grandma", "Tiffany’s grandma")]
)
def test_someone_whom_a_hang_out_brings_in_joins_that_characters_people(gather, friend, relation, name):
    evening = gather(pack=small_pack({"Dinner": {"friend": friend, "relations": [relation]}})).start()
    tiffany = evening.state.story.own_character(evening.seats[0])
    evening.agree("hang_out", character=tiffany.id)
    notebook, name = evening.view(evening.seats[0]).notebook, name.replace("Tiffany", tiffany.name)
    assert notebook.titled(name)
    assert (tiffany.name, relation, name) in [(tie.source, tie.words, tie.target) for tie in notebook.ties]


def test_everyones_notebook_has_what_one_player_picked_but_not_what_they_passed_up(gather):
    evening = gather(2).start()
    tiffany = evening.state.story.own_character(evening.seats[0])
    evening.agree("hang_out", character=tiffany.id)
    assert evening.view(evening.seats[1]).notebook.choices == ()
    vote(evening, 1)
    own, other = (evening.view(seat).notebook.choices[0] for seat in evening.seats)
    assert (own.options, other.options, other.chosen, other.whose) == (("Yes", "No"), ("No",), 0, tiffany.name)


def test_the_next_opening_recalls_a_scene_of_each_character_before_a_second_of_anyones(gather, monkeypatch):
    evening = gather(3).start()
    stars = {"A": "Ana", "B": "Ana", "D": "Ben", "E": "Cy"}
    story = evening.state.story
    episode = story.casebook.episode
    progress = episode.progress.but(names={title: (star, "") for title, star in stars.items()})
    story = story.but(casebook=story.casebook.but(episode=episode.but(progress=progress)))
    monkeypatch.setattr(ending, "outcomes", lambda _: [(title, Outcome(text="Yes", after=title)) for title in "ABCDE"])
    assert ending._lasting(story) == [f"**{title}** (*Yes*): {title}" for title in "ADE"]


@pytest.mark.parametrize(
    ("effects", "words"), [(["edge"], "You have its edge already."), ([], "That adds no edge or price.")]
)
def test_a_choice_that_comes_back_with_nothing_to_pay_says_so(gather, effects, words):
    deal = {"options": [{"text": "Yes", "effects": effects, "later": "It helps."}, {"text": "No"}]}
    evening = gather(pack=small_pack({"A deal": deal})).start()
    to_the_deal(evening)
    vote(evening, 0)
    evening.agree("accuse", **RIGHT)
    assert f"It helps.\n: {words}" in evening.news()


def test_an_epilogues_outcome_has_a_paragraph_that_names_its_scene(alone):
    to_the_deal(alone)
    vote(alone, 0)
    alone.agree("accuse", **RIGHT)
    alone.agree("run_away")
    epilogue = alone.live.recap(alone.seats[0], 1).account[-1]
    assert "What came of “A deal” (Yes): You were in the paper." in epilogue.shared
