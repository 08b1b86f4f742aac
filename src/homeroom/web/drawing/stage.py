"""The stage that every game shares: the place, who is there, and what the GM has ready."""

from collections.abc import Iterator, Sequence

from homeroom.table.core.model import remembered
from homeroom.table.views.characters import Figure, Named
from homeroom.table.views.desk import Desk, NoteView, SceneView, with_peoples_cards
from homeroom.table.views.notebook import NotebookView, Student, TieView, ties_by_name
from homeroom.table.views.pages import Page
from homeroom.table.views.panels import TO_TELL, Panel, Stage
from homeroom.table.views.seat import View
from homeroom.web.drawing.former_names import former_names
from homeroom.web.drawing.stage_dialogs import vague_links
from homeroom.web.drawing.stage_mystery import cards_on_stage, episode_for_the_gm, scenes_to_pick


def stage_panels(view: View, stage: Stage, eyes: str) -> Iterator[Panel]:
    desk = view.desk
    place = {"scene": view.scene, "text": view.scene_text, "is_gm": view.me.is_gm, "rolls_held": view.rolls_held}
    yield Panel("scene", "place", "stage/place.html", {**place, "clocks": () if desk else view.notebook.clocks})
    if picture := next((picture for picture in view.pictures if picture.id == view.on_show), None):
        yield Panel("scene", f"shown-{picture.id}", "panels/shown.html", {"picture": picture, "eyes": eyes})
    own = {voice.id for voice in stage.voices}
    figures = [figure for figure in stage.figures if figure.is_npc or not (desk or figure.id in own)]
    faces = [(figure.id, figure.name, figure.is_npc, figure.condition) for figure in figures]
    dice = "fight" if stage.dice_are_out else "asked" if stage.roll_is_asked_for else ""
    context = {"faces": faces, "is_gm": view.me.is_gm, "dice": dice}
    context["once"] = former_names(view.notebook, view.scene, view.scene_text)
    yield Panel("faces", "who-is-here", "stage/faces.html", context)
    if desk:
        cards = cards_on_stage(
            desk, tuple(figure.name for figure in figures), view.episode.title if view.episode else None
        )
        ends = {figure.id for figure in figures} | {card.id for card, _ in cards.values() if card}
        ties = _ties_by_end(desk, ends, view.notebook.students, stage.voices)
        for figure in figures:
            card, part = cards[figure.name]
            tied = [*ties.get(figure.id, ()), *(ties.get(card.id, ()) if card else ())]
            context = {"id": figure.id, "name": figure.name, "card": card, "part": part, "ties": tied}
            context |= {
                "can_speak": figure.id in own,
                "has_dossier": stage.has_dossiers,
                "alias": desk.aliases.get(figure.id),
            }
            yield Panel("spotlight", f"spot-{figure.id}", "stage/gms_card.html", context)
    else:
        yield from (_known(figure, view.notebook) for figure in figures)
    if desk:
        yield from _gms(view, desk)
    seats = view.players if view.has_no_gm else view.seats
    hearers = [(seat.id, seat.name) for seat in seats if seat.id != view.me.id]
    voices = with_peoples_cards(desk, stage.voices) if desk else stage.voices
    talk = {"me": view.me, "hearers": hearers, "voices": voices, "session": view.play.session}
    yield Panel("talk", "talk", "panels/talk.html", talk | {"has_no_gm": view.has_no_gm})


@remembered
def _ties_by_end(
    desk: Desk, ends: set[str], students: Sequence[Student], npcs: Sequence[Named]
) -> dict[str, list[TieView]]:
    """Those with one of the `ends`. The secret ones too, under true names."""
    if not (ties := [tie for tie in desk.ties if tie.source in ends or tie.target in ends]):
        return {}
    names = {student.id: student.name for student in students} | {npc.id: npc.name for npc in npcs}
    names |= {card.id: card.title for card in desk.notes}
    found: dict[str, list[TieView]] = {}
    for tie in (tie for tie in ties if tie.source in names and tie.target in names):
        source, target, secret = names[tie.source], names[tie.target], tie.known_to is not None
        named = TieView(id=tie.id, source=source, words=tie.words, target=target, secret=secret, mine=True)
        for end in (tie.source, tie.target):
            found.setdefault(end, []).append(named)
    return found


@remembered
def _pages(notebook: NotebookView) -> dict[str | None, Page]:
    return {page.character: page for page in notebook.pages}


def _known(figure: Figure, notebook: NotebookView) -> Panel:
    ties = ties_by_name(notebook).get(figure.name, [])
    page = _pages(notebook).get(figure.id)
    context = {"id": figure.id, "name": figure.name, "looks": figure.looks, "page": page, "ties": ties}
    return Panel("spotlight", f"spot-{figure.id}", "stage/known.html", context)


@remembered
def _running_and_next(desk: Desk) -> tuple[SceneView | None, SceneView | None, NoteView | None]:
    """Before the first prepared scene, the first card stands in for its notes: a pack's says how to begin."""
    now = next((scene for scene in desk.scenes if scene.id == desk.running), None)
    upcoming = next((scene for scene in desk.scenes if not scene.played), None)
    first = next((note for note in desk.notes if not note.from_play), None)
    is_fresh = desk.scenes and not any(scene.played for scene in desk.scenes)
    return now, upcoming, first if is_fresh and first and first.kind == "note" else None


def _gms(view: View, desk: Desk) -> Iterator[Panel]:
    now, upcoming, opening = _running_and_next(desk)
    script: dict[str, object] = {"now": now, "next": upcoming, "opening": opening, "to_tell": view.moves_of(*TO_TELL)}
    players = {seat.id: seat.name for seat in view.players}
    script |= {"can_pick": bool(scenes_to_pick(desk)), "players": players, "known_to": desk.known_to}
    outdated = [note.heading for note in desk.notes if note.id in desk.outdated] if desk.outdated else []
    script |= {"aliases": desk.aliases, "outdated": outdated, "vague": vague_links(view, desk)}
    yield Panel("script", "script", "stage/script.html", script)
    if view.episode and view.episode.status == "playing":
        yield from episode_for_the_gm(desk, view.episode)
    if desk.clocks:
        yield Panel("tools", "ticking", "stage/clocks.html", {"clocks": desk.clocks})
    yield Panel("menu", "gms-menu", "stage/menu.html", {"rolls_held": view.rolls_held, "odds_shown": view.odds_shown})
