"""Changing house rules, in any game whose state has `rules`."""

from typing import Any, Generic, TypeVar

from homeroom.table.core.events import Event
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Refusal

C = TypeVar("C", bound=Model)


class RulesChanged(Event[Any], Generic[C]):
    changes: C
    """A field that is None stays as it was."""

    def apply(self, story: Model) -> Model:
        return story.but(rules=vars(story)["rules"].but(**self.changes.model_dump(exclude_none=True)))


def changes_in(command: Model, changeable: type[Model]) -> dict[str, Any]:
    if not (given := command.model_dump(include=set(changeable.model_fields), exclude_none=True)):
        raise Refusal("nothing_changed", "No house rule was changed.")
    return given
