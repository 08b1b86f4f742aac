"""How characters are spoken of, and to whom."""

from homeroom.games.sweet_valley_hell.character import Character
from homeroom.table.lines import EVERYONE, Audience, Line, LineKind
from homeroom.table.state import Seat


def called(character: Character) -> str:
    """The name that any player may hear."""
    if character.place != "scene":
        return "Something unseen"
    return character.name if "name" in character.revealed else character.alias


def called_for(seat: Seat, character: Character) -> str:
    return character.name if seat.is_gm else called(character)


def openly(character: Character, text: str, kind: LineKind = "plain", rule: str | None = None) -> Line:
    """`text`, after the character's name, for all who can see the character."""
    if character.place == "scene":
        return Line(text=f"{called(character)} {text}", kind=kind, rule=rule, audience=EVERYONE)
    return privately(character, text, kind, rule)


def privately(character: Character, text: str, kind: LineKind = "plain", rule: str | None = None) -> Line:
    """`text`, after the character's name, for its player and the Principal."""
    return Line(text=f"{character.name} {text}", kind=kind, rule=rule, audience=character.players)


def of_power(character: Character, text: str, rule: str) -> Line:
    """A line that gives a power away, and so is open only once the character's powers are."""
    tell = openly if "powers" in character.revealed else privately
    return tell(character, text, rule=rule)


def between(*characters: Character) -> Audience:
    return tuple(seat for character in characters for seat in character.players)
