"""TOML as people type it. Keys are matched loosely, and an unknown key or name is never ignored."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, StringConstraints, ValidationError, ValidationInfo

from homeroom.dice.notation import DiceError
from homeroom.table.refusal import Malformed, complaint
from homeroom.table.spelling import matching, not_known
from homeroom.table.wording import clipped

LARGEST_FILE = 1024 * 1024
MOST_PROBLEMS = 50

_PASTED = {
    r"=\s*[“”‘’]": "It has curly quotes: text goes in straight ones.",
    r"\A\s*```": "It starts with ```: take away that line and the one that closes it.",
    r"\xa0=|=\xa0": "It has a no-break space beside an =: type an ordinary space there.",
}
"""What a word processor or a chat leaves in a file, which TOML's own complaint wouldn't explain."""

M = TypeVar("M", bound=BaseModel)

FileText = Annotated[str, StringConstraints(max_length=LARGEST_FILE)]


def text_of(content: bytes) -> str:
    if len(content) > LARGEST_FILE:
        raise Malformed("too_large", "A character, pack or genre file can be at most 1 MB.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Malformed("bad_file", "That file isn’t UTF-8 text. Save it again as UTF-8.") from None


def one_of(*tables: str) -> AfterValidator:
    """Marks a name that must be a key of one of these tables, in the same file or among those `known`."""

    def resolve(name: str, info: ValidationInfo) -> str:
        if info.context is None:
            return name
        found = (info.context.get(table) for table in tables)
        options = [option for table in found if isinstance(table, Mapping) for option in table]
        if (meant := matching(name, options)) is None:
            raise UnknownName(not_known(name, options))
        return meant

    return AfterValidator(resolve)


class UnknownName(ValueError):
    pass


def parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    except (ValueError, RecursionError) as error:
        hints = "".join(f" {hint}" for sign, hint in _PASTED.items() if re.search(sign, text))
        raise Malformed("bad_file", f"That file isn’t valid TOML: {clipped(str(error))}.{hints}") from None


def game_named_in(text: str) -> str:
    data = parse(text)
    if not isinstance(game := data.get(matching("game", data) or ""), str):
        raise Malformed("no_game", 'The file needs a line that names its game, like game = "…", before any [table].')
    return game


def check_game(text: str, key: str) -> None:
    if not matching(game := game_named_in(text), [key]):
        raise Malformed("wrong_game", f"That file is for “{clipped(game, 80)}”, and this table plays {key}.")


def read(
    text: str,
    model: type[M],
    check: Callable[[M], Iterable[str]] = lambda _: (),
    *,
    outline: Callable[[Mapping[str, object]], Iterable[str]] = lambda _: (),
    known: Mapping[str, Mapping[str, object]] | None = None,
) -> M:
    """Refuses with every problem at once: unknown keys, wrong values, and whatever `check` finds in the rest.

    `outline` checks the file before its values are known to be of the right kinds.
    """
    problems: list[str] = []
    data = _tidy(parse(text), model, (), problems)
    problems += outline(data)
    value: M | None
    context = {**data, **(known or {})}
    try:
        value = model.model_validate(data, context=context)
    except ValidationError as error:
        problems += dict.fromkeys(_problems(error))
        value = _without_faults(data, error, model, context)
    if value is not None:
        problems += check(value)
    if problems or value is None:
        raise refusal_for(problems, "That file")
    return value


def refusal_for(problems: Sequence[str], what: str) -> Malformed:
    count = "a problem" if len(problems) == 1 else f"{len(problems)} problems"
    shown = problems[:MOST_PROBLEMS]
    return Malformed("illegal", f"{what} has {count}. {' '.join(shown)}", items=shown)


def _place(path: Iterable[object]) -> str:
    steps = (f"entry {step + 1}" if isinstance(step, int) else clipped(str(step), 80) for step in path)
    return ", ".join(step for step in steps if not re.search(r"\[|^constrained-", step))


def _problems(error: ValidationError) -> Iterable[str]:
    first_at_each_place = {_place(found["loc"]): found for found in reversed(error.errors())}
    for place, found in reversed(first_at_each_place.items()):
        cause = found.get("ctx", {}).get("error")
        yield f"In {place}: {cause}" if isinstance(cause, UnknownName | DiceError) else f"“{place}” {complaint(found)}."


def _without_faults(data: dict[str, Any], error: ValidationError, model: type[M], context: object) -> M | None:
    """What the file says apart from its wrong values, if that is enough to check."""
    for found in error.errors():
        holder: Any = data
        for step in found["loc"]:
            if not isinstance(holder, dict) or step not in holder:
                break
            if not isinstance(holder[step], dict):
                del holder[step]
                break
            holder = holder[step]
    try:
        return model.model_validate(data, context=context)
    except ValidationError:
        return None


def _tidy(value: Any, kind: Any, path: tuple[object, ...], problems: list[str]) -> Any:  # noqa: ANN401
    """Respell keys and fixed words the way that `kind` has them."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Annotated, Union, UnionType):
        return _tidy(value, parts[0], path, problems)
    if origin is Literal and isinstance(value, str):
        return matching(value, map(str, parts)) or value
    if origin is tuple and isinstance(value, list):
        return [_tidy(item, parts[0], (*path, at), problems) for at, item in enumerate(value)]
    if origin is dict and isinstance(value, dict):
        return {key: _tidy(item, parts[1], (*path, key), problems) for key, item in value.items()}
    if isinstance(kind, type) and issubclass(kind, BaseModel) and isinstance(value, dict):
        return _tidy_table(value, kind, path, problems)
    return value


def _tidy_table(table: dict[str, Any], kind: type[BaseModel], path: tuple[object, ...], problems: list[str]) -> object:
    if not kind.__pydantic_complete__:
        kind.model_rebuild()
    tidied: dict[str, Any] = {}
    where = f"In {_place(path)}: " if path else ""
    for key, item in table.items():
        field = matching(key, kind.model_fields)
        if field is None:
            if len(problems) < MOST_PROBLEMS:
                problems.append(where + not_known(key, kind.model_fields))
        elif field in tidied:
            problems.append(f"{where}“{field}” is given twice.")
        else:
            tidied[field] = _tidy(item, kind.model_fields[field].annotation, (*path, field), problems)
    return tidied
