"""What the table's own commands ask of a game. A game overrides what it needs, through its subclass of `Game`."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import JsonValue

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.events import Entry
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Model
from homeroom.table.core.prep import Note
from homeroom.table.core.rewind import Step
from homeroom.table.core.state import Seat
from homeroom.table.core.story import S

A = TypeVar("A")
"""An `Act`, which itself holds a `Rules`."""


class Health(NamedTuple):
    name: str
    standing: str
    """Up, down or out of the story, in words that follow "would be". It doesn't change with every hit."""
    numbers: str


class Rules(Generic[S, A]):
    key: str = ""
    message_word: str = "message"
    """What one in a private thread is called."""
    foe: type[Model] = Model
    """How a prepared scene asks for NPCs."""

    def set_up(self, act: A) -> None:
        """Record, at a new table, the content and defaults that it plays by."""

    def welcome(self, act: A, seat: Seat) -> None:
        """A player has taken a seat, or is back from being away."""

    def see_off(self, act: A, seat: Seat, same_player: Seat | None) -> None:
        """A seat has been removed. If it was someone's second, `same_player` is their first."""

    def clear_stage(self, act: A) -> None:
        """A prepared scene is starting, and the last one's NPCs are about to go."""

    def before_exit(self, act: A, character: str, for_good: bool) -> Sequence[Line]:
        """Someone is about to go backstage, or for good. It may ask the GM, and gives lines for whoever waits."""
        return ()

    def bring_on(self, act: A, foe: Any) -> None:  # noqa: ANN401 (the game's own `foe`)
        """Put a prepared scene's `foe` in the scene. For someone who is in the cast already, see `come_back`."""

    def foe_for(self, story: S, card: Note) -> dict[str, JsonValue]:
        """The `foe` that brings a person's card on."""
        return {**card.foe, "name": card.title}

    @staticmethod
    def looks_grown_up(card: Note) -> bool:
        """Whether the person on a card would come on as someone whom everyone can see to be an adult."""
        return False

    def follow_card(self, act: A, card: Note) -> None:
        """A card is new, or has a new title, alias or kind. If it is an NPC's, they take its `alias`."""

    def follow_numbers(self, act: A, character: str, old: Any, new: Any) -> None:  # noqa: ANN401 (two of its `foe`)
        """The numbers on an NPC's card have changed. They take the new ones, and players are told nothing."""

    def follow_mystery(self, act: A, before: S, card: str) -> None:
        """A card has been written, changed or deleted. If it is a mystery's, that mystery's scenes keep up."""

    def read_pack(self, story: S, text: str) -> Any:  # noqa: ANN401 (the game's own kind of `Pack`)
        raise NotImplementedError

    def take_homebrew(self, act: A, pack: Any) -> None:  # noqa: ANN401
        """Add what a pack holds besides its cards and scenes."""

    def problems_with(self, story: S, mystery: Sequence[Note]) -> Sequence[str]:
        """Why the mystery on those cards can't be solved or finished."""
        return ()

    def own_face(self, story: S, character: CastMember) -> str:
        """What to remember an NPC by when it leaves. Empty if its face follows from its name."""
        return character.face

    def step_of(self, entry: Entry) -> Step | None:
        """The action that an entry is a step of, so that an undo takes the whole of it."""
        return None

    def not_replayed(self, then: S, now: S, after: S) -> list[str]:
        """What would have happened between `then` and `now`, and is left out of the story `after` an undo."""
        return []

    def health(self, story: S) -> Mapping[str, Health]:
        """By character. An undo that would change someone's standing unexpectedly asks the GM first."""
        return {}
