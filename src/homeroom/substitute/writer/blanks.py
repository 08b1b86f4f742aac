"""Texts with `{blanks}`: which ones each may have, and filling them in."""

import re
from collections.abc import Mapping
from typing import Literal

from pydantic import AfterValidator

from homeroom.table.core.wording import listed
from homeroom.table.files.toml import UnknownName

Pronouns = Literal["she", "he", "they"]

_PRONOUNS: dict[Pronouns, dict[str, str]] = {
    "she": {"they": "she", "them": "her", "their": "her", "themself": "herself", "was": "was", "is": "is"},
    "he": {"they": "he", "them": "him", "their": "his", "themself": "himself", "was": "was", "is": "is"},
    "they": {"they": "they", "them": "them", "their": "their", "themself": "themself", "was": "were", "is": "are"},
}
PERSON = tuple(_PRONOUNS["she"])

LONGEST, MOST_BLANKS = 2_000, 25
"""So that several texts, filled in, still fit on one card."""

_BLANK = re.compile(r"\{([^{}]*)\}")
_DISAGREES = re.compile(r"\{[Tt]hey\}(?:’s|’re| (?:is|are|was|were|has|have|does|do|(?!always)\w*[^\Ws]s)(?:n’t)?\b)")


def blanks(*needed: str, may: tuple[str, ...] = ()) -> AfterValidator:
    """A text must have the first, and may have the rest. `{Name}` is `{name}` with a capital."""

    def check(text: str) -> str:
        if len(text) > LONGEST or text.count("{") > MOST_BLANKS:
            raise UnknownName(f"a text can have at most {LONGEST:,} characters and {MOST_BLANKS} blanks.")
        found = {name.lower() for name in _BLANK.findall(text)}
        if unknown := sorted(found - {*needed, *may}):
            known = listed(f"{{{name}}}" for name in (*needed, *may)) if needed or may else "none"
            raise UnknownName(f"{{{unknown[0]}}} isn’t a blank of this text. It has {known}.")
        if missing := [name for name in needed if name not in found]:
            raise UnknownName(f"this text needs the blank {{{missing[0]}}}.")
        if re.search(r"[{}]", _BLANK.sub("", text)):
            raise UnknownName("a { or a } has no partner.")
        if clash := _DISAGREES.search(text):
            raise UnknownName(f"“{clash[0]}” can’t suit he, she and they. Use the past tense, {{is}} or {{was}}.")
        return text

    return AfterValidator(check)


def pronouns_of(pronouns: Pronouns) -> Mapping[str, str]:
    return _PRONOUNS[pronouns]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def fill(text: str, /, **values: str) -> str:
    """A blank with no value stays, to be filled in play.

    >>> fill("{Someone} saw {you} {place}.", someone="the thief", place="at the diner")
    'The thief saw {you} at the diner.'
    """

    def value(blank: re.Match[str]) -> str:
        name = blank[1]
        words = values.get(name.lower(), blank[0])
        return capital(words) if name[:1].isupper() else words

    return _BLANK.sub(value, text)
