"""What any game's characters have in common: who plays them, who can see them, and how they are spoken of."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import JsonValue

from homeroom.table.core.act import Act
from homeroom.table.core.events import Event
from homeroom.table.core.lines import EVERYONE, Audience, Line, LineKind
from homeroom.table.core.model import Model, without
from homeroom.table.core.refusal import Forbidden, Missing, Refusal
from homeroom.table.core.state import Seat, Table

LARGEST_CAST = 300

TextField = Literal["looks", "home", "family", "notes"]


class CastMember(Model):
    TEXTS: ClassVar[tuple[TextField, ...]] = ("looks", "home", "notes")
    """The texts on its sheet. Everyone sees `looks`."""

    id: str
    name: str
    about: str = ""
    """For the GM alone."""
    seat: str | None = None
    """The player whose character it is. None for an NPC."""
    lent_to: str | None = None
    place: Literal["scene", "backstage", "mob"] = "scene"
    texts: dict[TextField, str] = {}

    @property
    def is_npc(self) -> bool:
        return self.seat is None

    @property
    def players(self) -> tuple[str, ...]:
        """The seats that play it and know its secrets, besides the GM's."""
        return tuple(seat for seat in (self.seat, self.lent_to) if seat)

    @property
    def public_name(self) -> str:
        return self.name

    @property
    def finished(self) -> str | None:
        """How it left the story, if it has."""
        raise NotImplementedError


class Named(Model):
    id: str
    name: str


class Meter(Model):
    current: int
    maximum: int


C = TypeVar("C", bound=CastMember)


class Story(Model, Generic[C]):
    """The state of a game that has characters."""

    cast: dict[str, C] = {}

    def own_character(self, seat: str) -> C | None:
        return next((one for one in self.cast.values() if one.seat == seat and not one.finished), None)

    def with_character(self, character: C) -> Self:
        return self.but(cast={**self.cast, character.id: character})

    def with_each(self, change: Callable[[C], C]) -> Self:
        return self.but(cast={character.id: change(character) for character in self.cast.values()})

    def can_cast(self, foe: Mapping[str, JsonValue]) -> bool:
        """Whether all that a prepared scene's foe names is in this table's book."""
        return True

    def after_exit(self, character: str) -> Self:
        """With whatever can't go on once that character has left the scene dropped."""
        return self

    def without(self, character: str) -> Self:
        """Extended by each game to drop whatever refers to that character."""
        return self.but(cast=without(self.cast, character))


T = TypeVar("T", bound=Story[Any])


class CharacterChange(Event[T], Generic[T, C]):
    """Changes one character, and needs that character to exist."""

    character: str

    def holds(self, story: T) -> bool:
        return self.character in story.cast

    def apply(self, story: T) -> T:
        return story.with_character(self.change(story.cast[self.character]))

    def change(self, character: C) -> C:
        return character


def plays(seat: Seat, character: CastMember) -> bool:
    return seat.is_gm or seat.id in character.players


def is_played(table: Table, character: CastMember) -> bool:
    """Whether it is a player's character with someone here to play it."""
    return any(seat in table.seats and not table.seats[seat].away for seat in character.players)


def falls_to(seat: Seat, table: Table, character: CastMember | None) -> bool:
    """Whether a question for that character waits for this seat. The GM answers for all who aren't on a phone."""
    if not seat.is_gm:
        return character is not None and plays(seat, character)
    players = [table.seats[one] for one in character.players if one in table.seats] if character else []
    return not any(player.holder and not player.away for player in players)


def find_in(story: Story[C], seat: Seat, character: str) -> C:
    """To a player, a character that is backstage doesn't exist."""
    found = story.cast.get(character)
    if found is None or not (seat.is_gm or found.place == "scene"):
        raise Missing("no_such_character", "That character isn’t here.")
    return found


def own(seat: Seat, character: C) -> C:
    if not plays(seat, character):
        raise Forbidden("not_yours", "You can only act for your own character.")
    return character


def npc(character: C) -> C:
    if not character.is_npc:
        raise Refusal("not_an_npc", f"That is for NPCs, and {character.name} is a player’s character.")
    if character.place == "mob":
        raise Refusal("in_a_mob", f"{character.name} is in a mob. Break the mob up first.")
    return character


def check_room(story: Story[Any]) -> None:
    if len(story.cast) >= LARGEST_CAST:
        raise Refusal("cast_full", f"A table holds at most {LARGEST_CAST} characters. Delete some that are done with.")


def builder(act: Act[Any], seat: str | None, name: str | None) -> Seat:
    """The seat that a new character is for: the sender's, or any that the GM names."""
    if not act.seat.is_gm and seat not in (None, act.seat.id):
        raise Forbidden("not_yours", "You can only build your own character.")
    owner = act.player(seat or act.seat.id)
    if existing := act.story.own_character(owner.id):
        raise Refusal("already_built", f"{owner.name} already plays {existing.name}.")
    if (name or owner.name).casefold() in names_in_play(act.table, act.story):
        raise Refusal("name_taken", f"Another player’s character is already called {name or owner.name}.")
    return owner


def names_in_play(table: Table, story: Story[Any]) -> set[str]:
    """A character whose player was removed, and that nobody has borrowed, no longer holds its name."""
    return {one.name.casefold() for one in story.cast.values() if table.seats.keys() & one.players and not one.finished}


def called(character: CastMember) -> str:
    """The name that any player may hear."""
    return character.public_name if character.place == "scene" else "Something unseen"


def called_for(seat: Seat, character: CastMember) -> str:
    return character.name if seat.is_gm else called(character)


def openly(character: CastMember, text: str, kind: LineKind = "plain", rule: str | None = None) -> Line:
    """`text`, after the character's name, for all who can see the character."""
    if character.place == "scene":
        return Line(text=f"{called(character)} {text}", kind=kind, rule=rule, audience=EVERYONE)
    return privately(character, text, kind, rule)


def privately(character: CastMember, text: str, kind: LineKind = "plain", rule: str | None = None) -> Line:
    """`text`, after the character's name, for its player and the GM."""
    return Line(text=f"{character.name} {text}", kind=kind, rule=rule, audience=character.players)


def between(*characters: CastMember) -> Audience:
    return tuple(seat for character in characters for seat in character.players)


def entrance_line(character: CastMember) -> Line:
    return openly(character, "shows up." if character.place == "scene" else "waits backstage.")
