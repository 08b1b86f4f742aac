"""How a recap tells a fight."""

import pytest

from homeroom.table.core.lines import public
from homeroom.table.core.phrases import Mention
from homeroom.table.core.readers import SCREEN
from homeroom.table.story.plot.recaps.recap import recap
from homeroom.table.story.plot.recaps.session import Played
from homeroom.table.story.plot.recaps.told_fights import Clash, felling, of_fights
from tests.support.cove import CoveTable
from tests.support.recaps import account, next_session, words


def test_fights_are_told_from_who_did_what_whatever_the_names_say(table):
    tiffany, chad = table.teen("Tiffany"), table.teen("Chad")
    first, second = (table.monster("vamp", name=name, alias=name) for name in ("Girl with a hat", "He attacks Bo"))
    for teen in (tiffany, chad):
        for foe in (first, second):
            table.fight(teen, foe, [2], [2])
    table.sosh(chad, first, [2], [2])
    assert account(table.live.recap(SCREEN, 1))[-1][1].endswith(
        "Tiffany and Chad clash with Girl with a hat and He attacks Bo, and neither side gets the upper hand. "
        "Chad has words with Girl with a hat, and neither side gets the upper hand."
    )


ANA, BEN, VOSS = ((Mention(id=name, name=name),) for name in ("Ana", "Ben", "Mr. Voss"))


@pytest.mark.parametrize(
    ("gists", "told"),
    [
        ([(("Fight with ", *VOSS), ANA), (("Fight with ", *VOSS), BEN)], "Ana and Ben clash with Mr. Voss."),
        ([("Sosh with Mr. Voss", "Ana")], "Ana has words with Mr. Voss."),
        ([("Fight with The door", ANA)], ""),
        ([((*ANA, " attacks ", *VOSS), ""), ((*BEN, " attacks ", *VOSS), "")], "Ana and Ben attack Mr. Voss."),
        ([("Ana takes on Mr. Voss", "")], "Ana takes on Mr. Voss."),
        ([((*ANA, " tries Read on ", *VOSS), "")], "Ana tries Read on Mr. Voss."),
    ],
)
def test_fights_that_were_logged_with_no_deed_still_read_well(gists, told):
    lines = [public("A roll").noted("fought", text, who) for text, who in gists]
    assert " ".join(chapter.text for chapter in recap("Session 1", Played(lines), SCREEN).account) == told


def test_every_attack_is_counted_and_each_reader_is_told_whose_it_was():
    table = CoveTable(None)
    ann, ben, voss = table.student("Ann"), table.student("Ben"), table.adult()
    table.gm("start_session")
    for face in (20, 1):
        table.insist("attempt", character=ann, using="STR", target=voss, damage="1", difficulty=10, face=face)
    task = table.insist("attempt", character=voss, using="STR", target=ben, damage="1", face=20).created[0]
    table.send(table.seat(ben), "oppose", task=task, face=1)
    told = {seat: words(table, seat) for seat in (SCREEN, "gm", table.seat(ann), table.seat(ben))}
    table.host.close()
    assert list(told.values()) == [
        "You meet Mr. Voss. Ann attacks Mr. Voss twice, and hits once. Mr. Voss attacks Ben, and hits.",
        "The group meets Mr. Voss. Ann attacks Mr. Voss twice, and hits once. Mr. Voss attacks Ben, and hits.",
        "The group meets Mr. Voss. You attack Mr. Voss twice, and hit once. Mr. Voss attacks Ben, and hits.",
        "The group meets Mr. Voss. Ann attacks Mr. Voss twice, and hits once. Mr. Voss attacks you, and hits.",
    ]


def test_a_fight_says_who_was_hurt_and_who_ended_it(table):
    tiffany, chad = table.teen("Tiffany"), table.teen("Chad")
    foe = table.monster("vamp", name="Laurel", alias="Laurel")
    table.fight(foe, tiffany, [6], [1])
    table.fight(chad, foe, [6], [1])
    while table.body(foe):
        table.fight(tiffany, foe, [6], [1])
    told = words(table, table.seat(tiffany))
    assert told.endswith(
        "You clash with Laurel, win most of the exchanges, and get hurt. Laurel gets hurt. "
        "Chad clashes with Laurel, and wins an exchange. You win another exchange with Laurel, who is knocked out."
    )


def test_a_finisher_in_someones_own_words_is_quoted(table):
    tiffany, foe = table.teen(), table.monster("vamp", name="Laurel", alias="Laurel")
    while table.body(foe):
        table.fight(tiffany, foe, [6], [1])
    table.insist("finish", target=foe, character=tiffany, method="I ram the antenna home.")
    told = words(table, table.seat(tiffany))
    assert "You win another exchange with Laurel, who is knocked out." in told
    assert told.endswith("You destroy Laurel: “I ram the antenna home”.")


def test_a_finisher_from_the_rules_is_the_means(table):
    tiffany, foe = table.teen(), table.monster("vamp", name="Laurel", alias="Laurel")
    while table.body(foe):
        table.fight(tiffany, foe, [6], [1])
    table.insist("finish", target=foe, character=tiffany, method="beheading")
    assert words(table, table.seat(tiffany)).endswith("You destroy Laurel by beheading.")


@pytest.mark.parametrize("in_a_fight", [True, False])
def test_each_foe_who_leaves_is_told_of_if_a_fight_is_on(table, in_a_fight):
    tiffany, foes = table.teen(), [table.monster("vamp", name=name, alias=name) for name in ("Laurel", "Brent")]
    for foe in foes if in_a_fight else ():
        table.fight(tiffany, foe, [2], [2])
    for foe in foes:
        table.insist("move", character=foe, place="backstage")
    assert [f"{name} leaves." in words(table, SCREEN) for name in ("Laurel", "Brent")] == [in_a_fight] * 2


def test_one_idea_that_is_tried_twice_running_is_named_once():
    table = CoveTable(None)
    ann, voss = table.student("Ann"), table.adult()
    table.gm("start_session")
    for face in (1, 20, 20):
        table.insist("attempt", character=ann, using="STR", target=voss, what="a shove", difficulty=15, face=face)
    told = words(table, table.seat(ann))
    table.host.close()
    assert told.endswith("You try “a shove” on Mr. Voss, and it fails. The next time, it works. It works again.")


CUT_OFF = "The session ends in the middle of a fight with {}."


@pytest.mark.parametrize("is_over", [False, True])
def test_a_fight_that_the_session_cut_off_is_where_the_story_was_left(table, is_over):
    table.fight(table.teen(), table.monster("vamp", name="Laurel", alias="Pale girl"), [2], [2])
    if is_over:
        table.insist("end_fight")
    next_session(table)
    assert (table.view(SCREEN).previously.account[-1].ending[-1] == CUT_OFF.format("the pale girl")) != is_over


@pytest.mark.parametrize("place", ["scene", "backstage", None])
def test_an_attack_that_the_session_cut_off_is_a_fight_if_it_was_seen(place):
    table = CoveTable(None)
    ben, voss = table.student("Ben"), table.adult()
    table.gm("start_session")
    if place:
        table.insist("attempt", character=voss, using="STR", target=ben, damage="1", face=20)
    if place == "backstage":
        table.insist("move", character=voss, place=place)
    table.insist("end_session")
    told = words(table, SCREEN)
    table.host.close()
    assert told.endswith(CUT_OFF.format("Mr. Voss")) == (place == "scene")


def test_a_finisher_that_was_logged_in_the_passive_stays_in_the_present():
    line = public((*VOSS, " is destroyed by ", *ANA, ": a stake.")).noted("fell")
    (chapter,) = recap("Session 1", Played([line], characters={"Ana": "seat"}), "seat").account
    assert chapter.text == "Mr. Voss is destroyed by you: a stake."


@pytest.mark.parametrize(
    ("outcomes", "told"),
    [
        ("won lost", "trades blow for blow"),
        ("won lost won", "wins most of the exchanges"),
        ("won lost won tied", "wins more of the exchanges"),
        ("won won won", "wins several exchanges"),
        ("lost tied lost", "loses two exchanges"),
    ],
)
def test_exchanges_are_summed_up_and_nobody_is_said_to_win_the_fight(outcomes, told):
    clashes = [Clash("Ana", "Brent", outcome) for outcome in outcomes.split()]
    assert list(of_fights("fights", clashes)) == [f"Ana clashes with Brent, and {told}"]


def test_an_even_fight_in_which_the_reader_is_hurt_has_one_subject():
    clashes = [Clash("You", "Brent", "won"), Clash("You", "Brent", "lost", hurts=True)]
    assert list(of_fights("argues", clashes)) == ["You have words with Brent, trade point for point, and get rattled"]


@pytest.mark.parametrize(
    ("outcomes", "told"), [("won won", "the better of it"), ("lost won lost", "the worse of it on the whole")]
)
def test_an_argument_is_told_with_no_count_of_exchanges(outcomes, told):
    clashes = [Clash("Ana", "Brent", outcome) for outcome in outcomes.split()]
    assert list(of_fights("argues", clashes)) == [f"Ana has words with Brent, and has {told}"]


def test_a_tie_does_not_put_a_later_loss_before_what_came_between():
    clashes = [Clash("Zed", "Oakes", "tied"), Clash("Ana", "Oakes", "won"), Clash("Zed", "Oakes", "lost")]
    assert [told.split()[0] for told in of_fights("fights", clashes)] == ["Ana", "Zed"]


def test_whoever_dies_of_an_exchange_was_not_dead_before_it():
    told = felling("fights", Clash("You", "Brent", "won"), "Brent is dead.")
    assert told == "You win an exchange with Brent, who goes down, dead."


def test_blows_that_took_no_roll_are_counted():
    lines = [public("It is struck.").noted("fought", "An unseen force strikes Mr. Voss.")] * 3
    assert account(recap("Session 1", Played(lines), SCREEN)) == [("", "An unseen force strikes Mr. Voss 3 times.")]


def test_a_foe_that_goes_by_its_kind_takes_an_article_even_once_deleted(table):
    tiffany, vamp = table.teen("Tiffany"), table.monster("vamp")
    table.fight(tiffany, vamp, [2], [2])
    table.insist("delete_character", character=vamp)
    assert "Tiffany clashes with the vamp" in account(table.live.recap("gm", 1))[-1][1]


@pytest.mark.parametrize("had_fought", [True, False])
def test_a_foe_who_leaves_once_the_turns_have_ended_is_still_told_of(had_fought):
    table = CoveTable(None)
    ann, voss, quill = table.student("Ann"), table.adult(), table.adult("Quill")
    table.gm("start_session")
    table.gm("set_order", characters=[ann, voss])
    table.insist("attempt", character=ann, using="STR", target=voss, damage="1", difficulty=10, face=20)
    table.gm("set_order", characters=[])
    table.insist("move", character=voss if had_fought else quill, place="backstage")
    next_session(table)
    told, opening = words(table, SCREEN), " ".join(table.view(SCREEN).previously.account[-1].ending)
    table.host.close()
    assert told.endswith("The fight is over. Mr. Voss leaves." if had_fought else "The fight is over.")
    assert ("leaves." in opening) == had_fought


@pytest.mark.parametrize(("blows", "what"), [("none", "standoff"), ("earlier", "standoff"), ("now", "fight")])
def test_words_alone_are_cut_off_as_a_standoff(table, blows, what):
    tiffany, foe = table.teen(), table.monster("vamp", name="Laurel", alias="Mr. Flash")
    if blows != "none":
        table.fight(tiffany, foe, [2], [2])
    if blows == "earlier":
        table.insist("end_fight")
    table.sosh(tiffany, foe, [3], [2])
    table.insist("end_session")
    assert words(table, SCREEN).endswith(f"gets rattled. The session ends in the middle of a {what} with Mr. Flash.")


@pytest.mark.parametrize(("has_blows", "what"), [(False, "war of words"), (True, "fight")])
def test_words_alone_do_not_end_as_a_fight(table, has_blows, what):
    tiffany, foe = table.teen(), table.monster("vamp")
    if has_blows:
        table.fight(tiffany, foe, [2], [2])
    table.sosh(tiffany, foe, [3], [2])
    table.insist("end_fight")
    assert f"The {what} is over." in table.told()


def test_a_finisher_that_is_ruled_out_is_told(table):
    tiffany, foe = table.teen(), table.monster("vamp", name="Laurel", alias="Laurel")
    while table.body(foe):
        table.fight(tiffany, foe, [6], [1])
    table.send(table.seat(tiffany), "finish", target=foe, character=tiffany, method="I stake her with a pencil")
    table.choose("gm", yes=False)
    told = "You try to finish Laurel: “I stake her with a pencil”. It doesn’t work."
    assert words(table, table.seat(tiffany)).endswith(told)
