"""The fields in which the GM edits one foe of a prepared scene, or the numbers on a person's card."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pydantic import JsonValue

from homeroom.table.core.spelling import matching
from homeroom.table.views.prompts import ChoiceInput, Input, InputChoice, choices


class FoeForm(NamedTuple):
    foe: Mapping[str, JsonValue]
    """The values to show. Those that have no input are kept as they are."""
    inputs: tuple[Input, ...]

    def without(self, *names: str) -> "FoeForm":
        return self._replace(inputs=tuple(field for field in self.inputs if field.name not in names))

    @property
    def kept(self) -> dict[str, JsonValue]:
        shown = {field.name for field in self.inputs}
        return {name: value for name, value in self.foe.items() if name not in shown}

    @property
    def summary(self) -> str:
        field = next((field for field in self.inputs if field.name == "kind"), None)
        kinds = field.choices if isinstance(field, ChoiceInput) else ()
        kind = next((kind.label for kind in kinds if field and kind.value == field.default), self.foe.get("kind"))
        count = f"{self.foe['count']} × " if self.foe.get("count", 1) != 1 else ""
        return count + " · ".join(str(words) for words in (self.foe.get("name"), kind) if words)


def pick(foe: Mapping[str, JsonValue], name: str, label: str, options: Iterable[tuple[str, str]]) -> ChoiceInput:
    """A value that isn't among the options is added to them, so that saving doesn't change it."""
    labels, value = dict(options), str(foe.get(name) or "")
    if (found := matching(value, labels)) is None and value:
        return ChoiceInput(
            name=name,
            label=label,
            default=value,
            choices=(InputChoice(value=value, label=value), *choices(labels.items())),
        )
    return ChoiceInput(name=name, label=label, default=found, choices=choices(labels.items()))
