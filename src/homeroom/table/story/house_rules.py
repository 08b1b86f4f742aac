"""Changing house rules. A game says which there are, and how each is announced."""

from typing import Any, Generic, TypeVar

from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import S, Story

Changes = TypeVar("Changes", bound=Model)


class RulesChanged(StoryEvent, Generic[Changes]):
    changes: Changes
    """A field that is None stays as it was."""

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(rules=story.rules.but(**self.changes.model_dump(exclude_none=True)))


class SetHouseRules(Command[S]):
    """A game's subclass has an optional field for each house rule."""

    role = "gm"

    def decide(self, act: Act[S]) -> None:
        if not (given := self.model_dump(include=set(type(act.story.rules).model_fields), exclude_none=True)):
            raise Refusal("nothing_changed", "No house rule was changed.")
        self.change(act, given)

    def change(self, act: Act[S], given: dict[str, Any]) -> None:
        raise NotImplementedError
