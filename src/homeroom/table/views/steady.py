"""A story without what most rolls change. It stays the same object, so what is made from it isn't made again."""

from collections.abc import Mapping
from operator import attrgetter, is_not, itemgetter
from typing import Any, cast

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.columns import column
from homeroom.table.core.model import remembered
from homeroom.table.core.state import Table
from homeroom.table.core.story import S, Story

_each_steady = column(attrgetter("steady"))
_COMMON = tuple(Story.model_fields)
_common_values = itemgetter(*_COMMON)


@remembered
def steady(story: S, table: Table) -> S:
    """With every character `steady`."""
    characters = _by_id(table, _each_steady(table, story.cast.values()))
    return _as_before(table, type(story), vars(story) | {"cast": characters})


@remembered
def common(story: Story[Any], table: Table) -> Story[Any]:
    """Steady, and with only the fields that every game's story has."""
    return _as_before(table, Story, dict(zip(_COMMON, _common_values(vars(steady(story, table))), strict=True)))


@remembered
def _by_id(_: Table, characters: tuple[CastMember, ...]) -> dict[str, CastMember]:
    return {character.id: character for character in characters}


@remembered
def _latest(_: Table) -> dict[type, Story[Any]]:
    return {}


def _as_before(table: Table, kind: type[S], fields: Mapping[str, Any]) -> S:
    """By identity, since scenes in another order are an equal mapping."""
    last = _latest(table).get(kind)
    if last is None or any(map(is_not, vars(last).values(), fields.values())):
        last = _latest(table)[kind] = kind.model_construct(**fields)
    return cast(S, last)
