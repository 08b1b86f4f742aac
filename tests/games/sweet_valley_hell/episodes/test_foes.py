"""The Substitute's play of the foes."""

import pytest

from homeroom.games.sweet_valley_hell.episodes.foes import LINES
from tests.support.tables import GM
from tests.support.valley import ValleyTable
from tests.support.valley_evenings import ambush, asked, ending, showdown


@pytest.mark.rule("S41")
def test_a_foe_does_not_repeat_a_taunt(monkeypatch):
    monkeypatch.setattr("homeroom.games.sweet_valley_hell.episodes.foes.CHANCE_OF_A_TAUNT", 1)
    table = showdown("vamp")
    for _ in range(5):
        table.attack(table.boss, "fight", wins=None)
        table.defend()
    assert [table.words().count(taunt) for taunt in LINES.taunts["vamp"]] == [1, 1, 1, 1]


@pytest.mark.rule("S41")
def test_an_archon_shrugs_off_a_fight_and_brings_doom_when_it_is_losing_the_argument():
    table = showdown("archon", max_mind=4, mind=3)
    assert "Fight wears down" not in table.words()
    assert table.moves("exchange", skill="sosh")
    assert not table.moves("exchange", skill="fight")
    table.send(table.seats[0], "exchange", character=table.teens[0].id, target=table.boss.id, skill="fight")
    assert table.told(table.seats[0])[-1] in LINES.no_contest
    assert "No dice: it can’t be beaten in a Fight. Use Sosh." in table.words()
    table.attack(table.boss, "sosh")
    assert table.teens[0].body.current == 2


@pytest.mark.rule("S41")
def test_foes_take_their_turn_when_all_have_gone_or_anyone_goes_twice():
    table = showdown("were-beast", 3)
    for seat in table.seats:
        assert (asked(table), table.boss.form) == ([], "human")
        table.attack(table.boss, "fight", wins=None, seat=seat)
    (target,) = asked(table)
    assert table.boss.form == "hybrid"
    table.defend(seat=target)
    table.attack(table.boss, "fight", wins=None)
    assert not asked(table)
    table.attack(table.boss, "fight", wins=None)
    (target,) = asked(table)
    table.send(target, "mark_away", seat=target)
    assert table.state.story.exchanges == {}


@pytest.mark.rule("S41")
def test_a_boss_puts_a_pop_and_two_dice_on_every_roll_while_the_purse_lasts():
    table = showdown("dead-walker", 2, fight="d8")
    table.gm("set_purse", seat=GM, pops=1, money=300)
    pools = []
    for seat in table.seats:
        pools.append(table.moves("exchange", seat, target=table.boss.id, skill="fight")[0].input("seen").default)
        table.attack(table.boss, "fight", wins=None, seat=seat)
    assert (pools, table.purse(GM)) == (["3d10", "2d8"], (0, 0))


@pytest.mark.rule("S41")
@pytest.mark.parametrize("kept_out", [False, True])
def test_a_vamp_entrances_unless_mind_control_is_kept_out(kept_out):
    table = showdown("vamp")
    table.set(table.teens[0].id, mind=1)
    if kept_out:
        table.send(table.seats[0], "add_boundary", kind="line", text="mind control")
    table.attack(table.boss, "sosh", wins=False)
    assert any(command in table.words() for command in LINES.commands) != kept_out
    assert ending(table) == ("lost", True)


@pytest.mark.rule("S41")
def test_a_demon_possesses_and_lets_go_when_the_ambush_ends():
    table = ambush({"kind": "demon"}, players=2, max_mind=1)
    table.set(table.teens[0].id, mind=1)
    table.attack(demon := table.foes[0], "sosh", wins=False)
    assert table.teens[0].possessed_by == demon.id
    table.attack(demon, "sosh", seat=table.seats[1])
    assert (table.progress.phase, table.teens[0].possessed_by, table.teens[0].mind.current) == ("stop", None, 3)


@pytest.mark.rule("S42")
def test_a_void_latches_on_and_drains_but_nobody_dies():
    table = ambush({"kind": "void"}, fight="d12", max_body=9, max_mind=9)
    table.set(table.teens[0].id, mind=2)
    table.attack(table.foes[0], "fight", wins=False)
    assert table.foes[0].latched_on == table.teens[0].id
    table.defend(wins=False)
    assert "keeps their soul" in table.words()
    assert (table.progress.phase, table.progress.prices, table.teens[0].mind.current) == ("stop", 1, 5)


@pytest.mark.rule("S42")
@pytest.mark.parametrize(("answer", "kind"), [("bitten", "vamp"), ("decline", None), ("away", None)])
def test_a_bite_takes_only_if_the_bitten_player_wants_it_to(answer, kind):
    table = showdown("vamp", 2)
    table.set(table.teens[0].id, body=4)
    table.attack(table.boss, "fight", wins=False)
    assert not table.prompts("offer", table.seats[0])
    table.set(table.teens[1].id, body=3)
    table.attack(table.boss, "fight", wins=False, seat=(ben := table.seats[1]))
    if answer == "away":
        table.send(ben, "mark_away", seat=ben)
    else:
        table.take(ben, table.prompt("offer", ben).option(answer))
    assert (table.teens[1].kind, table.state.story.offers) == (kind, {})
    if kind:
        table.by(table.teens[1].id, "bite", target=table.teens[0].id)
        assert table.teens[0].kind is None
        table.take(table.seats[0], table.prompt("offer").option("bitten"))
        assert table.teens[0].kind == "vamp"


@pytest.mark.rule("S41")
@pytest.mark.parametrize(("kind", "retreats"), [("vamp", True), ("dead-walker", False)])
def test_a_mob_that_is_losing_an_ambush_retreats_if_it_has_the_mind_to(kind, retreats):
    table = ambush({"kind": kind, "count": 3}, max_body=3, body=2)
    (mob,) = table.foes
    assert len(mob.members) == 3
    table.attack(mob, "fight")
    assert (table.progress.phase, table.purse(table.seats[0])[0]) == (("stop", 3) if retreats else ("ambush", 2))


@pytest.mark.rule("S41")
def test_given_just_the_foes_it_plays_them_and_leaves_the_rest_to_the_principal(tmp_path):
    table = ValleyTable(tmp_path)
    tiffany, void, kept = table.teen(), table.monster("void"), table.monster("vamp")
    table.gm("set_purse", seat=GM, pops=0, money=0)
    table.gm("hold_foe", character=kept)
    table.gm("hand_over", duty="foes")
    table.set(tiffany, mind=2)
    table.fight(tiffany, void, [1], [2])
    assert table[void].latched_on == tiffany
    (attack,) = table.state.story.exchanges.values()
    assert (attack.starter, attack.skill) == (void, "fight")

    table.dice.faces.extend([2, 1, 1])
    table.send(table.seat(tiffany), "answer", exchange=attack.id)
    assert ["soul" in offer.text for offer in table.offers()] == [True]
    table.choose(yes=False)
    table.gm("rest")
    table.gm("hand_over", duty="off")
    table.fight(tiffany, void, [1], [1, 1])
    assert table.state.story.exchanges == {}


def test_an_ambush_uses_up_none_of_the_showdowns_taunts(monkeypatch):
    monkeypatch.setattr("homeroom.games.sweet_valley_hell.episodes.foes.CHANCE_OF_A_TAUNT", 1)
    table = ambush({"kind": "vamp"})
    for _ in range(2):
        table.attack(table.foes[0], "fight", wins=None)
        table.defend()
    assert any(line in table.words() for line in LINES.warnings)
