"""What the pages say once a roll, a choice or a name is no longer what it was."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_show import switch_on_tv
from tests.support.cove_pages import PROMPTS


@pytest.fixture
def room(open_room):
    return open_room("Vitality is Bizaare")


def zoe_joins(room):
    ana = room.join("Ana")
    build = next(move["command"] for move in ana.view["moves"] if move["label"] == "Be Zoë")
    zoe = ana.send(build.pop("type"), **build)["created"][0]
    room.gm.send("start_session")
    return ana, zoe


@pytest.mark.case("C19")
def test_a_roll_that_was_read_out_leaves_the_page_when_it_is_undone(room):
    (ana, zoe), tv = zoe_joins(room), switch_on_tv(room)
    tv.sees("Zoë")
    room.gm.send("set_difficulty", difficulty=20)
    room.server.load_dice(2)
    roll = ana.send("attempt", character=zoe, using="Geek")["entry"]
    for person in (ana, tv):
        expect(person.page.locator("#announcer")).to_contain_text("Missed by")
    room.gm.send("undo", entry=roll)
    for person in (ana, tv):
        expect(person.page.locator("#announcer")).not_to_contain_text("Missed by")


def test_the_card_for_a_jaunt_lists_a_consequence_that_was_told_and_asks_nothing_more(room):
    gm, (ana, zoe) = room.gm, zoe_joins(room)
    options = [{"text": "Lie", "consequence": "He finds the boat", "session": 1}, "Tell him"]
    choice = gm.send("pose_choice", text="What do you say?", options=options)["created"][0]
    made = ana.send("vote", choice=choice, option=0)["entry"]
    ana.send("use_aspect", character=zoe, entry=made)
    gm.sees("What do you say? → Lie", PROMPTS)
    words = gm.page.locator("#slot-log .entry:has([role=status]) > :first-child")
    assert words.bounding_box()["width"] > 100, "the tag of a waiting Jaunt goes under its entry, not beside it"
    gm.send("settle_consequence", choice=choice, tell=True)
    gm.sees("He finds the boat", ".unhappens")
    gm.tap("Rewind to the choice")
    ana.sees("The choice is open again", "#slot-log")


def test_a_face_has_its_alias_for_as_long_as_the_scenes_text_does(room):
    gm, (ana, _), tv = room.gm, zoe_joins(room), switch_on_tv(room)
    silas = gm.send("write_note", topic="NPCs", title="Silas Marrow", alias="The Ferryman")["created"][0]
    scene = gm.send("prepare_scene", title="The pier", cards=[silas], read_aloud="[[Silas Marrow]] watches.")
    gm.send("start_scene", scene=scene["created"][0])
    faces = ((ana, ".on-stage"), (tv, "#slot-stage"))
    for person, stage in faces:
        person.sees("The Ferryman", stage)
        person.sees_no("once", stage)
    npc = next(figure["id"] for figure in ana.view["play"]["figures"] if figure["is_npc"])
    gm.send("reveal", character=npc, facet="name")
    for person, stage in faces:
        person.sees("Silas Marrow", stage)
        person.sees("once “The Ferryman”", stage)
    gm.send("set_scene", title="The boathouse")
    for person, stage in faces:
        person.sees("The boathouse")
        person.sees_no("Ferryman", stage)


def test_a_rest_is_under_the_players_while_a_roll_is_asked_for_outside_a_fight(room):
    gm, (_, zoe) = room.gm, zoe_joins(room)
    gm.send("harm", character=zoe, damage="3")
    gm.sees("Call a rest", "#pane-me")
    gm.send("call_for_roll", characters=[zoe], using="Geek", difficulty=10)
    gm.sees("Geek", PROMPTS)
    expect(gm.button("Call a rest", "#pane-me")).to_be_visible()


def test_the_card_that_starts_a_session_has_a_rest_for_whoever_is_still_hurt(room):
    gm, (ana, zoe) = room.gm, zoe_joins(room)
    gm.send("harm", character=zoe, damage="3")
    gm.send("end_session")
    gm.sees("Zoë is still at 17 of 20 STUN.", PROMPTS)
    gm.tap("Call a rest", PROMPTS)
    ana.sees("20/20", "#slot-status")
    gm.sees_no("is still at", PROMPTS)
