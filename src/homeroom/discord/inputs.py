"""Which of an option's inputs are picked from a menu and which are typed, and what each takes."""

import json
from collections.abc import Sequence

from pydantic import JsonValue

from homeroom.discord.messages import MOST_BOXES, MOST_CHOICES, MOST_ROWS
from homeroom.table.core.model import stamp
from homeroom.table.views.prompts import ChoiceInput, FlagInput, Input, NumberInput, TextInput


def choices_of(field: Input) -> list[tuple[JsonValue, str]] | None:
    """Values and their labels, or None for an input that has to be typed."""
    match field:
        case ChoiceInput():
            return [(pick.value, pick.label) for pick in field.choices]
        case FlagInput():
            return [(False, "no"), (True, "yes")]
        case NumberInput() if len(numbers := range(field.min, field.max + 1, field.step)) < MOST_CHOICES:
            return [(number, str(number)) for number in numbers]
    return None


def key_of(value: JsonValue) -> str:
    return stamp(json.dumps(value))


def fits(field: Input, value: JsonValue) -> bool:
    if isinstance(field, NumberInput):
        return isinstance(value, int) and value in range(field.min, field.max + 1, field.step)
    return isinstance(field, TextInput) or any(value == known for known, _ in choices_of(field) or ())


def bounds(field: NumberInput) -> str:
    return f"a whole number from {field.min} to {field.max}" + (f", in steps of {field.step}" if field.step > 1 else "")


def pages_of(inputs: Sequence[Input]) -> list[list[Input]]:
    """Each has a row for every menu, and one dialog for all that is typed. What is seldom wanted comes apart, last."""
    found: list[list[Input]] = []
    for group in ([field for field in inputs if not field.seldom], [field for field in inputs if field.seldom]):
        picked = [field for field in group if choices_of(field) is not None]
        typed = [field for field in group if choices_of(field) is None]
        while picked or typed:
            found.append(picked[: MOST_ROWS - 1] + typed[:MOST_BOXES])
            picked, typed = picked[MOST_ROWS - 1 :], typed[MOST_BOXES:]
    return found or [[]]


def typed_number(text: str) -> int | None:
    try:
        return int(text.replace("−", "-").removeprefix("$"))
    except ValueError:
        return None
