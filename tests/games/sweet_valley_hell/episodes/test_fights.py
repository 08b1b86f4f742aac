"""Bringing on an ambush or a showdown, and getting through it."""

import json
import re
from random import Random

import pytest

from homeroom.web.drawing.painter import Painter
from tests.support.tables import GM
from tests.support.valley_evenings import TRUE_FORMS, ValleyEvening, ambush, read_by_a_player, showdown


@pytest.mark.rule("S43")
def test_the_cover_gives_way_to_the_true_form_under_the_same_name_and_face():
    table = ValleyEvening().begin(true_form=TRUE_FORMS["vamp"], muscle=[])
    if (place := table.case.culprit.part.at) != table.progress.place:
        table.go(place)
    cover, face = table.boss, table.view(table.seats[0]).faces[table.boss.id]
    table.accuse()
    (figure,) = (figure for figure in table.play(table.seats[0]).figures if figure.is_npc)
    assert (figure.id, figure.name, table.boss.kind) == (cover.id, cover.name, "vamp")
    assert table.view(table.seats[0]).faces[cover.id] == face
    assert figure.weaknesses == (
        "once at 0 Body, can be finished by a stake to the heart, by beheading, or by cremation",
    )


def test_nobody_is_offered_a_try_at_finishing_an_ordinary_person():
    table = ambush({"kind": "human", "name": "Mrs. Colby"}, {"kind": "vamp"})
    colby = next(foe for foe in table.foes if not foe.is_monstrous)
    table.set(colby.id, mind=0)
    assert table.episode.phase == "ambush"
    assert not table.moves("finish")


def test_a_weakness_is_told_in_the_fight_and_left_out_of_the_recap():
    table = ambush({"kind": "vamp"})
    assert "has a weakness: once at 0 Body" in read_by_a_player(table)
    told = str(table.live.recap(table.seats[0], table.state.story.session))
    assert ("stands revealed" in told, "has a weakness" in told, "0 Body" in told) == (True, False, False)


def test_foes_that_are_alike_are_sized_up_once():
    table = ambush({"kind": "dead-walker", "alias": "Drummer", "count": 2}, {"kind": "vamp"}, players=2)
    told = read_by_a_player(table)
    assert [told.count(words) for words in ("stands revealed", "has a weakness", "past talking to")] == [2, 2, 1]
    assert "Go for its Body, with Fight. The same goes for the other drummer." in told
    first, second = (figure for figure in table.play(table.seats[0]).figures if "drummer" in figure.name.lower())
    assert (second.nature, second.weaknesses, second.powers) == ("Dead-walker", first.weaknesses, first.powers)
    assert second.body


@pytest.mark.parametrize(("players", "foes", "is_said"), [(1, 2, False), (2, 1, False), (2, 2, True)])
def test_ganging_up_takes_a_gang_and_a_choice_of_foes(players, foes, is_said):
    table = ambush({"kind": "dead-walker", "count": foes}, players=players)
    assert ("Gang up on one." in table.words()) == is_said


@pytest.mark.parametrize(
    ("what", "where", "net"),
    [
        (True, True, ["easier"]),
        (False, False, ["harder"]),
        (True, False, ["as hard"]),
    ],
)
def test_a_showdown_accounts_for_edges_and_prices_and_says_that_bought_dice_run_out(what, where, net):
    table = showdown("vamp", what=what, where=where)
    told = read_by_a_player(table)
    assert re.findall("(easier|harder|as hard) (?:than|as) usual", told) == net
    assert ("Each roll drains it" in told) == (table.purse(GM) != (0, 0))


@pytest.mark.rule("S40")
def test_going_in_on_the_last_point_and_putting_a_baddie_down_each_earn_a_pop():
    table = ambush({"kind": "dead-walker"}, max_body=2)
    table.set(table.teens[0].id, body=1)
    table.attack(table.foes[0], "fight")
    assert table.purse(table.seats[0])[0] == 3
    table.defend(wins=True)
    assert table.purse(table.seats[0])[0] == 4


@pytest.mark.rule("S45")
def test_foes_take_no_pity_on_what_has_been_spent_or_suffered():
    table = ValleyEvening(2).begin(true_form=TRUE_FORMS["vamp"], muscle=[])
    table.gm("set_purse", seat=table.seats[0], pops=0, money=0)
    table.set(table.teens[0].id, body=3, mind=3)
    table.accuse()
    assert table.boss == showdown("vamp", 2).boss.but(id=table.boss.id)


@pytest.mark.parametrize(("players", "kind"), list(zip((1, 2, 4, 6, 1, 2), TRUE_FORMS, strict=True)))
def test_players_who_know_no_rule_get_through_every_showdown(players, kind):
    table = ValleyEvening(players, seed=players).begin(true_form=TRUE_FORMS[kind])
    table.accuse(what=players % 4 < 2)
    assert table.play_at_random(Random(players), patience=0.98) in ("won", "lost")


@pytest.mark.parametrize("players", [1, 2, 4, 6])
def test_players_who_know_no_rule_get_through_an_episode(players):
    table = ValleyEvening(players, seed=players)
    assert table.play_at_random(Random(players), patience=0.95) in ("won", "lost")
    story = table.state.story
    table.restart()
    assert table.state.story == story


def test_a_borrowed_character_whose_player_was_removed_fights_on():
    table = ValleyEvening(2).begin(true_form=TRUE_FORMS["vamp"])
    teen = table.teens[1]
    table.gm("lend", character=teen.id, seat=table.seats[0])
    table.offer("gm", {"type": "remove_seat", "seat": table.seats.pop()})
    table.accuse()
    table.gm("edit_character", character=(boss := table.boss.id), mind=1)
    (move,) = table.moves("exchange", character=teen.id, target=boss, skill="sosh")
    table._load(table.seats[0], move, True)
    table.take(table.seats[0], move)
    assert not table.state.table.fault
    assert table.episode.status == "won" or table[boss].at_zero("mind")


def test_the_party_comes_to_the_showdown_whole():
    evening = ValleyEvening().begin()
    evening.set(evening.teens[0].id, body=1)
    assert evening.teens[0].is_hurt
    evening.accuse()
    assert not evening.teens[0].is_hurt
    told = evening.words()
    assert told.index("You patch up on the way.") < told.index(evening.case.mystery.showdown[:30])
    assert "Time for a rest" not in told
    evening.host.close()


def test_someone_whom_the_story_has_named_does_not_come_on_as_a_stranger():
    table = ambush({"kind": "were-beast", "name": "Old Mindy"})
    assert "Old Mindy shows up." in table.words()
    assert "turns out to be Old Mindy" not in table.words()


def test_whoever_is_down_gets_up_before_a_hint():
    table = ValleyEvening().begin()
    table.set(table.teens[0].id, mind=0)
    table.agree("ask_hint")
    assert table.words().count("shakes it off") == 1


def test_a_cherubim_is_open_to_the_finisher_that_is_spoken_of():
    table = ambush({"kind": "cherubim"})
    assert "or use its weakness at 0 Body" in read_by_a_player(table)
    table.set(table.foes[0].id, body=0)
    assert table.moves("finish")


@pytest.mark.parametrize(
    ("kind", "words"), [("dead-walker", ". Then"), ("vamp", ", or <b>Sosh</b> to wear down its Mind.")]
)
def test_the_roller_speaks_of_sosh_only_if_it_has_that_button(kind, words):
    table = ambush({"kind": kind})
    panels = json.loads(Painter(table.live.game, ())(table.view(table.seats[0])))["panels"]
    assert f"move.</b> Tap <b>Fight</b> to wear down a baddie’s Body{words}" in "".join(panels.values())
