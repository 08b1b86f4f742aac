"""Setting the scene, and scenes that are prepared ahead and started in one tap."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import EVERYONE, Line, aside, public
from homeroom.table.core.model import Id, Model, Name, Prose, without
from homeroom.table.core.refusal import Missing
from homeroom.table.core.state import State
from homeroom.table.core.story import S, Scene, Story
from homeroom.table.forecast.encounter import MOST_A_SIDE
from homeroom.table.story.cast import Moved, leave
from homeroom.table.story.desk_limits import check_room
from homeroom.table.story.staging import stage_all, try_foes


class SceneSet(StoryEvent):
    stored_as = "scene_set"

    title: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(scene=self.title, running=None, showings=())


def set_scene(act: AnyAct, title: str) -> None:
    act.record(SceneSet(title=title), public(title, "scene").noted("scene"))


class SetScene(TableCommand):
    """Say where the story is now."""

    role = "gm"
    type: Literal["set_scene"] = "set_scene"
    title: Name

    def decide(self, act: AnyAct) -> None:
        set_scene(act, self.title)


class ScenePrepared(StoryEvent):
    stored_as = "scene_prepared"

    scene: Scene

    def basis(self, state: State[Any]) -> object:
        return all(map(state.story.can_cast, self.scene.foes))

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(scenes={**story.scenes, self.scene.id: self.scene})

    @property
    def in_words(self) -> str:
        return f"Scene prepared: {self.scene.title}"


class SceneDropped(StoryEvent):
    stored_as = "scene_dropped"

    scene: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(scenes=without(story.scenes, self.scene))


class SceneStarted(StoryEvent):
    stored_as = "scene_started"

    scene: str

    def holds(self, story: Story[Any]) -> bool:
        return self.scene in story.scenes

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(
            scenes={**story.scenes, self.scene: story.scenes[self.scene].but(played=True)}, running=self.scene
        )


def prepare(act: Act[S], scene: Scene) -> None:
    check_room(act.story, scenes=[scene])
    act.record(ScenePrepared(scene=scene), aside(f"Scene prepared: {scene.title}"))


def prepare_with(act: Act[S], title: str, foes: Iterable[Model]) -> None:
    scene = Scene(
        id=act.create(), title=title, foes=tuple(foe.model_dump(mode="json", exclude_defaults=True) for foe in foes)
    )
    try_foes(act, scene.foes)
    prepare(act, scene)


def _find(act: AnyAct, scene: str) -> Scene:
    if scene not in act.story.scenes:
        raise Missing("no_such_scene", "That scene has been deleted.")
    return act.story.scenes[scene]


class _EditingScene(TableCommand):
    role = "gm"
    title: Name | None = None
    read_aloud: Prose | None = None
    """Everyone is told it when the scene starts."""
    text: Prose | None = None
    """Markdown, for the GM."""
    seen: Id | None = None

    def edited(self, act: AnyAct, scene: Scene) -> Scene:
        if self.text is not None:
            act.check_unchanged(scene.text, self.seen)
        return scene.but(**self.model_dump(include={"title", "read_aloud", "text", "foes"}, exclude_none=True))


class PrepareScene(_EditingScene):
    """Prepare a scene or, naming one, change the fields given."""

    type: Literal["prepare_scene"] = "prepare_scene"
    scene: Id | None = None
    foes: Annotated[tuple[dict[str, JsonValue], ...], Field(max_length=MOST_A_SIDE)] | None = None
    """Each as the game's `line_up` takes it."""

    def decide(self, act: AnyAct) -> None:
        scene = self.edited(act, _find(act, self.scene) if self.scene else Scene(id=act.create(), title="A scene"))
        if self.foes:
            try_foes(act, self.foes)
        prepare(act, scene)


class DropScene(TableCommand):
    """Delete a prepared scene."""

    role = "gm"
    type: Literal["drop_scene"] = "drop_scene"
    scene: Id

    def decide(self, act: AnyAct) -> None:
        scene = _find(act, self.scene)
        act.record(SceneDropped(scene=scene.id), aside(f"Scene deleted: {scene.title}"))


class StartScene(_EditingScene):
    """Start a prepared scene: the last one's NPCs go backstage, its text is read out, and its own come on.

    A `title`, `read_aloud` or `text` given is saved with it.
    """

    type: Literal["start_scene"] = "start_scene"
    scene: Id

    def decide(self, act: AnyAct) -> None:
        old = _find(act, self.scene)
        scene = self.edited(act, old)
        # The heading comes first: pages know a new scene by its entry's first line.
        set_scene(act, scene.title)
        if scene != old:
            prepare(act, scene)
        aloud = [Line(text=scene.read_aloud, kind="talk", audience=EVERYONE)] if scene.read_aloud else []
        act.record(SceneStarted(scene=scene.id), *aloud)
        act.game.clear_stage(act)
        story: Story[CastMember] = act.story
        for one in story.cast.values():
            if one.is_npc and one.place == "scene":
                leave(act, Moved(character=one.id, place="backstage"))
        stage_all(act, scene.foes)
