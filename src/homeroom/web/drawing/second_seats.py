"""What the GM is offered for a player who may have come back in a new seat."""

from typing import NamedTuple

from pydantic import JsonValue

from homeroom.table.core.model import remembered
from homeroom.table.core.spelling import alike
from homeroom.table.views.desk import Desk, PlayersCharacter
from homeroom.table.views.seat import SeatView


class WayBack(NamedTuple):
    label: str
    command: dict[str, JsonValue]


def characters_by_seat(desk: Desk) -> dict[str, str]:
    return {character.seat: character.name for character in desk.players_characters}


def left_behind(desk: Desk, players: tuple[SeatView, ...]) -> list[PlayersCharacter]:
    """The characters whose seats were removed."""
    seated = {seat.id for seat in players}
    return [character for character in desk.players_characters if character.seat not in seated]


@remembered
def ways_back(desk: Desk, players: tuple[SeatView, ...]) -> dict[str, list[WayBack]]:
    """By seat: to an earlier seat of a like name that nobody is connected to, or to a character left behind."""
    plays, found = characters_by_seat(desk), dict[str, list[WayBack]]()
    for at, seat in enumerate(players):
        found[seat.id] = [
            WayBack(
                f"This is {old.name}: give back {plays.get(old.id, 'their seat')}",
                {"type": "return_seat", "seat": seat.id, "old": old.id},
            )
            for old in players[:at]
            if seat.has_phone and old.id not in desk.online and alike(old.name, seat.name)
        ]
        for character in () if seat.id in plays else left_behind(desk, players):
            giving = WayBack(
                f"Give them {character.name}",
                {"type": "lend", "character": character.id, "seat": seat.id, "for_good": True},
            )
            found[seat.id].append(giving)
    return found
