"""A view as JSON, and the JSON Patch (RFC 6902) from one view to the next.

The models are compared first, where one that is untouched is passed over by its identity. Only what differs is then
serialised, through the view's own schema, so a patch holds nothing that the view wouldn't.

All is ASCII: one curly quote would double a `str`, and make putting it on the wire far more than a copy.
"""

from collections.abc import Hashable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import compress, count, repeat
from operator import is_not
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from homeroom.table.views.log import Recent
from homeroom.table.views.seat import View

_ABSENT = object()

_Key = str | int | None
_Difference = tuple[_Key, _Key, "list[_Difference] | None"]
"""A field, key or place in a list, as it was and as it is: None before it was added, or after it was removed. Then what
differs within it, or None if it is replaced whole."""


def whole(view: View) -> str:
    return with_log(all_but_log(view), view.log)


def all_but_log(view: View) -> str:
    return view.model_dump_json(exclude={"log"}, ensure_ascii=True)


def with_log(rest: str, log: Recent) -> str:
    """The log is most of a view, and is spliced in as it is kept."""
    return f'{rest[:-1]},"log":[{",".join(log.encoded)}]}}'


def patch(before: View, after: View) -> str | None:
    """None if the two are the same as JSON."""
    operations: list[str] = []
    if differences := _compare_fields(vars(before) | {"log": after.log}, vars(after)):
        was, now = _selections(differences)
        old, new = before.model_dump(mode="json", include=was), after.model_dump(mode="json", include=now)
        _add_operations(operations, "", differences, old, new)
    operations += _log_operations(before.log, after.log)
    return f"[{','.join(operations)}]" if operations else None


def _compare(old: Any, new: Any) -> list[_Difference] | None:  # noqa: ANN401
    """None for values that can't be taken apart."""
    if type(old) is not type(new):
        return None
    if isinstance(new, (tuple, list)):
        return _compare_items(old, new) if _is_just_its_fields((new or old or [None])[0].__class__) else None
    if isinstance(new, dict):
        return _compare_fields(old, new) if old != new and all(isinstance(key, str) for key in (*old, *new)) else None
    return _compare_fields(old.__dict__, new.__dict__) if _is_just_its_fields(new.__class__) else None


@cache
def _is_just_its_fields(kind: Any) -> bool:  # noqa: ANN401
    if not issubclass(kind, BaseModel):
        return False
    own = kind.__pydantic_decorators__
    return not (own.model_serializers or own.field_serializers or own.computed_fields)


def _compare_fields(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[_Difference]:
    found: list[_Difference] = [] if old.keys() <= new.keys() else [(key, None, None) for key in old if key not in new]
    for key in compress(new, map(is_not, new.values(), map(old.get, new, repeat(_ABSENT)))):
        if key not in old:
            found.append((None, key, None))
        elif (within := _compare(old[key], new[key])) or (within is None and old[key] != new[key]):
            found.append((key, key, within))
    return found


def _compare_items(old: Sequence[Any], new: Sequence[Any]) -> list[_Difference]:
    start = _same_at_the_start(old, new)
    end = _same_at_the_start(old[start:][::-1], new[start:][::-1])
    found: list[_Difference] = []
    old_keys, new_keys = [*map(_key, old[start : len(old) - end])], [*map(_key, new[start : len(new) - end])]
    for was, now in _aligned(old_keys, new_keys, start):
        if was is None or now is None:
            found.append((was, now, None))
        elif old[was] is not new[now] and old[was] != new[now]:
            found.append((was, now, _compare(old[was], new[now])))
    return found


def _same_at_the_start(old: Sequence[object], new: Sequence[object]) -> int:
    return next(compress(count(), map(is_not, old, new)), min(len(old), len(new)))


def _key(item: object) -> Hashable:
    """What an item is known by: its id, or else its words, as a move has its kind and label."""
    fields = getattr(item, "__dict__", {})
    return fields.get("id") or tuple([value for value in fields.values() if isinstance(value, str)])


def _aligned(old: Sequence[Hashable], new: Sequence[Hashable], start: int = 0) -> list[tuple[int | None, int | None]]:
    """The old and new place of each item, in order.

    >>> _aligned("ab", "bc")
    [(0, None), (1, 0), (None, 1)]
    """
    if old == new:
        return [(place, place) for place in range(start, start + len(new))]
    places: list[tuple[int | None, int | None]] = []
    for kind, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        was, now = range(start + old_from, start + old_to), range(start + new_from, start + new_to)
        places += zip(was, now, strict=True) if kind == "equal" else [*zip(was, repeat(None)), *zip(repeat(None), now)]
    return places


def _selections(differences: Sequence[_Difference]) -> tuple[dict[Any, Any], dict[Any, Any]]:
    """Of the old and the new, as Pydantic's `include` takes them."""
    old: dict[_Key, Any] = {}
    new: dict[_Key, Any] = {}
    for was, now, within in differences:
        old[was], new[now] = (True, True) if within is None else _selections(within)
    old.pop(None, None)
    new.pop(None, None)
    return old, new


def _add_operations(operations: list[str], path: str, differences: Sequence[_Difference], old: Any, new: Any) -> None:  # noqa: ANN401
    """`old` and `new` hold just what differs. A field that the schema leaves out is in neither."""
    olds, news, shift = iter(old), iter(new), 0
    for was, now, within in differences:
        if isinstance(was, int) or isinstance(now, int):
            before, after = _ABSENT if was is None else next(olds), _ABSENT if now is None else next(news)
            here = f"{path}/{was + shift if now is None and isinstance(was, int) else now}"
            shift += (was is None) - (now is None)
        else:
            before, after = old.get(was, _ABSENT), new.get(now, _ABSENT)
            here = f"{path}/{(now or was or '').replace('~', '~0').replace('/', '~1')}"
        if after is _ABSENT:
            operations += [] if before is _ABSENT else [_json({"op": "remove", "path": here})]
        elif within is not None and before is not _ABSENT:
            _add_operations(operations, here, within, before, after)
        elif before != after:
            operations.append(_json({"op": "add" if before is _ABSENT else "replace", "path": here, "value": after}))


def _log_operations(old: Recent, new: Recent) -> list[str]:
    gone, places = new.differences(old)
    kept = len(old) - gone
    return [
        *['{"op":"remove","path":"/log/0"}'] * gone,
        *[f'{{"op":"remove","path":"/log/{len(new)}"}}'] * (kept - len(new)),
        *[
            f'{{"op":"{"replace" if at < kept else "add"}","path":"/log/{at}","value":{new.encoded[at]}}}'
            for at in places
        ],
    ]


def _json(value: object) -> str:
    return to_json(value, ensure_ascii=True).decode()
