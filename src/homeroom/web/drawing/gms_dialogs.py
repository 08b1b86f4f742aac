"""The dialogs that the GM of every game has: the invite, the seats and the desk."""

from collections.abc import Callable, Mapping, Sequence

from homeroom.table.core.model import remembered
from homeroom.table.story.plot.cards import TOPICS
from homeroom.table.views.desk import Desk, NoteView, SceneView
from homeroom.table.views.panels import Each, Panel
from homeroom.table.views.seat import View
from homeroom.web.addresses import THIS_COMPUTER, Address


def _invite(view: View, desk: Desk, addresses: Sequence[Address]) -> Panel:
    context = {
        "addresses": addresses,
        "invite": desk.invite,
        "screen": desk.screen,
        "unreachable": all(address.label == THIS_COMPUTER for address in addresses),
        "nobody_yet": not desk.online,
        "players": view.players,
    }
    return Panel("dialogs", "invite", "panels/invite.html", context)


def _seats(view: View, desk: Desk, _: Sequence[Address]) -> Panel:
    return Panel("dialogs", "seats", "panels/seats.html", {"players": view.players, "online": desk.online})


def _desk(view: View, desk: Desk, _: Sequence[Address]) -> Panel:
    players = {"players": view.players}
    cards = Each("cards", "desk-card", "panels/card.html", _by_topic(desk), players)
    pictures = Each("pictures", "desk-picture", "panels/picture.html", desk.pictures, players)
    sections = (
        Panel("desk", "desk-cards", "panels/notes.html", {"is_empty": not desk.notes}, inside=[cards]),
        Panel("desk", "desk-scenes", "panels/scenes.html", {}, inside=[scene_cards("scenes", desk.scenes)]),
        Panel("desk", "desk-pictures", "panels/pictures.html", {}, inside=[pictures]),
        Panel("desk", "desk-files", "panels/files.html", {}),
    )
    return Panel("dialogs", "desk", "panels/desk.html", {}, inside=sections)


def scene_cards(slot: str, scenes: Sequence[SceneView]) -> Each:
    return Each(slot, "desk-scene", "panels/scene_card.html", scenes)


@remembered
def _by_topic(desk: Desk) -> list[NoteView]:
    """The usual topics come first."""
    topics: dict[str, list[NoteView]] = {topic: [] for topic in TOPICS}
    for note in desk.notes:
        topics.setdefault(note.topic, []).append(note)
    return [note for notes in topics.values() for note in notes]


GMS_DIALOGS: Mapping[str, Callable[[View, Desk, Sequence[Address]], Panel]] = {
    "invite": _invite,
    "seats": _seats,
    "desk": _desk,
}
