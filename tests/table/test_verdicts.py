"""How a roll came out, as each seat is told it."""

import pytest

from homeroom.table.core.readers import SCREEN
from tests.support.cove import CoveTable
from tests.support.valley import ValleyTable


def roll_for(table, seat):
    return next(line for line in table.view(seat).log.last_roll.lines if line.throws)


def called(table, seat):
    verdict = roll_for(table, seat).verdict
    return verdict.outcome, verdict.weight


@pytest.mark.parametrize(
    ("faces", "foe_faces", "body", "expected"),
    [
        ([3, 1, 1], [4], 9, ("lost", "narrow")),
        ([1, 1, 1], [4], 9, ("lost", "plain")),
        ([4, 1, 1], [4], 9, ("tied", "plain")),
        ([6, 6, 6], [1], 9, ("won", "big")),
        ([2, 1, 1], [1], 1, ("won", "final")),
    ],
)
def test_an_exchange_is_told_for_the_players_side(faces, foe_faces, body, expected):
    table = ValleyTable(None)
    tiffany, foe = table.teen(), table.monster("dead-walker", body=body)
    table.fight(tiffany, foe, faces, foe_faces, money=200)
    table.restart()
    assert {called(table, seat) for seat in (table.seat(tiffany), SCREEN, "gm")} == {expected}
    assert {throw.character: throw.side for throw in roll_for(table, SCREEN).throws} == {tiffany: "you", foe: "them"}


def test_between_two_players_each_is_you():
    table = ValleyTable(None)
    tiffany, chad = table.teen(), table.teen("Chad")
    table.sosh(tiffany, chad, [6], [2])
    for character, outcome in ((tiffany, "won"), (chad, "lost")):
        line = roll_for(table, table.seat(character))
        assert (line.verdict.outcome, [one.character for one in line.throws if one.side == "you"]) == (
            outcome,
            [character],
        )


def test_a_player_who_is_knocked_out_is_not_said_to_be_finished():
    table = CoveTable(None)
    wren, voss = table.student("Wren"), table.adult()
    table.gm("start_session")
    task = table.by(voss, "attempt", using="STR", target=wren, damage="11", face=15).created[0]
    table.send(table.seat(wren), "oppose", task=task, using="RFLX", face=2)
    assert roll_for(table, SCREEN).verdict.words == "Knocked out."


@pytest.mark.case("C7")
def test_a_verdict_tells_nothing_of_a_hidden_number():
    seen = []
    for hidden in (False, True):
        for difficulty in (5, 15):
            table = CoveTable(None)
            zoe = table.student("Zoë")
            table.gm("start_session")
            table.gm("call_for_roll", characters=[zoe], using="Geek", difficulty=difficulty, hidden=hidden)
            table.rolling(12).send(table.seat(zoe), "roll_task", task=table.waiting(table.seat(zoe)))
            seen.append(roll_for(table, table.seat(zoe)).verdict)
    assert [verdict.weight for verdict in seen[:2]] == ["big", "narrow"]
    assert seen[2] == seen[3]


def test_the_hits_of_a_lost_exchange_do_not_read_as_scored():
    table = ValleyTable(None)
    table.fight(table.teen(), table.monster("dead-walker", body=9), [3, 1, 1], [4], money=200)
    assert roll_for(table, SCREEN).verdict.detail == "Lost by 1 hit"
