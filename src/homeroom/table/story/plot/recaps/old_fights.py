"""Fights that were logged before a gist had a deed. Their words are stored, and so will never change."""

import re

from homeroom.table.core.lines import Deed, Gist
from homeroom.table.core.phrases import Mention, Phrase, mentions, parts_of

_DEEDS: dict[str, Deed] = {
    "Fight with ": "fights",
    "Sosh with ": "argues",
    " takes on ": "fights",
    " attacks ": "attacks",
}


def with_deed(gist: Gist) -> Gist:
    """
    >>> old = with_deed(Gist(topic="fought", text="Sosh with Pale guy", who="Chad"))
    >>> old.deed, [name.name for name in mentions(old.who, old.text)]
    ('argues', ['Chad', 'Pale guy'])
    """
    if gist.deed:
        return gist
    if isinstance(gist.text, str) and any(mentions(gist.who)):
        return gist.but(deed="braves")
    text = _with_mentions(gist.text)
    deed = next((_DEEDS[part] for part in parts_of(text) if isinstance(part, str) and part in _DEEDS), None)
    who = (_named(gist.who),) if gist.who and isinstance(gist.who, str) else gist.who
    return gist.but(text=text, who=who, deed=deed) if deed and len([*mentions(who, text)]) == 2 else gist


def _with_mentions(text: Phrase) -> Phrase:
    """Export format 1 has names as plain words."""
    if not isinstance(text, str):
        return text
    return tuple(
        part if part in _DEEDS else _named(part) for part in re.split(f"({'|'.join(_DEEDS)})", text, maxsplit=1) if part
    )


def _named(name: str) -> Mention:
    return Mention(id=name, name=name)
