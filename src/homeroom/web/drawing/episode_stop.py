"""A stop: its people, its leads, and the bar that brings out the other moves."""

from collections.abc import Iterator
from typing import NamedTuple

from homeroom.table.views.episode import EpisodeView, Stop, Witness
from homeroom.table.views.panels import Panel, Stage
from homeroom.table.views.prompts import Blocked, Option
from homeroom.table.views.seat import View
from homeroom.web.drawing.episode_case import faces_of

_WITH_A_PERSON = ("hear", "follow", "ask_about", "show", "lean", "use_power")
AT_A_STOP = (*_WITH_A_PERSON, "look", "try_something", "go", "go_on", "hang_out", "ask_hint", "accuse")


class Trip(NamedTuple):
    move: Option
    place: Stop
    people: list[Witness]
    leads: list[str]


def stop_panels(view: View, episode: EpisodeView, stage: Stage) -> Iterator[Panel]:
    faces, clues = faces_of(episode), {clue.title: clue.text for clue in episode.clues}
    people = {person.name: person for person in episode.people}
    for figure in (figure for figure in stage.figures if figure.is_npc and figure.name in people):
        moves = [move for move in view.moves_of(*_WITH_A_PERSON) if move.command.get("person") == figure.name]
        context = {"id": figure.id, "person": people[figure.name], "moves": moves, "faces": faces, "clues": clues}
        yield Panel("spotlight", f"spot-{figure.id}", "episode/person.html", context)
    if episode.phase != "stop" or not (moves := view.moves_of(*AT_A_STOP)):
        return
    is_asked = any(prompt.mine and prompt.kind not in ("next", "plan") for prompt in view.prompts)
    looks, powers = view.moves_of("look", "try_something"), view.moves_of("use_power")
    plans = view.moves_of("hang_out", "ask_hint", "accuse")
    yield Panel("dialogs", "looks", "episode/looks.html", {"moves": looks, "text": view.scene_text})
    if powers:
        yield Panel("dialogs", "powers", "episode/powers.html", {"moves": powers})
    if trips := _trips(view, episode):
        clock = {"clock": episode.clock, "time": episode.time, "segments": episode.segments}
        context = {"trips": trips, "plans": plans, "here": episode.place, "faces": faces}
        yield Panel("dialogs", "trips", "episode/trips.html", context | clock)
    if is_asked:
        return
    ready = [move for move in view.moves_of("hear", "follow", "lean", "look") if not isinstance(move, Blocked)]
    here = [
        (figure.id, figure.name) for figure in stage.figures if figure.name in people and people[figure.name].account
    ]
    leads = {"moves": [move for move in ready if move.main], "faces": faces}
    yield Panel(
        "episode", "leads-here", "episode/leads_here.html", leads | {"heard": here if episode.moves_left else []}
    )
    bar = {
        "moves_left": episode.moves_left if episode.segments else None,
        "edges": episode.edges,
        "prices": episode.prices,
        "has_spots": any(move.kind == "look" for move in looks),
        "has_powers": bool(powers),
        "has_trips": bool(trips),
        "is_led_away": any(trip.leads for trip in trips) and not leads["moves"],
        "can_accuse": any(move.kind == "accuse" for move in moves),
        "go_on": view.moves_of("go_on"),
    }
    yield Panel("script", "stop-bar", "episode/stop_bar.html", bar)


def _trips(view: View, episode: EpisodeView) -> list[Trip]:
    """Those that leads point to come first, and staying comes last."""
    places = {place.name: place for place in episode.places}
    trips = []
    for move in view.moves_of("go"):
        place = places[str(move.command["place"])]
        people = [person for person in episode.people if person.place == place.name and not person.lost]
        trips.append(Trip(move, place, people, [lead.text for lead in episode.leads if lead.place == place.name]))
    return sorted(trips, key=lambda trip: (trip.place.name == episode.place, not trip.leads))
