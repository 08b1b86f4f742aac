"""What can be open at the desk: a card, a scene, or one of its drawers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from homeroom.table.core.link_text import LINK, unlinked
from homeroom.table.core.model import remembered, stamp, without
from homeroom.table.core.prep import Note, Scene, Tie
from homeroom.table.core.state import State
from homeroom.table.core.story import Story
from homeroom.table.forecast.encounter import MOST_A_SIDE
from homeroom.table.game import Game
from homeroom.table.story.plot.choices import MOST_OPTIONS
from homeroom.table.story.plot.links import told_title
from homeroom.table.story.plot.ties import name_at_desk
from homeroom.table.story.plot.titles import (
    by_title,
    card_of,
    link_key,
    linked_from,
    linking_to,
    links_from,
    npc_of,
    title_key,
)
from homeroom.table.story.prep.scene_parts import part_stamp
from homeroom.table.story.prep.scenes import MOST_CHOICES_A_SCENE, in_order
from homeroom.table.views.card_index import by_kind
from homeroom.table.views.desk import note_view, scene_view
from homeroom.table.views.naming import Naming
from homeroom.table.views.panels import Each, Panel
from homeroom.table.views.seat import SeatView, View
from homeroom.web.drawing.desk import mysteries
from homeroom.web.drawing.desk.unwritten import likely_topic

_SLOT = "desk-open"
_MOST_BACKLINKS = 30


class _TieRow(NamedTuple):
    id: str
    words: str
    secret: bool
    ends: tuple[tuple[str | None, str], ...]
    """For each: their card, if they have one, and their name."""


def editor(game: Game[Any], view: View, state: State[Any], what: str, asked: str) -> Panel:
    """A title can be followed by a tab and the id of the card or scene that links to it."""
    story, (id, _, origin) = state.story, asked.partition("\t")
    match what:
        case "card" if id in story.notes:
            return _card(game, view, story, story.notes[id])
        case "title" if card := _called(story, id, origin):
            return _card(game, view, story, card)
        case "title":
            return _new_card(story, id)
        case "scene" if id in story.scenes:
            return _scene(game, view, story, story.scenes[id])
        case "card" | "scene":
            return Panel(_SLOT, "desk-gone", "desk/gone.html", {"what": what})
    return _drawer(game, view, state, what)


def _drawer(game: Game[Any], view: View, state: State[Any], what: str) -> Panel:
    story = state.story
    match what:
        case "mysteries" if game.episodes:
            return mysteries.drawer(game, state, _SLOT)
        case "clocks":
            clocks = Each("desk-clocks", "desk-clock", "desk/clock.html", tuple(story.clocks.values()))
            return Panel(_SLOT, "desk-clock-drawer", "desk/clocks.html", {}, inside=[clocks])
        case "ties":
            return Panel(_SLOT, "desk-tie-drawer", "desk/ties.html", {}, inside=_ties(view, story, None))
        case "pictures":
            things, players = tuple(story.pictures.values()), {"players": view.players}
            pictures = Each("desk-pictures", "desk-picture", "desk/picture.html", things, players)
            return Panel(_SLOT, "desk-picture-drawer", "desk/pictures.html", {}, inside=[pictures])
        case "files":
            return Panel(_SLOT, "desk-files", "desk/files.html", {})
    return Panel(_SLOT, "desk-welcome", "desk/welcome.html", {})


def _called(story: Story[Any], name: str, origin: str) -> Note | None:
    """In the preview, a link has the name that the players know."""
    key = link_key(name)
    people = (story.notes[person.id] for person in by_kind(story)["person"])
    # A link that was followed from the table is of whatever is being played there.
    playing = story.casebook.playing
    origin = origin or (playing.dealt.cards[0].id if playing else story.running or "")
    return linked_from(story, story.notes.get(origin) or story.scenes.get(origin), name) or next(
        (card for card in people if key and link_key(told_title(story, card)) == key), None
    )


def _pictures(story: Story[Any]) -> list[tuple[str, str]]:
    return [(picture.id, unlinked(picture.title)) for picture in story.pictures.values()]


def _new_card(story: Story[Any], title: str) -> Panel:
    """A draft is kept for each title that a link has offered to write."""
    blank, key = note_view(Note(id="", topic="", title=title, text="")), f"new-{stamp(link_key(title))}"
    context = {"card": blank, "key": key, "pictures": _pictures(story), "face": None}
    context["first_topic"] = likely_topic(story, title) if title else "NPCs"
    return Panel(_SLOT, f"desk-card-{key}", "desk/card.html", context)


def _card(game: Game[Any], view: View, story: Story[Any], card: Note) -> Panel:
    assert view.desk
    npc, known_to = npc_of(story, card), view.desk.known_to.get(card.id, ())
    standing: dict[str, object] = {
        "id": card.id,
        "kind": card.kind,
        "closed": card.closed,
        "can_come_on": card.kind == "person" and bool(card.title) and not (npc and npc.finished),
        "is_on": bool(npc and npc.place == "scene"),
        "players": view.players,
        "known_to": known_to,
        "outdated": view.desk.outdated.get(card.id, ()),
    }
    inside: list[Panel | Each] = [
        Panel("desk-telling", f"desk-telling-{card.id}", "desk/telling.html", standing),
        Panel("desk-links", f"desk-links-{card.id}", "desk/links.html", _links(story, card)),
        *mysteries.part_panels(game, story, card),
    ]
    if card.kind == "person":
        numbers = without(without(without(game.foe_for(story, card), "name"), "count"), "alias")
        form = game.foe_form(story, numbers).without("name", "alias", "count", "mob")
        person = {"id": card.id, "form": form}
        inside += [
            Panel("desk-person", f"desk-person-{card.id}", "desk/person.html", person, inside=_ties(view, story, card))
        ]
    context: dict[str, object] = {
        "card": note_view(card),
        "key": card.id,
        "pictures": _pictures(story),
        "face": view.faces.get(card.id),
    }
    context["whose_face"] = npc.id if npc else card.id
    # What the preview depends on besides the card: what players know, and the cards that it links to.
    basis = (story.notebook, npc, [by_title(story).get(key) for key in links_from(card)])
    return Panel(_SLOT, f"desk-card-{card.id}", "desk/card.html", context, basis, inside)


def _links_in(story: Story[Any], text: str) -> list[tuple[str, bool]]:
    """Each name, and whether it has a card."""
    names = {link_key(link["name"]): link["name"].strip() for link in LINK.finditer(text)}
    return [(name, key in by_title(story)) for key, name in names.items() if key]


def _links(story: Story[Any], card: Note) -> dict[str, object]:
    first = by_title(story).get(title_key(card))

    def links_here(item: Note | Scene) -> bool:
        return item is not card and title_key(card) in links_from(item) and linked_from(story, item, card.title) is card

    cards = [note for note in linking_to(story, card.title) if links_here(note)]
    scenes = [scene for scene in story.scenes.values() if card.id in scene.cards or links_here(scene)]
    return {
        "links": _links_in(story, card.writing),
        "cards": [(note.id, note.heading) for note in cards[:_MOST_BACKLINKS]],
        "left": max(0, len(cards) - _MOST_BACKLINKS),
        # A mystery's own card is in all of its scenes.
        "scenes": []
        if card.part and card.kind == "thread"
        else [(scene.id, unlinked(scene.title)) for scene in scenes],
        "namesake": first.id if first and first is not card and not card.part else None,
    }


def _ties(view: View, story: Story[Any], card: Note | None) -> list[Panel | Each]:
    """One person's, or everyone's."""

    def row(tie: Tie) -> _TieRow | None:
        names = ((end, name_at_desk(story, end)) for end in (tie.source, tie.target))
        ends = tuple((end if end in story.notes else None, name) for end, name in names if name is not None)
        return _TieRow(tie.id, tie.words, tie.known_to is not None, ends) if len(ends) == 2 else None

    npc = card and npc_of(story, card)
    own = {one.id for one in (card, npc) if one}
    rows = [row(tie) for tie in story.ties.values() if not own or tie.source in own or tie.target in own]
    context = {
        "own": card and card.id,
        "cast": _without_cards(view.me, Naming(story, (story.cast, by_kind(story)))),
        "people": by_kind(story)["person"],
    }
    return [
        Each("desk-ties", "desk-tie", "desk/tie.html", list(filter(None, rows))),
        Panel("desk-new-tie", f"desk-new-tie-{card.id if card else 'any'}", "desk/new_tie.html", context),
    ]


@remembered
def _without_cards(_: SeatView, naming: Naming) -> list[tuple[str, str]]:
    return [(member.id, member.name) for member in naming.story.cast.values() if not card_of(naming.story, member)]


def _keys(names: Iterable[object]) -> Iterator[str]:
    """For rows that have no id. A draft then stays with its row when one above it is removed."""
    seen: Counter[str] = Counter()
    for name in map(part_stamp, names):
        seen[name] += 1
        yield f"{name}-{seen[name]}"


def _scene(game: Game[Any], view: View, story: Story[Any], scene: Scene) -> Panel:
    def part(slot: str, key: str, template: str, **context: object) -> Panel:
        id = f"desk-{slot}-{scene.id}-{key}"
        return Panel(f"desk-{slot}", id, f"desk/{template}.html", {"scene": scene.id, "key": id, **context})

    cards = [story.notes[card] for card in scene.cards if card in story.notes]
    pictures = [story.pictures[picture] for picture in scene.pictures if picture in story.pictures]
    gathered = [(card.id, card.heading, card.kind) for card in cards]
    scenes = [(other.id, unlinked(other.title)) for other in in_order(story.scenes.values())]
    inside = [
        part("gathered", "all", "gathered", cards=gathered, kinds=by_kind(story)),
        part("shown", "all", "scene_pictures", own=pictures, pictures=_pictures(story)),
    ]
    for place, key in enumerate(_keys((foe.get("kind"), foe.get("name")) for foe in scene.foes)):
        foe = scene.foes[place]
        inside.append(part("foes", key, "foe", form=game.foe_form(story, foe), place=place, seen=part_stamp(foe)))
    if (blank := game.foe_form(story, {})).inputs and len(scene.foes) < MOST_A_SIDE:
        inside.append(part("foes", "new", "foe", form=blank, place=None, seen=None))
    shared = {"scenes": scenes, "most": MOST_OPTIONS}
    for place, key in enumerate(_keys(choice.text for choice in scene.choices)):
        choice = scene.choices[place]
        inside.append(part("choices", key, "choice", choice=choice, place=place, seen=part_stamp(choice), **shared))
    if len(scene.choices) < MOST_CHOICES_A_SCENE:
        inside.append(part("choices", "new", "choice", choice=None, place=None, seen=None, **shared))
    line_up = next((panel for panel in game.dialogs(view) if panel.id == "line-up"), None) if scene.foes else None
    if line_up:
        inside.append(
            line_up._replace(slot="desk-forecast", id="desk-line-up", context={**line_up.context, "prepared": scene})
        )
    last = max(story.session, *(other.session or 0 for other in story.scenes.values()))
    context = {
        "scene": scene_view(scene),
        "sessions": range(max(1, min(last - 30, scene.session or last)), last + 2),
        "links": _links_in(story, scene.writing),
        "has_foes": bool(blank.inputs),
        "has_forecast": bool(line_up),
    }
    # What the preview depends on besides the scene's words.
    basis = (story.notebook, cards, scene.foes, [by_title(story).get(key) for key in links_from(scene)])
    return Panel(_SLOT, f"desk-scene-{scene.id}", "desk/scene.html", context, basis, inside)
