"""Which panel is in which slot of a page, and which of them differ from the page before."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from homeroom.table.views.panels import Each, Panel, Section
from homeroom.web.drawing.drawings import alike

Part = Panel | Each | Section


@dataclass(slots=True)
class Changes:
    drawn: list[Panel] = field(default_factory=list)
    """Those that have to be drawn. Each comes before those inside it."""
    stale: list[str] = field(default_factory=list)
    """Those that look the same, but whose previews may not."""


@dataclass(slots=True)
class Layout:
    odds_shown: bool = True
    slots: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """With those of its sections."""
    panels: dict[str, Panel] = field(default_factory=dict)
    lists: dict[str, Each] = field(default_factory=dict)
    sections: dict[object, tuple[Section, "Layout"]] = field(default_factory=dict)

    def add(self, parts: Iterable[Part], before: "Layout", changes: Changes) -> None:
        for part in parts:
            if isinstance(part, Panel):
                self._add_panel(part, before, changes)
            elif isinstance(part, Each):
                self._add_list(part, before, changes)
            else:
                self._add_section(part, before, changes)

    def slots_changed_since(self, before: "Layout") -> dict[str, tuple[str, ...]]:
        had = before.slots
        moved = {slot: ids for slot, ids in self.slots.items() if ids is not (was := had.get(slot)) and ids != was}
        return moved | dict.fromkeys(sorted(had.keys() - self.slots.keys()), ())

    def _add_panel(self, panel: Panel, before: "Layout", changes: Changes) -> None:
        self.slots[panel.slot] = (*self.slots.get(panel.slot, ()), panel.id)
        self.panels[panel.id] = panel
        was = before.panels.get(panel.id)
        if was is None or not alike(panel, was):
            changes.drawn.append(panel)
        elif panel.basis != was.basis or self.odds_shown != before.odds_shown:
            changes.stale.append(panel.id)
        if panel.inside:
            self.add(panel.inside, before, changes)

    def _add_list(self, each: Each, before: "Layout", changes: Changes) -> None:
        was = before.lists.get(each.slot)
        self.lists[each.slot] = each
        if each == was:
            self.slots[each.slot] = before.slots[each.slot]
            return
        is_alike = was and was._replace(things=()) == each._replace(things=())
        shown = {thing.id: thing for thing in was.things} if was and is_alike else {}
        self.slots[each.slot] = tuple(map(each.id_of, each.things))
        changes.drawn += [
            each.panel(thing) for thing in each.things if (old := shown.get(thing.id)) is not thing and old != thing
        ]

    def _add_section(self, section: Section, before: "Layout", changes: Changes) -> None:
        was, laid_out = before.sections.get(section.make) or (None, Layout())
        if section != was:
            earlier, laid_out = laid_out, Layout(self.odds_shown)
            laid_out.add(section.parts(), earlier, changes)
        self.sections[section.make] = section, laid_out
        own, its = self.slots, laid_out.slots
        self.slots = own | its | {slot: ids + its[slot] for slot, ids in own.items() if slot in its}
