"""What took a deleted thing's name or room falls when the deletion is undone, and the GM is told first."""

import pytest

from homeroom.table.story.plot import clocks, pictures, ties
from tests.support.cove import CoveTable
from tests.support.evenings import add_picture
from tests.support.valley import ValleyTable

pytestmark = pytest.mark.case("C16", "C19")


def undo_with_warning(table, entry):
    assert table.refused("gm", "undo", entry=entry.number).code in ("more_would_fall", "has_dependents")
    table.undo(entry)
    return table.state.story


@pytest.mark.parametrize(("kind", "fields"), [(ValleyTable, {}), (CoveTable, {"kind": "adult"})])
def test_a_name_given_by_way_of_a_card(kind, fields):
    table = kind(None)
    brent, _ = (table.gm("add_npc", name=name, **fields).created[0] for name in ("Brent", "Kip"))
    (card,) = table.gm("write_note", topic="NPCs", title="Kip").created
    deletion = table.gm("delete_character", character=brent)
    table.gm("write_note", note=card, title="Brent")
    story = undo_with_warning(table, deletion)
    assert ([npc.name for npc in story.cast.values()], story.notes[card].title) == (["Brent", "Kip"], "Kip")


@pytest.mark.parametrize("by_renaming", [False, True])
def test_a_title_in_a_mystery(table, by_renaming):
    table.gm("write_note", topic="Threads", title="The case", part={"segments": 6})
    gym, pool = (
        table.gm("write_note", topic="Places", title=title, part={"case": "The case"}) for title in ("Gym", "Pool")
    )
    deletion = table.gm("delete_note", note=gym.created[0])
    fields = {"note": pool.created[0]} if by_renaming else {"topic": "Places", "part": {"case": "The case"}}
    table.gm("write_note", title="Gym", **fields)
    assert [card.title for card in undo_with_warning(table, deletion).notes.values()] == ["The case", "Gym", "Pool"]


def test_the_room_for_the_last_clock(table, monkeypatch):
    monkeypatch.setattr(clocks, "MOST_CLOCKS", 1)
    (old,) = table.gm("set_clock", title="Old", segments=4).created
    deletion = table.gm("drop_clock", clock=old)
    table.gm("set_clock", title="New", segments=4)
    assert list(undo_with_warning(table, deletion).clocks) == [old]


def test_the_room_for_the_last_tie(table, monkeypatch):
    monkeypatch.setattr(ties, "MOST_TIES", 1)
    ends = {"source": table.teen(), "target": table.teen("Chad")}
    (old,) = table.gm("set_tie", words="owes", **ends).created
    deletion = table.gm("drop_tie", tie=old)
    table.gm("set_tie", words="fears", **ends)
    assert list(undo_with_warning(table, deletion).ties) == [old]


def test_the_room_for_the_last_picture(table, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 1)
    add_picture(table, title="Old")
    undo = table.undo(table.live.log.entry(table.last_entry()[0].number))
    add_picture(table, title="New")
    assert [picture.title for picture in undo_with_warning(table, undo).pictures.values()] == ["Old"]


@pytest.mark.parametrize(("is_dead", "words"), [(False, "Kip leaves."), (True, "someone who is gone")])
def test_players_hear_that_an_exit_is_undone_only_of_someone_who_is_back(is_dead, words):
    table = CoveTable(None)
    ana, (kip,) = table.join("Ana"), table.gm("add_npc", name="Kip", kind="adult").created
    if is_dead:
        table.gm("set_fate", character=kip, fate="dead")
    table.undo(table.insist("delete_character", character=kip))
    assert words in table.told(ana)[-1]
