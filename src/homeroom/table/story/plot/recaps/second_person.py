"""A recap says “you” to its reader, of their seat and of their character."""

import re
from collections.abc import Collection
from typing import Any

from homeroom.table.core.phrases import Mention, Phrase, chained, parts_of
from homeroom.table.core.state import Seat
from homeroom.table.core.story import Story

_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go", "dies": "die", "tries": "try"}
_VERB = re.compile(r" ([a-z]+s)\b")
_SENTENCE_START = re.compile(r"(^|[.!?…”] )$")
_PREPOSITION = re.compile(r" (about|by|into|of|on|to|with) $")
_MID_SENTENCE = re.compile(r"[a-z] $")
_THEIR_OWN = re.compile(r"^ their own ")
_MORE_OF_THEM = re.compile(r"[^:“]*\b(they|them|their|(and|but|then) [a-z]+s)\b")
"""A pronoun, or what may be a second verb."""


def by_name(seat: Seat, story: Story[Any] | None = None) -> Phrase:
    """For a gist's sentence, so that the seat's own recap can tell that it is meant.

    With `story`, a player who has one character, in plain sight, goes by that character's name.
    """
    own = [one for one in story.cast.values() if one.seat == seat.id] if story else []
    is_plain = len(own) == 1 and own[0].place == "scene" and own[0].public_name == own[0].name
    return (Mention(id=seat.id, name=own[0].name if is_plain else seat.name),)


def addressed(phrase: Phrase, you: Collection[str]) -> Phrase:
    """A name stays wherever “you” might not fit the words around it.

    >>> ana = Mention(id="1", name="Ana")
    >>> addressed((ana, " is hurt."), "1"), addressed(("The truth about ", ana, " comes out"), "1")
    ('You are hurt.', 'The truth about you comes out')
    >>> addressed((ana, "’s luck runs out."), "1"), addressed((ana, " has their own body back."), "1")
    ('Your luck runs out.', 'You have your own body back.')
    >>> addressed((ana, " bares their teeth."), "1")[0].name
    'Ana'
    >>> addressed((ana, " sees it, and describes it."), "1")[0].name
    'Ana'
    """
    parts = ["", *parts_of(phrase), ""]
    for place, part in enumerate(parts):
        if not (isinstance(part, Mention) and part.id in you):
            continue
        before, after = parts[place - 1], parts[place + 1]
        if not (isinstance(before, str) and isinstance(after, str)):
            continue
        if after.startswith(("’s ", "'s ")):
            parts[place], parts[place + 1] = "Your" if _SENTENCE_START.search(before) else "your", after[2:]
        elif _PREPOSITION.search(before) or (_MID_SENTENCE.search(before) and after[:1] in ("", ".", ":", ",")):
            parts[place] = "you"
        elif (_SENTENCE_START.search(before) or before.endswith((": ", " when "))) and (verb := _VERB.match(after)):
            rest = _THEIR_OWN.sub(" your own ", after[verb.end() :])
            if not _MORE_OF_THEM.match(rest):
                parts[place], parts[place + 1] = (
                    "you" if before.endswith(" when ") else "You",
                    f" {plural(verb[1])}{rest}",
                )
    return chained(part if isinstance(part, str) else (part,) for part in parts)


def plural(verb: str) -> str:
    """
    >>> [plural(verb) for verb in ("takes on", "passes", "has words with", "uses")]
    ['take on', 'pass', 'have words with', 'use']
    """
    first, space, rest = verb.partition(" ")
    return (_IRREGULAR.get(first) or re.sub(r"(?<=ss|sh|ch)es$|s$", "", first)) + space + rest
