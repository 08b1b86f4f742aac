"""The frozen model that states, events, commands and views are made of, and the kinds of text that they hold."""

import hashlib
import re
from collections.abc import Mapping
from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

LONGEST_NAME = 80
LONGEST_TEXT = 20_000

T = TypeVar("T")


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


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
