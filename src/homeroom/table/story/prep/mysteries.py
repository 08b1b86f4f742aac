"""A mystery's scenes on the desk: putting them there, and finding them again."""

from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.prep import Note, Scene
from homeroom.table.core.story import S, Story
from homeroom.table.story.case.case import Case, case_with, mysteries
from homeroom.table.story.desk_limits import check_room
from homeroom.table.story.plot.clocks import ClockSet, check_clock
from homeroom.table.story.prep.mystery_scenes import scenes_for
from homeroom.table.story.prep.scenes import ScenePrepared


def scenes_of(story: Story[Any], case: Case) -> list[Scene]:
    """Those that gather its own card, or a place of its and nothing from outside it."""
    own, places = {card.id for card in case.cards}, {place.card.id for place in case.places.values()}

    def is_its(scene: Scene) -> bool:
        gathered = {card for card in scene.cards if card in story.notes}
        return case.card.id in gathered or bool(gathered & places and gathered <= own)

    return [scene for scene in story.scenes.values() if is_its(scene)]


def clock_of(story: Story[Any], case: Case) -> str | None:
    """Of several with its clock's title: the one that names its events, or else the one that came in its turn."""
    titled = [clock for clock in story.clocks.values() if clock.title == case.mystery.clock]
    cases = (case_with(head, story.notes.values()) for head in mysteries(story.notes.values()))
    owners = [one.card.id for one in cases if one.mystery.clock == case.mystery.clock and scenes_of(story, one)]
    if len(titled) < len(owners):
        return None
    in_turn = [titled[owners.index(case.card.id)], *titled]
    return max(in_turn, key=lambda clock: sum(title in " ".join(clock.words) for title in case.events)).id


def with_foes_read(act: Act[S], scene: Scene) -> Scene:
    foes = (act.game.foe.model_validate(foe).model_dump(mode="json", exclude_defaults=True) for foe in scene.foes)
    return scene.but(foes=tuple(foes))


def prepare_scenes(act: Act[S], mystery: Note, *, with_clock: bool = True) -> None:
    scenes, clock = scenes_for(case_with(mystery, act.story.notes.values()), lambda _: act.sources.new_id())
    check_room(act.story, scenes=scenes)
    for scene in scenes:
        act.record(ScenePrepared(scene=with_foes_read(act, scene)))
    if with_clock:
        check_clock(act.story, clock)
        act.record(ClockSet(clock=clock))
