"""What can be done to an episode from outside it, and players who do the least that they can."""

from random import Random

import pytest

from homeroom.games import GAMES
from homeroom.table.core.model import without
from homeroom.table.core.readers import GM
from homeroom.table.core.wording import percent
from homeroom.table.story.case.case import cards_of, mysteries
from homeroom.table.story.prep.packs import desk_of
from tests.support.bots import filled
from tests.support.episodes import Evening
from tests.support.small_case import GAME, small_pack


def accuse_wrongly(evening):
    who = next(name for name in evening.case.mystery.who.names if name != evening.case.answer("who"))
    evening.agree("accuse", who=who, what=evening.case.answer("what"), where=evening.case.answer("where"))


def test_a_party_that_takes_every_first_option_reaches_an_ending(gather):
    evening = gather(3)
    evening.rules.result = True
    for turn in range(400):
        seat = evening.seats[turn % 3]
        view = evening.view(seat)
        if view.episode.past:
            return
        for option in [*(option for prompt in view.prompts for option in prompt.options), *view.moves][:1]:
            command = filled(option.model_dump(mode="json"), Random(1), defaults=True)
            evening.offer(seat, command)
    pytest.fail(f"still in the phase {evening.episode.phase}")


def test_a_party_with_nobody_on_their_feet_is_asked_where_next(alone):
    assert not alone.prompts("next", alone.seats[0])
    alone.rules.is_able = lambda *_: False
    assert {move.why_not for move in alone.view(alone.seats[0]).moves_of("hear")} == {"Tiffany is down."}
    assert alone.prompts("next", alone.seats[0])


def test_an_accusation_can_be_put_off_while_there_is_time(gather):
    evening = gather(2).start()
    for spot in ("Bleachers", "Office", "Lockers"):
        evening.do("look", spot=spot)
    evening.do("try_something", text="Hum", skill="Sosh")
    evening.send(evening.seats[0], "accuse", who="Dot", what="A vamp", where="The pool")
    assert evening.prompts("plan", evening.seats[1])[0].options[0].label == "Not yet"


def test_an_ambush_in_the_middle_of_a_stop_hands_out_no_more_moves(gather):
    evening = gather(pack=small_pack({"Walkers": {"at": 1}})).start()
    evening.do("look", spot="Bleachers")
    evening.rules.result = True
    evening.agree("ask_hint")
    assert evening.rules.fights
    assert (evening.progress.phase, evening.progress.moves, evening.progress.stops) == ("stop", 3, 1)


def test_it_takes_up_from_a_gm_who_held_the_rolls_ended_the_session_and_ticked_the_clock(alone):
    alone.gm("hand_over", duty="off")
    alone.gm("hold_rolls")
    alone.gm("end_session")
    alone.gm("tick_clock", clock=alone.progress.clock)
    alone.gm("hand_over", duty="all")
    assert alone.state.story.in_session
    assert alone.episode.time == 1
    assert "STOP LOOKING" in alone.news()
    alone.do("look", spot="Bleachers")
    assert alone.progress.found == ("Peanut shells",)


def test_a_topic_that_is_ticked_in_mid_episode_takes_its_scenes_out_and_the_table_is_told_of_the_rest(gather):
    changes = {"A threat": {"topics": ["bullying"]}, "The Missing Horse": {"topics": ["Harm to animals"]}}
    evening = gather(pack=small_pack(changes)).start()
    evening.send(evening.seats[0], "add_boundary", kind="veil", text="Bullying")
    assert "written before" not in evening.news()
    evening.send(evening.seats[0], "add_boundary", kind="line", text="Harm to animals")
    evening.agree("go", place="The diner")
    news = evening.news()
    assert news.count("written before you kept out “Harm to animals”") == 1
    assert "STOP LOOKING" not in news


def test_a_failed_lean_points_to_what_the_account_did_and_not_to_a_clue_that_only_an_innocent_has(gather):
    evening = gather(pack=small_pack({"Brent": {"broken_by": ["No plug", "A ladder"], "leads": ["A ladder"]}})).start()
    evening.do("ask_about", person="Brent", about="night")
    evening.rules.wins = False
    evening.do("lean", person="Brent", skill="Sosh")
    assert evening.progress.leads == ("Peanut shells", "A ladder")


def test_a_hint_picks_the_talk_that_clears_someone_over_idle_talk(gather):
    first = {"source": "Coach", "about": "Brent", "spot": ""}
    evening = gather(pack=small_pack({"No plug": first})).start()
    for _ in range(4):
        evening.rules.result = True
        evening.agree("ask_hint")
        for prompt in evening.prompts("choice", evening.seats[0]):
            evening.take(evening.seats[0], prompt.options[0])
    assert [title for title in evening.progress.leads if title in ("No plug", "Talk about Dot")] == ["Talk about Dot"]


def test_the_gm_sees_one_clock_and_a_pack_gets_only_the_one_that_was_prepared():
    evening = Evening(GAME).begin(adventure="starter")
    assert [clock.id for clock in evening.view(GM).desk.clocks] == [evening.progress.clock]
    assert len(evening.view(GM).moves_of("tick_clock")) == 1
    (saved,) = desk_of(evening.state.story)["clocks"]
    assert saved["words"]
    accuse_wrongly(evening)
    assert [bool(clock.words) for clock in evening.view(GM).desk.clocks] == [True]


@pytest.mark.parametrize("game", GAMES)
def test_a_character_can_have_the_culprits_name(game):
    culprit = Evening(game).begin(adventure="new").case.culprit
    evening = Evening(game, players=0)
    evening.seats.append(seat := evening.join("Ana"))
    evening.take(seat, evening.view(seat).moves_of("build")[0], name=culprit.title)
    evening.begin(adventure="new")
    if evening.progress.place != culprit.part.at:
        evening.agree("go", place=culprit.part.at)
    for prompt in evening.prompts("choice", seat):
        evening.take(seat, prompt.options[0])
    evening.agree("accuse", **{key: evening.case.answer(key) for key in ("who", "what", "where")})
    assert evening.progress.phase == "showdown"
    names = [one.name for one in evening.state.story.cast.values() if one.name.startswith(culprit.title)]
    assert names == [culprit.title, f"{culprit.title} 2"]


@pytest.mark.parametrize("game", GAMES)
def test_a_look_shows_the_odds_that_its_roll_then_has(game):
    evening = Evening(game).begin(adventure="new")
    look = evening.view(seat := evening.seats[0]).moves_of("look")[0]
    evening.take(seat, look)
    roll = next(option for prompt in evening.view(seat).prompts for option in prompt.options if option.preview)
    seen = evening.preview(seat, roll.command["type"], **without(roll.command, "type"))
    assert look.label.endswith(f", {percent(getattr(seen, 'success', None) or seen.win)})")


def test_a_written_episode_takes_the_last_ones_place_even_with_another_adventure_between():
    evening = Evening(GAME)
    for adventure in ("new", "starter", "new"):
        accuse_wrongly(evening.begin(adventure=adventure))
    story, game = evening.state.story, evening.live.game
    heads = mysteries(story.notes.values())
    assert [head.title for head in heads] == [past.title for past in story.casebook.past[1:]]
    assert not any(game.problems_with(story, cards_of(head, story.notes.values())) for head in heads)


def test_the_move_that_never_runs_out_comes_after_the_games_own():
    evening = Evening(GAME).begin(adventure="new")
    kinds = [move.kind for move in evening.view(evening.seats[0]).moves]
    assert kinds.index("use_power") < kinds.index("try_something")
