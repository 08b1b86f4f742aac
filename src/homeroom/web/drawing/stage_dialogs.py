"""What the GM opens from the stage: to bring someone on, tell a card, pose a choice or set a clock."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import remembered
from homeroom.table.core.readers import Audience
from homeroom.table.core.state import Seat
from homeroom.table.episode.duty import other_duties
from homeroom.table.game import Game
from homeroom.table.story.plot.cards import AsTold, as_it_would_be_told
from homeroom.table.story.plot.links import left_vague
from homeroom.table.story.plot.titles import link_key
from homeroom.table.views.desk import Desk, NoteView, people_cards
from homeroom.table.views.panels import Each, Panel, Stage
from homeroom.table.views.seat import SeatView, View
from homeroom.web.drawing.stage_mystery import scenes_to_pick

_ARRIVALS = ("arrivals", "bestiary", "townsfolk")
"""The slots of Bring on, which a game fills from its `dialogs`."""


def stage_dialog(game: Game[Any], view: View, desk: Desk, id: str) -> Panel | None:
    stage = game.stage(view)
    match id:
        case "bring-on":
            return _bring_on(desk, stage, [panel for panel in game.dialogs(view) if panel.slot in _ARRIVALS])
        case "tell":
            cards = Each(
                "tellable", "tell", "stage/tellable.html", _to_tell(desk, view.players), {"players": view.players}
            )
            pictures = [picture for picture in desk.pictures if not picture.taken_by]
            context: dict[str, object] = {"players": view.players, "ready": view.moves_of("tell_note", "show_picture")}
            context |= {"pictures": pictures, "aliases": desk.aliases, "vague": vague_links(view, desk)}
            return Panel("dialogs", id, "stage/tell.html", {**context, "has_cards": bool(desk.notes)}, inside=[cards])
        case "pose":
            later = [(scene.id, unlinked(scene.title)) for scene in desk.scenes if not scene.played]
            posing = {"players": view.players, "scenes": later, "session": view.play.session}
            return Panel("dialogs", id, "stage/pose.html", posing)
        case "scenes":
            scenes = [(scene.id, unlinked(scene.title), scene.played) for scene in scenes_to_pick(desk)]
            return Panel("dialogs", id, "stage/scenes.html", {"scenes": scenes})
        case "substitute":
            duties = {"duties": other_duties(view.substitute), "duty": view.substitute}
            return Panel("dialogs", id, "stage/substitute.html", duties)
        case "oracle" if asking := view.moves_of("ask_oracle"):
            return Panel("dialogs", id, "stage/oracle.html", {"move": asking[0]})
        case "set-clocks":
            return Panel("dialogs", id, "stage/set_clocks.html", {"clocks": desk.clocks})
    if figure := next((figure for figure in stage.figures if id == f"card-for-{figure.id}"), None):
        return Panel("dialogs", id, "stage/new_card.html", {"id": id, "name": figure.name})
    return None


def vague_links(view: View, desk: Desk) -> dict[str, str]:
    """A few words for each of the scene's cards that can't be told as written. Its button tells it with no preview."""
    return _vague_links(desk, view.players, tuple(str(move.command["note"]) for move in view.moves_of("tell_note")))


@remembered
def _vague_links(desk: Desk, players: Sequence[SeatView], ids: tuple[str, ...]) -> dict[str, str]:
    story, seats = desk.naming.story, _seats(players)
    found = {card.id: left_vague(story, card.text, seats) for card in desk.notes if card.id in ids} if ids else {}
    return {
        id: f"{len(names)} links left vague" if names[1:] else f"“{names[0]}” left vague"
        for id, names in found.items()
        if names
    }


def _seats(players: Sequence[SeatView]) -> list[Seat]:
    return [Seat(id=seat.id, name=seat.name, holder=None) for seat in players]


def _bring_on(desk: Desk, stage: Stage, arrivals: list[Panel]) -> Panel:
    here = {figure.id for figure in stage.figures}
    in_cast = {link_key(known.name) for known in (*stage.figures, *stage.voices)}
    context = {
        "backstage": [voice for voice in stage.voices if voice.id not in here],
        "cards": [(card.id, card.title) for key, card in sorted(people_cards(desk).items()) if key not in in_cast],
        "has_bestiary": any(panel.slot == "bestiary" for panel in arrivals),
    }
    return Panel("dialogs", "bring-on", "stage/bring_on.html", context, inside=arrivals)


class _Tellable(NamedTuple):
    id: str
    heading: str
    told: AsTold
    known_to: Audience
    outdated: tuple[str, ...]


@remembered
def _to_tell(desk: Desk, players: Sequence[SeatView]) -> list[_Tellable]:
    """Those that would read differently than when they were told come first."""
    story, seats = desk.naming.story, _seats(players)

    def tellable(card: NoteView) -> _Tellable:
        told, known_to = as_it_would_be_told(story, card, seats), desk.known_to.get(card.id, ())
        return _Tellable(card.id, card.heading, told, known_to, desk.outdated.get(card.id, ()))

    return sorted(map(tellable, desk.notes), key=lambda one: not one.outdated)
