"""What each of a seated player's controls does."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from pydantic import JsonValue

from homeroom.discord import case, reading
from homeroom.discord.form_drawing import asking, drawn
from homeroom.discord.forms import Form
from homeroom.discord.lines import as_messages, private_lines
from homeroom.discord.messages import Done, Message, Route, reasons, stale, turned_to
from homeroom.discord.panel import panel
from homeroom.discord.players import Player
from homeroom.host import keys
from homeroom.table.core.model import stamp
from homeroom.table.core.refusal import Refusal
from homeroom.table.views.log import entry_view


class Press(NamedTuple):
    route: Route
    picked: str = ""
    typed: Mapping[str, str] = {}


def send(player: Player, id: str, fields: Mapping[str, JsonValue]) -> list[Message]:
    """Returns what came of it that its sender won't read in the channel."""
    before = max(player.view.log.numbers, default=0)
    entry = player.table.run(player.member.holder, player.command(id, fields))
    if entry.number <= before:
        raise Refusal("already_done", "That has been done already.")
    if (seen := entry_view(entry, player.seat.id)) is None:
        return []
    return as_messages(private_lines(seen) if player.in_channel else seen.lines)


def pause(player: Player) -> Done:
    """It has no id and no form, so nothing that is stored says who did."""
    send(player, "pause", {"type": "pause"})
    return Done([Message(text="The pause card is up. Nobody at the table is told who raised it.")], play_on=False)


def _shown(form: Form, turned: Mapping[int, int] | None = None) -> Message:
    form.keep()
    return drawn(form, turned)


def _submit(form: Form, agreed_to: str = "") -> Done | Message:
    """A question is asked again rather than stored, so a yes counts only for the very one that was shown."""
    if form.problems or form.missing:
        return _shown(form)
    player = form.player
    try:
        messages = send(player, form.id, form.fields)
    except Refusal as refusal:
        if refusal.code in ("already_done", "id_reused"):
            raise stale() from None
        if refusal.confirm and not refusal.overrules:
            if stamp(refusal.confirm) == agreed_to:
                return _submit(form.but(confirm=(*form.draft.confirm, refusal.confirm)))
            form.keep()
            return asking(form, refusal)
        if not form.draft.option.inputs:
            raise
        return _shown(replace(form, problems=reasons(refusal)))
    form.drop()
    return Done(messages)


def _take(player: Player, press: Press) -> Done | Message:
    form = Form.begin(player, *press.route.details)
    return _shown(form) if form.draft.option.inputs or form.draft.option.preview else _submit(form)


def _pick_option(player: Player, press: Press) -> Message:
    """A menu may have had to shorten the label, so the option is shown in full before it is sent."""
    showing, token = press.route.details
    if (page := turned_to(press.picked)) is not None:
        return panel(player, showing, {press.route.verb: page})
    return _shown(Form.begin(player, press.picked, token))


def _pick_prompt(player: Player, press: Press) -> Message:
    page = turned_to(press.picked)
    return panel(player, press.picked) if page is None else panel(player, turned={"prompts": page})


def _pick_card(player: Player, press: Press) -> Message:
    page = turned_to(press.picked)
    return reading.read(player, press.picked) if page is None else reading.read(player, "notebook", 0, {"cards": page})


def _tick(player: Player, press: Press) -> Message:
    question, page = press.route.details
    if (turned := turned_to(press.picked)) is not None:
        return reading.read(player, "notebook", int(page), {question: turned})
    send(player, keys.new_id(), case.ticking(player, question, press.picked))
    return reading.read(player.afresh(), "notebook", int(page))


def _form(player: Player, press: Press) -> Form:
    return Form.resume(player, press.route.details[0])


def _set(player: Player, press: Press) -> Message:
    form, place = _form(player, press), int(press.route.details[1])
    if place >= len(form.draft.option.inputs):
        raise stale()
    page = turned_to(press.picked)
    return _shown(form.picking(place, press.picked)) if page is None else _shown(form, {place: page})


VERBS: Mapping[str, Callable[[Player, Press], Done | Message]] = {
    "play": lambda player, press: Done(),
    "panel": lambda player, press: panel(player),
    "pause": lambda player, press: pause(player),
    "take": _take,
    "moves": _pick_option,
    "answers": _pick_option,
    "prompts": _pick_prompt,
    "set": _set,
    "typed": lambda player, press: _shown(_form(player, press).typing(press.typed)),
    "page": lambda player, press: _shown(_form(player, press).but(page=int(press.route.details[1]))),
    "instead": lambda player, press: _shown(_form(player, press).another_way()),
    "send": lambda player, press: _submit(_form(player, press)),
    "yes": lambda player, press: _submit(_form(player, press), press.route.details[1]),
    "read": lambda player, press: reading.read(player, press.route.details[0], int(press.route.details[1])),
    "cards": _pick_card,
    "tick": _tick,
    "log": lambda player, press: reading.log(player, press.route.details[0], int(press.route.details[1])),
}
