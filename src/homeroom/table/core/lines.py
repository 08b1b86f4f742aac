"""What the log tells people. Events never leave the server: a seat is sent only the lines written for it."""

from typing import Literal

from homeroom.table.core.model import Model
from homeroom.table.core.state import GM

Audience = tuple[str, ...] | None
"""The players' seats that may read a line, or None for everyone. The GM reads every line."""

EVERYONE: Audience = None
GM_ONLY: Audience = ()

LineKind = Literal["plain", "talk", "note", "roll", "harm", "reward", "heading", "session", "scene", "safety", "rewind"]
"""A `note` is a card that was told: its label is the title, and its text is Markdown."""
Topic = Literal["scene", "fought", "uncanny", "fell", "revealed", "earned"]


class Face(Model):
    sides: int
    face: int
    mark: Literal["plain", "hit", "to_beat", "set_aside"] = "plain"


class Throw(Model):
    """One side's dice, as they fell."""

    who: str
    faces: tuple[Face, ...]
    caption: str = ""
    typed: bool = False
    """The faces were typed in from real dice."""
    total: int | None = None


class Words(Model):
    text: str
    kind: LineKind = "plain"
    label: str = ""
    """A few words that go before the text, such as whom a whisper is for."""
    rule: str | None = None
    throws: tuple[Throw, ...] = ()
    picture: str | None = None

    @property
    def in_full(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


class Line(Words):
    audience: Audience
    """Never defaulted: whoever writes a line decides who may read it."""

    gist: tuple[Topic, str] | None = None
    """What a session's recap says of it."""

    def noted(self, topic: Topic, gist: str | None = None) -> "Line":
        return self.but(gist=(topic, gist or self.in_full))

    def reaches(self, seat: str) -> bool:
        return self.audience is None or seat == GM or seat in self.audience


def public(text: str, kind: LineKind = "plain", rule: str | None = None) -> Line:
    return Line(text=text, kind=kind, rule=rule, audience=EVERYONE)


def aside(text: str, rule: str | None = None) -> Line:
    """A line for the GM alone."""
    return Line(text=text, rule=rule, audience=GM_ONLY)
