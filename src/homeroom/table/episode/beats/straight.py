"""Running a pack that has only scenes: each in turn, with its cards, its fight and its choices."""

from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.prep import Question
from homeroom.table.core.story import S, Story
from homeroom.table.episode.beats.choosing import wait_for
from homeroom.table.episode.beats.ending import finish
from homeroom.table.episode.hooks import Fight, hooks, send
from homeroom.table.episode.progress import advance, note, now
from homeroom.table.story.plot.choices import put_to_the_vote
from homeroom.table.story.plot.telling import can_be_told, tell
from homeroom.table.story.prep.scenes import in_order


def next_scene(act: Act[S]) -> None:
    scene = next((scene for scene in in_order(act.story.scenes.values()) if not scene.played), None)
    if scene is None:
        finish(act, "That is the last of the scenes.", won=True, at_large=False)
        return
    send(act, "start_scene", scene=scene.id)
    advance(act, phase="ambush" if scene.foes else "stop", stops=now(act.story).progress.stops + 1, event="")
    hooks(act).on_arriving(act)
    for card in filter(None, map(act.story.notes.get, scene.cards)):
        if can_be_told(act.story, card):
            tell(act, card, None)
    for picture in (picture for picture in scene.pictures if picture in act.story.pictures):
        send(act, "show_picture", picture=picture)
    if scene.foes:
        hooks(act).start_fight(act, Fight(now(act.story).episode.level))


def next_choice(story: Story[Any]) -> tuple[str, Question] | None:
    scene, posed = story.scenes.get(story.running or ""), now(story).progress.happened
    keyed = ((f"{story.running} {place}", choice) for place, choice in enumerate(scene.choices if scene else ()))
    return next((pair for pair in keyed if pair[0] not in posed), None)


def pose(act: Act[S], key: str, question: Question) -> None:
    note(act, "happened", key)
    wait_for(act, put_to_the_vote(act, question.among(act.story.scenes), None, act.table.players))
