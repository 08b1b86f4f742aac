"""What a GM prepares: cards, scenes, pictures, clocks, ties and choices."""

from collections.abc import Container
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import Model
from homeroom.table.core.readers import Audience, joined, reaches
from homeroom.table.core.spelling import loosely
from homeroom.table.core.wording import clipped

CardKind = Literal["person", "place", "clue", "thread", "event", "note"]

_TOPICS: dict[CardKind, str] = {
    "person": "npcs npc people person characters character",
    "place": "places place locations location",
    "clue": "clues clue",
    "thread": "threads thread promises promise questions question",
    "event": "events event currentevents",
}
_KINDS = {topic: kind for kind, topics in _TOPICS.items() for topic in topics.split()}

WRITTEN = ("text", "secret", "wants", "knows", "hides", "voice")
"""The texts of a card. Only the first is ever told."""


@lru_cache(maxsize=256)
def _kind_of(topic: str) -> CardKind:
    return _KINDS.get(loosely(topic).strip(".:"), "note")


class Note(Model):
    """A card. A person's card and the NPC of that name are one thing."""

    id: str
    topic: str
    title: str = ""
    text: str
    secret: str = ""
    picture: str | None = None
    wants: str = ""
    knows: str = ""
    hides: str = ""
    voice: str = ""
    alias: str = ""
    """What players call a person until their name is revealed."""
    foe: dict[str, JsonValue] = {}
    """A person's numbers, as the game's `line_up` takes them."""
    part: dict[str, JsonValue] = {}
    """What it is in a mystery, as `story/case/parts.py` reads it for a card of its kind."""
    closed: bool = False
    """Of a thread."""
    from_play: bool = False
    """A player brought it, so it goes in no pack."""

    @property
    def kind(self) -> CardKind:
        return _kind_of(self.topic)

    @property
    def may_be_a_person(self) -> bool:
        """A card of no particular kind is a person's too, if an NPC has its title for a name."""
        return self.kind in ("person", "note")

    @property
    def heading(self) -> str:
        return unlinked(self.title) or clipped(unlinked(self.writing), 60)

    @property
    def writing(self) -> str:
        return "\n\n".join(filter(None, (getattr(self, field) for field in WRITTEN)))


class Branch(Model):
    """One option of a choice."""

    text: str
    consequence: str = ""
    """For the GM, when it comes back."""
    scene: str | None = None
    """The prepared scene in which it comes back."""
    session: int | None = None
    """Or the session. With neither, the next one."""


class Question(Model):
    """A choice as it is prepared."""

    text: str
    options: tuple[Branch, ...]
    secret: bool = False
    """Players don't see one another's votes."""

    @property
    def texts(self) -> tuple[str, ...]:
        """All that those who choose read."""
        return self.text, *(option.text for option in self.options)

    def among(self, scenes: Container[str]) -> "Question":
        """A consequence whose scene has been deleted comes back by its session."""
        options = (option if (option.scene or "") in scenes else option.but(scene=None) for option in self.options)
        return self.but(options=tuple(options))


class Scene(Model):
    id: str
    title: str
    read_aloud: str = ""
    text: str = ""
    foes: tuple[dict[str, JsonValue], ...] = ()
    played: bool = False
    session: int | None = None
    """The one that it is planned for."""
    cards: tuple[str, ...] = ()
    """Its place, people and clues. A card that has been deleted is passed over."""
    pictures: tuple[str, ...] = ()
    choices: tuple[Question, ...] = ()

    @property
    def writing(self) -> str:
        return "\n\n".join(filter(None, (self.read_aloud, self.text)))


class Picture(Model):
    id: str
    title: str
    character: str | None = None
    """Whose portrait it is."""
    shown_to: Audience = ()
    enclosed_for: Audience = ()
    """Those who got it on a card or in a message, and so without its title."""
    taken_by: str | None = None
    """The player who sent it in a message."""
    told_as: str = ""
    """What players read, if its title has links or comments."""

    def is_seen_by(self, seat: str) -> bool:
        return reaches(self.shown_to, seat) or reaches(self.enclosed_for, seat)

    def also_for(self, seats: Audience) -> "Picture":
        return self.but(shown_to=joined(self.shown_to, seats))

    def also_enclosed_for(self, seats: Audience) -> "Picture":
        return self.but(enclosed_for=joined(self.enclosed_for, seats))


class Showing(Model):
    picture: str
    seat: str | None
    """None for everyone."""


class Clock(Model):
    id: str
    title: str
    segments: Annotated[int, Field(ge=2, le=12)]
    filled: int = 0
    shown: bool = False
    words: tuple[str, ...] = ()
    """For the GM, as each segment is reached."""
    entry: int = 0
    """The one in which it was last ticked, or shown."""
    told_as: str = ""
    """What players read while it is shown, if its title has links or comments."""
    names: tuple[str, ...] = ()
    """What that calls each link. Empty where it has vague words."""

    @property
    def public_title(self) -> str:
        return self.told_as or self.title


class Tie(Model):
    id: str
    source: str
    """A player's character or a person's card, as `target` is."""
    words: str
    target: str
    known_to: Audience
    entry: int = 0
    """The one in which it was last set."""
    news_to: tuple[str, ...] = ()
    """The other players who could read it then. To anyone else, `entry` would tell of the GM's prep."""
