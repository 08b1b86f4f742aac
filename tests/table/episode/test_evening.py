"""The party's plans, the villain's clock, and how an episode ends."""

import io
import re

import pytest
import tomli_w

from homeroom.table.core.refusal import Refusal
from homeroom.table.episode.beats.ending import SOLUTIONS_KEPT, EpisodeEnded
from tests.support.episodes import Evening
from tests.support.small_case import GAME, TITLE, small_pack

RIGHT = {"who": "Brent", "what": "A vamp", "where": "The attic"}


def vote(evening, option, player=0):
    evening.send(evening.seats[player], "vote", choice=evening.progress.choice, option=option)


def to_the_deal(evening):
    evening.agree("go", place="The diner")
    evening.agree("go", place="The gym")


def test_a_trip_waits_for_every_vote_and_a_tie_goes_to_a_lead_who_changes_at_each_stop(gather):
    evening = gather(2).start()
    ana, ben = evening.seats
    evening.send(ben, "ask_hint")
    assert evening.episode.time == 0
    assert [option.label for option in evening.prompts("plan", ana)[0].options] == ["Not yet", "Ask for a hint"]
    evening.send(ana, "go", place="The diner")
    assert (evening.episode.place, evening.episode.time, evening.episode.lead_player) == ("The diner", 1, ben)
    evening.send(ana, "go", place="The gym")
    evening.send(ben, "not_yet")
    assert (evening.episode.place, evening.episode.time, evening.prompts("plan", ana)) == ("The diner", 1, [])


def test_someone_who_is_away_or_still_making_a_character_holds_nobody_up(gather):
    evening = gather(2).start()
    evening.join("Latecomer")
    evening.send(evening.seats[0], "go", place="The diner")
    assert evening.episode.place == "The gym"
    evening.send(evening.seats[1], "mark_away", seat=evening.seats[1])
    assert evening.episode.place == "The diner"


def test_the_villain_moves_at_its_segments_and_a_full_clock_leaves_only_the_accusation(alone):
    alone.agree("go", place="The diner")
    assert "Unknown number: STOP LOOKING" in alone.news()
    alone.agree("go", place="The gym")
    assert alone.episode.phase == "choice"
    vote(alone, 1)
    alone.agree("go", place="The diner")
    assert (alone.episode.phase, alone.rules.fights[0].foes) == ("ambush", ({"kind": "dead-walker"},))
    alone.agree("run_away")
    assert (alone.episode.place, alone.episode.prices) == ("The diner", 1)
    alone.agree("ask_hint")
    assert [move.command["person"] for move in alone.view(alone.seats[0]).moves_of("hear")] == ["Dot"]
    alone.agree("go", place="The gym")
    assert alone.view(alone.seats[0]).notebook.clocks[0].filled == alone.episode.time == 5
    assert {"accuse", "look"} <= alone.kinds()
    assert not {"go", "hang_out", "ask_hint"} & alone.kinds()


@pytest.mark.parametrize(("level", "segments"), [("easy", 7), ("hard", 4)])
def test_the_level_resizes_the_clock(gather, level, segments):
    assert gather().start(level=level).episode.segments == segments


def test_a_hint_costs_time_and_explains_only_what_the_party_could_work_out(alone):
    alone.do("look", spot="Office")
    alone.agree("ask_hint")
    assert "fears heights" not in alone.news()
    alone.do("ask_about", person="Coach", about="night")
    alone.do("ask_about", person="Coach", about="Dot")
    alone.agree("ask_hint")
    assert "You can cross out Dot: read “Talk about Dot” and “A ladder” again. Dot fears heights." in alone.news()
    assert alone.episode.time == 2


def test_once_time_is_up_no_lead_points_elsewhere_and_a_hint_gives_the_clue(gather):
    evening = gather(pack=small_pack({TITLE: {"segments": 3}}, without=["A deal", "Walkers", "Gone"])).start()
    evening.agree("go", place="The diner")
    evening.agree("ask_hint")
    assert "The gym" in [lead.place for lead in evening.episode.leads]
    evening.agree("ask_hint")
    assert ([clue.title for clue in evening.episode.clues], evening.episode.leads) == (["Peanut shells"], ())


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


def test_a_search_that_finds_no_clue_says_that_it_gave_nothing_to_use(alone):
    alone.do("look", spot="Bleachers")
    assert "is a clue" not in alone.news()
    alone.do("look", spot="Lockers")
    told = alone.news()
    assert told.index("Nothing at Lockers.") < told.index("None of that is a clue.")


@pytest.mark.parametrize(
    ("guess", "in_order"),
    [
        ({"who": "Coach"}, ["It wasn’t Coach.", "Coach cries."]),
        ({"where": "The pool"}, ["What? You have that right.", "Right: What?", "Where? You have that wrong."]),
    ],
)
def test_an_accusation_gets_each_verdict_before_what_comes_of_it(alone, guess, in_order):
    alone.agree("accuse", **RIGHT | guess)
    told = alone.news()
    assert sorted(in_order, key=told.index) == in_order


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


def test_a_choice_says_beforehand_what_time_it_takes(gather):
    options = [{"text": "Wait", "effects": ["time"]}, {"text": "Run", "effects": ["price"]}]
    to_the_deal(evening := gather(pack=small_pack({"A deal": {"options": options}})).start())
    assert [way.label for way in evening.prompts("choice", evening.seats[0])[0].options] == [
        "Wait (takes 1 tick)",
        "Run",
    ]


def test_a_tied_choice_goes_to_the_lead_and_its_consequence_comes_back(gather):
    evening = gather(2).start()
    to_the_deal(evening)
    vote(evening, 1, player=0)
    vote(evening, 0, player=1)
    assert evening.episode.edges == 1
    assert "She prints it" not in evening.news()
    evening.agree("accuse", **RIGHT)
    told = evening.news()
    assert "A choice comes back: In “A deal”, the choice was: *Yes.* She prints it." in told
    assert "That makes" not in told
    assert "which adds 2 edges. You go into the showdown with 3 edges and 1 price." in told
    (fight,) = evening.rules.fights
    assert (fight.culprit.title, fight.knows_what, fight.edges, fight.prices) == ("Brent", True, 3, 1)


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


def test_a_choice_that_is_taken_back_loses_its_edge(alone):
    alone.rules.can_jaunt = True
    to_the_deal(alone)
    vote(alone, 0)
    alone.do("use_power", power="choice")
    vote(alone, 1)
    assert (alone.episode.edges, alone.episode.phase, alone.progress.decided) == (0, "stop", {"A deal": 1})


def test_an_episode_is_stored_whole_and_comes_back_from_a_restart_and_an_export(alone):
    for card in list(alone.state.story.notes):
        alone.gm("delete_note", note=card)
    alone.do("look", spot="Bleachers")
    before = alone.episode
    assert before.clues[0].text == "A heap of them."
    alone.restart()
    alone.host.export_to(alone.live.id, file := io.BytesIO())
    assert alone.episode == before
    assert alone.host.import_from(file)[0].state == alone.state


def test_a_gms_undo_of_one_step_takes_the_later_ones(alone):
    first = alone.do("look", spot="Bleachers")
    alone.do("look", spot="Office")
    alone.undo(first)
    assert (alone.episode.clues, alone.episode.moves_left) == ((), 4)


def test_someone_alone_can_bring_a_friend_who_has_no_vote(gather):
    evening = gather()
    evening.take(evening.seats[0], evening.view(evening.seats[0]).moves_of("bring_friend")[0])
    assert "bring_friend" not in evening.kinds()
    evening.start()
    assert len(evening.view(evening.seats[0]).moves_of("look")[0].input("character").choices) == 2
    to_the_deal(evening)
    vote(evening, 0)
    assert evening.episode.phase == "stop"


def test_a_typed_line_is_kept_and_marked_and_a_ticked_one_is_understood(gather):
    evening = gather()
    evening.take(evening.seats[0], evening.view(evening.seats[0]).moves_of("keep_out")[0], text="Gore")
    evening.send(evening.seats[0], "add_boundary", kind="veil", text="Clowns")
    assert (evening.episode.topics["Gore"], evening.episode.not_understood) == (True, ("Clowns",))


def test_nothing_moves_while_the_pause_card_is_up(alone):
    alone.send(alone.seats[0], "pause")
    assert not {"look", "hear", "go", "accuse"} & alone.kinds()
    with pytest.raises(Refusal, match="paused"):
        alone.agree("go", place="The diner")


def test_a_pack_of_only_scenes_is_run_straight_through(gather):
    choice = {"text": "Follow?", "options": [{"text": "Yes", "consequence": "It saw you.", "scene": "Two"}, "No"]}
    scenes = [
        {"title": "One", "read_aloud": "A door.", "text": "For the GM.", "cards": ["Ink"], "choices": [choice]},
        {"title": "Two", "foes": [{"kind": "vamp"}]},
    ]
    cards = [{"topic": "Clues", "title": "Ink", "text": "Green.", "secret": "Blood."}]
    evening = gather(pack=tomli_w.dumps({"game": GAME, "cards": cards, "scenes": scenes}))
    evening.agree("begin_episode", adventure="scenes")
    vote(evening, 0)
    evening.agree("go_on")
    assert evening.episode.phase == "ambush"
    evening.agree("run_away")
    evening.agree("go_on")
    news = evening.news()
    assert [words in news for words in ("A door.", "Ink: Green.", "It saw you.", "For the GM", "Blood")] == [
        True
    ] * 3 + [False] * 2
    assert evening.episode.status == "won"


def test_only_the_latest_episodes_keep_their_solutions(alone):
    alone.agree("accuse", who="Coach", what="A vamp", where="The attic")
    story = alone.state.story
    ended = EpisodeEnded(past=story.casebook.past[0])
    for _ in range(SOLUTIONS_KEPT):
        story = ended.apply(story)
    assert [past.solution is not None for past in story.casebook.past] == [False] + [True] * SOLUTIONS_KEPT


@pytest.mark.parametrize(
    ("players", "why"),
    [(2, "It is a tie, which goes to Ana. Who breaks ties changes at each stop."), (3, "More votes went another way.")],
)
def test_whoever_is_outvoted_is_told_why(gather, players, why):
    evening = gather(players).start()
    for seat in evening.seats:
        evening.send(seat, "accuse", **RIGHT | {"who": "Dot" if seat == evening.seats[1] else "Brent"})
    lost, won = (f"“Accuse {name} · A vamp · The attic”" for name in ("Dot", "Brent"))
    assert f"Outvoted: Ben wanted {lost}, but {won} won. {why}" in evening.news()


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


@pytest.mark.parametrize(("question", "explains"), [("who", True), ("where", False)])
def test_a_hint_can_be_aimed_at_one_question(alone, question, explains):
    alone.do("look", spot="Bleachers")
    alone.agree("ask_hint", question=question)
    assert ("You can cross out Coach" in alone.news()) == explains


def test_what_came_of_a_choice_says_which_choice_it_was(alone):
    to_the_deal(alone)
    vote(alone, 0)
    alone.agree("accuse", **RIGHT | {"who": "Coach"})
    assert alone.episode.solution.consequences == ("In “A deal”, the choice was: *Yes.* You were in the paper.",)


def test_a_choice_is_spelt_out_only_once(alone):
    to_the_deal(alone)
    vote(alone, 0)
    alone.agree("accuse", **RIGHT)
    alone.agree("run_away")
    assert alone.news().count("the choice was") == 1
    assert alone.episode.solution.consequences == ("After “A deal”: You were in the paper.",)
    assert alone.state.story.casebook.past[0].recalled[-1] == (
        "In “A deal”, the choice was: *Yes.* You were in the paper."
    )


def test_running_away_is_told_before_what_comes_of_it(alone):
    alone.agree("accuse", **RIGHT)
    assert "You go into the showdown with 2 edges." in alone.news()
    alone.agree("run_away")
    assert alone.news().startswith(": You run for it.")


def test_someone_who_is_lost_in_the_middle_of_a_stop_leaves_the_stage(gather):
    evening = gather(pack=small_pack({"Gone": {"at": 2}}, without=["A deal"])).start()
    evening.agree("go", place="The diner")
    evening.agree("ask_hint")
    assert [npc.name for npc in evening.state.story.cast.values() if npc.is_npc and npc.place == "scene"] == ["Dot"]


def test_what_really_happened_names_those_who_were_never_met():
    evening = Evening("sweet-valley-hell").begin(adventure="starter")
    answers = {question: evening.case.answer(question) for question in ("what", "where")}
    evening.agree("accuse", who="Brent", **answers)
    lines = (line for entry in evening.log(evening.seats[0]) for line in entry.lines)
    assert next(line.text for line in lines if line.label == "What really happened").startswith("Duane Purcell had")


def test_someone_with_a_best_friend_is_no_group(gather):
    evening = gather()
    evening.take(evening.seats[0], evening.view(evening.seats[0]).moves_of("bring_friend")[0])
    to_the_deal(evening.start())
    vote(evening, 0)
    evening.agree("accuse", **RIGHT | {"who": "Coach"})
    told = " ".join(chapter.text for chapter in evening.live.recap(evening.seats[0], 1).account)
    assert "You pick “Yes”" in told


def test_a_hint_gives_no_lead_about_whom_it_has_cleared_while_there_is_another(gather):
    coachs_secret = {"source": "Coach", "about": "secret", "spot": "", "needs": []}
    evening = gather(pack=small_pack({"A ladder": coachs_secret})).start()
    evening.do("look", spot="Bleachers")
    evening.agree("ask_hint")
    assert "You can cross out Coach" in evening.news()
    assert evening.progress.leads[-1] == "No sulphur"
