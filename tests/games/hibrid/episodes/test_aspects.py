"""Aspects at a stop, and their setbacks."""

import re

import pytest

from homeroom.table.core.refusal import Refusal
from tests.support.cove_case import cove_pack, pinned
from tests.support.episode_pages import Page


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
    evening.tap("use_power", 3, 4, words="Brent (takes 1 move, 2d10 STUN, 0% to pass out", **fields)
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
        ("What have they heard of why, or where?", ("Dry straw",), ()),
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
    assert opened or question in evening.news()
    assert [choice.value for choice in offer().input("subject").choices] == ["before", "after"]


@pytest.mark.rule("V28")
def test_perceptions_see_across_town_and_turn_up_a_clue_there(at_the_gym):
    evening = at_the_gym("Read Perceptions")
    evening.tap("use_power", person="Dot")
    assert (pinned(evening), evening.progress.found) == (["A pie."], ("No plug",))
    assert "You find out what there is to see at the diner," in evening.news()
    assert "Dot" not in [choice.value for choice in evening.options("use_power")[0].input("person").choices]


@pytest.mark.rule("V28")
def test_postcognition_shows_each_hour_once(at_the_gym):
    evening = at_the_gym("Postcognition")
    evening.tap("use_power", subject="during", power="left behind")
    assert (pinned(evening), evening.progress.found) == (["A shape with a ladder."], ("Peanut shells",))
    assert "you get what “Bleachers” would have turned up. That lead is settled." in evening.news()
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
    assert "That takes back 1 edge, which leaves no edges or prices." in evening.news()
    evening.tap("vote", words="No")
    assert (evening.progress.edges, evening.progress.time, evening.options("use_power")) == (0, 2, [])
    evening.agree("accuse", who="Coach", what="A vamp", where="The attic")
    evening.tap("use_power", 1, 1, 1, 1)
    assert (evening.progress.phase, evening.progress.time, evening.progress.prices) == ("stop", 2, 2)
    evening.agree("accuse", who="Dot", what="A vamp", where="The attic")
    assert evening.episode.status == "lost"
    outcome, *scenes = evening.live.recap(evening.seats[0], 1).account
    told = " ".join(" ".join(scene.text for scene in scenes).split())
    assert "the last choice is taken back, with what was said after it. The choice is decided" in told
    assert f"It wasn’t Coach. {evening.case.people['Coach'].part.wronged or evening.case.mystery.who.wrong}" in told
    assert "You use Temporal Jaunt. Time runs backward, and that accusation is never made." in told
    assert (len(outcome.shared), "The clock" in told, any(scene.private for scene in scenes)) == (5, False, False)
    assert [scene.title for scene in scenes if "You accuse" in scene.text] == ["The accusation", "Another accusation"]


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


@pytest.mark.rule("V28")
def test_what_a_read_finds_is_not_told_as_speech(at_the_gym):
    pack = cove_pack().replace("It smelled fine.", "Brent says: “It smelled fine.”")
    evening = at_the_gym("Read Thoughts", pack=pack)
    evening.tap("use_power", 3, 4, words="Brent")
    assert "No sulphur: In Brent’s head, rehearsed in case anyone asks: “It smelled fine.”" in evening.news()
    assert [clue.text for clue in evening.episode.clues] == [
        "In Brent’s head, rehearsed in case anyone asks: “It smelled fine.”"
    ]
    assert [person.name for person in evening.episode.people if person.was_read] == ["Brent"]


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
    assert f"(takes {before - evening.progress.moves or 'no'} move, " in label


@pytest.mark.rule("V28")
def test_real_dice_can_be_typed_for_a_cost_and_wrong_ones_are_refused_at_once(at_the_gym):
    evening = at_the_gym("Read Thoughts")
    read = next(move for move in evening.options("use_power") if "Brent" in move.label)
    assert [field.name for field in read.inputs] == ["cost_faces.0", "cost_faces.1"]
    with pytest.raises(Refusal):
        evening.do("use_power", power="thoughts", person="Brent", cost_faces=[11, 1])
    evening.take(evening.seats[0], read, **{"cost_faces.0": 9, "cost_faces.1": 2})
    assert evening.stun() == 19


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
    assert power.why_not.startswith("There is nothing to go back")


def test_a_lie_that_is_read_is_felt_and_not_overheard(at_the_gym):
    evening = at_the_gym("Read Thoughts")
    evening.tap("hear", words="Brent")
    evening.tap("use_power", 3, 4, words="Brent")
    assert "You can feel that Brent was lying about the night." in evening.news()


@pytest.mark.rule("V28")
@pytest.mark.parametrize("name", ["Brent", "Coach"])
def test_a_read_says_before_and_after_that_it_shows_no_guilt(at_the_gym, name):
    evening = at_the_gym("Read Thoughts")
    evening.tap("use_power", 3, 4, words=f"{name} (takes 1 move, 2d10 STUN, 0% to pass out. Shows a lesser secret and")
    assert f"That neither clears nor accuses {name}." in evening.news()


@pytest.mark.rule("V28")
def test_a_read_of_a_witness_gives_a_clue_or_a_lead(gather):
    evening = gather("Read Thoughts").begin(adventure="new")
    witness = next(one for name, one in evening.case.people.items() if name not in evening.case.mystery.who.names)
    if witness.part.at != evening.progress.place:
        evening.agree("go", place=witness.part.at)
    if evening.progress.phase == "choice":
        choice = evening.progress.choice
        evening.agree("vote", choice=choice, option=0)
    before = evening.progress
    evening.tap("use_power", 3, 4, words="any clue or lead that they can give")
    assert (evening.progress.found, evening.progress.leads) != (before.found, before.leads)
    assert "neither clears" not in evening.news()


def test_unsaying_an_accusation_has_its_setback_at_once_and_keeps_the_other_answers(at_the_gym):
    evening = at_the_gym("Temporal Jaunt")
    evening.agree("accuse", who="Coach", what="A vamp", where="The attic")
    evening.tap("use_power", words="a setback at once")
    news = evening.news()
    assert ("came due" in news, "luck turns" in news) == (True, False)
    form = Page(evening, evening.seats[0]).opened("accusation")
    assert re.findall(r'value="([^"]+)"[^>]* checked', form) == ["A vamp", "The attic"]
