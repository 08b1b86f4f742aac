"""TOML as people type it. Keys are matched loosely, and an unknown key or name is never ignored."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, StringConstraints, ValidationError, ValidationInfo
from pydantic.fields import FieldInfo

from homeroom.dice.notation import DiceError
from homeroom.table.core.refusal import Malformed, complaint
from homeroom.table.core.spelling import matching, not_known
from homeroom.table.core.wording import clipped

LARGEST_FILE = 1024 * 1024
LARGEST_PACK = 16 * LARGEST_FILE
MOST_PROBLEMS = 50
MOST_KEY_PARTS = 16

_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|#[^\n]*+'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?",
    re.S,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MOST_KEY_PARTS}}}")

_PASTED = {
    r"=\s*[“”‘’]": "It has curly quotes: text goes in straight ones.",
    r"\A\s*```": "It starts with ```: take away that line and the one that closes it.",
    r"\xa0=|=\xa0": "It has a no-break space beside an =: type an ordinary space there.",
    r"=[ \t]*+\{[^{}\n]*+\n|,[ \t]*+\}": "In TOML 1.0, a table in { } stays on one line, with no comma at its end.",
}
"""What a word processor, a chat or a later TOML leaves in a file, which TOML's own complaint wouldn't explain."""

_OTHER_WORDS = {
    "secret": "hidden private gm gm_only gm_notes spoiler",
    "title": "name",
    "topic": "kind type category",
    "text": "description body notes question",
    "source": "from who",
    "target": "to whom",
    "words": "text label steps",
    "segments": "size length ticks",
    "cards": "people npcs clues place places",
    "options": "answers choices",
    "picture": "image portrait",
    "image": "file data path url",
}
"""What people type for a key, where the nearest spelling would point to the wrong one."""

M = TypeVar("M", bound=BaseModel)

FileText = Annotated[str, StringConstraints(max_length=LARGEST_FILE)]
PackText = Annotated[str, StringConstraints(max_length=LARGEST_PACK)]


def too_large(most: int) -> str:
    return f"{'A pack' if most == LARGEST_PACK else 'A character, fight or genre file'} can be at most {most >> 20} MB."


def text_of(content: bytes, most: int = LARGEST_FILE) -> str:
    if len(content) > most:
        raise Malformed("too_large", too_large(most))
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
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    check_outline(text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hints = "".join(f" {hint}" for sign, hint in _PASTED.items() if re.search(sign, text))
        raise Malformed("bad_file", f"That file isn’t valid TOML: {clipped(str(error))}.{hints}") from None


def check_outline(text: str) -> None:
    """tomllib's time and memory grow with the square of a key's parts, and it is slow over all that isn't a text."""
    outline = _STRING_OR_COMMENT.sub("_", text)
    if len(outline) > LARGEST_FILE:
        raise Malformed("too_large", "Apart from its texts, a file can be at most 1 MB.")
    if _LONG_KEY.search(outline):
        raise Malformed("bad_file", f"That file has a key with more than {MOST_KEY_PARTS} dotted parts.")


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


def respelled(table: dict[str, Any], model: type[BaseModel], path: tuple[object, ...], problems: list[str]) -> Any:  # noqa: ANN401
    """For a table that holds only some of a model's keys, and so can't be read as one."""
    return _tidy(table, model, path, problems)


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
    # Pydantic would read true as 1, and 1 as true.
    if (kind is int and type(value) is bool) or (kind is bool and type(value) in (int, float)):
        problems.append(f"“{_place(path)}” {complaint({'type': f'{kind.__name__}_type'})}.")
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
                problems.append(where + _unknown_key(key, kind))
        elif field in tidied:
            problems.append(f"{where}“{field}” is given twice.")
        else:
            _check_length(item, kind.model_fields[field], (*path, field))
            tidied[field] = _tidy(item, kind.model_fields[field].annotation, (*path, field), problems)
    return tidied


def _unknown_key(key: str, kind: type[BaseModel]) -> str:
    meant = (field for field, words in _OTHER_WORDS.items() if matching(key, words.split()))
    if field := next((field for field in meant if field in kind.model_fields), None):
        return f"“{key}” isn’t known here. Did you mean “{field}”?"
    return not_known(key, kind.model_fields)


def _check_length(items: object, field: FieldInfo, path: tuple[object, ...]) -> None:
    """Pydantic counts a table's items only after checking each, and one name is checked against all the others."""
    for most in (rule.max_length for rule in field.metadata if hasattr(rule, "max_length")):
        if isinstance(items, dict) and len(items) > most:
            raise refusal_for([f"“{_place(path)}” can hold at most {most:,}."], "That file")
