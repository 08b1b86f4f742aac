"""The frozen model that states, events, commands and views are made of, and the kinds of text that they hold."""

import hashlib
import re
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Annotated, Concatenate, ParamSpec, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

LONGEST_NAME = 80
LONGEST_TEXT = 20_000

T = TypeVar("T")

_set = object.__setattr__
_NO_FIELDS: set[str] = set()
"""For Pydantic's record of which fields were given, which is never read here and is larger than the fields."""


class Model(BaseModel):
    __slots__ = ("_derived",)
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True)

    def model_post_init(self, _: object, /) -> None:
        _set(self, "__pydantic_fields_set__", _NO_FIELDS)

    def but(self, **changes: object) -> Self:
        """The very same object if that changes nothing, so that what is `remembered` of it still serves."""
        fields = self.__dict__
        if changes.items() <= fields.items():
            return self
        if len(changed := fields | changes) != len(fields):
            raise TypeError(f"{type(self).__name__} has no field called {', '.join(sorted(changes.keys() - fields))}")
        _fill(copy := object.__new__(type(self)), changed)
        return copy

    def __eq__(self, other: object) -> bool:
        # Pydantic's own takes several times as long, for kinds of model that we don't have.
        return type(self) is type(other) and self.__dict__ == other.__dict__


def _fill(model: Model, fields: dict[str, object]) -> None:
    """What Pydantic's `model_copy` and `model_construct` come to for our models, in a quarter of the time."""
    _set(model, "__dict__", fields)
    _set(model, "__pydantic_fields_set__", _NO_FIELDS)
    _set(model, "__pydantic_extra__", None)
    _set(model, "__pydantic_private__", None)


class Assembled(Model):
    """Made by the server, and never read from JSON. With every field given, its parts are taken to be valid already.

    Validating would copy each tuple and dict, and a part that is still the same object needs no comparing.
    """

    def __init__(self, /, **fields: object) -> None:
        if fields.keys() == self.__pydantic_fields__.keys():
            _fill(self, fields)
        else:
            super().__init__(**fields)


M = TypeVar("M", bound=Model)
P = ParamSpec("P")
_DERIVED = vars(Model)["_derived"]
_ITSELF = object()


def remembered(derive: Callable[Concatenate[M, P], T]) -> Callable[Concatenate[M, P], T]:
    """Keep the last result on the model itself, and give it again for as long as the other arguments are equal."""

    @wraps(derive)
    def recall(model: M, /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            known: dict[object, tuple[object, object]] = _DERIVED.__get__(model)
        except AttributeError:
            _DERIVED.__set__(model, known := {})
        last, given = known.get(derive), (args, kwargs) if kwargs else args
        if last is None or last[0] != given:
            result = derive(model, *args, **kwargs)
            # A model that remembered itself would be a cycle for the collector.
            known[derive] = given, _ITSELF if result is model else result
            return result
        return model if last[1] is _ITSELF else last[1]  # type: ignore[return-value]

    return recall


def _one_line(text: str) -> str:
    if re.search(r"[\x00-\x1f\x7f]", text):
        raise ValueError("must be one line of ordinary text")
    return text


Id = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME), AfterValidator(_one_line)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME), AfterValidator(_one_line)
]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_TEXT)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT)]


def stamp(text: str) -> str:
    """A short digest by which a command says which version of a text its sender had in front of them."""
    return hashlib.blake2s(text.encode(), digest_size=6).hexdigest()


def without(items: Mapping[str, T], key: str) -> dict[str, T]:
    return {other: item for other, item in items.items() if other != key}
