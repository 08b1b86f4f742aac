"""Saying no: a stable code for programs and a sentence for people."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from homeroom.dice.notation import DiceError


class Refusal(Exception):
    """The request is understood, and can't be done as things stand. Nothing has changed."""

    def __init__(
        self, code: str, message: str, *, items: Sequence[str] = (), confirm: str | None = None, overrules: bool = False
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.items = tuple(items)
        self.confirm = confirm
        self.overrules = overrules
        """Saying yes to it breaks a rule."""

    def __reduce__(self) -> tuple[object, ...]:
        """So that one raised in a forecast's process arrives whole."""
        return type(self), (self.code, self.message), vars(self)


class Malformed(Refusal):
    """The request can't be understood."""


class Unidentified(Refusal):
    """The request has no key, or one that opens nothing here."""


class Forbidden(Refusal):
    """The sender isn't the one who may do this."""


class Missing(Refusal):
    """What the request names doesn't exist, as far as its sender may know."""


class TooFast(Refusal):
    """The sender has to slow down."""


class Unavailable(Refusal):
    """The fault is the server's. The same request is safe to send again."""


_COMPLAINTS = {
    "missing": "is missing",
    "extra_forbidden": "isn’t something that this takes",
    "string_too_short": "can’t be empty",
    "string_too_long": "can be at most {max_length:,} characters long",
    "too_short": "needs at least {min_length}",
    "too_long": "can hold at most {max_length:,}",
    "greater_than_equal": "can’t be less than {ge:,}",
    "less_than_equal": "can’t be more than {le:,}",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
    "string_type": "must be text",
    "dict_type": "must be a table of names and values",
    "model_type": "must be a table of names and values",
    "tuple_type": "must be a list",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float", "int_parsing_size"), "must be a whole number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
}


def malformed(errors: ValidationError | Sequence[Mapping[str, Any]]) -> Malformed:
    """Put Pydantic's findings in plain words."""
    found = errors.errors() if isinstance(errors, ValidationError) else errors
    # A field that takes several kinds of value has an error for each. The first is the one to tell.
    sentences = {_field(error): _sentence(error) for error in reversed(found[:20])}
    return Malformed("malformed", " ".join(reversed(sentences.values())))


def _field(error: Mapping[str, Any]) -> str | None:
    """The last name on the way to the error, leaving out Pydantic's own labels for the members of a union."""
    names = [part for part in error["loc"] if isinstance(part, str) and not re.search(r"\[|^constrained-", part)]
    return names[-1][:64] if names and names != ["body"] else None


def _sentence(error: Mapping[str, Any]) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "union_tag_invalid":
        tag = context["tag"][:64]
        near = get_close_matches(tag, context["expected_tags"].replace("'", "").split(", "), n=1)
        return f"There is no command “{tag}”." + (f" Did you mean “{near[0]}”?" if near else "")
    if kind == "union_tag_not_found":
        return "A command needs a “type”."
    if kind == "json_invalid" or _field(error) is None:
        return "The request must be one JSON object, sent as application/json."
    return f"“{_field(error)}” {complaint(error)}."


def complaint(error: Mapping[str, Any]) -> str:
    return _COMPLAINTS.get(error["type"], "isn’t of the right form").format(**error.get("ctx", {}))


@contextmanager
def refusing_bad_dice() -> Iterator[None]:
    try:
        yield
    except DiceError as error:
        raise Malformed("bad_dice", str(error)) from None
