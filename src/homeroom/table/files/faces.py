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

    def of(self, name: str, *, grown_up: bool = False) -> str:
        """The face that goes with a name.

        >>> Faces(crowds={"man": Look(names=("mr",))}).of("Mr. Quill")[:4]
        'man-'
        """
        return self._of(name, grown_up)

    @cached_property
    def _of(self) -> Callable[[str, bool], str]:
        return lru_cache(maxsize=4096)(self._work_out)

    def _work_out(self, name: str, grown_up: bool) -> str:
        name = name.casefold()
        if name in self._by_name:
            return self._by_name[name]
        if monster := next((key for key, starts in self.monsters.items() if name.startswith(starts)), None):
            return f"monster-{monster}"
        # Chad’s sister takes nothing from Chad.
        words = set(re.findall(r"\w+", re.split(r"[’']s ", name)[-1]))
        crowd = next((key for key, look in self.crowds.items() if words.intersection(look.names)), ANYONE)
        if grown_up and crowd in self.crowds:
            crowd = self.crowds[crowd].ages_to or crowd
        return f"{crowd}-{stamp(name)}"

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
