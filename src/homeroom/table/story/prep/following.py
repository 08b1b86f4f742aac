"""Keeping a mystery's scenes and clock in step with its cards. What the GM has changed in them stays."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import reduce
from typing import Any, Literal

from homeroom.table.core.act import Act
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import prep
from homeroom.table.core.model import LONGEST_TEXT
from homeroom.table.core.prep import Clock, Scene
from homeroom.table.core.story import S, Story
from homeroom.table.story.case.case import Case, case_with, mysteries, mystery_of
from homeroom.table.story.desk_limits import check_room
from homeroom.table.story.plot.clocks import ClockSet
from homeroom.table.story.prep.mysteries import clock_of, scenes_of, with_foes_read
from homeroom.table.story.prep.mystery_scenes import scenes_for
from homeroom.table.story.prep.scenes import MOST_GATHERED, SceneDropped, SceneEdited, SceneMoved, ScenePrepared

Swap = tuple[str, str]
"""Whole lines, and those that take their place."""
Written = Literal["read_aloud", "text"]
_WRITTEN: tuple[Written, ...] = ("read_aloud", "text")


class SceneReworded(StoryEvent):
    """Only the lines that changed, so that undoing the edit of one card leaves that of another."""

    stored_as = "scene_reworded"

    scene: str
    field: Written
    swaps: tuple[Swap, ...]

    def holds(self, story: Story[Any]) -> bool:
        return self.scene in story.scenes

    def apply(self, story: Story[Any]) -> Story[Any]:
        scene = story.scenes[self.scene]
        text = reduce(_swapped, self.swaps, getattr(scene, self.field))
        return story.but(scenes={**story.scenes, self.scene: scene.but(**{self.field: text[:LONGEST_TEXT]})})


def _swapped(text: str, swap: Swap) -> str:
    old, new = swap
    return f"\n{text}\n".replace(f"\n{old}\n", f"\n{new}\n", 1)[1:-1] if old else text or new


def _differences(old: str, new: str) -> Iterator[Swap]:
    """Lines that are added or taken out go with the one before them, which says where."""
    was, now = old.split("\n"), new.split("\n")
    for change, start, end, new_start, new_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        gone, come = was[start:end], now[new_start:new_end]
        if change == "replace" and len(gone) == len(come):
            yield from zip(gone, come, strict=True)
        elif change != "equal":
            last_words = max((place for place in range(start) if was[place]), default=0)
            before = [] if any(gone) and any(come) else was[last_words:start]
            after = [] if before or (any(gone) and any(come)) else was[end : end + 2]
            yield "\n".join([*before, *gone, *after]), "\n".join([*before, *come, *after])


def _swaps(old: str, new: str) -> tuple[Swap, ...]:
    """All of it as one, where a line that comes twice would leave it in doubt which is meant."""
    swaps = tuple(_differences(old, new))
    return swaps if reduce(_swapped, swaps, old) == new else ((old, new),)


def follow_in_scenes(act: Act[S], before: Story[Any], card: str) -> None:
    """That card has just been written, changed or deleted. It may have gone from one mystery to another."""
    stories = (story for story in (before, act.story) if card in story.notes)
    heads = {head.id for story in stories if (head := mystery_of(story.notes[card], story.notes.values()))}
    for head in mysteries(act.story.notes.values()):
        if head.id in heads and head.id in (earlier.id for earlier in mysteries(before.notes.values())):
            old = case_with(before.notes[head.id], before.notes.values())
            if ids := _prepared(before, old):
                _follow(act, before, ids, old, case_with(head, act.story.notes.values()))


def _prepared(story: Story[Any], case: Case) -> dict[str, str]:
    """The id of each scene that was made from the cards, by its key. Empty if the GM wrote their own instead."""
    if not (scenes := scenes_of(story, case)):
        return {}
    ids, is_made = {}, False
    for draft in scenes_for(case, str)[0]:
        titled = [scene for scene in scenes if scene.title == draft.title]
        same = [scene for scene in titled or scenes if scene.writing == draft.writing]
        if found := same or titled:
            ids[draft.id], is_made = found[0].id, is_made or bool(same)
    return ids if is_made else {}


def _follow(act: Act[S], before: Story[Any], ids: dict[str, str], old: Case, new: Case) -> None:
    """A scene that isn't on the desk has its key for an id."""
    drafts, old_clock = scenes_for(old, lambda key: ids.get(key, key))
    wanted, new_clock = scenes_for(new, lambda key: ids.get(key, key))
    was = {draft.id: draft for draft in drafts}
    for place, scene in enumerate(wanted):
        if scene.id not in was:
            _add(act, scene, wanted[place + 1 :])
        elif scene.id in ids.values() and scene != was[scene.id]:
            _update(act, with_foes_read(act, was[scene.id]), with_foes_read(act, scene))
    for id in (id for id in ids.values() if all(scene.id != id for scene in wanted)):
        if act.story.scenes[id].writing == was[id].writing and id != act.story.running:
            act.record(SceneDropped(scene=id), prep(f"Scene deleted: {was[id].title}"))
    if old_clock != new_clock and (clock := clock_of(before, old)):
        _reset(act, act.story.clocks[clock], old_clock, new_clock)


def _add(act: Act[S], draft: Scene, later: Sequence[Scene]) -> None:
    scene = with_foes_read(act, draft).but(id=act.sources.new_id())
    check_room(act.story, scenes=[scene])
    act.record(ScenePrepared(scene=scene), prep(f"Scene prepared: {scene.title}"))
    if following := next((act.story.scenes[one.id] for one in later if one.id in act.story.scenes), None):
        act.record(SceneMoved(scene=scene.id, before=following.id, session=following.session))


def _update(act: Act[S], old: Scene, new: Scene) -> None:
    scene, is_behind = act.story.scenes[new.id], False
    for field in (field for field in _WRITTEN if getattr(old, field) != getattr(new, field)):
        text, swaps = getattr(scene, field), _swaps(getattr(old, field), getattr(new, field))
        act.record(SceneReworded(scene=scene.id, field=field, swaps=swaps))
        is_behind |= text != getattr(old, field) and any(_swapped(text, swap) == text for swap in swaps)
    changed = [field for field in ("title", "foes", "choices") if getattr(old, field) != getattr(new, field)]
    untouched = {field for field in changed if getattr(scene, field) == getattr(old, field)}
    changes = new.model_dump(mode="json", include=untouched)
    if set(old.cards) != set(new.cards):
        kept = (card for card in scene.cards if card in new.cards or card not in old.cards)
        cards = dict.fromkeys((*kept, *(card for card in new.cards if card not in old.cards)))
        changes["cards"] = [*cards][:MOST_GATHERED]
    if changes:
        act.record(SceneEdited(scene=scene.id, changes=changes))
    if is_behind or len(untouched) < len(changed):
        act.tell(prep(f"The scene “{scene.title}” keeps what you changed in it, and so differs from its cards."))


def _reset(act: Act[S], clock: Clock, old: Clock, new: Clock) -> None:
    """Once it is shown, the players are counting on its title and its size."""
    fields = (field for field in ("title", "segments", "words") if field == "words" or not clock.shown)
    reset = clock.but(
        **{field: getattr(new, field) for field in fields if getattr(clock, field) == getattr(old, field)}
    )
    if reset != clock and not any(reset.words[reset.segments :]):
        act.record(ClockSet(clock=reset))
