import json

import pytest

from homeroom.table import codec
from homeroom.table.story.prep.scenes import SceneSet


def test_an_older_event_is_read_through_its_upgrades_and_a_newer_one_is_refused(table, monkeypatch):
    stored = codec.write_entry(table.gm("set_scene", title="The mall"))
    monkeypatch.setattr(SceneSet, "version", 3)
    monkeypatch.setattr(SceneSet, "upgrade", lambda version, data: {"title": f"{data['title']} {version}"})
    assert codec.read_entry(table.live.game, stored).facts[0].event.title == "The mall 1 2"
    newer = json.loads(stored)
    newer["facts"][0]["version"] = 4
    with pytest.raises(ValueError, match="newer Homeroom"):
        codec.read_entry(table.live.game, json.dumps(newer))


@pytest.mark.case("C16")
def test_an_event_that_could_not_be_read_back_is_never_stored(table, monkeypatch):
    before = table.last_entry()
    monkeypatch.delitem(table.live.game.events, SceneSet.stored_as)
    with pytest.raises(TypeError, match="SceneSet"):
        table.gm("set_scene", title="The mall")
    assert table.last_entry() == before
