"""Scenes prepared ahead, and started in one tap."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import TableEvent
from homeroom.table.core.lines import EVERYONE, Line, aside
from homeroom.table.core.model import Id, Model, Name, Prose, without
from homeroom.table.core.refusal import Missing
from homeroom.table.core.state import Scene, State, Table
from homeroom.table.forecast.encounter import MOST_A_SIDE
from homeroom.table.story.cast import Moved, leave
from homeroom.table.story.characters import CastMember, Story
from homeroom.table.story.desk_limits import check_room
from homeroom.table.tools.pace import set_scene


class ScenePrepared(TableEvent):
    stored_as = "scene_prepared"

    scene: Scene

    def basis(self, state: State[Any]) -> object:
        return all(map(state.story.can_cast, self.scene.foes))

    def apply(self, table: Table) -> Table:
        return table.but(scenes={**table.scenes, self.scene.id: self.scene})

    @property
    def in_words(self) -> str:
        return f"Scene prepared: {self.scene.title}"


class SceneDropped(TableEvent):
    stored_as = "scene_dropped"

    scene: str

    def apply(self, table: Table) -> Table:
        return table.but(scenes=without(table.scenes, self.scene))


class SceneStarted(TableEvent):
    stored_as = "scene_started"

    scene: str

    def holds(self, table: Table) -> bool:
        return self.scene in table.scenes

    def apply(self, table: Table) -> Table:
        return table.but(
            scenes={**table.scenes, self.scene: table.scenes[self.scene].but(played=True)}, running=self.scene
        )


def prepare(act: AnyAct, scene: Scene) -> None:
    check_room(act.table, scenes=[scene])
    act.record(ScenePrepared(scene=scene), aside(f"Scene prepared: {scene.title}"))


def prepare_with(act: AnyAct, title: str, foes: Iterable[Model]) -> None:
    scene = Scene(
        id=act.create(), title=title, foes=tuple(foe.model_dump(mode="json", exclude_defaults=True) for foe in foes)
    )
    act.hooks.try_foes(act.story, scene.foes)
    prepare(act, scene)


def _find(act: AnyAct, scene: str) -> Scene:
    if scene not in act.table.scenes:
        raise Missing("no_such_scene", "That scene has been deleted.")
    return act.table.scenes[scene]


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
            act.hooks.try_foes(act.story, self.foes)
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
        act.hooks.clear_stage(act)
        story: Story[CastMember] = act.story
        for one in story.cast.values():
            if one.is_npc and one.place == "scene":
                leave(act, Moved(character=one.id, place="backstage"))
        act.hooks.stage(act, scene.foes)
