"""What waits for a seat and what it may start, in one shape that a page, a chat or a bot can play from."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, JsonValue

from homeroom.table.core.model import Model


class _Input(Model):
    """A field of the command that the sender fills in. With no default, the sender has to choose."""

    name: str
    """In `faces.0`, the dot leads into a list or a table. The command takes the name as it stands."""
    label: str
    optional: bool = False
    """It can also be left out, as the face of a real die is when the table is to roll."""
    seldom: bool = False
    """A page may fold it away."""


class NumberInput(_Input):
    kind: Literal["number"] = "number"
    default: int | None = None
    min: int = 0
    max: int
    step: int = 1


class FlagInput(_Input):
    kind: Literal["flag"] = "flag"
    default: bool = False


class TextInput(_Input):
    kind: Literal["text"] = "text"
    default: str | None = None


class InputChoice(Model):
    value: JsonValue
    label: str


class ChoiceInput(_Input):
    kind: Literal["choice"] = "choice"
    default: JsonValue = None
    choices: tuple[InputChoice, ...]


Input = Annotated[NumberInput | FlagInput | TextInput | ChoiceInput, Field(discriminator="kind")]


class Option(Model):
    """With an `id`, and each input at its default or within its bounds, its command is accepted."""

    kind: str
    label: str
    command: dict[str, JsonValue]
    inputs: tuple[Input, ...] = ()
    main: bool = False
    """It is what is usually wanted, which needn't be the safe one."""
    preview: bool = False
    """`/preview` says what it would come to."""

    def input(self, name: str) -> Input | None:
        for field in self.inputs:
            if field.name == name:
                return field
        return None

    def unless(self, why_not: str | None) -> "Option":
        return Blocked(**vars(self), why_not=why_not) if why_not else self


class Blocked(Option):
    """A move that the seat could expect, and can't make just now."""

    why_not: str


class Reminder(NamedTuple):
    """What a game adds to one of the table's prompts."""

    details: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()


class Prompt(Model):
    id: str
    kind: str
    text: str
    mine: bool
    """It waits for this seat, which isn't merely able to stand in."""
    options: tuple[Option, ...] = ()
    """The first is the safe one."""
    quote: str = ""
    """Words that someone wrote, which it is about."""
    details: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    """What the GM needs in sight to answer. None of it is sent on."""
    rule: str | None = None

    def option(self, kind: str) -> Option | None:
        return next((option for option in self.options if option.kind == kind), None)


def option(
    label: str,
    type: str,
    /,
    *inputs: Input,
    kind: str | None = None,
    main: bool = False,
    preview: bool = False,
    **fields: JsonValue,
) -> Option:
    """An option whose kind is its command's type, unless another is given.

    >>> option("Play on", "resume").command
    {'type': 'resume'}
    """
    command = {"type": type, **fields}
    return Option(kind=kind or type, label=label, command=command, inputs=inputs, main=main, preview=preview)


def choices(pairs: Iterable[tuple[JsonValue, str]]) -> tuple[InputChoice, ...]:
    return tuple(
        _named(value, label) if isinstance(value, str) else InputChoice(value=value, label=label)
        for value, label in pairs
    )


@lru_cache(maxsize=1024)
def _named(value: str, label: str) -> InputChoice:
    """Most are skills, weapons and dice, which every table offers."""
    return InputChoice(value=value, label=label)


def available(options: Iterable[Option]) -> tuple[Option, ...]:
    return tuple([option for option in options if not isinstance(option, Blocked)])


def real_dice(name: str, pool: Sequence[int], *, optional: bool = False) -> tuple[NumberInput, ...]:
    """One input for each die of a pool."""
    return tuple(
        NumberInput(name=f"{name}.{place}", label=f"d{sides}", min=1, max=sides, optional=optional, seldom=optional)
        for place, sides in enumerate(pool)
    )
