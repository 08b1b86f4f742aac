"""The panels that every game's pages have."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from homeroom.table.core.readers import SCREEN
from homeroom.table.game import Game
from homeroom.table.views.log import EntryView, Recent
from homeroom.table.views.panels import Panel, Section, Slot
from homeroom.table.views.seat import View
from homeroom.web.addresses import Address
from homeroom.web.drawing.cast_list import cut_up
from homeroom.web.drawing.episode import episode_panels
from homeroom.web.drawing.episode_stop import stop_dialog
from homeroom.web.drawing.gms_dialogs import GMS_DIALOGS, Invitation, invite_dialog, players_dialog
from homeroom.web.drawing.notebook import notebook_dialog, notebook_panel, previously_panel
from homeroom.web.drawing.rendering import prompt_template
from homeroom.web.drawing.screen import screen_panels
from homeroom.web.drawing.stage import stage_panels
from homeroom.web.drawing.stage_dialogs import stage_dialog
from homeroom.web.drawing.threads import thread_dialog, threads_panel

_NO_LOG = Recent()

entry_id = "entry-{}".format


def panels(game: Game[Any], view: View) -> Iterable[Panel | Section]:
    """All but the log's entries and the open dialog."""
    first = [*_prompts(game, view), *_latest(game, view)]
    if view.me.id == SCREEN:
        first += [faces_panel(view), *screen_panels(view, game.stage(view), _eyes(view))]
        return episode_panels(view, view.episode, game.stage(view), first) if view.episode else first
    steady, last = game.between_rolls(view).but(log=_NO_LOG), game.roll_panels(view)
    if view.episode and not view.desk:
        return episode_panels(view, view.episode, game.stage(view), [*first, *_between_rolls(game, steady), *last])
    return [*first, Section(_between_rolls, (game, steady)), *last]


def _between_rolls(game: Game[Any], view: View) -> Iterator[Panel]:
    is_gm = view.me.is_gm
    yield faces_panel(view)
    yield from stage_panels(view, game.stage(view), _eyes(view))
    if not view.desk:
        yield from _players(view)
    yield from (*previously_panel(view), notebook_panel(view, _eyes(view)), threads_panel(view))
    yield from (cut_up(panel, view) if panel.template == "cast_list.html" else panel for panel in game.panels(view))
    if ties := tuple(tie for tie in view.notebook.ties if tie.mine):
        yield Panel("side", "my-people", "panels/my_people.html", {"ties": ties})
    safety = {"boundaries": view.boundaries, "can_lift": is_gm or view.has_no_gm}
    yield Panel("menu" if is_gm else "tools", "safety", "panels/safety.html", safety)
    if ending := view.moves_of("end_session"):
        yield Panel("menu", "last-in-menu", "stage/last_in_menu.html", {"moves": ending})


def faces_panel(view: View) -> Panel:
    portraits = tuple(one for one in view.pictures if one.character)
    context = {"faces": view.faces, "portraits": portraits, "eyes": _eyes(view) if portraits else ""}
    return Panel("dialogs", "portraits", "panels/portraits.html", context)


def _prompts(game: Game[Any], view: View) -> Iterator[Panel]:
    """Those that wait for this seat come first."""
    for prompt in sorted(view.prompts, key=lambda prompt: not prompt.mine):
        context = {"prompt": prompt, "is_gm": view.me.is_gm, "session": view.play.session, "has_no_gm": view.has_no_gm}
        basis = game.preview_basis(view) if any(option.preview for option in prompt.options) else None
        slot: Slot = "alerts" if prompt.kind == "paused" else "prompts"
        yield Panel(slot, f"prompt-{prompt.id}", prompt_template(game, prompt.kind), context, basis)


def entry_panel(
    game: Game[Any], entry: EntryView, view: View, *, tools: Mapping[str, str], starred: bool = False
) -> Panel:
    is_gm = view.me.is_gm
    context = {"entry": entry, "lines": _lines(game, entry, is_gm), "is_gm": is_gm, "tools": tools, "live": True}
    context |= {"starred": starred, "has_no_gm": view.has_no_gm}
    return Panel("log", entry_id(entry.entry), "panels/entry.html", context)


def _lines(game: Game[Any], entry: EntryView, is_gm: bool) -> Panel:
    """Most of an entry, and the same in the log and as the latest roll, whoever may undo it."""
    gms_rules = is_gm and any(line.rule and line.rule not in game.players_rules for line in entry.lines)
    return Panel("", f"lines-{entry.entry}", "panels/lines.html", {"lines": entry.lines, "gms_rules": gms_rules})


def _eyes(view: View) -> str:
    """What an image's address must end with, if the browser's seat cookie alone doesn't say who is looking."""
    return f"?as={view.me.id}" if view.looked_through or view.me.id == SCREEN else ""


def _latest(game: Game[Any], view: View) -> Iterator[Panel]:
    newest, roll, is_gm = view.log.newest, view.log.last_roll, view.me.is_gm
    if roll:
        context = {"entry": roll, "lines": _lines(game, roll, is_gm), "is_gm": is_gm, "has_no_gm": view.has_no_gm}
        yield Panel("latest", f"latest-{roll.entry}", "panels/latest.html", context)
    if newest and newest is not roll and view.me.id != SCREEN:
        yield Panel("latest", "news", "panels/news.html", {"lines": newest.lines})


def _players(view: View) -> Iterator[Panel]:
    if view.play.session and not view.play.in_session:
        yield Panel("prompts", "session-over", "panels/session_over.html", {"session": view.play.session})
    if handouts := tuple(one for one in view.pictures if not one.character):
        yield Panel("tools", "handouts", "panels/handouts.html", {"handouts": handouts, "eyes": _eyes(view)})
    if view.has_no_gm:
        yield Panel("menu", "players-menu", "panels/players_menu.html", {})
    for back in view.moves_of("come_back"):
        yield Panel("alerts", "away", "panels/away.html", {"back": back})
    if any(prompt.kind == "claim" and prompt.mine for prompt in view.prompts):
        yield Panel("alerts", "knock", "panels/knock.html", {})
    journal = None if view.looked_through else view.journal
    yield Panel("tools", "my-seat", "panels/my_seat.html", {"me": view.me, "journal": journal})


def dialog(
    game: Game[Any],
    view: View,
    addresses: Sequence[Address],
    id: str,
    invitation: Callable[[], Invitation] | None = None,
) -> Panel | None:
    """One of those that are drawn only while they are open, if this seat has it."""
    if view.desk and id in GMS_DIALOGS:
        return GMS_DIALOGS[id](view, view.desk, addresses)
    if view.has_no_gm and view.me in view.players:
        if id == "players":
            return players_dialog(view)
        if id == "invite" and invitation:
            return invite_dialog(view, invitation())
    if view.episode and (found := stop_dialog(view, view.episode, id)):
        return found
    if found := notebook_dialog(view, id) or thread_dialog(game, view, _eyes(view), id):
        return found
    if view.desk and (found := stage_dialog(game, view, view.desk, id)):
        return found
    return next((panel for panel in game.dialogs(view) if panel.slot == "dialogs" and panel.id == id), None)
