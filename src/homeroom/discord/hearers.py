"""Whom a player can whisper to."""

from collections.abc import Iterator

from homeroom.discord.players import Player
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Malformed
from homeroom.table.core.spelling import loosely


def _hearers(player: Player) -> Iterator[tuple[str, str]]:
    """Ids and names: the other seats, the people that this one knows of, and its threads with anyone else."""
    view = player.view
    plays = {student.seat: student.name for student in view.notebook.students}
    for seat in view.seats:
        if seat.id != view.me.id:
            yield (
                seat.id,
                f"{plays[seat.id]} ({seat.name})" if plays.get(seat.id, seat.name) != seat.name else seat.name,
            )
    for thread in reversed(view.threads):
        others = [party for party in thread.parties if party.id != view.me.id]
        if others[1:] or any(party.id not in thread.seats for party in others):
            yield thread.id, ", ".join(party.name for party in others)
    yield from ((page.character or page.id, page.title) for page in view.notebook.pages if page.kind == "person")


def hearer_called(player: Player, to: str) -> str:
    """What was picked from the list, or a name that was typed and can be only one reader's."""
    known = dict(_hearers(player))
    if to in known:
        return to
    wanted, view = loosely(to), player.view
    names = [(GM, "gm"), *known.items(), *((seat.id, seat.name) for seat in view.seats)]
    names += [(student.seat, student.name) for student in view.notebook.students]
    found = {id for id, name in names if wanted and loosely(name) == wanted and id in known}
    if len(found) != 1:
        raise Malformed("unknown_hearer", "Nothing was sent: pick whom it is for from the list.")
    return found.pop()


def hearers_like(player: Player, typed: str) -> dict[str, str]:
    """Ids by name. Of two with one name, the first."""
    found: dict[str, str] = {}
    for id, name in _hearers(player):
        if loosely(typed) in loosely(name):
            found.setdefault(name, id)
    return found
