"""Reading a card's part, as a file, a program or a form gives it."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import JsonValue, ValidationError

from homeroom.table.core.prep import Note
from homeroom.table.core.refusal import Malformed, complaint
from homeroom.table.story.case.parts import PARTS

Foe = dict[str, JsonValue]
_DEEPEST = 4
_WITH_FOES = ("true_form", "muscle", "foes")


def from_form(part: object) -> object:
    """A form's names lead into tables and rows. What it leaves blank is left out.

    >>> from_form({"who.text": "Who?", "spots.0.label": "", "spots.0.shut": False, "spots.1.label": "Bins"})
    {'who': {'text': 'Who?'}, 'spots': [{'label': 'Bins'}]}
    >>> from_form({"night.1": "Asleep.", "at": ""})
    {'night': ['', 'Asleep.', ''], 'at': ''}
    """
    if not isinstance(part, dict) or not any("." in name for name in part):
        return part
    nested: dict[str, Any] = {}
    for name, value in part.items():
        *steps, last = name.split(".", _DEEPEST)
        holder = nested
        for step in steps:
            if not isinstance(holder := holder.setdefault(step, {}), dict):
                raise ValueError(f"has “{step[:40]}” both whole and in pieces")
        holder[last] = value
    return {name: _tidied(value) if name not in part else value for name, value in nested.items()}


def _tidied(value: object) -> object:
    if not isinstance(value, dict):
        return value
    filled = {name: tidy for name, item in value.items() if (tidy := _tidied(item)) not in ("", {}, [])}
    if value and value.keys() <= {"0", "1", "2"} and all(isinstance(item, str) for item in value.values()):
        return [filled.get(hour, "") for hour in "012"] if filled else []
    if value and all(name.isdecimal() for name in value):
        rows = (filled[name] for name in sorted(filled, key=lambda name: (len(name), name)))
        return [row for row in rows if not isinstance(row, dict) or any(item is not False for item in row.values())]
    return filled


def read_part(card: Note) -> dict[str, JsonValue]:
    """Without its defaults, apart from one that is kept so that it is never empty."""
    if card.kind not in PARTS:
        raise Malformed("malformed", "Only a thread, a person, a place, a clue or an event has a part in a mystery.")
    kept = "segments" if card.kind == "thread" else "case"
    try:
        part = PARTS[card.kind].model_validate(card.part)
    except ValidationError as error:
        faults = {_place(found["loc"]): complaint(found) for found in reversed(error.errors()[:20])}
        raise Malformed("malformed", " ".join(f"“{place}” {why}." for place, why in reversed(faults.items()))) from None
    return {kept: getattr(part, kept), **part.model_dump(mode="json", exclude_defaults=True)}


def _place(path: tuple[int | str, ...]) -> str:
    return ", ".join(f"row {step + 1}" if isinstance(step, int) else step[:64] for step in path if step != "[key]")


def with_foes(part: dict[str, Any], change: Callable[[Foe], Foe]) -> dict[str, JsonValue]:
    """For a part that has been read."""
    return part | {
        field: change(part[field]) if field == "true_form" else [*map(change, part[field])]
        for field in _WITH_FOES
        if part.get(field)
    }


def foes_in(part: dict[str, Any]) -> Iterator[Foe]:
    for field in (field for field in _WITH_FOES if part.get(field)):
        yield from [part[field]] if field == "true_form" else part[field]
