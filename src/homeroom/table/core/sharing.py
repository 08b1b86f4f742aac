"""A state that has been folded anew is all new objects, of which nothing is remembered."""

from operator import is_
from typing import Any, TypeVar, cast

from homeroom.table.core.memory import Notebook
from homeroom.table.core.state import State, Table
from homeroom.table.core.story import S, Story

T = TypeVar("T")


def sharing(state: State[S], other: State[S]) -> State[S]:
    """The same state, made of the other's objects wherever they are equal."""
    return State(_sharing(state.table, other.table), _sharing(state.story, other.story))


def _sharing(value: T, other: Any) -> T:  # noqa: ANN401
    if isinstance(value, Table | Story | Notebook) and type(other) is type(value):
        fields = _sharing(vars(value), vars(other))
        return cast(T, other if fields is vars(other) else value.model_copy(update=fields))
    if isinstance(value, dict) and isinstance(other, dict):
        shared = {key: _sharing(item, other[key]) if key in other else item for key, item in value.items()}
        # Equal mappings can differ in their order.
        is_same = [*shared] == [*other] and all(map(is_, shared.values(), other.values()))
        return cast(T, other if is_same else shared)
    return cast(T, other) if value == other else value
