"""A past scene that unhappens leaves the present stage as it is."""

from collections.abc import Collection

from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import Play
from homeroom.table.core.events import Entry
from homeroom.table.story.building import CharacterAdded
from homeroom.table.story.people.cast import Moved
from homeroom.table.story.people.characters import entrance_line
from homeroom.table.story.plot.links import has_met


def keep_stage(act: Play, stage: HibridState, past: Collection[Entry]) -> None:
    """A later scene took over the stage as those left it, and so has no record of its own of who is on it."""
    added = {event.character.id: event for entry in past for event in entry.events(CharacterAdded)}
    for npc in (one for one in stage.cast.values() if past and one.is_npc):
        now = act.story.cast.get(npc.id)
        if now and now.place != npc.place:
            is_new = npc.place == "scene" and not has_met(act.story, now)
            act.record(Moved(character=npc.id, place=npc.place), *([entrance_line(npc)] if is_new else []))
        elif not now and npc.place == "scene" and npc.id in added:
            act.record(added[npc.id].but(character=npc), entrance_line(npc))
