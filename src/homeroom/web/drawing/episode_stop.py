"""A stop: its people, its leads, and the bar that brings out the other moves."""

from collections.abc import Iterator
from typing import NamedTuple

from homeroom.table.episode.stakes import stakes_in_words
from homeroom.table.views.episode import EpisodeView, Stop, Witness
from homeroom.table.views.panels import Panel, Stage
from homeroom.table.views.prompts import Blocked, Option
from homeroom.table.views.seat import View
from homeroom.web.drawing.episode_case import faces_of, old_case_dialog

_WITH_A_PERSON = ("hear", "follow", "ask_about", "show", "lean", "use_power")
AT_A_STOP = (*_WITH_A_PERSON, "look", "try_something", "go", "go_on", "hang_out", "ask_hint", "accuse")
OUTSIDE_THE_STORY = ("claim", "undo", "away", "fault")
"""The kinds of prompt that stay on top. The rest follow the telling that leads up to them."""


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
    if any(prompt.mine and prompt.kind not in ("next", "plan", *OUTSIDE_THE_STORY) for prompt in view.prompts):
        return
    kinds = {move.kind for move in moves}
    ready = [move for move in view.moves_of("hear", "follow", "lean", "look") if not isinstance(move, Blocked)]
    here = [
        (figure.id, figure.name) for figure in stage.figures if figure.name in people and people[figure.name].account
    ]
    leads = {"moves": [move for move in ready if move.main], "faces": faces}
    to_follow = [lead for lead in episode.leads if lead.source in people and not people[lead.source].account]
    context = leads | {"heard": here if episode.moves_left else [], "to_follow": to_follow}
    yield Panel("episode", "leads-here", "episode/leads_here.html", context)
    down = [voice.name for voice in stage.voices if voice.id in episode.down]
    bar = {
        "down": down,
        "is_out": bool(down) and len(down) == len(stage.voices),
        "moves_left": episode.moves_left if episode.segments else None,
        "edges": episode.edges,
        "prices": episode.prices,
        "has_spots": "look" in kinds,
        "has_powers": "use_power" in kinds,
        "has_trips": "go" in kinds,
        "is_led_away": any(move.main for move in view.moves_of("go")) and not leads["moves"],
        "can_accuse": "accuse" in kinds,
        "go_on": view.moves_of("go_on"),
    }
    yield Panel("script", "stop-bar", "episode/stop_bar.html", bar)


def stop_dialog(view: View, episode: EpisodeView, id: str) -> Panel | None:
    match id:
        case "look-around" if moves := view.moves_of("look", "try_something"):
            looks = {"moves": moves, "text": view.scene_text, "has_stakes": bool(episode.questions)}
            return Panel("dialogs", id, "episode/looks.html", looks)
        case "use-powers" if moves := view.moves_of("use_power"):
            return Panel("dialogs", id, "episode/powers.html", {"moves": moves})
        case "where-next" if trips := _trips(view, episode):
            clock = {"clock": episode.clock, "time": episode.time, "segments": episode.segments}
            clock |= {"is_free": episode.free_trips > 0}
            plans = view.moves_of("hang_out", "ask_hint", "accuse")
            context = {"trips": trips, "plans": plans, "here": episode.place, "faces": faces_of(episode)}
            return Panel("dialogs", id, "episode/trips.html", context | clock)
        case "hang-out" if moves := [move for move in view.moves_of("hang_out") if move.inputs]:
            return Panel("dialogs", id, "episode/hang_out.html", {"plan": moves[0]})
        case "hint" if moves := view.moves_of("ask_hint"):
            marked = sum(option.tick == "out" for question in episode.questions for option in question.options)
            return Panel("dialogs", id, "episode/hint.html", {"hint": moves[0], "marked": marked})
        case "accusation" if moves := view.moves_of("accuse"):
            asked = {"accuse": moves[0], "questions": episode.questions, "faces": faces_of(episode)}
            asked |= {"number": episode.number, "stakes": stakes_in_words(episode.edges, episode.prices)}
            # One's own vote if there is one, so that changing an answer is one tap.
            proposed = episode.accusations.get(view.me.name) or next(iter(episode.accusations.values()), {})
            others = {name: picks for name, picks in episode.accusations.items() if name != view.me.name}
            asked |= {"proposed": proposed or episode.unsaid, "others": others}
            return Panel("dialogs", id, "episode/accusation.html", asked | {"warning": episode.before_accusing})
        case "stakes" if episode.status == "playing":
            return Panel("dialogs", id, "episode/stakes.html", {"edges": episode.edges, "prices": episode.prices})
    return old_case_dialog(episode, id)


def _trips(view: View, episode: EpisodeView) -> list[Trip]:
    """Those that leads point to come first, and staying comes last."""
    places = {place.name: place for place in episode.places}
    trips = []
    for move in view.moves_of("go"):
        place = places[str(move.command["place"])]
        people = [person for person in episode.people if person.place == place.name and not person.lost]
        trips.append(Trip(move, place, people, [lead.text for lead in episode.leads if lead.place == place.name]))
    return sorted(trips, key=lambda trip: (trip.place.name == episode.place, not trip.leads))
