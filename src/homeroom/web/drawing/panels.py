"""The panels that every game's pages have."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from homeroom.table.core.state import SCREEN
from homeroom.table.game import Game
from homeroom.table.views.characters import StageView
from homeroom.table.views.log import EntryView
from homeroom.table.views.panels import Panel, Slot
from homeroom.table.views.seat import Desk, View
from homeroom.web.addresses import THIS_COMPUTER, Address
from homeroom.web.drawing.rendering import prompt_template

_HEADINGS = ("heading", "scene", "session")


def panels(game: Game[Any], view: View, addresses: Sequence[Address]) -> Iterator[Panel]:
    """All but the log's entries."""
    is_gm = view.me.is_gm
    yield from _prompts(game, view)
    scene = {"scene": view.scene, "is_gm": is_gm, "rolls_held": view.rolls_held, "odds_shown": view.odds_shown}
    yield Panel("scene", "scene-title", "panels/scene.html", scene)
    yield from _latest(view)
    if portraits := tuple(one for one in view.pictures if one.character):
        yield Panel("dialogs", "portraits", "panels/portraits.html", {"portraits": portraits, "eyes": _eyes(view)})
    if view.me.id == SCREEN:
        assert isinstance(view.play, StageView)
        yield Panel("stage", "figures", "panels/figures.html", {"figures": view.play.figures})
        return
    yield from _gms(view, view.desk, addresses) if view.desk else _players(view)
    yield Panel("tools", "safety", "panels/safety.html", {"boundaries": view.boundaries, "is_gm": is_gm})
    yield from game.panels(view)
    yield Panel("talk", "talk", "panels/talk.html", {"me": view.me, "seats": view.seats})


def _prompts(game: Game[Any], view: View) -> Iterator[Panel]:
    """Those that wait for this seat come first."""
    for prompt in sorted(view.prompts, key=lambda prompt: not prompt.mine):
        context = {"prompt": prompt, "is_gm": view.me.is_gm, "session": view.play.session}
        basis = game.preview_basis(view) if any(option.preview for option in prompt.options) else None
        slot: Slot = "alerts" if prompt.kind == "paused" else "prompts"
        yield Panel(slot, f"prompt-{prompt.id}", prompt_template(game, prompt.kind), context, basis)


def entry_panel(entry: EntryView, *, is_gm: bool, tools: Mapping[str, str]) -> Panel:
    context = {"entry": entry, "is_gm": is_gm, "tools": tools, "live": True}
    return Panel("log", entry_id(entry.entry), "panels/entry.html", context)


def entry_id(number: int) -> str:
    return f"entry-{number}"


def _eyes(view: View) -> str:
    """What an image's address must end with, if the browser's seat cookie alone doesn't say who is looking."""
    return f"?as={view.me.id}" if view.looked_through or view.me.id == SCREEN else ""


def _latest(view: View) -> Iterator[Panel]:
    if picture := next((one for one in view.pictures if one.id == view.on_show), None):
        yield Panel("latest", f"shown-{picture.id}", "panels/shown.html", {"picture": picture, "eyes": _eyes(view)})
    since_heading = takewhile(lambda entry: entry.lines[0].kind not in _HEADINGS, reversed(view.log))
    if latest := next((entry for entry in since_heading if entry.has_dice), None):
        yield Panel("latest", f"latest-{latest.entry}", "panels/latest.html", {"entry": latest, "is_gm": view.me.is_gm})
    if view.log and view.log[-1] != latest:
        yield Panel("latest", "news", "panels/news.html", {"entry": view.log[-1]})


def _players(view: View) -> Iterator[Panel]:
    if view.play.session and not view.play.in_session:
        yield Panel("prompts", "session-over", "panels/session_over.html", {"session": view.play.session})
    if handouts := tuple(one for one in view.pictures if not one.character):
        yield Panel("tools", "handouts", "panels/handouts.html", {"handouts": handouts, "eyes": _eyes(view)})
    journal = None if view.looked_through else view.journal
    yield Panel("tools", "my-seat", "panels/my_seat.html", {"me": view.me, "journal": journal})


def _gms(view: View, desk: Desk, addresses: Sequence[Address]) -> Iterator[Panel]:
    players = view.players
    invite = {
        "addresses": addresses,
        "invite": desk.invite,
        "screen": desk.screen,
        "unreachable": all(one.label == THIS_COMPUTER for one in addresses),
        "nobody_yet": not desk.online,
        "players": players,
    }
    if desk.scenes:
        yield Panel(
            "scene",
            "running",
            "panels/running.html",
            {"scenes": desk.scenes, "running": desk.running, "notes": desk.notes[:1]},
        )
    yield Panel("dialogs", "panel-invite", "panels/invite.html", invite)
    yield Panel("dialogs", "panel-seats", "panels/seats.html", {"players": players, "online": desk.online})
    yield Panel("desk", "desk-cards", "panels/notes.html", {"notes": desk.notes, "players": players})
    yield Panel("desk", "desk-scenes", "panels/scenes.html", {"scenes": desk.scenes})
    yield Panel("desk", "desk-pictures", "panels/pictures.html", {"pictures": desk.pictures, "players": players})
    yield Panel("desk", "desk-files", "panels/files.html", {})
