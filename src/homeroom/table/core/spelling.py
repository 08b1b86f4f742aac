"""Names as people type them: letter case, spaces, hyphens and accents don't matter."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from homeroom.table.core.refusal import Malformed
from homeroom.table.core.wording import clipped, listed


def loosely(name: str) -> str:
    """
    >>> loosely("Were Beast") == loosely("were-beast"), loosely("Ité") == loosely("ITE")
    (True, True)
    """
    return re.sub(r"[\s_'’\u0300-\u036f-]", "", unicodedata.normalize("NFKD", name.casefold()))


def matching(name: str, options: Iterable[str]) -> str | None:
    options = list(options)
    if name in options:
        return name
    loose = loosely(name)
    return next((option for option in options if loosely(option) == loose), None)


def alike(name: str, other: str) -> bool:
    """Whether one person might give both names.

    >>> [alike("Ana", name) for name in ("ANA!", "Ana B", "Ana2", "Anna", "Anastasia", "Ben", "Al", "🎲")]
    [True, True, True, True, True, False, False, False]
    """
    first_words = (re.search(r"[^\W\d_]+", searchable(text)) for text in (name, other))
    short, long = sorted((word[0] if word else "" for word in first_words), key=len)
    if len(short) < 3:
        return loosely(name) == loosely(other) or short == long != ""
    return long.startswith(short) or bool(get_close_matches(short, [long], cutoff=0.8))


def searchable(text: str) -> str:
    """
    >>> searchable("Zoë’s “KEY”")
    'zoes key'
    """
    return re.sub(r"[\u0300-\u036f'‘’\u201a\u02bc`\"“”„«»]", "", unicodedata.normalize("NFKD", text).casefold())


def not_known(name: str, options: Iterable[str]) -> str:
    """Says that a name is unknown, with the nearest right one."""
    known = {loosely(option): option for option in options}
    near = get_close_matches(loosely(name[:100]), known, n=1, cutoff=0.5)
    choose = f" Choose {clipped(listed(known.values(), 'or'), 400)}." if known else ""
    return f"“{clipped(name, 80)}” isn’t known here." + (f" Did you mean “{known[near[0]]}”?" if near else choose)


def named(name: str, options: Iterable[str]) -> str:
    """The option that a name means."""
    options = list(options)
    if (found := matching(name, options)) is None:
        raise Malformed("unknown_name", not_known(name, options))
    return found
