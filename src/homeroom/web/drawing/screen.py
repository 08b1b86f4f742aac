"""The panels of the TV, which has what everyone knows and no controls."""

from collections.abc import Iterator

from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import remembered
from homeroom.table.core.wording import labelled
from homeroom.table.tools.undo import UNDO_LABELS
from homeroom.table.views.characters import StageView
from homeroom.table.views.log import LineView
from homeroom.table.views.notebook import NotebookView
from homeroom.table.views.pages import Kept, Page
from homeroom.table.views.panels import Panel, Stage
from homeroom.table.views.seat import View
from homeroom.web.drawing.former_names import former_names
from homeroom.web.drawing.notebook import loose_readings, series_name

MOST_NOTES, MOST_LINES = 60, 4


def screen_panels(view: View, stage: Stage, eyes: str) -> Iterator[Panel]:
    assert isinstance(view.play, StageView)
    notebook, figures = view.notebook, view.play.figures
    place = {"scene": view.scene, "text": view.scene_text, "name": series_name(view), "previously": view.previously}
    yield Panel("scene", "place", "screen/place.html", place | {"in_session": view.play.in_session})
    if picture := next((one for one in view.pictures if one.id == view.on_show), None):
        yield Panel("feature", f"shown-{picture.id}", "screen/handout.html", {"picture": picture, "eyes": eyes})
    for choice in (choice for choice in notebook.choices if choice.chosen is None):
        yield Panel("feature", f"choice-{choice.id}", "screen/choice.html", {"choice": choice, "seats": view.seats})
    turns = {"have_acted": stage.have_acted, "acting": stage.acting}
    once = former_names(notebook, view.scene, view.scene_text)
    for slot, is_npc in (("stage", True), ("party", False)):
        if some := tuple(figure for figure in figures if figure.is_npc == is_npc):
            yield Panel(slot, f"figures-{slot}", "panels/figures.html", {"figures": some, "once": once, **turns})
    newest = view.log.newest if view.log.newest is not view.log.last_roll else None
    lines = newest.lines if newest and all(line.kind != "scene" for line in newest.lines) else ()
    if said := tuple(line for line in lines if not (_shown_elsewhere(line, notebook) or _is_an_undo(line))):
        yield Panel("latest", "said", "screen/said.html", {"lines": said[:MOST_LINES]})
    if notebook.clocks:
        yield Panel("notebook", "clocks", "screen/clocks.html", {"clocks": notebook.clocks})
    if notes := _latest_notes(notebook, {figure.id for figure in figures}):
        yield Panel("notebook", "shared-notes", "screen/notebook.html", {"notes": notes})


def _shown_elsewhere(line: LineView, notebook: NotebookView) -> bool:
    dials = tuple(labelled(clock.title, f"{clock.filled} of {clock.segments}") for clock in notebook.clocks)
    return line.kind == "note" or bool(line.picture) or (line.kind == "plain" and line.text.endswith(dials))


def _is_an_undo(line: LineView) -> bool:
    """It is no part of the story, and would stay up until someone next spoke."""
    return line.kind == "plain" and line.label in UNDO_LABELS


@remembered
def _latest_notes(notebook: NotebookView, here: set[str]) -> list[Page]:
    """Someone on the stage is left out, unless something is known of them. An open thread is never too old."""
    pages = [page for page in notebook.pages if page.text or page.facts or page.character not in here]
    jotted = [Kept(entry=note.entry, text=f"{note.by}: {note.text}", private=False) for note in notebook.jottings]
    starred = [kept.but(text=f"★ {kept.text}") for kept in notebook.stars]
    for kept in (*notebook.findings, *loose_readings(notebook), *jotted, *starred):
        pages.append(Page(id="", kind="note", title="", facts=(kept,), entry=kept.entry))
    for choice in notebook.choices:
        if choice.chosen is not None:
            made = Kept(entry=choice.entry, text=f"{choice.text} → {choice.options[choice.chosen]}", private=False)
            came_of_it = [made.but(text=unlinked(choice.came_of_it))] if choice.came_of_it else []
            pages.append(Page(id="", kind="note", title="", facts=(made, *came_of_it), entry=choice.entry))
    pages.sort(key=lambda page: -page.entry)
    return [*pages[:MOST_NOTES], *(page for page in pages[MOST_NOTES:] if page.kind == "thread" and not page.closed)]
