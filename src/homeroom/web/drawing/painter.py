"""Sending a browser only the panels that have changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from homeroom.table.core.readers import SCREEN
from homeroom.table.game import Game
from homeroom.table.views.log import Recent
from homeroom.table.views.notebook import Kept
from homeroom.table.views.panels import Each, Panel
from homeroom.table.views.seat import View
from homeroom.web.addresses import Address
from homeroom.web.drawing.drawings import Drawings, Versions, alike
from homeroom.web.drawing.gms_dialogs import Invitation
from homeroom.web.drawing.panels import dialog, entry_id, entry_panel, panels

FIRST_ENTRIES_IN_AN_EPISODE = 10
"""A page that has just opened is sent no more of the log, since the telling has the same words."""


@dataclass
class _Page:
    panels: dict[str, Panel] = field(default_factory=dict)
    lists: dict[str, Each] = field(default_factory=dict)
    slots: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    log: Recent = field(default_factory=Recent)
    tools: Mapping[str, str] = field(default_factory=dict)
    stars: Sequence[Kept] = ()
    odds_shown: bool = True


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
        self._page, self._log_start = _Page(), 0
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

    def parts(self, view: View) -> Iterable[Panel | Each]:
        return panels(self._game, view)

    def open_dialog(self, view: View) -> Panel | None:
        return dialog(self._game, view, self._addresses, self._dialog, self._invitation)

    def pieces(self, view: View) -> Iterator[str]:
        """The message, if there is one, a panel at a time. A panel comes before those inside it."""
        before, page = self._page, _Page(odds_shown=view.odds_shown)
        changed: list[Panel] = []
        stale: list[str] = []
        self._lay_out(self.parts(view), page, changed, stale)
        wrapper = f"panel-{self._dialog}"
        if self._dialog and (found := self.open_dialog(view)):
            self._lay_out([found._replace(slot="", id=wrapper)], page, changed, stale)
            del page.slots[""]
        if self.has_log and view.me.id != SCREEN:
            changed += self._changed_entries(view, page)
        moved = {slot: ids for slot, ids in page.slots.items() if ids != before.slots.get(slot)}
        rest: dict[str, object] = {
            "slots": moved | {slot: [] for slot in before.slots if slot not in page.slots},
            "stale": stale,
            "opened": self._dialog if self._just_opened else None,
            # The first message says whose page it is, so that the browser keeps each seat's drafts apart.
            "seat": None if before.panels else view.me.id,
        }
        gone = wrapper in before.panels and wrapper not in page.panels
        self._page, self._just_opened = page, False
        if not (changed or gone or any(rest.values())):
            return
        yield f'{to_json(rest).decode()[:-1]},"panels":{{'
        held: list[Versions] = []
        comma = ""
        if gone:
            yield _member(wrapper, "")
            comma = ","
        for panel in changed:
            yield comma + _member(panel.id, self._drawings.html(self._game, view.table, panel, held))
            comma = ","
        self._held = held
        yield "}}"

    def _lay_out(self, parts: Iterable[Panel | Each], page: _Page, changed: list[Panel], stale: list[str]) -> None:
        for part in parts:
            if isinstance(part, Each):
                changed += self._changed_in(part, page)
                continue
            page.slots[part.slot].append(part.id)
            page.panels[part.id] = part
            before = self._page.panels.get(part.id)
            if before is None or not alike(part, before):
                changed.append(part)
            elif part.basis != before.basis or page.odds_shown != self._page.odds_shown:
                stale.append(part.id)
            if part.inside:
                self._lay_out(part.inside, page, changed, stale)

    def _changed_in(self, each: Each, page: _Page) -> list[Panel]:
        before = self._page.lists.get(each.slot)
        page.lists[each.slot] = each
        if each == before:
            page.slots[each.slot] = self._page.slots[each.slot]
            return []
        is_alike = before and before._replace(things=()) == each._replace(things=())
        shown = {thing.id: thing for thing in before.things} if before and is_alike else {}
        page.slots[each.slot] = [*map(each.id_of, each.things)]
        return [
            each.panel(thing) for thing in each.things if (was := shown.get(thing.id)) is not thing and was != thing
        ]

    def _changed_entries(self, view: View, page: _Page) -> list[Panel]:
        if view.episode and not view.desk and not self._page.panels:
            self._log_start = min(view.log.numbers[-FIRST_ENTRIES_IN_AN_EPISODE:], default=0)
        log = page.log = view.log.since(self._log_start)
        tools = page.tools = self._game.entry_tools(view)
        page.slots["log"] = [*map(entry_id, log.numbers)]
        before = set(self._page.log.encoded if tools == self._page.tools else ())
        page.stars = view.notebook.stars
        starred = {star.entry for star in page.stars}
        turned = starred ^ {star.entry for star in self._page.stars}
        return [
            entry_panel(self._game, log[place], view, tools=tools, starred=number in starred)
            for place, (number, text) in enumerate(zip(log.numbers, log.encoded, strict=True))
            if text not in before or number in turned
        ]


def _member(name: str, value: str) -> str:
    return to_json({name: value}).decode()[1:-1]
