"""What becomes of a beaten foe, in the fight and in the rest of the season."""

from unittest.mock import patch

import pytest

from homeroom.games.sweet_valley_hell.episodes.substitute import ValleySubstitute
from homeroom.games.sweet_valley_hell.rules.lapses import who_sees_a_hold
from homeroom.table.core.lines import EVERYONE
from tests.support.tables import GM
from tests.support.valley_evenings import ending, read_by_a_player, showdown


@pytest.mark.rule("S43")
@pytest.mark.parametrize(("answer", "at_large"), [("last-blow", False), ("decline", True)])
def test_the_fight_waits_for_the_finisher(answer, at_large):
    table = showdown("vamp", body=1)
    table.attack(table.boss, "fight")
    table.restart()
    assert table.progress.phase == "showdown"
    table.take(table.seats[0], table.prompt("offer").option(answer))
    assert ending(table) == ("won", at_large)


def test_muscle_that_has_run_is_not_seen_to_regenerate():
    table = showdown("vamp", 2, muscle=[{"kind": "vamp", "alias": "Page-turner"}], body=1)
    (muscle,) = (foe for foe in table.foes if foe.id != table.boss.id)
    table.set(muscle.id, max_body=5, body=2)
    table.attack(table.boss, "fight")
    for seat in table.seats:
        table.take(seat, table.prompt("offer", seat).option("last-blow"))
    assert "and runs." in read_by_a_player(table)
    assert "regenerates" not in read_by_a_player(table)


@pytest.mark.rule("S43")
def test_muscle_is_introduced_and_runs_when_the_culprit_is_beaten_whose_fate_opens_the_epilogue():
    table = showdown("vamp", 2, muscle=[{"kind": "vamp", "alias": "Page-turner"}], body=1)
    name = table.boss.name
    assert f"{name} has brought muscle: Page-turner." in table.words()
    table.attack(table.boss, "fight")
    for seat in table.seats:
        table.take(seat, table.prompt("offer", seat).option("last-blow"))
    assert "Page-turner sees that nobody is going to be paid, and runs." in table.words()
    assert ending(table) == ("won", False)
    assert table.view(table.seats[0]).scene_text.startswith(f"{name} has time to look surprised, and then")


@pytest.mark.rule("S43")
def test_the_finisher_does_not_wait_for_someone_who_has_gone():
    table = showdown("vamp", 2, body=1)
    table.attack(table.boss, "fight")
    table.send(table.seats[0], "mark_away", seat=table.seats[0])
    table.take(table.seats[1], table.prompt("offer", table.seats[1]).option("last-blow"))
    assert ending(table) == ("won", False)


@pytest.mark.rule("S43")
@pytest.mark.parametrize(
    ("votes", "at_large"),
    [(["last-blow", "decline"], True), (["last-blow", "last-blow", "decline"], False), (["decline"] * 2, True)],
)
def test_a_group_votes_on_the_finisher_and_a_tie_spares(votes, at_large):
    table = showdown("vamp", len(votes), body=1)
    table.attack(table.boss, "fight")
    for seat, vote in zip(table.seats, votes, strict=True):
        assert table.progress.phase == "showdown"
        assert not table.moves("finish", seat)
        table.take(seat, table.prompt("offer", seat).option(vote))
    assert ending(table) == ("won", at_large)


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
    met_in = table.view(table.seats[0]).notebook.titled(name).met_in
    table.go()
    (foe,) = table.foes
    assert (foe.name, table.view(table.seats[0]).faces[foe.id]) == (name, face)
    assert table.view(table.seats[0]).notebook.titled(name).met_in == met_in
    table.set(foe.id, mind=1)
    table.attack(foe, "sosh")
    fate = f"That closes an old case. {name} can’t face an eternity of being talked to like that,"
    assert fate in read_by_a_player(table)
    assert "slinks away" not in read_by_a_player(table)
    assert "regenerates" not in read_by_a_player(table)
    recap = table.live.recap(table.seats[0], table.state.story.session)
    assert any(fate in item for item in recap.sections["How things turned out"])


def test_it_is_the_void_that_dies_and_not_the_person():
    table = showdown("void", body=1)
    name = table.boss.name
    table.attack(table.boss, "fight")  # Its Speed slips the first hit.
    table.defend()
    table.attack(table.boss, "fight")
    assert f"The thing in {name}’s shadow is dead." in read_by_a_player(table)
    assert f"{name} is dead" not in read_by_a_player(table)
    assert "kill the thing in the shadow, and not the person," in read_by_a_player(table)


@pytest.mark.rule("S43")
@pytest.mark.parametrize(
    ("kind", "what", "at_large"), [("vamp", True, False), ("vamp", False, True), ("archon", False, False)]
)
def test_talking_it_out_wins_too(kind, what, at_large):
    table = showdown(kind, what=what, mind=1)
    table.attack(table.boss, "sosh")
    assert ending(table) == ("won", at_large)
    assert ("You named the wrong kind of thing" in table.words()) == at_large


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


@pytest.mark.rule("S45")
def test_edges_are_pops_and_a_free_die_and_prices_are_a_purse_and_muscle():
    muscle = [{"kind": "dead-walker"}]
    ready, caught_out = (showdown("vamp", what=right, where=right, muscle=muscle) for right in (True, False))
    assert (ready.purse(ready.seats[0]), ready.teens[0].stake.free_dice, len(ready.foes)) == ((4, 400), (6,), 1)
    assert (caught_out.purse(ready.seats[0]), caught_out.teens[0].stake.free_dice) == ((2, 400), ())
    assert len(caught_out.foes) == 2
    assert caught_out.purse(GM) >= (2, 200)
    assert "the baddies get 2 Pops and $200 more" in caught_out.words()


def test_an_archon_who_is_convinced_is_not_said_to_be_destroyed():
    table = showdown("archon", mind=1)
    table.attack(table.boss, "sosh")
    assert ending(table) == ("won", False)
    assert "is convinced that the world deserves to go on" in table.words()
    assert "is destroyed" not in table.words()
    assert "the monster is gone" not in table.words()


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
    assert f"You unmasked {name}, who got away." in table.episode.opening
    assert "The culprit" not in table.episode.opening
    assert turned in table.episode.opening
    table.agree("go_on")
    table.go()
    assert f"Look at you, {teen.name}. I made you" in table.words()
    table.set(table.foes[0].id, body=1)
    table.attack(table.foes[0], "fight")
    table.take(table.seats[0], table.prompt("offer").option("last-blow"))
    assert [scar.text for scar in table.progress.scars] == [
        f"{name} came back for revenge, and didn’t get away this time."
    ]


def test_a_culprit_who_is_finished_is_named_in_the_next_opening():
    table = showdown("vamp", body=1)
    name = table.boss.name
    table.attack(table.boss, "fight")
    table.take(table.seats[0], table.prompt("offer").option("last-blow"))
    table.agree("begin_episode", adventure="new")
    assert name in table.episode.opening
    assert "got away" not in table.episode.opening


def test_everyone_sees_whom_a_void_has_hold_of_in_a_showdown():
    table = showdown("void", 2)
    assert who_sees_a_hold(table.state.story, table.boss, table.teens[0]) == EVERYONE


@pytest.mark.rule("S43")
@pytest.mark.parametrize(("kind", "words"), [("dead-walker", "body to its owner"), ("vamp", "The fangs stay")])
def test_talking_it_out_says_what_becomes_of_the_person(kind, words):
    table = showdown(kind, mind=1)
    table.attack(table.boss, "sosh")
    assert words in table.view(table.seats[0]).scene_text


def test_a_tied_finisher_is_warned_of_waited_for_and_remembered():
    table = showdown("vamp", 2, body=1)
    (ann, ben), name = table.seats, table.boss.name
    table.attack(table.boss, "fight")
    assert "On a tie, you let it go." in table.prompt("offer", ann).details[-1]
    table.take(ann, table.prompt("offer", ann).option("last-blow"))
    assert table.prompt("vote_awaited", ann).text == "Waiting for Ben to vote"
    table.take(ben, table.prompt("offer", ben).option("decline"))
    assert f"1 for and 1 against. A tie spares. You let {name} go" in table.view(ann).scene_text
    table.agree("begin_episode", adventure="new")
    assert f"You could have finished {name}, and held back." in table.episode.opening


@pytest.mark.rule("S43")
@pytest.mark.parametrize(
    ("kind", "what", "is_said"), [("vamp", True, True), ("vamp", False, False), ("demon", True, False)]
)
def test_sosh_is_said_to_do_without_the_weakness_only_where_it_does(kind, what, is_said):
    assert ("without that weakness too" in showdown(kind, what=what).words()) == is_said
