"""A player's panel: how they are, what waits for them, and what they may start."""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from homeroom.discord import case
from homeroom.discord.messages import (
    LONGEST_BUTTON,
    MOST_ROWS,
    Button,
    Message,
    Route,
    Row,
    button_rows,
    choice,
    menu,
)
from homeroom.discord.players import Player
from homeroom.discord.text import bold, length, one_line, prose, quoted, stacked
from homeroom.table.core.model import stamp
from homeroom.table.views.prompts import Option, Prompt

_REASONS_SHOWN = 3


class Offer(NamedTuple):
    option: Option
    prompt: Prompt | None


def _keyed(options: Iterable[Option], prompt: Prompt | None = None) -> dict[str, Offer]:
    """A key stays the same for as long as its option means the same, whatever else happens at the table."""
    asked = prompt_key(prompt) if prompt else None
    return {
        stamp(json.dumps([asked, option.label, option.command, [field.name for field in option.inputs]])): Offer(
            option, prompt
        )
        for option in options
    }


def _moves(player: Player) -> dict[str, Offer]:
    builder = player.chat.builder(player.view)
    return _keyed([*player.view.moves, *([builder] if builder else [])])


def offers(player: Player) -> dict[str, Offer]:
    found = _moves(player)
    for prompt in player.view.prompts:
        found |= _keyed(prompt.options, prompt)
    return found


def prompt_key(prompt: Prompt) -> str:
    """One id can stand for one question after another."""
    return stamp(f"{prompt.id} {prompt.kind} {prompt.text}")


def prompt_text(prompt: Prompt) -> str:
    sign = "❓" if prompt.mine else "⏳"
    return stacked(f"{sign} {bold(prompt.text)}", quoted(prose(prompt.quote)), *map(one_line, prompt.details))


def _as_rows(player: Player, listed: Mapping[str, Offer], room: int, picking: Route, page: int | None) -> list[Row]:
    """Buttons if they fit and say enough, or else a menu. Each drawing has a token, so a double click happens once."""
    token, options = secrets.token_hex(4), {key: offer.option for key, offer in listed.items()}
    labels = [option.label for option in options.values()]
    rows = button_rows(
        [
            Button(label=option.label, route=player.route("take", key, token), main=option.main)
            for key, option in options.items()
        ]
    )
    are_clear = len(set(labels)) == len(labels) and not any(map(player.chat.about, options.values()))
    if len(rows) <= room and are_clear and all(length(label) <= LONGEST_BUTTON for label in labels):
        return rows
    choices = (
        choice(key, option.label, player.chat.about(option) or next((field.label for field in option.inputs), ""))
        for key, option in options.items()
    )
    hint = "Make a move…" if picking.verb == "moves" else "Answer…"
    return [menu(hint, picking._replace(details=(*picking.details, token)), choices, page)]


def answer_rows(player: Player, prompt: Prompt, room: int = MOST_ROWS, page: int | None = None) -> list[Row]:
    return _as_rows(player, _keyed(prompt.options, prompt), room, player.route("answers", prompt_key(prompt)), page)


def _situation(player: Player) -> str:
    view = player.view
    here = [
        figure.name if figure.condition == "fine" else f"{figure.name} ({figure.condition})"
        for figure in player.table.game.stage(view).figures
    ]
    return stacked(
        bold(" · ".join(filter(None, (view.name, view.scene)))),
        case.status(view.episode),
        *map(one_line, player.chat.vitals(view)),
        "" if player.has_character else "You have no character yet. Take one, or build your own.",
        f"-# Here: {one_line(', '.join(here))}" if here else "",
        "" if player.in_channel else f"-# The story goes on in <#{player.link.channel}>",
        "-# You are marked away. Come back with /away." if view.me.away else "",
        player.link.trouble and f"⚠️ {one_line(player.link.trouble)}",
    )


def _why_not(player: Player) -> str:
    reasons = list(dict.fromkeys(move.why_not for move in player.view.unavailable))
    return stacked(*(f"-# {one_line(reason)}" for reason in reasons[:_REASONS_SHOWN]))


def _tools(player: Player) -> Row:
    return (
        Button(label="Refresh", route=player.route("play")),
        Button(label="Sheet", route=player.route("read", "sheet", 0)),
        Button(label="Notebook", route=player.route("read", "notebook", 0)),
        Button(label="Log", route=player.route("log", "", 0)),
        Button(label="Pause", route=player.route("pause")),
    )


def panel(player: Player, showing: str = "", turned: Mapping[str, int] | None = None) -> Message:
    """It has one prompt at a time. `turned` is the page that a long menu has been turned to, by the menu's verb."""
    turned = turned or {}
    prompts: Sequence[Prompt] = sorted(
        player.view.prompts, key=lambda prompt: (not prompt.mine, prompt.kind != "paused")
    )
    prompt = next((waiting for waiting in prompts if prompt_key(waiting) == showing), prompts[0] if prompts else None)
    answers = [(option.command, option.inputs) for option in prompt.options] if prompt else []
    moves = {
        key: move for key, move in _moves(player).items() if (move.option.command, move.option.inputs) not in answers
    }
    showing = prompt_key(prompt) if prompt else ""
    last = [_tools(player)]
    if others := [other for other in prompts if other is not prompt]:
        choices = (choice(prompt_key(other), other.text, "For you" if other.mine else "") for other in others)
        last.insert(0, menu(f"{len(others)} more waiting…", player.route("prompts"), choices, turned.get("prompts")))
    room = MOST_ROWS - len(last)
    rows = answer_rows(player, prompt, room - bool(moves), turned.get("answers")) if prompt else []
    rows += _as_rows(player, moves, room - len(rows), player.route("moves", showing), turned.get("moves"))
    idle = "" if prompts or moves else "Nothing waits for you. You can /say something, or /roll."
    text = stacked(_situation(player), prompt_text(prompt) if prompt else idle, _why_not(player))
    return Message(text=text, rows=(*rows, *last))
