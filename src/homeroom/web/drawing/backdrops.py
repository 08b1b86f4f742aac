"""Which kind of place a scene's title speaks of. A game's `theme.css` gives each kind a drawing."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from homeroom.table.core.model import Model
from homeroom.table.files import toml
from homeroom.table.game import Game

OUTDOORS = "town"
NOWHERE = "page"
"""For a title that names no place, since a drawing of any place might contradict the scene."""

_OUTSIDE = re.compile(r"\b(?:outside|behind|in front of|on top of)\b")
_NEW_CLAUSE = re.compile(r"[,:;(—–]| - |\b(?:at|in|inside|on|by|of|near|over|under|beneath|after|before|with)\b")


class PlaceWords(Model):
    """A `backdrops.toml`. Each table lists words and phrases by the kind of place that they mean."""

    sure: dict[str, tuple[str, ...]] = {}
    doings: dict[str, tuple[str, ...]] = {}
    """What is mostly done in one kind of place. A sure word beats it: detention can be in the library."""
    vague: dict[str, tuple[str, ...]] = {}
    """These count only in a title with none of the others: a beach house is more beach than house."""


def _plain(text: str) -> str:
    """In lower case and without accents, so that a café is a cafe."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"\w+", _plain(text)))


@cache
def _vocabulary(game: Game[Any]) -> tuple[dict[str, str], ...]:
    """Kinds by their sure words, their doings and their vague words. The game's own meanings win."""
    paths = Path(__file__).with_suffix(".toml"), game.folder / "content/backdrops.toml"
    lists = [PlaceWords.model_validate(toml.parse(path.read_text("utf-8"))) for path in paths if path.exists()]
    return (
        {_spaced(word): kind for listed in lists for kind, words in listed.sure.items() for word in words},
        {_spaced(word): kind for listed in lists for kind, words in listed.doings.items() for word in words},
        {_spaced(word): kind for listed in lists for kind, words in listed.vague.items() for word in words},
    )


def _last_named(clause: str, kinds: dict[str, str]) -> str | None:
    """A school library is a library. Of phrases that end together the longest counts, as in "post office"."""
    words = _spaced(clause).split()
    for end in range(len(words), 0, -1):
        for start in range(end):
            phrase = " ".join(words[start:end])
            if kind := kinds.get(phrase) or kinds.get(phrase.removesuffix("s")):
                return kind
    return None


@lru_cache(maxsize=1024)
def backdrop(game: Game[Any], title: str) -> str:
    """The first clause that names a place decides: the loft over the lanes is a loft."""
    here, *outside = _OUTSIDE.split(_plain(title))
    for kinds in _vocabulary(game):
        for clause in _NEW_CLAUSE.split(here):
            if kind := _last_named(clause, kinds):
                return kind
    return OUTDOORS if outside or not title.strip() else NOWHERE
