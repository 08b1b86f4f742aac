import pytest

from homeroom.games.hibrid.model.genre import VITALITY
from tests.support.cove import RANKS, ZOE


@pytest.fixture
def zoe(table):
    return table.send(table.join("Zoë"), "build", **ZOE).created[0]


@pytest.mark.rule("V1")
@pytest.mark.parametrize(
    ("attributes", "problem"),
    [
        ({"STR": 9}, "Attributes must add up to 10, and these come to 9."),
        ({"STR": 11, "WILL": -1}, "WILL can’t be below 0."),
    ],
)
def test_all_ten_points_are_spent_with_no_cap_and_none_below_zero(table, attributes, problem):
    ana = table.join("Ana")
    assert table.refused(ana, "build", **{**ZOE, "attributes": attributes}).items == (problem,)
    table.send(ana, "build", **{**ZOE, "attributes": {"str": 10}})
    assert [table.play(ana).characters[0].modifiers[name] for name in VITALITY.attributes] == [10, 0, 0, 0, 0, 0]


@pytest.mark.rule("V2")
def test_height_and_mass_are_free_and_start_at_the_average(table, zoe):
    tall = table.send(table.join("Ben"), "build", height=201, mass=55, **ZOE).created[0]
    assert [(table.sheet(one).height, table.sheet(one).mass) for one in (zoe, tall)] == [(168, 70), (201, 55)]


@pytest.mark.rule("V3")
def test_derived_stats(table, zoe):
    assert table.sheet(zoe).stats == {"STUN": 20, "PHYS": 11, "ARMV": 0, "Move": 20, "Load": 11, "Range": 14}


@pytest.mark.rule("V4")
@pytest.mark.parametrize(("rule", "phys"), [("STR", 11), ("RSIL", 12), ("flat", 10)])
def test_phys_follows_the_house_rule(table, zoe, rule, phys):
    table.gm("set_house_rules", phys=rule)
    assert table.sheet(zoe).phys.maximum == phys


@pytest.mark.rule("V5")
def test_an_action_level_is_rank_plus_attribute(table, zoe):
    levels = {skill: table.sheet(zoe).modifiers[skill] for skill in RANKS}
    assert levels == {"Pretentious Artist": 8, "Shy": 8, "Geek": 3, "Stoner": 4, "Cute Cool Popular": 1, "Jock": 1}


@pytest.mark.rule("V6")
def test_the_ranks_are_five_to_zero_each_once(table):
    refusal = table.refused(table.join("Ana"), "build", **{**ZOE, "ranks": {**RANKS, "Jock": 1}})
    assert refusal.items == ("The ranks must be 5, 4, 3, 2, 1, 0, each used once.",)


@pytest.mark.rule("V7")
def test_an_illegal_character_is_refused_with_every_problem_at_once(table):
    refusal = table.refused(
        table.join("Ana"), "build", attributes={"STRR": 10}, ranks={"Geek": 5}, aspect="Read Thouhgts"
    )
    assert refusal.items == (
        "In attributes: “STRR” isn’t known here. Did you mean “STR”?",
        "Attributes must add up to 10, and these come to 0.",
        "These skills have no rank: Cute Cool Popular, Jock, Stoner, Pretentious Artist, Shy.",
        "In aspect: “Read Thouhgts” isn’t known here. Did you mean “Read Thoughts”?",
        "Give the angst that the Aspect springs from.",
    )


@pytest.mark.rule("V7")
def test_one_tap_makes_a_student_with_an_angst_and_an_aspect_or_an_adult_who_keeps_a_secret(table):
    student, adult = (table[table.gm("add_npc", kind=kind).created[0]] for kind in ("student", "adult"))
    assert (student.aspect in VITALITY.aspects, student.angst in VITALITY.extras.angsts) == (True, True)
    assert (sum(adult.attributes.values()), sorted(adult.ranks.values()), adult.aspect) == (
        10,
        [0, 1, 2, 3, 4, 5],
        None,
    )
    assert table.refused_to(adult.id, "drop_secret", secret=adult.secrets[0].id).code == "last_secret"


def test_a_secret_is_revealed_to_one_player_or_to_all(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    voss = table.adult(secret="Set the fire")
    table.by(voss, "add_secret", text="Kept the matches")
    first, second = table[voss].secrets
    table.by(voss, "reveal_secret", secret=first.id, seat=ana)
    table.by(voss, "reveal_secret", secret=second.id)
    assert [[one.secret for one in table.play(seat).rumours] for seat in (ana, ben)] == [
        ["Set the fire", "Kept the matches"],
        ["Kept the matches"],
    ]
    assert "Set the fire" not in table.everything_sent_to(ben)


@pytest.mark.rule("V8")
def test_three_points_of_ite_if_the_table_uses_them(table, zoe):
    assert table.sheet(zoe).ite == 3
    table.gm("set_house_rules", ite="off")
    assert table.refused_to(zoe, "ask_opening", text="A door").message == "This table plays without Ité."


@pytest.mark.rule("V9", "V12")
def test_a_half_made_character_shows_its_workings_and_the_risk_of_its_aspect(table):
    ana = table.join("Ana")
    draft = table.preview(ana, "build", attributes={"RSIL": 1, "INTL": 2}, ranks=RANKS, aspect="Read Memories")
    assert (draft.points_left, draft.skills["Geek"], draft.stats["STUN"], draft.rolled_cost.knockout) == (
        7,
        5,
        15,
        "21/100",
    )
    table.send(ana, "build", looks="Tall", home="A houseboat", family="Two aunts", **ZOE)
    texts = table.play(ana).characters[0].texts
    assert [texts[field].text for field in ("looks", "home", "family")] == ["Tall", "A houseboat", "Two aunts"]
