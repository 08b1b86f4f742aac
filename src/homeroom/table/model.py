"""The frozen model that states, events, commands and views are made of, and the kinds of text that they hold."""

import hashlib
import re
import weakref
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

LONGEST_NAME = 80
LONGEST_TEXT = 20_000

T = TypeVar("T")


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


M = TypeVar("M", bound=Model)


def remembered(derive: Callable[[M], T]) -> Callable[[M], T]:
    """Work it out once for each object, for as long as that lives. Models that hold a dict have no hash to cache by."""
    known: dict[int, tuple[weakref.ref[M], T]] = {}

    @wraps(derive)
    def recall(model: M) -> T:
        key = id(model)
        if key not in known:
            known[key] = (weakref.ref(model, lambda _: known.pop(key, None)), derive(model))
        return known[key][1]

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
