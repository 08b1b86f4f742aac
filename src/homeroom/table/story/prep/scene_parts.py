"""Changing one of a prepared scene's foes or choices, and leaving the others as they are."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field, JsonValue
from pydantic_core import to_json

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.model import Id, stamp
from homeroom.table.core.refusal import Malformed, Refusal
from homeroom.table.forecast.encounter import MOST_A_SIDE
from homeroom.table.story.people.staging import filled_in, read_foe, try_foes
from homeroom.table.story.plot.choices import Branches, QuestionGiven, Sentence
from homeroom.table.story.prep.scenes import MOST_CHOICES_A_SCENE, find_scene, prepare

T = TypeVar("T")


def part_stamp(part: object) -> str:
    return stamp(to_json(part).decode())


class _SettingPart(TableCommand):
    role = "gm"
    scene: Id
    place: Annotated[int, Field(ge=0)] | None = None
    """Which one, counting from 0. Left out, one is added."""
    seen: Id | None = None
    """For a page: a digest of the one that it shows in that place."""

    def placed(self, parts: tuple[T, ...], new: T | None, most: int, what: str) -> tuple[T, ...]:
        if self.place is None:
            if new is None:
                raise Malformed("malformed", f"Give a {what} to add, or the “place” of one to remove.")
            if len(parts) >= most:
                raise Refusal("scene_full", f"A scene holds at most {most} {what}s.")
            return (*parts, new)
        if self.place >= len(parts) or self.seen not in (None, part_stamp(parts[self.place])):
            raise Refusal("part_changed", f"That {what} has just been changed or removed. Look at the scene again.")
        return (*parts[: self.place], *([] if new is None else [new]), *parts[self.place + 1 :])


class SetSceneFoe(_SettingPart):
    """Add a foe to a prepared scene, or replace the one at `place`. With no `foe`, that one is removed."""

    type: Literal["set_scene_foe"] = "set_scene_foe"
    foe: Annotated[dict[str, JsonValue], Field(max_length=30)] | None = None
    """As the game's `line_up` takes it."""

    def decide(self, act: AnyAct) -> None:
        scene, foe = find_scene(act, self.scene), None if self.foe is None else read_foe(act, filled_in(self.foe))
        foes = self.placed(scene.foes, foe, MOST_A_SIDE, "foe")
        if foe is not None:
            try_foes(act, foes)
        prepare(act, scene.but(foes=foes))


class SetSceneChoice(_SettingPart):
    """Add a choice to a prepared scene, or replace the one at `place`. With no `text`, that one is removed."""

    type: Literal["set_scene_choice"] = "set_scene_choice"
    text: Sentence | None = None
    options: Branches | None = None
    secret: bool = False
    """Players don't see one another's votes."""

    def decide(self, act: AnyAct) -> None:
        scene, question = find_scene(act, self.scene), None
        if self.text and self.options:
            question = QuestionGiven(text=self.text, options=self.options, secret=self.secret).question()
        elif self.text or self.options:
            raise Malformed("malformed", "A choice needs a question and at least two options.")
        prepare(act, scene.but(choices=self.placed(scene.choices, question, MOST_CHOICES_A_SCENE, "choice")))
