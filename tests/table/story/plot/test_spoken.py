"""A link in words for one player goes by what that player knows, and reaches nobody else."""

import pytest

from homeroom.table.core.readers import SCREEN
from tests.support.cove import CoveTable
from tests.support.evenings import add_picture

pytestmark = pytest.mark.case("C17")
KEY = "Find [[Red key]]."


def told_the_key(table, character):
    seat = table.seat(character)
    table.gm("tell_note", note=table.gm("write_note", topic="Clues", title="Red key").created[0], seat=seat)
    return seat


def assert_only_they_read_it(table, seat, other):
    assert "Find Red key." in table.everything_sent_to(seat)
    assert "Red key" not in table.everything_sent_to(table.seat(other)) + table.view(SCREEN).model_dump_json()


@pytest.fixture
def valley(table):
    return table, table.teen("Ana"), table.teen("Ben")


@pytest.fixture
def cove():
    table = CoveTable(None)
    yield table, table.student("Ana", "Read Thoughts", RSIL=2), table.student("Ben")
    table.host.close()


def test_an_entrance_command(valley):
    table, ana, ben = valley
    seat, vamp = told_the_key(table, ana), table.monster("vamp")
    for _ in range(2):
        table.sosh(vamp, ana, [6, 6], [1], money=100)
    table.gm("choose", offer=table.offers()[0].id, yes=True, text=KEY)
    assert_only_they_read_it(table, seat, ben)


def test_a_private_choice(valley):
    table, ana, ben = valley
    seat = told_the_key(table, ana)
    choice = table.gm("pose_choice", text="Well?", options=[KEY, "Run"], seat=seat).created[0]
    table.send(seat, "vote", choice=choice, option=0)
    assert_only_they_read_it(table, seat, ben)


def test_a_private_text_of_a_sheet(cove):
    table, ana, ben = cove
    seat = told_the_key(table, ana)
    assert table.refused("gm", "describe", character=ana, field="looks", text=KEY).code == "reworded"
    table.gm("describe", character=ana, field="notes", text=KEY)
    assert_only_they_read_it(table, seat, ben)


@pytest.mark.parametrize("way", ["at once", "after a roll", "when asked"])
def test_the_answer_to_a_read(cove, way):
    table, ana, ben = cove
    seat, use = told_the_key(table, ana), table.use(ana, target=table.adult(), text="Where?")
    if way == "at once":
        table.gm("allow_aspect", use=use, text=KEY)
    else:
        table.gm("test_aspect", use=use, difficulty=10, text=KEY if way == "after a roll" else "")
        table.send(seat, "roll_task", task=table.waiting(), face=10)
    if way == "when asked":
        table.gm("answer", insight=use, text=KEY)
    assert_only_they_read_it(table, seat, ben)


def test_words_that_go_with_an_aspect_in_plain_sight_are_worded_for_all(cove):
    table, _, _ = cove
    cy = table.student("Cy", "Telekinetic Blast", RSIL=2)
    told_the_key(table, cy)
    assert table.refused("gm", "allow_aspect", use=table.use(cy, text="A door"), text=KEY).code == "reworded"


def test_a_choice_asks_before_it_is_vague_and_is_refused_if_options_would_read_alike(valley):
    table, ana, ben = valley
    told_the_key(table, ana)
    question = table.refused("gm", "pose_choice", text="Well?", options=[KEY, "Run"], seat=table.seat(ben))
    assert (question.message, question.items) == (
        "Ben doesn’t know what that links to, so it would read like this. Go ahead?",
        ("Find a certain thing.",),
    )
    assert table.refused("gm", "pose_choice", text="Whom?", options=["[[Nico]]", "[[Roz]]"]).code == "options_alike"


@pytest.mark.parametrize(
    "way", ["trouble", "trouble told later", "looks", "a scene’s foe", "picture", "jotting", "scene", "start", "recap"]
)
def test_nothing_goes_out_vague_unasked(cove, way):
    table, ana, _ = cove
    table.gm("write_note", topic="Clues", title="Red key")
    table.gm("start_session")

    def made(command, **fields):
        return table.gm(command, **fields).created[0]

    def trouble():
        zoe = table.student("Zoë", "Temporal Jaunt")
        table.insist("approve_jaunt", use=table.use(zoe, text="The fall"), text="No fall.")
        return {"character": zoe, "text": KEY}

    command, fields = {
        "trouble": lambda: ("complicate", trouble() | {"tell_now": True}),
        "trouble told later": lambda: ("tell_complication", {"complication": made("complicate", **trouble())}),
        "looks": lambda: ("add_npc", {"kind": "adult", "looks": KEY}),
        "a scene’s foe": lambda: (
            "start_scene",
            {"scene": made("prepare_scene", title="Pier", foes=[{"kind": "adult", "looks": KEY}])},
        ),
        "picture": lambda: ("show_picture", {"picture": add_picture(table, title=KEY)}),
        "jotting": lambda: ("jot", {"text": KEY, "shared": True}),
        "scene": lambda: ("set_scene", {"title": KEY}),
        "start": lambda: ("start_scene", {"scene": made("prepare_scene", title=KEY)}),
        "recap": lambda: ("edit_recap", {"session": 1, "text": KEY}),
    }[way]()
    question = table.refused("gm", command, **fields)
    assert (question.code, question.items) == ("reworded", ("Find a certain thing.",))
    table.gm(command, **fields, confirm=[question.confirm])
    assert "Red key" not in table.everything_sent_to(table.seat(ana))
