"""The ambush and the showdown, and the Director's prompts in them."""

import re
from contextlib import closing

import pytest

from homeroom.games.hibrid.episodes import setbacks
from homeroom.games.hibrid.episodes.substitute import HibridSubstitute
from homeroom.games.hibrid.model.genre import VITALITY
from homeroom.games.hibrid.rules.standoff_subjects import subjects
from homeroom.games.hibrid.rules.standoff_talk import words_for
from homeroom.table.core.phrases import read
from homeroom.table.core.rehearsal import rehearsal
from tests.support.cove_case import GAME, cove_pack
from tests.support.episode_pages import Page
from tests.support.episodes import Evening

WINS, FAILS = (20, 1), (1, 20)
"""The two dice of an opposed roll."""


@pytest.fixture
def showdown(at_the_gym):
    return lambda *aspects, **answers: at_the_gym(*aspects).to_showdown(**answers)


def slip(evening, times=1, player=0):
    for _ in range(times):
        evening.tap("talk", *FAILS, player=player)
        evening.tap("accept_roll", player=player)


def count(evening):
    return evening.standoff.made, evening.standoff.slips


@pytest.mark.rule("V30")
def test_knowing_why_and_getting_through_three_more_times_wins_without_a_blow(showdown):
    evening = showdown()
    shy = evening.state.story.modifier(evening.foe, "Shy")
    evening.tap("talk", *WINS, words="Shy")
    assert evening.state.story.modifier(evening.foe, "Shy") == shy + 2
    slip(evening, 2)
    evening.tap("talk", *WINS)
    assert (count(evening), evening.stun()) == ((3, 2), 30)
    evening.tap("talk", *WINS)
    assert (evening.episode.status, evening.standoff, evening.state.story.order) == ("won", None, ())


def test_a_recap_has_the_words_that_won_a_showdown_and_not_those_before(showdown):
    evening, said = showdown(), []
    for _ in range(3):
        said.append(read(words_for(evening.state.story, evening.foe, "Geek", success=True), evening.seats[0])[-30:])
        evening.tap("talk", *WINS)
    told = [words for chapter in evening.live.recap(evening.seats[0], 1).account for words in chapter.shared]
    assert [any(one.endswith(words) for one in told) for words in said] == [False, False, True]


def test_talk_at_a_showdown_names_no_clue_and_one_cleared_suspect_and_repeats_nothing(at_the_gym):
    evening = at_the_gym()
    found = ("Peanut shells", "A ladder", "No plug")
    story = evening.to_showdown().state.story
    episode = story.casebook.episode
    story = story.but(casebook=story.casebook.but(episode=episode.but(progress=episode.progress.but(found=found))))
    told = [
        read(
            words_for(story.but(standoff=story.standoff.but(made=n, slips=n)), evening.foe, "Geek", success=success),
            "gm",
        )
        for success in (True, False)
        for n in range(8)
    ]
    assert len(set(told)) == 16
    assert not [title for title in found if title in " ".join(told)]
    assert ["Coach" in words for words in told[:8]] == [n == 5 for n in range(8)]
    # Brent's account was never heard.
    assert "the lie" not in " ".join(told)
    assert re.search("silence|listen|shoes|quiet", read(words_for(story, evening.foe, "Shy", success=False), "gm"))


@pytest.mark.parametrize("knows_why", [True, False])
def test_talk_at_a_showdown_is_of_the_plot_and_of_the_reason_only_if_it_is_known(knows_why):
    evening = Evening(GAME).begin(adventure="new")
    with closing(evening.host):
        case = evening.case
        why = next(name for name in case.mystery.what.names if (name == case.answer("what")) == knows_why)
        evening.agree("accuse", who=case.answer("who"), what=why, where=case.answer("where"))
        told = list(subjects(evening.state.story).values())
    plot = next(plot for plot in HibridSubstitute().stock(()).plots if plot.key == case.mystery.plot)
    assert (told[0], case.mystery.subjects) == (plot.subjects[0], plot.subjects)
    assert any(case.answer("what")[3:] in words for words in told) == knows_why


def test_every_plot_has_its_own_subjects():
    assert [plot.key for plot in HibridSubstitute().stock(()).plots if sum(map(bool, plot.subjects)) != 3] == []


@pytest.mark.parametrize(
    ("given", "first", "second"),
    [
        (None, "who has been hurt by all this", "what could still be put right"),
        (["%%Ask Dot.%%", "the {horse}."], "who has been hurt by all this", "the {horse}"),
        (["[[Dot]], who saw [[Peanut shells]] %%Brent’s%%"], "Dot, who saw something", "what could still be put right"),
    ],
)
def test_a_mysterys_own_subjects_give_nothing_away_and_general_ones_fill_the_gaps(at_the_gym, given, first, second):
    evening = at_the_gym(pack=cove_pack({"The Missing Horse": {"subjects": given}} if given else None))
    assert [*subjects(evening.state.story).values()] == [first, second, "what was done, and its cost"]


def test_a_skill_that_has_got_through_is_said_to_be_harder(showdown):
    evening = showdown()
    evening.tap("talk", *WINS, words="Shy")
    told = evening.news()
    assert "gets through with no roll." in told
    total = evening.state.story.modifier(evening.foe, "Shy")
    assert f"since Brent now resists it with {total:+} instead of {total - 2:+}." in told


def test_a_showdown_accounts_for_each_edge_and_for_the_culprits_turn(showdown):
    told = showdown().news()
    shaken = "That leaves 1 edge. So Brent resists talk with +4 instead of +5, and is easier"
    for words in ("with 2 edges", "one of your 2 edges", shaken, "but passes", "Brent costs 8 STUN"):
        assert words in told
    assert told.index("In this showdown, Brent resists talk with +4") < told.index("So Brent resists talk")


@pytest.mark.rule("V30")
def test_ite_takes_back_the_third_slip_and_the_blows_with_it(showdown):
    evening = showdown()
    slip(evening, 2)
    evening.tap("talk", 1, 10, words="Shy")
    assert evening.standoff.blows
    evening.tap("reroll", 20)
    assert (count(evening), evening.standoff.blows) == ((2, 2), None)


@pytest.mark.rule("V30")
def test_a_slip_is_not_told_as_settled_while_ite_could_save_the_roll(showdown):
    evening = showdown()
    slip(evening, 2)
    evening.news()
    evening.tap("talk", 1, 10, words="Shy")
    told = evening.news() + " ".join(evening.prompts("second_thoughts", evening.seats[0])[0].details)
    assert "If that roll stands, it is slip 3 of 3. Then nobody will listen" in told
    assert not re.search("Slips: 3|It comes to blows", told)


@pytest.mark.rule("V26")
def test_a_failed_defence_waits_for_ite(showdown):
    evening = showdown()
    evening.tap("fight", *WINS)
    evening.tap("oppose", 10, 1)
    assert (evening.stun(), bool(evening.options("accept_roll"))) == (22, True)
    evening.tap("reroll", 20)
    assert evening.stun() == 30


def test_a_read_at_the_showdown_is_about_being_cornered(at_the_gym):
    evening = at_the_gym("Read Thoughts")
    evening.to_showdown().tap("aspect", 1, 1)
    told = evening.news()
    assert ("having been found out" in told, "Is it streaking?" in told) == (True, False)


def test_the_edge_for_knowing_why_is_spent_in_the_story_and_on_the_page_alike(showdown):
    evening = showdown()
    assert "It is spent, so you have 1 edge left." in evening.news()
    page = Page(evening, evening.seats[0])
    assert ">1 edge<" in page.now("scene")
    assert "You have 1 edge.</b> For each, the culprit gets −1" in page.opened("stakes")


@pytest.mark.rule("V31")
def test_after_three_slips_there_are_three_rounds_of_blows(showdown):
    evening = showdown()
    slip(evening, 3)
    assert not evening.options("talk")
    for _ in range(3):
        assert evening.episode.status == "playing"
        evening.tap("pass")
        evening.tap("oppose", *FAILS)
    assert evening.episode.status == "lost"
    assert evening.state.story.casebook.past[-1].at_large


@pytest.mark.rule("V31")
def test_striking_first_is_a_slip_and_a_knockout_wins(showdown):
    evening = showdown()
    evening.tap("fight", 1, 10)
    evening.tap("accept_roll")
    assert count(evening) == (1, 1)
    evening.set(evening.foe.id, stun=8)
    evening.tap("let_it_happen", 20)
    assert evening.stun() == 22
    evening.tap("fight", *WINS)
    assert (evening.episode.status, evening.stun()) == ("won", 30)


@pytest.mark.rule("V31")
def test_an_ambush_starts_with_blows_and_can_be_talked_out_of(at_the_gym):
    evening = at_the_gym(pack=cove_pack({"Walkers": {"at": 1, "foes": [{"kind": "adult", "name": "A big man"}]}}))
    evening.agree("go", place="The diner")
    assert [figure.name for figure in evening.play(evening.seats[0]).figures] == ["Ana", "A big man"]
    assert evening.standoff.blows
    assert "A big man attacks! You have 3 rounds" in evening.news()
    for _ in range(2):
        if evening.options("oppose"):
            evening.tap("oppose", *FAILS)
        evening.tap("talk", *WINS)
    assert (evening.progress.phase, evening.progress.place, evening.progress.prices) == ("stop", "The diner", 0)


def test_a_culprit_who_comes_back_and_is_talked_down_has_a_fate(at_the_gym, monkeypatch):
    monkeypatch.setattr("homeroom.table.episode.returning.is_back", lambda _, name: name == "A big man")
    evening = at_the_gym(pack=cove_pack({"Walkers": {"at": 1, "foes": [{"kind": "adult", "name": "A big man"}]}}))
    evening.agree("go", place="The diner")
    for _ in range(2):
        if evening.options("oppose"):
            evening.tap("oppose", *FAILS)
        evening.tap("talk", *WINS)
    assert "That closes an old case. A big man will" in evening.news()
    assert evening.progress.scars[0].text == "A big man came back for revenge, and didn’t get away this time."


@pytest.mark.rule("V31")
@pytest.mark.parametrize("aspect", [name for name in VITALITY.aspects if name != "Temporal Jaunt"])
def test_each_aspect_gets_through_once_a_fight_and_is_paid_for(showdown, aspect):
    evening = showdown(aspect)
    (first, *_) = evening.options("aspect")
    assert "once a fight" in first.label
    evening.take(evening.seats[0], first)
    stun = evening.stun()
    assert (count(evening), evening.student().negative_ite) == ((2, 0), 0)
    assert stun < 30
    evening.take(evening.seats[0], first)
    assert (count(evening), evening.stun()) == ((2, 0), stun)
    assert "It has done all that it can" in evening.news()


@pytest.mark.rule("V29")
@pytest.mark.rule("V31")
def test_a_temporal_jaunt_turns_a_slip_round_and_costs_a_fifth_of_the_stun(showdown):
    evening = showdown("Temporal Jaunt")
    slip(evening)
    evening.tap("aspect")
    assert (count(evening), evening.stun()) == ((2, 0), 24)
    slip(evening)
    assert not evening.options("aspect")


def test_a_blast_hits_with_no_roll_and_it_comes_to_blows(showdown):
    evening = showdown("Telekinetic Blast")
    evening.gm("edit_character", character=evening.foe.id, bonuses={"STUN": 50})
    evening.tap("aspect", 3, words="hit for 10")
    assert (evening.foe.stun_lost, evening.stun(), bool(evening.standoff.blows)) == (10, 27, True)


@pytest.mark.rule("V31")
def test_typed_words_are_never_pretended_to_be_understood(showdown):
    evening = showdown("Read Thoughts")
    evening.do("use_aspect", target=evening.foe.id, text="Where is the horse?")
    evening.do("ask_opening", text="The lights go out")
    evening.do("ask_opening", text="And come on again")
    news = evening.news()
    assert "can’t read a typed question" in news
    assert "The shock of having been found out" in news
    assert (count(evening), evening.student().ite_spent) == ((3, 0), 1)


@pytest.mark.rule("V31")
def test_turns_wait_for_those_who_are_here_and_for_nobody_else(showdown):
    evening = showdown("Jaunt", "Jaunt")
    assert not evening.options("attempt", 1)
    evening.do("attempt", 1, using="Shy", target=evening.foe.id)
    evening.do("attempt", using="Shy", target=evening.foe.id, damage="Something harmless")
    assert (count(evening), evening.state.story.tasks, evening.student().acted) == ((1, 0), {}, 0)
    evening.enrol()
    evening.send(evening.seats[0], "mark_away", seat=evening.seats[0])
    evening.tap("talk", *FAILS, player=1)
    evening.send(evening.seats[1], "mark_away", seat=evening.seats[1])
    assert evening.options("talk", 2)


@pytest.mark.rule("V32")
def test_edges_and_prices_change_the_foe_and_the_log_says_so(showdown):
    right, wrong = showdown(), showdown(what="A demon", where="The pool")
    skills = [evening.state.story.modifier(evening.foe, "Shy") for evening in (right, wrong)]
    assert (skills[1] - skills[0], right.standoff.made, wrong.standoff.made) == (3, 1, 0)
    assert "with +4 instead of +5, and is easier" in right.news()
    assert [(evening.episode.edges, evening.episode.prices) for evening in (right, wrong)] == [(1, 0), (0, 2)]
    assert "with +7 instead of +5, and is harder" in wrong.news()


@pytest.mark.rule("V29")
def test_negative_ite_still_owed_at_the_showdown_is_a_price(at_the_gym):
    evening = at_the_gym("Jaunt")
    evening.tap("use_power")
    assert "1 edge and 1 price cancel out. Beyond that, neither side has the edge" in evening.to_showdown().news()
    assert (evening.episode.edges, evening.episode.prices, evening.student().negative_ite) == (1, 1, 0)


def test_a_setback_takes_words_that_have_not_been_told(at_the_gym):
    act = rehearsal(at_the_gym("Jaunt").state.story)
    assert len({setbacks._fresh_words(act, "hurt") for _ in range(4)}) == 4


@pytest.mark.rule("V33")
@pytest.mark.parametrize(("does", "fate"), [("pull_through", None), ("die", "dead"), ("leaves", None)])
def test_a_death_needs_its_players_word(showdown, does, fate):
    evening = showdown("Jaunt", "Jaunt")
    evening.set(evening.students[1], stun=0, phys=0)
    assert evening.state.story.is_dying(evening.student(1))
    assert (
        evening.refused(evening.seats[0], "choose_fate", character=evening.students[1], dies=True).code == "not_yours"
    )
    if does == "leaves":
        evening.send(evening.seats[1], "mark_away", seat=evening.seats[1])
    else:
        evening.tap(does, player=1)
    assert (evening.student(1).fate, evening.state.story.is_dying(evening.student(1))) == (fate, False)


def test_given_only_the_foes_it_takes_their_turns_and_touches_nothing_else(table, ana):
    voss = table.adult(weapon="3")
    table.gm("hand_over", duty="foes")
    table.by(ana, "ask_opening", text="A door")
    assert table.prompts("luck")
    table.gm("judge_opening", opening=next(iter(table.state.story.openings)), granted=False)
    table.gm("set_order", characters=[voss, ana])
    table.rolling(20, 1).send(table.seat(ana), "oppose", task=table.waiting(table.seat(ana)))
    assert (table.stun(ana), table[voss].done) == (7, True)
    table.by(ana, "end_turn")
    table.set(ana, phys=0)
    assert (table.play().round, bool(table.prompts("dying"))) == (1, True)
    assert table.refused_to(ana, "choose_fate", dies=True).code == "directors_call"
    assert not table.state.table.fault


def test_a_fight_that_is_given_up_after_a_fault_leaves_nothing_behind(showdown):
    evening = showdown()
    evening.gm("report_fault")
    evening.tap("give_up")
    assert not evening.state.story.in_turns
    evening.begin(adventure="new").tap("look")
    evening.tap("roll_task", 20)
    assert evening.progress.moves == 3


def test_a_turn_names_whom_to_talk_down(showdown):
    evening = showdown()
    assert evening.prompts("standoff", evening.seats[0])[0].text.endswith("turn: talk down Brent")


@pytest.mark.rule("V30")
def test_the_price_of_a_first_blow_is_on_its_button(showdown):
    evening = showdown()
    # An earlier fight's rounds aren't counted on the page.
    order = evening.state.story.order
    evening.gm("set_order", characters=[])
    evening.gm("set_order", characters=order)
    last = evening.state.story.round + 2
    assert evening.options("fight")[0].label.endswith("It is a slip, and Brent hits back)")
    evening.tap("fight", 20, 1)
    assert (evening.standoff.slips, evening.standoff.blows[1]) == (1, last)
    assert last > 3
    assert "has to be stopped by the end of round 3." in evening.news()
    evening.take(evening.seats[0], evening.prompts("oppose", evening.seats[0])[0].options[0], face=20)
    (turn,) = evening.prompts("standoff", evening.seats[0])
    assert turn.text.endswith("fight or talk down Brent")
    assert turn.details[1].startswith("2 rounds left, with this one")
    assert "slip" not in turn.option("fight").label


def test_the_substitutes_dice_are_sent_in_its_own_name(showdown):
    evening = showdown()
    assert {entry.by for entry in evening.view(evening.seats[0]).log if entry.has_dice} == {"the Substitute"}


def test_each_read_in_a_fight_finds_something_new_and_says_whose_it_was(showdown):
    evening = showdown("Read Thoughts", "Read Thoughts", "Read Thoughts")
    for player in range(3):
        evening.tap("aspect", 1, 1, player=player)
    first, *later = (kept.text for kept in evening.view(evening.seats[0]).notebook.readings)
    assert "The shock of having been found out" in first
    assert [evening.student(player).name in later[player - 1] for player in (1, 2)] == [True, True]
    assert ["The shock of having been found out" in text for text in later] == [False, False]


@pytest.mark.parametrize(("stun", "is_out"), [(30, False), (5, True)])
def test_a_win_that_leaves_nobody_standing_says_who_helps(showdown, stun, is_out):
    evening = showdown("Read Thoughts")
    for _ in range(2):
        evening.tap("talk", *WINS)
    evening.set(evening.students[0], stun=stun)
    evening.tap("aspect", 5, 5)
    assert (evening.episode.status, "finds you out cold" in evening.news()) == ("won", is_out)


def test_whoever_is_still_reading_is_told_when_it_is_their_turn(showdown):
    evening = showdown("Jaunt", "Read Thoughts")
    pages = [Page(evening, seat).now() for seat in evening.seats]
    told = ["Read to the end, and then it’s your turn." in page for page in pages]
    assert told == [bool(evening.options("talk", player=player)) for player in (0, 1)]
    assert any(told)


def test_a_powers_button_in_a_fight_names_the_debt_and_the_stun_that_pays_it(showdown):
    evening = showdown("Jaunt")
    (use, *_), before = evening.options("aspect"), evening.stun()
    evening.take(evening.seats[0], use)
    assert f"costs 1 negative Ité, paid at once as {before - evening.stun()} STUN" in use.label
