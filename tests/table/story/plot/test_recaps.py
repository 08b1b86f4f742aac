"""A recap's account of a session, and keeping it true."""

import pytest

from homeroom.table.core.lines import public
from homeroom.table.core.phrases import Mention
from homeroom.table.core.readers import SCREEN
from homeroom.table.story.plot.recap import recap


def account(recap):
    return [(chapter.title, chapter.text) for chapter in recap.account]


def test_a_session_is_told_scene_by_scene_with_each_clock_where_it_ended(table, ana, ben, write):
    clock = table.gm("set_clock", title="The election", segments=6, shown=True).created[0]
    scene = table.gm("prepare_scene", title="The mall", read_aloud="The fountain runs *red*.\n\n- Exits").created[0]
    table.gm("start_scene", scene=scene)
    table.monster("vamp", name="Laurel", alias="Pale girl")
    table.gm("tick_clock", clock=clock)
    table.gm("tell_note", note=write("Green ink", "It smells of iron."), seat=ana)
    table.gm("set_scene", title="The gym")
    choice = table.gm("pose_choice", text="Tell Coach?", options=["Lie", "Tell"]).created[0]
    table.gm("close_choice", choice=choice, option=0)
    table.gm("tick_clock", clock=clock, by=2)
    gym = (
        "The gym",
        "A choice comes up: “Tell Coach?” The group picks “Lie”. The clock “The election” stands at 3 of 6.",
    )
    mall = "The fountain runs red. You meet Pale girl."
    assert account(table.live.recap(ben, 1)) == [("The mall", mall), gym]
    hers = f"{mall} Not everyone knows this: You learn of “Green ink”. It smells of iron."
    assert account(table.live.recap(ana, 1)) == [("The mall", hers), gym]
    assert table.live.recap(ben, 1).sections["Clocks"] == ("The election: 3 of 6",)
    table.gm("edit_recap", session=1, text="You lied.")
    assert account(table.live.recap(ben, 1)) == []
    assert account(table.live.recap(ana, 1)) == [("The mall", "You learn of “Green ink”. It smells of iron.")]


@pytest.mark.case("C19")
def test_the_recap_that_opens_a_session_follows_an_undo_and_a_star(table, ana, write):
    said = table.gm("say", text="Run.")
    told = table.gm("tell_note", note=write("Green ink"))
    table.insist("end_session")
    start = table.insist("start_session")
    before = table.state.story
    undo = table.undo(told)
    assert ["Green ink" in str(table.view(seat).previously) for seat in (ana, SCREEN, "gm")] == [False] * 3
    table.undo(undo)
    assert table.state.story == before
    table.send(ana, "star", entry=said.number)
    assert "Run." in table.view(ana).previously.account[0].text
    table.undo(start)
    assert table.view(ana).previously is None


def test_fights_are_told_from_who_did_what_whatever_the_names_say(table):
    tiffany, chad = table.teen("Tiffany"), table.teen("Chad")
    first, second = (table.monster("vamp", name=name, alias=name) for name in ("Girl with a hat", "He attacks Bo"))
    for teen in (tiffany, chad):
        for foe in (first, second):
            table.fight(teen, foe, [2], [2])
    table.sosh(chad, first, [2], [2])
    assert account(table.live.recap(SCREEN, 1))[-1][1].endswith(
        "Tiffany and Chad take on Girl with a hat and He attacks Bo. Chad has words with Girl with a hat."
    )


ANA, BEN, VOSS = ((Mention(id=name, name=name),) for name in ("Ana", "Ben", "Mr. Voss"))


@pytest.mark.parametrize(
    ("gists", "told"),
    [
        ([(("Fight with ", *VOSS), ANA), (("Fight with ", *VOSS), BEN)], "Ana and Ben take on Mr. Voss."),
        ([("Sosh with Mr. Voss", "Ana")], "Ana has words with Mr. Voss."),
        ([("Fight with The door", ANA)], ""),
        ([((*ANA, " attacks ", *VOSS), ""), ((*BEN, " attacks ", *VOSS), "")], "Ana and Ben attack Mr. Voss."),
        ([("Ana takes on Mr. Voss", "")], "Ana takes on Mr. Voss."),
        ([((*ANA, " tries Read on ", *VOSS), "")], "Ana tries Read on Mr. Voss."),
    ],
)
def test_fights_that_were_logged_with_no_deed_still_read_well(gists, told):
    lines = [public("A roll").noted("fought", text, who) for text, who in gists]
    assert " ".join(chapter.text for chapter in recap("Session 1", lines, SCREEN).account) == told


def test_a_players_account_gives_no_name_before_it_is_revealed(table, ben):
    tiffany, coach = table.teen(), table.monster("vamp", name="Coach Zimmer", alias="The Mascot")
    table.fight(tiffany, coach, [6], [1])
    table.gm("reveal", character=coach, facets=["name"])
    table.fight(tiffany, coach, [1], [6])
    table.gm("set_scene", title="The gym")
    for place in ("backstage", "scene"):
        table.insist("move", character=coach, place=place)
    before = "You meet the Mascot. Tiffany takes on the Mascot. It goes your way."
    after = "Tiffany takes on Coach Zimmer. It goes against you."
    assert account(table.live.recap(ben, 1)) == [
        ("", f"{before} The Mascot turns out to be Coach Zimmer. {after}"),
        ("The gym", "Coach Zimmer is back."),
    ]


def test_the_gm_is_told_the_alias_that_a_card_went_under(table, ana):
    card = table.gm("write_note", title="Coach Zimmer", topic="NPCs", alias="The Mascot").created[0]
    table.gm("tell_note", note=card, seat=ana)
    assert table.told()[-1] == "Told to Ana: Coach Zimmer, as the Mascot"
    assert "Ana is told of “Coach Zimmer”, as the Mascot." in table.live.recap("gm", 1).account[0].text
