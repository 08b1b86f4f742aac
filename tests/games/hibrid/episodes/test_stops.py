"""Rolls, Aspects and setbacks at a stop."""

import tomllib
from fractions import Fraction

import pytest
import tomli_w

from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import percent
from homeroom.web.drawing.episode_stop import stop_dialog
from homeroom.web.drawing.painter import Painter
from tests.support.cove_case import cove_pack


def pinned(evening):
    return [answer.answer for reading in evening.play(evening.seats[0]).readings for answer in reading.answers]


@pytest.mark.rule("V27")
def test_a_look_is_against_12_and_several_cost_nothing_extra(at_the_gym):
    evening = at_the_gym()
    for spot, face in (("Bleachers", 9), ("Lockers", 11), ("Office", 9)):
        evening.tap("look", words=spot)
        evening.tap("roll_task", face)
    news = evening.news()
    assert "9 + Geek 3 = 12 against 12. Success" in news
    assert "11 + Jock 1 = 12 against 12. Success" in news
    assert "9 + Shy 7 = 16 against 16. Success" in news
    assert (evening.progress.found, evening.progress.moves) == (("Peanut shells", "A ladder"), 1)


@pytest.mark.rule("V27")
def test_ite_replaces_a_failed_look_and_letting_one_stand_costs_a_move(at_the_gym):
    evening = at_the_gym()
    evening.tap("look", words="Bleachers")
    evening.tap("roll_task", 8)
    evening.tap("reroll", 2)
    assert not evening.progress.found
    evening.tap("reroll", 9)
    assert (evening.progress.found, evening.progress.moves) == (("Peanut shells",), 3)
    evening.tap("look", words="Lockers")
    evening.tap("roll_task", 1)
    evening.tap("let_stand")
    assert (evening.progress.moves, evening.student().ite_spent) == (1, 2)
    assert evening.refused_to(evening.students[0], "reroll").code == "not_now"


@pytest.mark.rule("V27")
def test_a_lean_is_opposed_with_the_same_skill(at_the_gym):
    evening = at_the_gym()
    evening.tap("hear", words="Coach")
    evening.tap("lean", skill="Stoner")
    evening.tap("roll_task", 20, 1)
    assert "20 + Stoner 6 = 26 against 1 + Stoner" in evening.news()
    assert evening.progress.found == ("Dry straw",)


@pytest.mark.rule("V27")
def test_a_lean_shows_the_odds_of_each_skill_before_the_tap_and_at_the_roll(at_the_gym):
    evening = at_the_gym()
    evening.tap("hear", words="Coach")
    coach = next(person for person in evening.state.story.cast.values() if person.name == "Coach")
    theirs = evening.state.story.modifier(coach, "Stoner")
    chance = Fraction(sum(mine + 6 >= other + theirs for mine in range(1, 21) for other in range(1, 21)), 400)
    (lean,) = evening.options("lean")
    labels = {choice.value: choice.label for choice in lean.input("skill").choices}
    assert labels["Stoner"] == f"Stoner +6, {percent(chance)}"
    assert lean.label == f"Lean on Coach ({labels[lean.input('skill').default]})"
    evening.tap("lean", skill="Stoner")
    (roll,) = evening.options("roll_task")
    assert evening.preview(evening.seats[0], "roll_task", task=roll.command["task"]).success == str(chance)


@pytest.mark.rule("V27")
def test_a_friends_temporal_jaunt_turns_a_failed_look_round(at_the_gym):
    evening = at_the_gym("Jaunt", "Temporal Jaunt")
    evening.tap("look", words="Bleachers")
    evening.tap("roll_task", 1)
    evening.do("use_aspect", 1, text="Never mind the roll")
    assert (evening.progress.found, evening.student(1).negative_ite) == ((), 0)
    evening.tap("rewind", player=1)
    assert (evening.progress.found, evening.progress.moves) == (("Peanut shells",), 3)
    assert evening.student(1).negative_ite == 1


@pytest.mark.rule("V28")
@pytest.mark.parametrize(
    ("aspect", "fields", "seen"),
    [
        ("Read Thoughts", {}, "Is it streaking?"),
        ("Read Feelings", {}, "Orange."),
        ("Read Emotions", {}, "Orange."),
        ("Read Memories", {"subject": "during"}, "A sunbed."),
    ],
)
def test_a_read_gets_the_lesser_secret_and_a_fact_for_a_move_and_2d10(at_the_gym, aspect, fields, seen):
    evening = at_the_gym(aspect)
    evening.tap("use_power", 3, 4, words="Brent (1 move now, 2d10 STUN, 0% to pass out)", **fields)
    assert pinned(evening) == [seen, "I am not really tan."]
    assert any(fact.text.endswith(seen) for fact in evening.view(evening.seats[0]).notebook.titled("Brent").facts)
    assert (evening.progress.found, evening.progress.moves, evening.stun()) == (("No sulphur",), 3, 23)
    assert not evening.prompts("vision", evening.seats[0])
    with pytest.raises(Refusal):
        evening.do("use_power", power=aspect.lower().removeprefix("read "), person="Brent", **fields)


@pytest.mark.rule("V28")
def test_a_bare_card_still_answers_and_another_hour_gives_another_fact(at_the_gym):
    evening = at_the_gym("Read Memories")
    evening.tap("use_power", words="Coach", subject="before")
    assert all(pinned(evening))
    assert (evening.progress.found, evening.progress.opened) == (("Talk about Dot",), ())


@pytest.mark.rule("V28")
@pytest.mark.parametrize(
    ("question", "found", "opened"),
    [
        ("What are they keeping from us?", ("Dry straw",), ("Coach",)),
        ("What do they know of the others?", ("Talk about Dot",), ()),
        ("What have they heard of why, or where?", (), ()),
        ("Where would they look next?", (), ()),
    ],
)
def test_memories_answer_one_question_from_a_list_for_each_hour(at_the_gym, question, found, opened):
    evening = at_the_gym("Read Memories")

    def offer():
        return next(way for way in evening.options("use_power") if way.command["person"] == "Coach")

    power = next(choice.value for choice in offer().input("power").choices if choice.label == question)
    leads = evening.progress.leads
    evening.tap("use_power", words="Coach", subject="during", power=power)
    assert (evening.progress.found, evening.progress.opened) == (found, opened)
    assert found or evening.progress.leads != leads
    assert [choice.value for choice in offer().input("subject").choices] == ["before", "after"]


@pytest.mark.rule("V28")
def test_perceptions_see_across_town_and_turn_up_a_clue_there(at_the_gym):
    evening = at_the_gym("Read Perceptions")
    evening.tap("use_power", person="Dot")
    assert (pinned(evening), evening.progress.found) == (["A pie."], ("No plug",))
    assert "You learn what you would find at the diner." in evening.news()
    assert "Dot" not in [choice.value for choice in evening.options("use_power")[0].input("person").choices]


@pytest.mark.rule("V28")
def test_postcognition_shows_each_hour_once(at_the_gym):
    evening = at_the_gym("Postcognition")
    evening.tap("use_power", subject="during", power="left behind")
    assert (pinned(evening), evening.progress.found) == (["A shape with a ladder."], ("Peanut shells",))
    assert [(vision.source, vision.text) for vision in evening.episode.shown] == [
        ("The gym", "**Who was here at nine?** A shape with a ladder.")
    ]
    with pytest.raises(Refusal):
        evening.do("use_power", person="The gym", subject="during", power="who knows")
    evening.tap("use_power", subject="after", power="who knows")
    assert (len(evening.episode.leads), evening.student().negative_ite, evening.progress.moves) == (2, 2, 2)


@pytest.mark.rule("V28")
def test_precognition_shows_each_move_of_the_villains_once_for_an_edge(at_the_gym):
    evening = at_the_gym("Precognition")
    evening.tap("use_power")
    assert (pinned(evening), evening.progress.edges) == (["Capital letters.", "In 1 tick of the clock."], 1)
    assert not evening.options("use_power")
    evening.dice.faces.extend([1, 1])
    evening.agree("go", place="The diner")
    assert evening.options("use_power")


@pytest.mark.rule("V28")
@pytest.mark.parametrize("aspect", ["Telekinetic Blast", "Telekinetic Control"])
def test_telekinesis_opens_what_is_shut_and_one_other_spot(at_the_gym, aspect):
    evening = at_the_gym(aspect)
    evening.tap("use_power", 2, subject="Bleachers")
    evening.tap("use_power", 5)
    assert (evening.progress.found, evening.progress.moves, evening.stun()) == (("Peanut shells", "A ladder"), 4, 23)
    assert not evening.options("use_power")


@pytest.mark.rule("V28")
@pytest.mark.rule("V29")
@pytest.mark.parametrize(("face", "after"), [(1, (1, 4, 0)), (2, (0, 3, 0)), (3, (0, 4, 1))])
def test_a_jaunt_saves_the_trip_and_its_negative_ite_buys_a_setback(at_the_gym, face, after):
    evening = at_the_gym("Jaunt")
    evening.tap("use_power")
    assert not evening.options("use_power")
    evening.dice.faces.append(face)
    evening.agree("go", place="The diner")
    assert (evening.progress.prices, evening.progress.moves, evening.progress.time) == after
    assert "Ana’s negative Ité came due" in evening.news()
    assert evening.student().negative_ite == 0


@pytest.mark.rule("V28")
def test_a_temporal_jaunt_takes_back_a_choice_once_and_the_accusation_once(at_the_gym):
    evening = at_the_gym("Temporal Jaunt")
    evening.agree("go", place="The diner")
    evening.agree("go", place="The gym")
    evening.tap("vote", words="Yes")
    evening.tap("use_power")
    evening.tap("vote", words="No")
    assert (evening.progress.edges, evening.progress.time, evening.options("use_power")) == (0, 2, [])
    evening.agree("accuse", who="Coach", what="A vamp", where="The attic")
    evening.tap("use_power", 1, 1, 1, 1)
    assert (evening.progress.phase, evening.progress.time, evening.progress.prices) == ("stop", 2, 2)
    evening.agree("accuse", who="Dot", what="A vamp", where="The attic")
    assert evening.episode.status == "lost"


@pytest.mark.rule("V33")
def test_someone_who_faints_comes_round_at_the_next_stop_and_a_break_heals(at_the_gym):
    evening = at_the_gym("Read Thoughts")
    evening.set(evening.students[0], stun=10)
    evening.tap("use_power", 5, 5, words="64% to pass out and bleed")
    assert (evening.progress.found, evening.options("look")) == (("No sulphur",), [])
    evening.agree("go", place="The diner")
    assert (evening.stun(), evening.progress.moves) == (10, 3)
    evening.tap("hang_out")
    assert evening.stun() == 30


def test_the_culprit_and_an_innocent_look_alike_on_stage(at_the_gym):
    evening = at_the_gym()
    brent, coach = (figure for figure in evening.play(evening.seats[0]).figures if figure.is_npc)
    assert brent.but(id="", name="") == coach.but(id="", name="")


def test_only_its_players_sheet_says_that_a_typed_angst_gets_no_scenes(gather):
    evening = gather()
    evening.enrol(angst="Is haunted by a heron")
    pages = [Painter(evening.live.game, ())(evening.view(seat)) for seat in evening.seats]
    assert ["That is yours to play." in page for page in pages] == [False, True]
    assert not any("Your secret" in page or "Waiting:" in page for page in pages)
    assert "heron" not in evening.everything_sent_to(evening.seats[0])
    offered = evening.play(evening.seats[0]).setting.angsts
    assert sorted(offered) == sorted(evening.live.game.episodes.stock().angsts)


def test_a_foe_that_could_not_come_on_is_refused_with_the_pack(gather):
    with pytest.raises(Refusal) as refused:
        gather(pack=cove_pack({"Walkers": {"foes": [{"kind": "adult", "weapon": "A harpoon"}]}}))
    assert "In “Walkers”" in " ".join([refused.value.message, *refused.value.items])


def with_an_interlude():
    part = {"at": 1, "angsts": ["Is the parent at home"], "friend": "Mom"}
    pack = tomllib.loads(cove_pack())
    card = {"topic": "Events", "title": "A call", "text": "{friend} rings {you}.", "part": part}
    return tomli_w.dumps(pack | {"cards": [*pack["cards"], card]})


def test_an_interlude_is_told_of_its_own_character_who_is_billed_in_the_cold_open(gather):
    evening = gather("Jaunt", pack=with_an_interlude(), angst="Peaked at thirteen, and knows it")
    evening.enrol()
    evening.agree("begin_episode", adventure=evening.options("begin_episode")[0].input("adventure").default)
    assert evening.episode.star == "Ben"
    evening.agree("go_on")
    evening.agree("go", place="The diner")
    assert "Mom rings Ben." in evening.news()
    assert evening.progress.event != "A call"


def test_an_interlude_is_not_told_of_anyone_else(at_the_gym):
    evening = at_the_gym(pack=with_an_interlude(), angst="Peaked at thirteen, and knows it")
    evening.agree("go", place="The diner")
    assert ("A call" in evening.progress.happened, "rings" in evening.news()) == (True, False)


def test_precognition_looks_past_an_interlude(at_the_gym):
    plain, interrupted = (at_the_gym("Precognition", pack=pack) for pack in (cove_pack(), with_an_interlude()))
    for evening in (plain, interrupted):
        evening.tap("use_power")
    assert pinned(interrupted) == pinned(plain)


@pytest.mark.rule("V28")
def test_a_vision_that_finds_nothing_left_behind_takes_no_move(at_the_gym):
    evening = at_the_gym("Postcognition")
    for hour in ("during", "before", "after"):
        evening.tap("use_power", subject=hour, power="left behind")
    assert (len(evening.progress.found), evening.progress.moves, evening.student().negative_ite) == (2, 2, 3)


def test_telekinesis_offers_the_spot_with_a_lead_first(at_the_gym):
    evening = at_the_gym("Telekinetic Control", pack=cove_pack({"The Missing Horse": {"leads": ["Peanut shells"]}}))
    where = evening.options("use_power")[0].input("subject")
    assert where.default == "Bleachers"
    assert [choice.label for choice in where.choices] == ["A lead: Bleachers", "Office", "Lockers"]


@pytest.mark.rule("V33")
def test_the_accusation_warns_of_someone_with_half_their_stun_or_less(at_the_gym):
    evening = at_the_gym()
    evening.set(evening.students[0], stun=16)
    assert evening.episode.before_accusing == ""
    evening.set(evening.students[0], stun=15)
    assert evening.episode.before_accusing.startswith("Ana has 15 of 30 STUN, and there is no rest before the showdown")
    dialog = stop_dialog(evening.view(evening.seats[0]), evening.episode, "accusation")
    assert dialog.context["warning"] == evening.episode.before_accusing


@pytest.mark.rule("V33")
@pytest.mark.parametrize(
    ("plan", "fields", "then"),
    [
        ("go", {"place": "The diner"}, "STOP LOOKING"),
        ("ask_hint", {}, "STOP LOOKING"),
        ("accuse", {"who": "Brent", "what": "A vamp", "where": "The attic"}, "You say"),
    ],
)
def test_whoever_is_out_comes_round_before_the_story_goes_on(at_the_gym, plan, fields, then):
    evening = at_the_gym()
    evening.gm("harm", character=evening.students[0], damage="99")
    evening.agree(plan, **fields)
    told = evening.news()
    assert told.index("comes round") < told.index(then)
    assert told.count("That costs a move") == (plan != "accuse")
    assert plan == "accuse" or evening.progress.moves == 3


@pytest.mark.rule("V28")
def test_what_a_read_finds_is_not_told_as_speech(at_the_gym):
    pack = cove_pack().replace("It smelled fine.", "Brent says: “It smelled fine.”")
    evening = at_the_gym("Read Thoughts", pack=pack)
    evening.tap("use_power", 3, 4, words="Brent")
    assert "No sulphur: In Brent’s head: “It smelled fine.”" in evening.news()
    assert [clue.text for clue in evening.episode.clues] == ["In Brent’s head: “It smelled fine.”"]
    assert [person.name for person in evening.episode.people if person.was_read] == ["Brent"]


@pytest.mark.rule("V27")
def test_a_lean_starts_on_the_likeliest_skill_and_not_the_highest(at_the_gym):
    evening = at_the_gym()
    evening.tap("hear", words="Coach")
    coach = next(person for person in evening.state.story.cast.values() if person.name == "Coach")
    evening.gm("edit_character", character=coach.id, ranks={"Pretentious Artist": 9, "Shy": 9, "Stoner": 0})
    (lean,) = evening.options("lean")
    assert lean.input("skill").default == "Stoner"


@pytest.mark.rule("V28")
def test_an_open_question_of_a_memory_gets_one_clue_however_many_they_have(at_the_gym):
    evening = at_the_gym(
        "Read Memories", pack=cove_pack({"No plug": {"source": "Coach", "spot": "", "about": "Brent"}})
    )
    evening.tap("use_power", words="Coach", subject="before", power="memories")
    assert len(evening.progress.found) == 1


@pytest.mark.rule("V28")
def test_perceptions_cannot_borrow_the_eyes_of_a_witness_who_is_gone(at_the_gym):
    evening = at_the_gym("Read Perceptions", pack=cove_pack({"A threat": {"removes": ["Kimber"]}}))
    evening.agree("go", place="The diner")
    (offer,) = evening.options("use_power")
    assert {choice.value for choice in offer.input("person").choices} == {"Brent", "Coach", "Dot"}


@pytest.mark.case("C7")
def test_a_reading_leaves_out_the_comments_in_its_answer(at_the_gym):
    evening = at_the_gym("Read Thoughts", pack=cove_pack({"Brent": {"thinks": "Hay. %%He did it.%%"}}))
    evening.tap("use_power", 3, 4, words="Brent")
    assert pinned(evening)[0] == "Hay."
    assert "He did it" not in evening.everything_sent_to(evening.seats[0])


@pytest.mark.parametrize("aspect", ["Read Thoughts", "Postcognition", "Precognition", "Telekinetic Blast"])
def test_a_power_says_whether_it_takes_a_move(at_the_gym, aspect):
    evening = at_the_gym(aspect)
    label, before = evening.options("use_power")[0].label, evening.progress.moves
    evening.tap("use_power")
    assert f"({before - evening.progress.moves or 'no'} move now, " in label


@pytest.mark.rule("V28")
def test_real_dice_can_be_typed_for_a_cost_and_wrong_ones_are_refused_at_once(at_the_gym):
    evening = at_the_gym("Read Thoughts")
    read = next(move for move in evening.options("use_power") if "Brent" in move.label)
    assert [field.name for field in read.inputs] == ["cost_faces.0", "cost_faces.1"]
    with pytest.raises(Refusal):
        evening.do("use_power", power="thoughts", person="Brent", cost_faces=[11, 1])
    evening.take(evening.seats[0], read, **{"cost_faces.0": 9, "cost_faces.1": 2})
    assert evening.stun() == 19


@pytest.fixture
def failed_look(at_the_gym):
    evening = at_the_gym("Jaunt", "Temporal Jaunt")
    evening.tap("look", words="Bleachers")
    evening.tap("roll_task", 1)
    return evening


@pytest.mark.rule("V27")
@pytest.mark.parametrize(("passer", "way", "faces"), [(1, "reroll", [20]), (0, "rewind", [])])
def test_letting_a_roll_stand_leaves_a_friend_their_own_chance(failed_look, passer, way, faces):
    evening, other = failed_look, 1 - passer
    evening.tap("let_stand", player=passer)
    (waiting,) = evening.prompts("regret", evening.seats[passer])
    assert (waiting.mine, waiting.text) == (False, f"{evening.student(other).name} could still take back that roll.")
    # Sent as it is, so that a question about what else would fall is a failure.
    command = dict(evening.options(way, other)[0].command)
    evening.dice.faces.extend(faces)
    evening.send(evening.seats[other], command.pop("type"), **command)
    assert (evening.progress.found, evening.progress.moves) == (("Peanut shells",), 3)


@pytest.mark.rule("V27")
@pytest.mark.parametrize("command", ["let_stand", "mark_away"])
def test_a_roll_stands_once_everyone_here_has_let_it_and_the_next_asks_afresh(failed_look, command):
    evening, (ana, ben) = failed_look, failed_look.seats
    evening.tap("let_stand")
    evening.send(ben, command, **({"seat": ben, "away": True} if command == "mark_away" else {}))
    assert (evening.progress.move, evening.progress.moves) == (None, 2)
    evening.tap("look", words="Lockers")
    evening.tap("roll_task", 1)
    assert evening.prompts("regret", ana)[0].mine


@pytest.mark.rule("V28")
def test_an_accusation_waits_for_each_who_could_unsay_it(at_the_gym):
    evening = at_the_gym("Temporal Jaunt", "Temporal Jaunt")
    evening.agree("accuse", who="Coach", what="A vamp", where="The attic")
    evening.tap("let_stand")
    evening.tap("use_power", player=1, words="unsay it, once an episode")
    assert evening.progress.phase == "stop"


def test_an_aspect_with_nothing_to_work_on_stays_under_special_and_says_why(at_the_gym):
    evening = at_the_gym("Temporal Jaunt")
    (power,) = evening.view(evening.seats[0]).moves_of("use_power")
    assert power.why_not.startswith("There is no fresh choice")
