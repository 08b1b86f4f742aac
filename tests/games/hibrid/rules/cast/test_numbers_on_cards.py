"""An NPC takes the numbers that are saved on their card."""

import pytest

ADULT = {"kind": "adult"}


@pytest.fixture
def card(table):
    return table.gm("write_note", title="Voss", topic="NPCs", alias="A janitor", hides="A key").created[0]


@pytest.fixture
def voss(table, card):
    return table.gm("bring_on", note=card).created[0]


def test_they_take_what_changed_in_secret_and_it_can_be_undone(table, ana, card, voss):
    seat = table.seat(ana)
    was, seen, heard = table[voss], table.play(seat), table.log(seat)
    table.gm("write_note", note=card, foe=ADULT | {"calibre": "", "armour": 0})
    assert table[voss] == was
    before = table.state
    saved = table.gm("write_note", note=card, foe=ADULT | {"stun": 40, "armour": 2, "weapon": "2d6"})
    table.restart()
    assert (table.stun(voss), table[voss].bonuses["ARMV"]) == (40, 2)
    assert table[voss].but(bonuses={}) == was.but(weapon="2d6")
    assert (table.play(seat), table.log(seat)) == (seen, heard)
    table.undo(saved)
    assert table.state == before


def test_a_calibre_and_a_role_are_as_they_would_come_on(table, card, voss):
    usual = table[table.gm("add_npc", kind="adult", calibre="formidable").created[0]]
    secrets = table[voss].secrets
    table.insist("write_note", note=card, foe=ADULT | {"calibre": "able"})
    table.gm("write_note", note=card, foe={"kind": "student", "calibre": "formidable"})
    now = table[voss]
    assert (now.role, now.attributes, now.secrets) == ("student", usual.attributes, secrets)
    assert now.aspect
    assert now.angst


def test_the_director_is_asked_before_anything_is_lost(table, card, voss):
    table.set(voss, bonuses={"ARMV": 3}, stun=1)
    table.gm("reveal", character=voss, facet="numbers")
    assert list(table.refused("gm", "write_note", note=card, foe=ADULT | {"stun": 90}).items) == [
        "Their wounds are healed.",
        "They lose numbers that didn’t come from this card.",
        "Players no longer see their numbers.",
    ]
    table.insist("write_note", note=card, foe=ADULT | {"stun": 90})
    assert (table.stun(voss), table[voss].revealed) == (90, ())


def test_it_is_refused_in_a_waiting_roll(table, ana, card, voss):
    table.by(ana, "attempt", using="STR", target=voss)
    assert table.refused("gm", "write_note", note=card, foe=ADULT | {"stun": 90}).code == "still_waiting"


def test_someone_whom_the_players_have_met_keeps_their_face_in_a_new_role(table, ana, card, voss):
    faces = table.view(table.seat(ana)).faces
    for kind in ("student", "adult"):
        table.insist("write_note", note=card, foe={"kind": kind})
        assert (table[voss].role, table.view(table.seat(ana)).faces) == (kind, faces)
