"""The party's plans and the villain's clock, and keeping an episode going."""

import io
import re

import pytest
import tomli_w

from homeroom.table.core.refusal import Refusal
from tests.support.small_case import GAME, RIGHT, small_pack, to_the_deal, vote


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


def test_a_search_that_finds_no_clue_says_that_it_gave_nothing_to_use(alone):
    alone.do("look", spot="Bleachers")
    assert "is a clue" not in alone.news()
    alone.do("look", spot="Lockers")
    told = alone.news()
    assert told.index("Nothing at Lockers.") < told.index("None of that is a clue.")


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


@pytest.mark.parametrize(
    ("players", "why"),
    [(2, "It is a tie, which goes to Ana. Who breaks ties changes at each stop."), (3, "More votes went another way.")],
)
def test_whoever_is_outvoted_is_told_why(gather, players, why):
    evening = gather(players).start()
    for seat in evening.seats:
        evening.send(seat, "accuse", **RIGHT | {"who": "Dot" if seat == evening.seats[1] else "Brent"})
    assert f"Outvoted: Ben wanted to accuse Dot (a vamp; the attic). {why}" in evening.news()


def test_someone_who_is_lost_in_the_middle_of_a_stop_leaves_the_stage(gather):
    evening = gather(pack=small_pack({"Gone": {"at": 2}}, without=["A deal"])).start()
    evening.agree("go", place="The diner")
    evening.agree("ask_hint")
    assert [npc.name for npc in evening.state.story.cast.values() if npc.is_npc and npc.place == "scene"] == ["Dot"]
    assert re.search("Kimber steps out.*Kimber fades", evening.news(), re.DOTALL)


def test_someone_with_a_best_friend_is_no_group(gather):
    evening = gather()
    evening.take(evening.seats[0], evening.view(evening.seats[0]).moves_of("bring_friend")[0])
    to_the_deal(evening.start())
    vote(evening, 0)
    evening.agree("accuse", **RIGHT | {"who": "Coach"})
    told = " ".join(chapter.text for chapter in evening.live.recap(evening.seats[0], 1).account)
    assert "You pick “Yes”" in told
