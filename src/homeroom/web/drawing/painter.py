"""Sending a browser only the panels that have changed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from homeroom.table.core.readers import SCREEN
from homeroom.table.game import Game
from homeroom.table.views.log import Recent
from homeroom.table.views.pages import Kept
from homeroom.table.views.panels import Panel
from homeroom.table.views.seat import View
from homeroom.web.addresses import Address
from homeroom.web.drawing.drawings import Drawings, Versions
from homeroom.web.drawing.gms_dialogs import Invitation
from homeroom.web.drawing.layout import Changes, Layout, Part
from homeroom.web.drawing.panels import dialog, entry_id, entry_panel, panels

FIRST_ENTRIES_IN_AN_EPISODE = 10
"""A page that has just opened is sent no more of the log, since the telling has the same words."""


@dataclass(slots=True)
class _Log:
    """What a page's entries were drawn from."""

    entries: Recent = field(default_factory=Recent)
    tools: Mapping[str, str] = field(default_factory=dict)
    stars: Sequence[Kept] = ()
    has_no_gm: bool = False


class Painter:
    """Remembers what one browser tab is showing."""

    has_log = True

    def __init__(
        self,
        game: Game[Any],
        addresses: Sequence[Address],
        drawings: Drawings | None = None,
        invitation: Callable[[], Invitation] | None = None,
    ) -> None:
        self._invitation = invitation
        self._game, self._addresses, self._drawings = game, addresses, drawings or Drawings()
        self._layout, self._log, self._log_start = Layout(), _Log(), 0
        self._passed_over: Recent | None = None
        self._held: list[Versions] = []
        self._dialog, self._just_opened = "", False

    def open(self, dialog: str) -> None:
        """Draw that dialog from now on, in place of any other. The next message says when it is there to be shown."""
        self._dialog, self._just_opened = dialog, bool(dialog)

    def let_go(self) -> None:
        """Of the last message's HTML, which other tabs could share until now."""
        self._held = []

    def __call__(self, view: View) -> str | None:
        return "".join(self.pieces(view)) or None

    def parts(self, view: View) -> Iterable[Part]:
        return panels(self._game, view)

    def open_dialog(self, view: View) -> Panel | None:
        return dialog(self._game, view, self._addresses, self._dialog, self._invitation)

    def pieces(self, view: View) -> Iterator[str]:
        """The message, if there is one, a panel at a time. A panel comes before those inside it."""
        before, layout = self._layout, Layout(view.odds_shown)
        if before.slots and view.episode and view.episode.answering and view.log != self._passed_over:
            # A phone would still be painting the move when its answer came. Asked twice, the answer is held up.
            self._passed_over = view.log
            return
        changes = Changes()
        layout.add(self.parts(view), before, changes)
        wrapper = f"panel-{self._dialog}"
        if self._dialog and (found := self.open_dialog(view)):
            layout.add([found._replace(slot="", id=wrapper)], before, changes)
            del layout.slots[""]
        if self.has_log and view.me.id != SCREEN:
            changes.drawn += self._changed_entries(view)
            layout.slots["log"] = tuple(map(entry_id, self._log.entries.numbers))
        rest: dict[str, object] = {
            "slots": layout.slots_changed_since(before),
            "stale": changes.stale,
            "opened": self._dialog if self._just_opened else None,
            # The first message says whose page it is, in case the browser has taken another seat since.
            "seat": None if before.slots else view.me.id,
        }
        gone = wrapper in before.panels and wrapper not in layout.panels
        self._layout, self._just_opened = layout, False
        if not (changes.drawn or gone or any(rest.values())):
            return
        yield f'{to_json(rest).decode()[:-1]},"panels":{{'
        held: list[Versions] = []
        comma = ""
        if gone:
            yield _member(wrapper, "")
            comma = ","
        for panel in changes.drawn:
            yield comma + _member(panel.id, self._drawings.html(self._game, view.table, panel, held))
            comma = ","
        self._held = held
        yield "}}"

    def _changed_entries(self, view: View) -> list[Panel]:
        if view.episode and not view.desk and not self._layout.slots:
            self._log_start = min(view.log.numbers[-FIRST_ENTRIES_IN_AN_EPISODE:], default=0)
        log, tools, stars = view.log.since(self._log_start), self._game.entry_tools(view), view.notebook.stars
        before, self._log = self._log, _Log(log, tools, stars, view.has_no_gm)
        same_buttons = tools == before.tools and view.has_no_gm == before.has_no_gm
        _, places = log.differences(before.entries if same_buttons else Recent())
        starred = {star.entry for star in stars}
        if stars != before.stars:
            turned = starred ^ {star.entry for star in before.stars}
            places = [place for place, number in enumerate(log.numbers) if number in turned or place in places]
        return [
            entry_panel(self._game, log[at], view, tools=tools, starred=log.numbers[at] in starred) for at in places
        ]


def _member(name: str, value: str) -> str:
    return to_json({name: value}).decode()[1:-1]
