"""Finding a character, who answers for it, and lines about it."""

from typing import Any, Generic

from homeroom.table.core.cast_member import C, CastMember, called
from homeroom.table.core.events import Event
from homeroom.table.core.lines import EVERYONE, Gist, Line, LineKind
from homeroom.table.core.phrases import Phrase, chained
from homeroom.table.core.readers import Audience
from homeroom.table.core.refusal import Forbidden, Missing, Refusal
from homeroom.table.core.state import Seat, Table
from homeroom.table.core.story import S, Story


class CharacterChange(Event[S], Generic[S, C]):
    """Changes one character, and needs that character to exist."""

    character: str

    def holds(self, story: S) -> bool:
        return self.character in story.cast

    def apply(self, story: S) -> S:
        return story.with_character(self.change(story.cast[self.character]))

    def change(self, character: C) -> C:
        return character


def plays(seat: Seat, character: CastMember) -> bool:
    return seat.is_gm or seat.id in character.players


def is_played(table: Table, character: CastMember) -> bool:
    """Whether it is a player's character with someone here to play it."""
    return any(seat in table.seats and not table.seats[seat].away for seat in character.players)


def names_in_play(table: Table, story: Story[Any]) -> set[str]:
    """A character whose player was removed, and that nobody has borrowed, no longer holds its name."""
    return {one.name.casefold() for one in story.cast.values() if table.seats.keys() & one.players and not one.finished}


def check_may_play(table: Table, story: Story[Any], seat: Seat, name: str) -> None:
    """A player has one character of their own, and no two in play share a name."""
    if existing := story.own_character(seat.id):
        raise Refusal("already_built", f"{seat.name} already plays {existing.name}.")
    if name.casefold() in names_in_play(table, story):
        raise Refusal("name_taken", f"Another player’s character is already called {name}.")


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


def called_for(seat: Seat, character: CastMember) -> str:
    return character.name if seat.is_gm else called(character)


def openly(character: CastMember, text: Phrase, kind: LineKind = "plain", rule: str | None = None) -> Line:
    """`text`, after the character's name, for all who can see the character."""
    line = privately(character, text, kind, rule)
    return line.but(audience=EVERYONE) if character.place == "scene" else line


def privately(character: CastMember, text: Phrase, kind: LineKind = "plain", rule: str | None = None) -> Line:
    """`text`, after the character's name, for its player and the GM."""
    return Line(text=chained([character, " ", text]), kind=kind, rule=rule, audience=character.players)


def between(*characters: CastMember) -> Audience:
    return tuple(seat for character in characters for seat in character.players)


def entrance_line(character: CastMember) -> Line:
    if character.place != "scene":
        return openly(character, "waits backstage.")
    gist = Gist(topic="met", text=chained([character]), headcount=character.headcount)
    return openly(character, "shows up.").but(gist=gist)


def up_again_line(character: CastMember) -> Line:
    """A recap that tells of a fall has to tell of this too."""
    return openly(character, "is up again.").noted("ended", sentence=openly(character, "recovers.").text)


def return_line(character: CastMember) -> Line:
    """For someone who had left the story."""
    line = openly(character, "is back.")
    if character.is_npc and character.place == "scene":
        return line.noted("met", chained([character]), sentence=line.text)
    return line.noted("fell", sentence=line.text)
