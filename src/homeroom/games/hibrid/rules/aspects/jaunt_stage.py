"""What becomes of the stage when a scene unhappens."""

from collections.abc import Collection

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.exits import StabilisedBackstage
from homeroom.games.hibrid.rules.rounds import OrderSet, RoundEnded, leave_scene
from homeroom.table.core.events import Entry, Mark
from homeroom.table.core.lines import Line
from homeroom.table.core.phrases import say
from homeroom.table.story.building import CharacterAdded
from homeroom.table.story.people.cast import Moved
from homeroom.table.story.people.characters import entrance_line
from homeroom.table.story.plot.titles import has_met
from homeroom.table.story.prep.scenes import SceneSet


def going_with(act: Play, unhappen: Collection[int]) -> list[Mark]:
    """What goes with the scenes among those entries, though it doesn't follow from them."""
    return [*_turns_in(act, unhappen), *_bleeding_stopped_by(act, unhappen)]


def _bleeding_stopped_by(act: Play, unhappen: Collection[int]) -> list[Mark]:
    """For those who will be lying on the stage again. Whoever has come round since keeps their recovery."""
    marks: dict[str, Mark] = {}
    for entry in act.sources.history.entries(min(unhappen) - 1, backwards=False) if unhappen else ():
        is_gone = entry.number in unhappen
        for mark, event in ((mark, fact.event) for mark, fact in entry.marked() if mark[1] not in entry.struck):
            if is_gone and isinstance(event, StabilisedBackstage):
                marks[event.character] = mark
            elif not is_gone and isinstance(event, SceneSet):
                marks.clear()
            elif not is_gone and isinstance(event, Moved) and event.place != "scene":
                marks.pop(event.character, None)
    cast = act.story.cast
    return [mark for one, mark in marks.items() if one in cast and act.story.stun(cast[one]) <= 0]


def _turns_in(act: Play, unhappen: Collection[int]) -> list[Mark]:
    """The turn orders and rounds of the scenes among those entries. A round of bleeding stays, as wounds do."""
    marks, is_gone = list[Mark](), False
    for entry in act.sources.history.entries(min(unhappen) - 1, backwards=False) if unhappen else ():
        if 0 not in entry.struck and entry.events(SceneSet):
            is_gone = entry.number in unhappen
        facts = [*entry.standing()]
        if is_gone and 0 not in entry.struck and all(isinstance(fact.event, OrderSet | RoundEnded) for fact in facts):
            marks.append((entry.number, 0))
    return marks


def end_turns(act: Play, choice: int, before: HibridState) -> None:
    """Turns that were taken up in a scene that has unhappened end with it."""
    changed = {entry.number: entry for entry in act.rewound.changed} if act.rewound else {}
    is_gone = began_there = False
    for entry in act.sources.history.entries(choice, backwards=False):
        if 0 not in entry.struck and entry.events(SceneSet):
            is_gone = 0 in changed.get(entry.number, entry).struck
        if any(isinstance(fact.event, OrderSet) for fact in entry.standing()):
            began_there = is_gone
    if began_there and (before.in_turns or act.story.in_turns):
        leave_scene(act)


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


def remember_people(act: Play, before: HibridState, who: Person) -> None:
    """The notebook's people are those whom everyone has met, so one whom only the Jaunter has is kept as a finding."""
    known = {met.character for met in act.story.notebook.people.values()}
    for met in (met for met in before.notebook.people.values() if met.character not in known):
        them = before.cast.get(met.character, met.name)
        where = f" in “{met.scene}”" if met.scene else ""
        text = say("Met {them}{where}, before time ran backward.", them=them, where=where)
        label = say("Only {who} remembers", who=who)
        line = Line(text=text, kind="talk", label=label, audience=who.players, is_a_memory=True)
        act.tell(line.noted("revealed", text, sentence=say("{who} remembers meeting {them}.", who=who, them=them)))
