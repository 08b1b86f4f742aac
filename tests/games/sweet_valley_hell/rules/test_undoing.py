"""An undo takes a whole action, and whatever was decided on its grounds."""

import pytest

from tests.support.valley import ValleyTable

pytestmark = pytest.mark.case("C19")


def would_fall(table, entry):
    return "\n".join(table.refused("gm", "undo", entry=entry.number).items)


def test_a_roll_with_real_dice_at_a_held_foe_is_undone_whole_at_its_players_asking(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    seat = table.seat(tiffany)
    table.gm("hold_foe", character=vamp)
    table.gm("use_real_dice")
    exchange = table.by(tiffany, "exchange", target=vamp, skill="fight").created[0]
    table.gm("allow_exchange", exchange=exchange)
    table.send(seat, "answer", exchange=exchange, pops=1, money=100, real_dice=True)
    table.send(seat, "type_faces", exchange=exchange, side="answerer", faces=[8, 7])
    rolled = table.gm("type_faces", exchange=exchange, side="leader", faces=[1])
    table.send(seat, "ask_undo", entry=rolled.number)
    undone = table.gm("undo", entry=rolled.number)
    assert (table.purse(tiffany), table.body(vamp), table.waiting()) == ((2, 400), 5, [])
    table.gm("undo", entry=undone.number)
    assert (table.purse(tiffany), table.body(vamp), table.waiting()) == ((1, 300), 3, [])


def test_an_answered_attack_is_undone_whole_and_a_calling_off_by_itself(table):
    tiffany, chad = table.teen(), table.teen("Chad")
    rolled = table.fight(tiffany, chad, [6, 6], [1], money=100)
    table.by(tiffany, "describe", field="notes", text="Oops")
    table.send(table.seat(tiffany), "ask_undo", entry=rolled.number)
    table.gm("undo", entry=rolled.number)
    assert (table.purse(tiffany), table.body(chad), table.waiting()) == ((2, 400), 5, [])
    exchange = table.by(tiffany, "exchange", target=chad, skill="sosh").created[0]
    table.gm("undo", entry=table.gm("cancel_exchange", exchange=exchange).number)
    assert [waiting.id for waiting in table.waiting()] == [exchange]


def test_a_blow_that_landed_because_speed_was_used_up_falls_with_the_one_that_used_it(table):
    tiffany, void, vamp = table.teen(), table.monster("void", alias="Kid"), table.monster("vamp")
    absorbed = table.fight(tiffany, void, [6], [1])
    table.fight(tiffany, vamp, [6], [1])
    table.fight(tiffany, void, [6, 6], [1], money=100)
    assert would_fall(table, absorbed) == (
        "Fight: Tiffany beats Void, 6 to 1, for 2 hits: one for each die over 1.\nVoid takes 2 hits to Body."
    )
    table.undo(absorbed)
    assert (table.body(void), table[void].speed_used, table.body(vamp), table.purse(tiffany)) == (5, False, 4, (2, 400))


def test_a_drain_falls_with_the_win_that_let_the_void_latch_on(table):
    tiffany, void = table.teen(), table.monster("void")
    win = table.fight(void, tiffany, [6], [1])
    table.choose()
    table.fight(void, tiffany, [6, 1], [1])
    assert "Tiffany takes 2 hits to Mind." in would_fall(table, win)
    table.undo(win)
    assert (table.body(tiffany), table.mind(tiffany), table.waiting()) == (5, 5, [])


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize(
    ("gift", "fields", "faces"),
    [
        ("grant_dice", {}, [1, 6]),
        ("set_power", {"power": "strong-body-strong-mind"}, [1, 6]),
        ("edit_character", {"fight": "d12"}, [12]),
    ],
)
def test_a_roll_falls_with_whatever_gave_it_its_dice(table, gift, fields, faces, real_dice):
    tiffany, vamp = table.teen(), table.monster("vamp")
    given = table.gm(gift, character=tiffany, **fields)
    if real_dice:
        exchange = table.by(tiffany, "exchange", target=vamp, skill="fight", real_dice=True).created[0]
        table.dice.faces.append(1)
        table.gm("type_faces", exchange=exchange, side="answerer", faces=faces)
    else:
        table.fight(tiffany, vamp, faces, [1])
    table.sosh(tiffany, vamp, [6], [1])
    assert "Sosh" not in would_fall(table, given)
    table.undo(given)
    assert (table.body(vamp), table.mind(vamp), table.waiting()) == (5, 4, [])


def test_a_command_falls_once_the_hits_would_not_have_earned_it(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    first = table.sosh(vamp, tiffany, [6, 6], [1], money=100)
    table.sosh(vamp, tiffany, [6, 6], [1], money=100)
    table.choose(text="Smile")
    assert would_fall(table, first) == "Vamp commands Tiffany: Smile"
    table.undo(first)
    assert (table.mind(tiffany), table.offers()) == (3, [])


def test_a_fight_falls_with_the_end_of_the_possession_that_forbade_it(table):
    tiffany, demon = table.teen(), table.monster("demon")
    table.insist("possess", host=tiffany, by=demon)
    freed = table.gm("leave_host", host=tiffany)
    table.fight(tiffany, demon, [6], [1])
    assert "Fight: Tiffany beats" in would_fall(table, freed)


def test_the_principal_is_shown_that_a_staked_vamp_would_be_back(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    first = table.fight(tiffany, vamp, [6, 6], [1], money=100)
    table.fight(tiffany, vamp, [6, 6, 6], [1], money=200)
    table.gm("finish", target=vamp, method="beheading")
    table.gm("end_session")
    table.gm("start_session")
    assert "Vamp would then be up, with 2 of 5 Body and 5 of 5 Mind." in would_fall(table, first)


def labels(table):
    cast = table.play().cast
    assert len({one.name for one in cast}) == len({one.alias for one in cast}) == len(cast)
    return [(one.name, one.alias) for one in cast]


def test_names_are_distinct_after_a_deletion_is_undone(table):
    deleted = table.gm("delete_character", character=table.monster("cherubim", count=2))
    table.monster("cherubim")
    table.gm("undo", entry=deleted.number)
    assert [name for name, _ in labels(table)] == ["Cherubim", "Cherubim 2", "Cherubim 3"]
    deleted = table.gm("delete_character", character=table.monster("vamp", name="Brent", alias="Pale guy"))
    table.monster("vamp", name="Brent", alias="Jock")
    assert would_fall(table, deleted) == "Brent shows up."
    assert table.refused("gm", "add_npc", name="brent").code == "name_taken"
    assert table.refused("gm", "edit_character", character=table.monster("void"), alias="Jock").code == "name_taken"


def test_two_mobs_are_told_apart_and_a_mobs_name_can_be_revealed(table):
    tiffany = table.teen()
    table.monster("dead-walker", count=3)
    mob = table.monster("dead-walker", count=3)
    assert labels(table)[1:] == [("Dead-walker mob", "A whole mob"), ("Dead-walker mob 2", "A whole mob 2")]
    table.gm("reveal", character=mob, facets=["name"])
    assert table.figure(mob, tiffany).name == "Dead-walker mob 2"


def test_an_alias_is_distinct_and_counts_nobody_unseen(tmp_path):
    table = ValleyTable(tmp_path)
    unseen = table.gm("add_monster", kind="vamp", alias="Pale guy", count=3, mob=False, backstage=True).created
    seen = table.monster("vamp", alias="Pale guy")
    for vamp in unseen:
        table.gm("move", character=vamp, place="scene")
    assert table[seen].alias == "Pale guy"
    assert [alias for _, alias in labels(table) if alias[-1].isdigit()] == []


def test_someone_who_never_fell_is_not_up_again_but_has_still_rested(table):
    tiffany = table.teen()
    whole = table.body(tiffany)
    table.gm("edit_character", character=tiffany, body=1)
    fall = table.gm("edit_character", character=tiffany, body=0)
    table.gm("rest")
    assert "is up again." in would_fall(table, fall)
    table.undo(fall)
    assert table.body(tiffany) == whole
