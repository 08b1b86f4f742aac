"""A mystery's scenes and clock keep up with its cards."""

import pytest

from tests.table.story.test_mysteries import TROPHY, card, scene, table_of


@pytest.fixture
def desk():
    table = table_of()
    table.gm("load_pack", text=TROPHY)
    return table


def edit(desk, name, /, part=None, **fields):
    note = card(desk, name)
    return desk.gm("write_note", note=note.id, **fields, **({"part": note.part | part} if part else {}))


def prepared(desk):
    story = desk.state.story
    scenes = [
        (one.title, one.writing, one.foes, set(one.cards), [[way.text for way in it.options] for it in one.choices])
        for one in story.scenes.values()
    ]
    return scenes, [(clock.title, clock.segments, clock.words) for clock in story.clocks.values()]


def test_after_any_edits_they_are_what_preparing_them_afresh_would_give(desk):
    first = prepared(desk)
    edit(desk, "The gym", text="It has been flooded.\n\nTwice.", title="The pool")
    edit(desk, "Dana Pike", {"at": "The band room"}, text="Captain of [[The pool]].")
    edit(desk, "Milo Finch", title="Milo Wren")
    edit(desk, "The Trophy", {"segments": 5, "clock": "Lunch", "won": "Hooray."}, title="The Cup")
    edit(desk, "Something small", {"at": 4, "foes": [{"kind": "void", "count": 2}]}, title="Two things")
    edit(desk, "A note in your locker", {"options": [{"text": "Hide"}, {"text": "Run"}]})
    assert [way.text for way in scene(desk, "A note in your locker").choices[0].options] == ["Hide", "Run"]
    desk.gm("write_note", topic="Places", title="The attic", part={"case": "The Cup"})
    edit(desk, "The attic", {"spots": [{"label": "Lift a box", "skill": "Fight"}]}, text="Dusty.")
    desk.gm("write_note", topic="Clues", title="A moth", text="Fat.", part={"case": "The Cup"})
    edit(desk, "A moth", {"source": "The attic", "spot": "Lift a box"})
    desk.insist("delete_note", note=card(desk, "A note in your locker").id)
    followed = prepared(desk)
    desk.insist("prepare_mystery", note=card(desk, "The Cup").id)
    assert followed == prepared(desk) != first


def test_they_keep_up_while_the_mystery_is_broken(desk):
    desk.insist("delete_note", note=card(desk, "Milo Finch").id)
    assert "Second tuba" not in scene(desk, "What everyone knows").read_aloud
    edit(desk, "The gym", text="Flooded.")
    assert scene(desk, "The gym").read_aloud == "Flooded."


def test_what_the_gm_changed_in_a_scene_stays(desk):
    gym = scene(desk, "The gym")
    desk.gm("prepare_scene", scene=gym.id, read_aloud="My own words.", text=f"Bring dice.\n\n{gym.text}")
    desk.insist("drop_scene", scene=scene(desk, "The band room").id)
    edit(desk, "Chocolate thumbprints", title="Fudge")
    edit(desk, "The band room", text="Loud.")
    edit(desk, "The gym", text="Flooded.")
    assert scene(desk, "The gym").read_aloud == "My own words."
    assert scene(desk, "The gym").text.startswith("Bring dice.\n\n- **Force the trophy case** (Fight): [[Fudge]]")
    assert "keeps what you changed" in desk.log("gm")[-1].lines[-1].text
    assert all(one.title != "The band room" for one in desk.state.story.scenes.values())


def test_undoing_one_cards_edit_leaves_anothers_in_the_same_scene(desk):
    edit(desk, "Dana Pike", text="Captain of nothing.")
    entry = desk.log("gm")[-1].entry
    edit(desk, "Milo Finch", text="First tuba.")
    desk.insist("undo", entry=entry)
    known = scene(desk, "What everyone knows").read_aloud
    assert [words in known for words in ("Captain of everything", "of nothing", "First tuba")] == [True, False, True]


def test_only_that_mysterys_scenes_follow_and_players_hear_nothing(desk):
    seat = desk.join("Ana")
    desk.gm("write_episode", seed=1)
    others, heard = [*desk.state.story.scenes.values()][-10:], len(desk.log(seat))
    edit(desk, "The Trophy", {"showdown": "Milo waits."})
    assert scene(desk, "The showdown").read_aloud == "Milo waits."
    assert ([*desk.state.story.scenes.values()][-10:], len(desk.log(seat))) == (others, heard)
