"""Ambushes and showdowns, and the foes' play in them."""

import re
from random import Random
from unittest.mock import patch

import pytest

from homeroom.games.sweet_valley_hell.episodes.foes import LINES
from homeroom.games.sweet_valley_hell.episodes.substitute import ValleySubstitute
from tests.support.tables import GM
from tests.support.valley import ValleyTable
from tests.support.valley_evenings import TRUE_FORMS, ValleyEvening


def showdown(kind, players=1, *, what=True, where=True, muscle=(), **numbers):
    table = ValleyEvening(players).begin(true_form=TRUE_FORMS[kind], muscle=list(muscle))
    table.accuse(what=what, where=where)
    if numbers:
        table.set(table.boss.id, **numbers)
    return table


def ambush(*foes, players=1, **numbers):
    table = ValleyEvening(players).begin(ambush=list(foes))
    table.go()
    if numbers:
        table.set(table.foes[0].id, **numbers)
    return table


def ending(table):
    return table.episode.status, table.state.story.casebook.past[-1].at_large


def asked(table):
    return [seat for seat in table.seats if table.prompts("answer", seat)]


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


@pytest.mark.rule("S43")
@pytest.mark.parametrize(("answer", "at_large"), [("last-blow", False), ("decline", True)])
def test_the_fight_waits_for_the_finisher(answer, at_large):
    table = showdown("vamp", body=1)
    table.attack(table.boss, "fight")
    table.restart()
    assert table.progress.phase == "showdown"
    table.take(table.seats[0], table.prompt("offer").option(answer))
    assert ending(table) == ("won", at_large)


def read_by_a_player(table):
    return " ".join(line.text for entry in table.view(table.seats[0]).log for line in entry.lines)


def test_foes_that_are_alike_are_sized_up_once():
    table = ambush({"kind": "dead-walker", "alias": "Drummer", "count": 2}, {"kind": "vamp"}, players=2)
    told = read_by_a_player(table)
    assert [told.count(words) for words in ("stands revealed", "has a weakness", "past talking to")] == [2, 2, 1]
    assert "Go for its Body, with Fight. The same goes for Drummer 2." in told
    first, second = (figure for figure in table.play(table.seats[0]).figures if "Drummer" in figure.name)
    assert (second.nature, second.weaknesses, second.powers) == ("Dead-walker", first.weaknesses, first.powers)
    assert second.body


@pytest.mark.parametrize(("players", "foes", "is_said"), [(1, 2, False), (2, 1, False), (2, 2, True)])
def test_ganging_up_takes_a_gang_and_a_choice_of_foes(players, foes, is_said):
    table = ambush({"kind": "dead-walker", "count": foes}, players=players)
    assert ("Gang up on one." in table.words()) == is_said


def test_muscle_that_has_run_is_not_seen_to_regenerate():
    table = showdown("vamp", 2, muscle=[{"kind": "vamp", "alias": "Page-turner"}], body=1)
    (muscle,) = (foe for foe in table.foes if foe.id != table.boss.id)
    table.set(muscle.id, max_body=5, body=2)
    table.attack(table.boss, "fight")
    table.take(table.seats[0], table.prompt("offer").option("last-blow"))
    assert "and runs." in read_by_a_player(table)
    assert "regenerates" not in read_by_a_player(table)


@pytest.mark.rule("S43")
def test_muscle_is_introduced_and_runs_when_the_culprit_is_beaten_whose_fate_opens_the_epilogue():
    table = showdown("vamp", 2, muscle=[{"kind": "vamp", "alias": "Page-turner"}], body=1)
    name = table.boss.name
    assert f"{name} has brought muscle: Page-turner." in table.words()
    table.attack(table.boss, "fight")
    table.take(table.seats[0], table.prompt("offer").option("last-blow"))
    assert "Page-turner sees that nobody is going to be paid, and runs." in table.words()
    assert ending(table) == ("won", False)
    assert table.view(table.seats[0]).scene_text.startswith(f"{name} is destroyed.")


@pytest.mark.rule("S41")
def test_a_foe_does_not_repeat_a_taunt(monkeypatch):
    monkeypatch.setattr("homeroom.games.sweet_valley_hell.episodes.foes.CHANCE_OF_A_TAUNT", 1)
    table = showdown("vamp")
    for _ in range(5):
        table.attack(table.boss, "fight", wins=None)
        table.defend()
    assert [table.words().count(taunt) for taunt in LINES.taunts["vamp"]] == [1, 1, 1, 1]


@pytest.mark.rule("S43")
def test_the_finisher_does_not_wait_for_someone_who_has_gone():
    table = showdown("vamp", 2, body=1)
    table.attack(table.boss, "fight")
    table.send(table.seats[0], "mark_away", seat=table.seats[0])
    assert ending(table) == ("won", False)


@pytest.mark.rule("S43")
def test_without_knowing_what_it_is_it_can_be_beaten_but_not_finished_and_comes_back():
    table = showdown("vamp", what=False, body=1)
    boss = table.boss
    assert "weakness" not in boss.revealed
    table.attack(boss, "fight")
    assert ending(table) == ("won", True)
    assert table.view(table.seats[0]).scene_text.startswith(f"{boss.name} is beaten, but not finished")

    table.agree("begin_episode", adventure="new")
    assert f"{boss.name} is back" in table.case.events


def test_a_culprit_comes_back_with_the_same_face_and_is_seen_off():
    table = showdown("vamp", what=False, body=1)
    name, face = table.boss.name, table.view(table.seats[0]).faces[table.boss.id]
    table.attack(table.boss, "fight")
    write = ValleySubstitute.write

    def at_once(*given):
        return [card.but(part=card.part | {"at": 1}) if card.part.get("foes") else card for card in write(*given)]

    with patch.object(ValleySubstitute, "write", at_once):
        table.agree("begin_episode", adventure="new")
    table.agree("go_on")
    table.go()
    (foe,) = table.foes
    assert (foe.name, table.view(table.seats[0]).faces[foe.id]) == (name, face)
    table.set(foe.id, mind=1)
    table.attack(foe, "sosh")
    assert f"{name} is beaten, and slinks away." in read_by_a_player(table)
    assert "regenerates" not in read_by_a_player(table)


def test_it_is_the_void_that_dies_and_not_the_person():
    table = showdown("void", body=1)
    name = table.boss.name
    table.attack(table.boss, "fight")  # Its Speed slips the first hit.
    table.defend()
    table.attack(table.boss, "fight")
    assert f"The thing in {name}’s shadow is dead." in read_by_a_player(table)
    assert f"{name} is dead" not in read_by_a_player(table)


@pytest.mark.parametrize(
    ("what", "where", "net"),
    [
        (True, True, ["weaker"]),
        (False, False, ["tougher"]),
        (True, False, ["weaker", "tougher", "cancel out", "as tough"]),
    ],
)
def test_a_showdown_accounts_for_edges_and_prices_and_says_that_bought_dice_run_out(what, where, net):
    table = showdown("vamp", what=what, where=where)
    told = read_by_a_player(table)
    assert re.findall("weaker|tougher|cancel out|as tough", told) == net
    assert ("those dice won’t last" in told) == (table.purse(GM) != (0, 0))


@pytest.mark.rule("S43")
@pytest.mark.parametrize(
    ("kind", "what", "at_large"), [("vamp", True, False), ("vamp", False, True), ("archon", False, False)]
)
def test_talking_it_out_wins_too(kind, what, at_large):
    table = showdown(kind, what=what, mind=1)
    table.attack(table.boss, "sosh")
    assert ending(table) == ("won", at_large)


@pytest.mark.rule("S43")
def test_a_demon_goes_in_the_jar_and_its_host_goes_free():
    table = showdown("demon", body=1, mind=1)
    name = table.boss.name
    table.attack(table.boss, "fight")
    assert table.progress.phase == "showdown"
    table.defend(wins=True)
    table.take(table.seats[0], table.prompt("offer").option("last-blow"))
    assert f"{name} blinks, and is the only one in there." in table.words()
    assert ending(table) == ("won", False)


@pytest.mark.rule("S41")
def test_an_archon_shrugs_off_a_fight_and_brings_doom_when_it_is_losing_the_argument():
    table = showdown("archon", max_mind=4, mind=3)
    assert "Fight wears down" not in table.words()
    table.take(table.seats[0], table.moves("exchange", skill="fight")[0])
    assert table.told(table.seats[0])[-1] in LINES.no_contest
    assert "No dice: it’s no contest." in table.words()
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


@pytest.mark.rule("S40")
def test_going_in_on_the_last_point_and_putting_a_baddie_down_each_earn_a_pop():
    table = ambush({"kind": "dead-walker"}, max_body=2)
    table.set(table.teens[0].id, body=1)
    table.attack(table.foes[0], "fight")
    assert table.purse(table.seats[0])[0] == 3
    table.defend(wins=True)
    assert table.purse(table.seats[0])[0] == 4


@pytest.mark.rule("S45")
def test_edges_are_pops_and_a_free_die_and_prices_are_a_purse_and_muscle():
    muscle = [{"kind": "dead-walker"}]
    ready, caught_out = (showdown("vamp", what=right, where=right, muscle=muscle) for right in (True, False))
    assert (ready.purse(ready.seats[0]), ready.teens[0].stake.free_dice, len(ready.foes)) == ((4, 400), (6,), 1)
    assert (caught_out.purse(ready.seats[0]), caught_out.teens[0].stake.free_dice) == ((2, 400), ())
    assert len(caught_out.foes) == 2
    assert caught_out.purse(GM) >= (2, 200)
    assert "the baddies get 2 Pops and $200 more" in caught_out.words()


@pytest.mark.rule("S45")
def test_foes_take_no_pity_on_what_has_been_spent_or_suffered():
    table = ValleyEvening(2).begin(true_form=TRUE_FORMS["vamp"], muscle=[])
    table.gm("set_purse", seat=table.seats[0], pops=0, money=0)
    table.set(table.teens[0].id, body=3, mind=3)
    table.accuse()
    assert table.boss == showdown("vamp", 2).boss.but(id=table.boss.id)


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
    evening.host.close()


def test_an_archon_who_is_convinced_is_not_said_to_be_destroyed():
    table = showdown("archon", mind=1)
    table.attack(table.boss, "sosh")
    assert ending(table) == ("won", False)
    assert "is convinced that the world deserves to go on" in table.words()
    assert "is destroyed" not in table.words()


def test_someone_whom_the_story_has_named_does_not_come_on_as_a_stranger():
    table = ambush({"kind": "were-beast", "name": "Old Mindy"})
    assert "Old Mindy shows up." in table.words()
    assert "turns out to be Old Mindy" not in table.words()


def test_a_season_remembers_who_got_away_whom_they_turned_and_how_they_ended():
    table = showdown("vamp", what=False, body=1)
    name, teen = table.boss.name, table.teens[0]
    table.set(teen.id, body=3)
    table.attack(table.boss, "fight", wins=False)
    table.take(table.seats[0], table.prompt("offer").option("bitten"))
    table.agree("run_away")
    turned = f"{teen.name} was turned in the fight with {name}."
    assert turned in table.episode.solution.consequences[-1]
    write = ValleySubstitute.write

    def at_once(*given):
        return [card.but(part=card.part | {"at": 1}) if card.part.get("foes") else card for card in write(*given)]

    with patch.object(ValleySubstitute, "write", at_once):
        table.agree("begin_episode", adventure="new")
    assert f"{name} got away" in table.episode.opening
    assert turned in table.episode.opening
    table.agree("go_on")
    table.go()
    assert f"Look at you, {teen.name}. I made you" in table.words()
    table.set(table.foes[0].id, body=1)
    table.attack(table.foes[0], "fight")
    table.take(table.seats[0], table.prompt("offer").option("last-blow"))
    assert [scar.text for scar in table.progress.scars] == [f"{name} came back for revenge, and was stopped for good."]


def test_a_culprit_who_is_finished_is_named_in_the_next_opening():
    table = showdown("vamp", body=1)
    name = table.boss.name
    table.attack(table.boss, "fight")
    table.take(table.seats[0], table.prompt("offer").option("last-blow"))
    table.agree("begin_episode", adventure="new")
    assert name in table.episode.opening
    assert "got away" not in table.episode.opening


def test_whoever_is_down_gets_up_before_a_hint():
    table = ValleyEvening().begin()
    table.set(table.teens[0].id, mind=0)
    table.agree("ask_hint")
    assert table.words().count("shakes it off") == 1
