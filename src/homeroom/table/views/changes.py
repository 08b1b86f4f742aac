"""A view as JSON, and the JSON Patch (RFC 6902) from one view to the next.

The models are compared first, where one that is untouched is passed over by its identity. Only what differs is then
serialised, through the view's own schema, so a patch holds nothing that the view wouldn't.

All is ASCII: one curly quote would double a `str`, and make putting it on the wire far more than a copy.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import compress, count, repeat
from operator import is_not
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import to_json

from homeroom.table.views.log import Recent
from homeroom.table.views.seat import View

_ABSENT = object()


class _Difference(NamedTuple):
    """A field, key or place in a list. It has no `old` if it was added, and no `new` if it was removed."""

    old: str | int | None
    new: str | int | None
    within: "Sequence[_Difference] | None" = None
    """None if it is replaced whole."""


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
        old = before.model_dump(mode="json", include=_selection(differences, "old"))
        new = after.model_dump(mode="json", include=_selection(differences, "new"))
        operations += _operations("", differences, old, new)
    operations += _log_operations(before.log, after.log)
    return f"[{','.join(operations)}]" if operations else None


def _compare(old: object, new: object) -> list[_Difference] | None:
    """None for values that can't be taken apart."""
    if type(old) is not type(new):
        return None
    if isinstance(new, BaseModel) and _is_just_its_fields(new):
        return _compare_fields(old.__dict__, new.__dict__)
    if isinstance(old, dict) and isinstance(new, dict) and all(isinstance(key, str) for key in (*old, *new)):
        return _compare_fields(old, new)
    if isinstance(old, tuple | list) and isinstance(new, tuple | list):
        return _compare_items(old, new) if all(isinstance(item, BaseModel) for item in (*old[:1], *new[:1])) else None
    return None


def _is_just_its_fields(model: BaseModel) -> bool:
    own = model.__pydantic_decorators__
    return not (own.model_serializers or own.field_serializers or own.computed_fields)


def _compare_fields(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[_Difference]:
    found = [] if old.keys() <= new.keys() else [_Difference(key, None) for key in old if key not in new]
    for key in compress(new, map(is_not, new.values(), map(old.get, new, repeat(_ABSENT)))):
        value, was = new[key], old.get(key, _ABSENT)
        if was is _ABSENT:
            found.append(_Difference(None, key))
        elif value != was:
            found.append(_Difference(key, key, _compare(was, value)))
    return found


def _compare_items(old: Sequence[Any], new: Sequence[Any]) -> list[_Difference]:
    start = _same_at_the_start(old, new)
    end = _same_at_the_start(old[start:][::-1], new[start:][::-1])
    found = []
    old_keys, new_keys = ([*map(_key, items[start : len(items) - end])] for items in (old, new))
    for was, now in _aligned(old_keys, new_keys, start):
        if was is None or now is None:
            found.append(_Difference(was, now))
        elif old[was] is not new[now] and old[was] != new[now]:
            found.append(_Difference(was, now, _compare(old[was], new[now])))
    return found


def _same_at_the_start(old: Sequence[object], new: Sequence[object]) -> int:
    return next(compress(count(), map(is_not, old, new)), min(len(old), len(new)))


def _key(item: object) -> Hashable:
    """What an item is known by: its id, or else its words, as a move has its kind and label."""
    fields = getattr(item, "__dict__", {})
    return fields.get("id") or tuple([value for value in fields.values() if isinstance(value, str)])


def _aligned(
    old: Sequence[Hashable], new: Sequence[Hashable], start: int = 0
) -> Iterator[tuple[int | None, int | None]]:
    """The old and new place of each item, in order.

    >>> list(_aligned("ab", "bc"))
    [(0, None), (1, 0), (None, 1)]
    """
    if old == new:
        yield from ((place, place) for place in range(start, start + len(new)))
        return
    for kind, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        was, now = range(start + old_from, start + old_to), range(start + new_from, start + new_to)
        if kind == "equal":
            yield from zip(was, now, strict=True)
        else:
            yield from ((place, None) for place in was)
            yield from ((None, place) for place in now)


def _selection(differences: Sequence[_Difference], side: str) -> dict[Any, Any]:
    """As Pydantic's `include` takes it."""
    return {
        key: True if difference.within is None else _selection(difference.within, side)
        for difference in differences
        if (key := getattr(difference, side)) is not None
    }


def _operations(path: str, differences: Sequence[_Difference], old: Any, new: Any) -> Iterator[str]:  # noqa: ANN401
    """`old` and `new` hold just what differs. A field that the schema leaves out is in neither."""
    olds, news, shift = iter(old), iter(new), 0
    for was, now, within in differences:
        if isinstance(was, int) or isinstance(now, int):
            before, after = _ABSENT if was is None else next(olds), _ABSENT if now is None else next(news)
            step = str(was + shift if now is None and isinstance(was, int) else now)
            shift += (was is None) - (now is None)
        else:
            before, after = old.get(was, _ABSENT), new.get(now, _ABSENT)
            step = (now or was or "").replace("~", "~0").replace("/", "~1")
        if after is _ABSENT:
            if before is not _ABSENT:
                yield _operation("remove", f"{path}/{step}")
        elif before is _ABSENT:
            yield _operation("add", f"{path}/{step}", _json(after))
        elif within is not None:
            yield from _operations(f"{path}/{step}", within, before, after)
        elif before != after:
            yield _operation("replace", f"{path}/{step}", _json(after))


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


def _operation(kind: str, path: str, value: str | None = None) -> str:
    start = f'{{"op":"{kind}","path":{_json(path)}'
    return f"{start}}}" if value is None else f'{start},"value":{value}}}'


def _json(value: object) -> str:
    return to_json(value, ensure_ascii=True).decode()
