"""What a page is cut into."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from homeroom.table.views.characters import Figure, Named

Slot = Literal[
    "status", "alerts", "prompts", "scene", "faces", "latest", "spotlight", "stage", "script",
    "side", "tools", "log", "talk", "notebook", "threads", "menu", "dialogs",
    "telling", "asks", "episode", "case", "tabs",
]  # fmt: skip
"""The page's own slots. A panel's template makes more with `kit.slot`."""

TO_TELL = ("tell_note", "show_picture", "pose_choice")
"""The kinds of move that the running scene lays out for the GM."""


class Panel(NamedTuple):
    """A part of a seat's page. It is drawn from its context alone, and drawn again only when that changes.

    Seats whose contexts are equal are its audience, and it is drawn once for them all. A panel that is a value in a
    context is shared in the same way, and reaches the template as HTML.
    """

    slot: Slot | str
    id: str
    template: str
    context: Mapping[str, object]
    basis: object = None
    """What else the previews of its forms depend on. When that changes, the browser asks for them again."""
    inside: "Sequence[Panel | Each]" = ()
    """What fills the slots in its template. These and it are drawn apart."""


class Stage(NamedTuple):
    """What a game says of its scene, for one seat. The table draws the place and the faces from it.

    For each figure, the game can fill the slot `under-ID`, beneath the face, and `doing-ID`, on the card that a tap on
    the face brings out. The slot `extras` is for the GM's one-tap newcomers, and the game's `dialogs` can fill
    `arrivals`, `bestiary` and `townsfolk` in Bring on. What has the class `with-dice` is out of sight until the dice
    are out, or until a button opens a form in it.
    """

    figures: Sequence[Figure] = ()
    """Who is in the scene, under the names that this seat knows."""
    voices: Sequence[Named] = ()
    """Whom this seat can speak as. A player speaks as the first unless they say otherwise."""
    dice_are_out: bool = False
    """A fight is on. When it ends, the moves that were picked for it are dropped."""
    roll_is_asked_for: bool = False
    """Of this seat. The dice are out meanwhile."""
    has_dossiers: bool = False
    """The game has a dialog `about-ID` for each figure, which the GM's card of them leads to."""
    draws: Sequence[str] = ()
    """The kinds of a player's move that the game's panels draw. In an episode, the table draws any other."""
    up_next: str | None = None
    """Which of a player's characters should go next. In an episode's fight, only that one's `roller-ID` is out."""
    have_acted: Sequence[str] = ()
    """Who has had a turn in this round, for the TV."""
    acting: str | None = None
    """Whose turn it is, where there is an order."""


class Section(NamedTuple):
    """Panels that aren't even listed while what they are made from stays equal. A page has one for each `make`."""

    make: "Callable[..., Iterable[Panel | Each]]"
    given: tuple[object, ...]

    def parts(self) -> "Iterable[Panel | Each]":
        return self.make(*self.given)


class Each(NamedTuple):
    """A slot with one panel for each of some things that have ids. None is built while the things stay the same."""

    slot: str
    prefix: str
    """A panel's id is this, a dash, and its thing's id."""
    template: str
    things: Sequence[Any]
    context: Mapping[str, object] = {}
    """The template has its thing as `one`, and these."""

    def id_of(self, thing: Any) -> str:  # noqa: ANN401
        return f"{self.prefix}-{thing.id}"

    def panel(self, thing: object) -> Panel:
        return Panel(self.slot, self.id_of(thing), self.template, {**self.context, "one": thing})
