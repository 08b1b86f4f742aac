"""An NPC takes the numbers that are saved on their card."""

import pytest

VAMP = {"kind": "vamp/standard"}


@pytest.fixture
def card(table):
    return table.gm("write_note", title="Brad", topic="NPCs").created[0]


@pytest.fixture
def brad(table, card):
    return table.gm("bring_on", note=card).created[0]


@pytest.mark.parametrize("alias", ["", "A jock"])
@pytest.mark.parametrize("backstage", [False, True])
def test_they_take_the_numbers_in_secret_and_it_can_be_undone(table, card, alias, backstage):
    ana, usual = table.seat(table.teen("Ana")), table[table.monster("vamp", "standard")]
    table.gm("write_note", note=card, alias=alias)
    (brad,) = table.gm("bring_on", note=card).created
    table.gm("describe", character=brad, field="looks", text="Tall")
    if backstage:
        table.gm("move", character=brad, place="backstage")
    before, was, seen, heard = table.state, table[brad], table.play(ana), table.log(ana)
    saved = table.gm("write_note", note=card, foe=VAMP)
    table.restart()
    numbers = ("kind", "variant", "nature", "about", "powers", "weaknesses", "fight", "sosh", "body", "mind")
    assert table[brad] == was.but(**{field: getattr(usual, field) for field in (*numbers, "bonus_skill")})
    assert (table.play(ana), table.log(ana)) == (seen, heard)
    table.undo(saved)
    assert table.state == before


def test_words_and_numbers_that_mean_the_same_leave_them_alone(table, card, brad):
    table.set(brad, fight="d10", body=2)
    was = table[brad]
    table.gm("write_note", note=card, text="A jock.")
    table.gm("write_note", note=card, foe={"kind": "human", "fight": "d4", "sosh": ""})
    assert table[brad] == was


def test_the_principal_is_asked_before_anything_is_lost(table, card, brad):
    table.set(brad, fight="d10", body=2)
    table.gm("reveal", character=brad, facets=["nature"])
    assert list(table.refused("gm", "write_note", note=card, foe=VAMP).items) == [
        "Their wounds are healed.",
        "They lose numbers that didn’t come from this card.",
        "Players no longer see their nature.",
    ]
    table.insist("write_note", note=card, foe=VAMP)
    assert (table[brad].kind, table[brad].is_hurt, table[brad].revealed) == ("vamp", False, ("name",))


def test_it_is_refused_in_a_waiting_roll_and_out_of_the_story(table, card, brad):
    table.by(brad, "exchange", skill="fight", target=table.teen("Ana"))
    assert table.refused("gm", "write_note", note=card, foe=VAMP).code == "still_waiting"
    table.insist("set_fate", character=brad, fate="dead")
    assert table.refused("gm", "write_note", note=card, foe=VAMP).code == "out_of_the_story"


def test_undoing_it_after_a_fight_gives_the_old_numbers_back(table, card, brad):
    ana, saved = table.teen("Ana"), table.gm("write_note", note=card, foe={"kind": "human", "body": 9})
    table.fight(ana, brad, [6], [1])
    table.undo(saved)
    assert table[brad].body.base == 5


def test_it_is_refused_for_a_mob_and_for_one_of_its_members(table):
    table.monster("vamp", "standard", count=3, mob=True)
    assert {npc.place for npc in table.state.story.cast.values()} == {"mob", "scene"}
    for npc in table.state.story.cast.values():
        card = table.gm("write_note", title=npc.name, topic="NPCs").created[0]
        assert table.refused("gm", "write_note", note=card, foe={"kind": "human", "body": 9}).code == "in_a_mob"


def test_it_is_refused_while_they_have_hold_of_someone(table, card):
    ghost = table.monster("ghost", name="Brad")
    table.insist("possess", host=table.teen("Ana"), by=ghost)
    assert table.refused("gm", "write_note", note=card, foe=VAMP).code == "has_hold"
