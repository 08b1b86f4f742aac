"""Rolls at a stop, and second chances."""

from fractions import Fraction

import pytest

from homeroom.table.core.wording import percent
from tests.support.episode_pages import Page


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


@pytest.mark.rule("V27")
def test_a_lean_starts_on_the_likeliest_skill_and_not_the_highest(at_the_gym):
    evening = at_the_gym()
    evening.tap("hear", words="Coach")
    coach = next(person for person in evening.state.story.cast.values() if person.name == "Coach")
    evening.gm("edit_character", character=coach.id, ranks={"Pretentious Artist": 9, "Shy": 9, "Stoner": 0})
    (lean,) = evening.options("lean")
    assert lean.input("skill").default == "Stoner"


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


@pytest.mark.parametrize(("faces", "how"), [((20, 1), "gives way"), ((1, 20), "resists")])
def test_a_recap_tells_a_lean_as_a_lean(at_the_gym, faces, how):
    evening = at_the_gym()
    evening.tap("hear", words="Coach")
    evening.tap("lean", skill="Stoner")
    evening.tap("roll_task", *faces)
    told = " ".join(chapter.text for chapter in evening.live.recap(evening.seats[0], 1).account)
    assert f"You lean on Coach, who {how}." in told


def test_with_no_gm_a_sheet_gives_only_the_rolled_cost(at_the_gym):
    evening = at_the_gym("Read Thoughts")
    assert "It costs 2d10 STUN." in Page(evening, evening.seats[0]).now()


def test_a_sheet_printed_with_no_gm_has_no_average_cost(at_the_gym):
    evening = at_the_gym("Read Thoughts")
    (filed,) = evening.live.game.papers(evening.view(evening.seats[0])).values()
    assert filed.paper.sections["Read Thoughts"].endswith("It costs 2d10 STUN.")
