"""Finding the words of a name in what a seat is sent."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain, repeat
from typing import Any

from homeroom.table.core.model import Model, remembered
from homeroom.table.core.phrases import Mention
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.spelling import loosely
from homeroom.table.core.state import Seat, State
from homeroom.table.files.rulebook import Rulebook

Sees = Callable[[State[Any], Seat], Model]
"""A seat's view of a state, without the log or what is made from it."""

THE_SCREEN = Seat(id=SCREEN, name="The screen", holder=None)
_WORD = re.compile(r"\w+")
_CAPITALISED = re.compile(r"(?P<mid_sentence>(?<=[\w,;]) )?\b(?P<word>[^\Wa-z\d_]\w{3,})")
_ENDINGS = ("ed", "ing", "ly", "s")
_TITLES = (
    "Aunt Brother Captain Coach Count Deputy Doctor Father Judge Lady Little Lord Mayor Miss Mother Mrs Nurse Officer "
    "Old Pastor Principal Professor Reverend Sheriff Sir Sister The Uncle"
)
"""Words in a name that are nobody's own."""


def words_in(texts: Iterable[str]) -> set[str]:
    found = {word for text in texts for word in _WORD.findall(text)}
    return found | {word.capitalize() for word in found if word.isupper()}


def texts_in(now: object, before: object = None) -> Iterator[str]:
    """Every text in a model, but for those in the parts that it shares with an earlier one."""
    if now is before:
        return
    if isinstance(now, str):
        yield from (now,) if now != before else ()
    elif isinstance(now, Mention):
        yield now.name_for(SCREEN)
    elif isinstance(now, Model):
        yield from texts_in(vars(now), vars(before) if isinstance(before, Model) else None)
    elif isinstance(now, dict):
        for key, part in now.items():
            yield from texts_in(part, before.get(key) if isinstance(before, dict) else None)
    elif isinstance(now, tuple | list):
        for part, old in zip(
            now, chain(before if isinstance(before, tuple | list) else (), repeat(None)), strict=False
        ):
            yield from texts_in(part, old)


@remembered
def in_the_rules(rulebook: Rulebook) -> set[str]:
    """The table says these of its own accord, and a monster that nobody named is called by its kind."""
    return words_in(texts_in(rulebook))


def telltale(name: str, alias: str) -> set[str]:
    """The words that would give a name away."""
    return {
        word
        for word in words_in([name]) - words_in([alias, _TITLES])
        if word[2:] and not (word.islower() or word.isdigit())
    }


def however_typed(wanted: set[str], texts: Iterable[str], rulebook: Rulebook) -> set[str]:
    """Those of the words that are in the texts, also in small letters or with no accents.

    The rulebook serves as a list of ordinary words, so that a Will isn't found in every “will”.
    """
    words = words_in(texts)
    loose = set(map(loosely, words - in_the_rules(rulebook)))
    return {word for word in wanted if word in words or loosely(word) in loose}


def misspelt(wanted: set[str], texts: Iterable[str], rulebook: Rulebook) -> Iterator[tuple[str, str]]:
    """Each of the words that a capitalised one in the texts nearly is, with that one."""
    ordinary = in_the_rules(rulebook)
    for found in (found for text in texts for found in _CAPITALISED.finditer(text)):
        typed = found["word"]
        if ordinary.isdisjoint((typed, typed.lower())):
            is_a_name = bool(found["mid_sentence"]) and typed.istitle()
            yield from ((word, typed) for word in wanted if _is_nearly(loosely(word), loosely(typed), is_a_name))


def _is_nearly(word: str, typed: str, is_a_name: bool) -> bool:
    """Any word has a capital at the start of a sentence, so one that stands there has to be closer.

    >>> [_is_nearly("crowe", typed, False) for typed in ("crwoe", "crowd", "crows")], _is_nearly("crowe", "crow", True)
    ([True, False, False], True)
    """
    if word[:1] != typed[:1] or abs(len(word) - len(typed)) > 1 or SequenceMatcher(None, word, typed).ratio() < 0.8:
        return False
    is_inflected = any(typed.endswith(ending) and not word.endswith(ending) for ending in _ENDINGS)
    return is_a_name or set(word) == set(typed) or (len(word) > 5 and not is_inflected)
