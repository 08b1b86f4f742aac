"""The accusation, and how an episode ends."""

import pytest

from homeroom.table.core.lines import public
from homeroom.table.core.phrases import Mention
from homeroom.table.core.readers import SCREEN
from homeroom.table.episode.beats.ending import SOLUTIONS_KEPT, EpisodeEnded
from homeroom.table.episode.beats.solution import _BACK_AFTER_A_LOSS, _BACK_AFTER_A_WIN, consequences
from homeroom.table.episode.progress import with_episode
from homeroom.table.story.plot.recaps.recap import recap as recap_of
from homeroom.table.story.plot.recaps.session import Played
from tests.support.episodes import Evening
from tests.support.small_case import RIGHT, TITLE, small_pack, vote


@pytest.mark.parametrize(
    ("guess", "in_order"),
    [
        ({"who": "Coach"}, ["It wasn’t Coach.", "Coach cries."]),
        ({"where": "The pool"}, ["What? You got that right.", "Right: What?", "Where? You got that wrong."]),
    ],
)
def test_an_accusation_gets_each_verdict_before_what_comes_of_it(alone, guess, in_order):
    alone.agree("accuse", **RIGHT | guess)
    told = alone.news()
    assert sorted(in_order, key=told.index) == in_order


@pytest.mark.parametrize(("result", "status", "words"), [(True, "won", "is home"), (False, "lost", "stays lost")])
def test_to_win_takes_the_right_who_and_the_showdown(alone, result, status, words):
    alone.do("look", spot="Bleachers")
    alone.agree("accuse", who="Brent", what="A demon", where="The pool")
    assert (alone.episode.status, alone.episode.solution, alone.rules.fights[0].prices) == ("playing", None, 2)
    alone.rules.result = result
    alone.send(alone.seats[0], "say", text="Take that")
    episode, news = alone.episode, alone.news()
    assert (episode.status, episode.solution.answers) == (status, RIGHT)
    assert words in news
    assert "What really happened: Brent wanted a friend." in news
    proofs = [(proof.option, proof.clues, proof.found) for proof in episode.solution.proofs[:2]]
    assert proofs == [("Coach", ("Peanut shells",), True), ("Dot", ("Talk about Dot", "A ladder"), False)]
    assert len(episode.solution.missed) == 5
    assert alone.state.story.casebook.past[0].at_large != result


def test_a_wrong_who_is_a_scene_with_the_person_wronged_and_then_the_next_episode_is_on_offer(alone):
    alone.agree("accuse", **RIGHT | {"who": "Coach"})
    news = alone.news()
    assert ("Coach cries." in news, "Somebody rides off." in news, alone.rules.fights) == (True, True, [])
    assert (alone.episode.status, alone.state.story.casebook.past[0].wronged) == ("lost", ("Coach",))
    (begin,) = alone.view(alone.seats[0]).moves_of("begin_episode")
    assert TITLE not in [choice.label for choice in begin.input("adventure").choices]
    alone.begin()
    assert (alone.episode.number, alone.episode.status, alone.state.story.session) == (2, "playing", 2)


def test_an_accusation_can_be_taken_back_once_and_the_clock_stays(alone):
    alone.rules.can_jaunt = True
    alone.agree("go", place="The diner")
    alone.do("look", spot="Jukebox")
    alone.agree("accuse", **RIGHT | {"who": "Coach"})
    alone.take(alone.seats[0], alone.prompts("regret", alone.seats[0])[0].options[1])
    episode = alone.episode
    assert (episode.phase, episode.time, episode.moves_left, len(episode.clues)) == ("stop", 1, 3, 1)
    alone.agree("accuse", **RIGHT | {"who": "Dot"})
    assert alone.episode.status == "lost"


def test_only_the_latest_episodes_keep_their_solutions(alone):
    alone.agree("accuse", who="Coach", what="A vamp", where="The attic")
    story = alone.state.story
    ended = EpisodeEnded(past=story.casebook.past[0])
    for _ in range(SOLUTIONS_KEPT):
        story = ended.apply(story)
    assert [past.solution is not None for past in story.casebook.past] == [False] + [True] * SOLUTIONS_KEPT


def test_running_away_is_told_before_what_comes_of_it(alone):
    alone.agree("accuse", **RIGHT)
    assert "You go into the showdown with 2 edges." in alone.news()
    alone.agree("run_away")
    assert alone.news().startswith(": You run for it.")


def test_what_really_happened_names_those_who_were_never_met():
    evening = Evening("sweet-valley-hell").begin(adventure="starter")
    answers = {question: evening.case.answer(question) for question in ("what", "where")}
    evening.agree("accuse", who="Brent", **answers)
    lines = (line for entry in evening.log(evening.seats[0]) for line in entry.lines)
    assert next(line.text for line in lines if line.label == "What really happened").startswith("Duane Purcell had")


def recap(evening):
    return " ".join(chapter.text for chapter in evening.live.recap(evening.seats[0], 1).account)


@pytest.mark.parametrize("how", ["You ran from", "You were beaten in", "You ran out of rounds in"])
def test_the_epilogue_and_the_recap_say_how_the_showdown_was_lost(alone, how):
    alone.agree("accuse", **RIGHT)
    if how == "You ran from":
        alone.agree("run_away")
    else:
        alone.rules.result, alone.rules.is_able = False, lambda *_: "rounds" in how
        alone.send(alone.seats[0], "say", text="Ow")
    assert alone.view(alone.seats[0]).scene_text == f"{how} the showdown.\n\nThe horse stays lost."
    assert f"{how} the showdown." in recap(alone)


def test_the_recap_says_that_the_party_ran_from_an_ambush(gather):
    evening = gather(pack=small_pack({"Walkers": {"at": 1}}, without=["A threat"])).start()
    evening.agree("go", place="The diner")
    evening.agree("run_away")
    assert "You run for it." in recap(evening)


def test_the_recap_has_the_clue_that_broke_a_lie(alone):
    alone.agree("go", place="The diner")
    alone.do("look", spot="Jukebox")
    alone.agree("go", place="The gym")
    vote(alone, 1)
    alone.do("ask_about", person="Brent", about="night")
    alone.do("show", person="Brent", clue="No plug")
    assert "You put “No plug” to Brent, who can’t explain it away. Brent lied about the night." in recap(alone)


def test_the_solution_has_each_reason_that_the_party_held(gather):
    alibi = {"rules_out": {"who": ["Coach"]}, "needs": [], "because": "Coach was away."}
    evening = gather(pack=small_pack({"A ladder": alibi, "Talk about Dot": {"rules_out": {"who": ["Dot"]}}})).start()
    evening.do("look", spot="Bleachers")
    evening.do("look", spot="Office")
    evening.agree("accuse", **RIGHT | {"who": "Dot"})
    proofs = [proof.clues for proof in evening.episode.solution.proofs if proof.option == "Coach"]
    assert proofs == [("Peanut shells",), ("A ladder",)]


def accuse_wrongly(evening):
    riddles = {key: evening.case.mystery.riddle(key) for key in RIGHT}
    guess = {key: min({*riddle.names} - {riddle.answer}) for key, riddle in riddles.items()}
    evening.agree("accuse", **guess)
    return guess["who"]


def test_the_next_opening_says_who_was_wrongly_accused():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    culprit, wronged = evening.case.answer("who"), accuse_wrongly(evening)
    evening.agree("begin_episode", adventure="new")
    assert f"You accused {wronged}, but it was {culprit}, who got away." in evening.episode.opening


def test_gossip_that_an_earlier_solution_told_is_not_missed_again():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    accuse_wrongly(evening)
    told = {clue.title for clue in evening.episode.solution.missed if clue.title.startswith("Talk about")}
    evening.agree("begin_episode", adventure="new")
    evening.agree("go_on")
    assert told & {*evening.case.clues}
    accuse_wrongly(evening)
    assert not told & {clue.title for clue in evening.episode.solution.missed}


@pytest.mark.parametrize(("won", "ways"), [(True, _BACK_AFTER_A_WIN), (False, _BACK_AFTER_A_LOSS)])
def test_the_epilogue_says_what_became_of_a_witness_who_was_lost(won, ways):
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    (witness,) = (name for event in evening.case.events.values() for name in event.part.removes)
    assert not consequences(evening.state.story)
    (told,) = consequences(with_episode(evening.state.story, progress=evening.progress.but(lost=(witness,), won=won)))
    assert any(told.endswith(f"{witness}, the witness you could no longer ask, {way}.") for way in ways)


def test_a_showdowns_culprit_is_not_met_after_it_has_begun():
    def entrance(name):
        return public("").noted("met", (Mention(id=name, name=name),))

    lines = [public("").noted("chose", "Accused Brent"), public("The showdown: The pool", "scene").noted("scene")]
    session = Played([*lines, entrance("Brent"), entrance("Rex")], episode=1)
    told = recap_of("Episode 1", session, SCREEN)
    assert (told.account[-1].text, told.sections["Who was there"]) == ("You meet Rex.", ("Brent", "Rex"))


def test_the_solution_has_both_clues_that_give_the_same_reason(gather):
    same = {"rules_out": {"who": ["Coach"]}, "needs": [], "because": "Coach was away."}
    pack = small_pack({"A ladder": same, "Peanut shells": same, "Talk about Dot": {"rules_out": {"who": ["Dot"]}}})
    evening = gather(pack=pack).start()
    evening.do("look", spot="Bleachers")
    evening.do("look", spot="Office")
    evening.agree("accuse", **RIGHT | {"who": "Dot"})
    proofs = [proof.clues for proof in evening.episode.solution.proofs if proof.option == "Coach"]
    assert proofs == [("Peanut shells",), ("A ladder",)]
