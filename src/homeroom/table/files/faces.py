"""A game's `content/faces.toml`: how its people are drawn, and which face goes with which name."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache

from pydantic import JsonValue

from homeroom.table.core.model import Model, stamp

ANYONE = "teen"
"""The crowd of a name that suggests no other."""
PLAIN = "-plain"
"""Ends the code of a face with nothing on it, for someone whose card says what they wear."""
SHE, HE, TITLED, GROWN_UP = "she", "he", "titled", "grown-up"
"""Each stands for the face that goes with the name, on such a person. The last can follow any of the others."""
_CROWDS = {SHE: ("girl", "woman"), HE: ("boy", "man")}
_TITLES = {
    "woman": re.compile(r"(?:the )?(?:countess|duchess|baroness|queen|empress|dame|madame?|mistress|auntie)\b", re.I),
    "man": re.compile(r"(?:the )?(?:count|duke|baron|king|emperor|sir|lord|mister|monsieur)\b", re.I),
}
"""Not among the crowds' names, which would change faces that tables already know."""
_JOBS = frozenset(("coach", "guard", "janitor", "nurse", "officer", "sheriff", "teacher"))
"""They pick a crowd, but say nothing of whether it is she or he."""
_BY_NAME = {"": ("", False), GROWN_UP: ("", True)}
_BY_NAME |= {who + end: (who, bool(end)) for who in (SHE, HE, TITLED) for end in ("", f"-{GROWN_UP}")}


def titled_crowd(name: str) -> str | None:
    """The crowd of a name that starts with a title."""
    name = re.split(r"[’']s ", name)[-1]
    return next((crowd for crowd, title in _TITLES.items() if title.match(name)), None)


def as_grown_up(face: str) -> str:
    """
    >>> as_grown_up(""), as_grown_up("she"), as_grown_up("girl-4")
    ('grown-up', 'she-grown-up', 'girl-4')
    """
    return f"{face}-{GROWN_UP}" if face in (SHE, HE, TITLED) else face or GROWN_UP


class Look(Model):
    """One face, or a crowd of them."""

    names: tuple[str, ...] = ()
    """A face goes with a name that is one of these, and a crowd with a name that has one of them as a word."""
    grown_up: bool = False
    ages_to: str | None = None
    """The crowd for those with such a name whom everyone can see to be adults."""
    wrinkles: str = ""
    """A key of the game's `wrinkles`."""
    options: dict[str, JsonValue] = {}
    """DiceBear's."""


class Outfit(Model):
    """What a card says that someone looks like, since witnesses know them by it."""

    options: dict[str, JsonValue] = {}
    wrinkles: str | None = None
    """In place of their crowd's."""
    drawn: str = ""
    """SVG shapes that go over the face, on a square of 100."""


class Faces(Model):
    """A face is a short code: a key of `people`, `monster-` and a key of `monsters`, or a crowd, a dash and a seed.

    Players are sent these, so a key says how someone looks, and never who they are.
    """

    style: str = "open-peeps"
    options: dict[str, JsonValue] = {}
    plain: dict[str, JsonValue] = {}
    """The options that take a face's props off."""
    headwear: tuple[str, ...] = ()
    """The variants that a plain face never has."""
    crowds: dict[str, Look] = {}
    people: dict[str, Look] = {}
    outfits: dict[str, Outfit] = {}
    """By the face's code."""
    wrinkles: dict[str, str] = {}
    """SVG lines that age a face, since the styles draw everyone young."""
    monsters: dict[str, tuple[str, ...]] = {}
    """Each is in `static/monsters/`, and goes with the names that start with one of these."""
    kinds: dict[str, str] = {}
    """The key of `monsters` for a kind that has been revealed, where it isn't the kind's own."""

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {name.casefold(): key for key, look in self.people.items() for name in look.names}

    def of(self, name: str, own: str = "") -> str:
        """The face that goes with a name, unless their `own` is a particular one.

        >>> Faces(crowds={"man": Look(names=("mr",))}).of("Mr. Quill")[:4]
        'man-'
        """
        return self._of(name, *_BY_NAME[own]) if own in _BY_NAME else own

    @cached_property
    def _of(self) -> Callable[[str, str, bool], str]:
        return lru_cache(maxsize=4096)(self._work_out)

    def _work_out(self, name: str, who: str, grown_up: bool) -> str:
        name = name.casefold()
        if name in self._by_name:
            return self._by_name[name]
        if monster := next((key for key, starts in self.monsters.items() if name.startswith(starts)), None):
            return f"monster-{monster}"
        # Chad’s sister takes nothing from Chad.
        words = set(re.findall(r"\w+", re.split(r"[’']s ", name)[-1]))
        crowd = next((key for key, look in self.crowds.items() if words.intersection(look.names)), ANYONE)
        if who and (titled := titled_crowd(name)):
            crowd = titled
        elif who in _CROWDS and not self._says_which(words - _JOBS):
            crowd = _CROWDS[who][grown_up or self._look(crowd).grown_up]
        if grown_up and crowd in self.crowds:
            crowd = self.crowds[crowd].ages_to or crowd
        return f"{crowd}-{stamp(name)}"

    def _says_which(self, words: set[str]) -> bool:
        crowds = (self.crowds.get(key, Look()) for pair in _CROWDS.values() for key in pair)
        return any(words.intersection(crowd.names) for crowd in crowds)

    def _look(self, face: str) -> Look:
        """Any code at all has a face."""
        return self.people.get(face) or self.crowds.get(face.partition("-")[0]) or self.crowds.get(ANYONE, Look())

    def drawn_over(self, face: str) -> str:
        """The SVG shapes that go over DiceBear's."""
        outfit = self.outfits.get(face, Outfit())
        wrinkles = self._look(face).wrinkles if outfit.wrinkles is None else outfit.wrinkles
        return self.wrinkles.get(wrinkles, "") + outfit.drawn

    def options_for(self, face: str) -> dict[str, JsonValue]:
        options = {
            **self.options,
            **self._look(face).options,
            "seed": face.removesuffix(PLAIN),
            **self.outfits.get(face, Outfit()).options,
        }
        if not face.endswith(PLAIN):
            return options
        lists = ((name, value) for name, value in options.items() if isinstance(value, list))
        return (
            options | {name: [one for one in value if one not in self.headwear] for name, value in lists} | self.plain
        )
