"""The desk's page: its two lists, and whatever is open beside them."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from homeroom.table.core.memory import Notebook
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import Scene
from homeroom.table.core.state import State
from homeroom.table.core.story import Story
from homeroom.table.game import Game
from homeroom.table.tools.undo import UNDO_LABELS
from homeroom.table.views.card_index import found
from homeroom.table.views.log import EntryView
from homeroom.table.views.panels import Each, Panel
from homeroom.table.views.seat import View
from homeroom.web.drawing.desk import editors
from homeroom.web.drawing.gms_dialogs import urgent_requests

PREFIX = "desk\n"
LISTED = 30
"""How many cards the list shows at first, and how many more each time that is asked for."""


class Opened(NamedTuple):
    """What a tab has open. It asks for this as it would for a dialog, with the prefix and then one field a line."""

    what: str = ""
    id: str = ""
    kind: str = ""
    more: str = ""
    search: str = ""

    @classmethod
    def read(cls, asked: str) -> "Opened":
        return cls(*asked.removeprefix(PREFIX).split("\n", len(cls._fields) - 1))

    @property
    def listed(self) -> int:
        return LISTED * (1 + (int(self.more) if self.more.isdecimal() and len(self.more) < 4 else 0))


class _SceneRow(NamedTuple):
    id: str
    title: str
    state: str
    heading: str
    up: dict[str, object] | None
    down: dict[str, object] | None
    """The fields of `move_scene`."""


def desk_panels(
    game: Game[Any], view: View, state: State[Any], changes: Sequence[EntryView], opened: Opened
) -> Iterator[Panel | Each]:
    assert view.desk
    story, scenes = state.story, view.desk.scenes
    soonest = story.session + (not story.in_session)
    session = scenes[-1].session and max(scenes[-1].session, soonest) if scenes else soonest
    rows = Each(
        "desk-scene-rows", "desk-scene-row", "desk/scene_row.html", _scene_list(story.notebook, scenes, story.running)
    )
    context = {"session": session or 0, "is_empty": not scenes}
    yield Panel("desk-scenes", "desk-scene-list", "desk/scenes.html", context, inside=[rows])
    for request in urgent_requests(view):
        yield Panel("alerts", f"request-{request.id}", "panels/requests.html", {"requests": [request]})
    yield from _cards(story, opened)
    for entry in _without_repeats(changes):
        yield Panel("desk-changes", f"desk-change-{entry.entry}", "desk/change.html", {"entry": entry})
    yield editors.editor(game, view, state, opened.what, opened.id)


def _without_repeats(changes: Sequence[EntryView]) -> Iterator[EntryView]:
    """Undoing a redo puts the first undo back in force, and the newer one speaks for both."""
    said: set[tuple[str, str]] = set()
    for entry in changes:
        undos = {(line.label, line.text) for line in entry.standing if line.label in UNDO_LABELS}
        if not undos & said:
            yield entry
        said |= undos


def _cards(story: Story[Any], opened: Opened) -> Iterator[Panel | Each]:
    kinds = found(story, opened.search)
    lists = [cards for kind, cards in kinds.items() if opened.kind in ("", kind)]
    shown = list(islice(chain(*lists), opened.listed))
    counts = {kind: len(cards) for kind, cards in kinds.items()}
    yield Panel("desk-kinds", "desk-kind-list", "desk/kinds.html", {"counts": counts, "picked": opened.kind})
    yield Each("desk-card-rows", "desk-card-row", "desk/card_row.html", shown)
    rest = {"left": sum(map(len, lists)) - len(shown), "is_empty": not shown, "has_any": bool(story.notes)}
    yield Panel("desk-more", "desk-card-rest", "desk/cards_left.html", rest)


@remembered
def _scene_list(_: Notebook, scenes: Sequence[Scene], running: str | None) -> list[_SceneRow]:
    return list(_scene_rows(scenes, running))


def _scene_rows(scenes: Sequence[Scene], running: str | None) -> Iterator[_SceneRow]:
    """A step past a session's first or last scene goes into the next session that way."""
    for place, scene in enumerate(scenes):
        earlier = scenes[place - 1] if place else None
        later, after_that, *_ = (*scenes[place + 1 : place + 3], None, None)
        is_first = earlier is None or earlier.session != scene.session
        up: dict[str, object] | None = None
        down: dict[str, object] | None = None
        if earlier:
            up = {"session": earlier.session or 0} if is_first else {"before": earlier.id}
        if later and later.session != scene.session:
            down = {"before": later.id}
        elif later:
            down = {"before": after_that.id} if after_that and after_that.session == scene.session else {}
        heading = "" if not is_first else f"Session {scene.session}" if scene.session else "No session yet"
        state = "now" if scene.id == running else "played" if scene.played else ""
        yield _SceneRow(scene.id, scene.title, state, heading, up, down)
