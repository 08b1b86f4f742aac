"""From messages as plain data to discord.py's objects, within Discord's limits."""

import io
from collections.abc import Iterator, Mapping
from typing import Any

import discord
from discord import ui

from homeroom.discord.messages import LONGEST_BUTTON, Dialog, Menu, Message
from homeroom.discord.text import LONGEST_MESSAGE, fitted, length, pages

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, read_message_history=True
)

_LONGEST_HINT, _LONGEST_TITLE, _LONGEST_SMALL_PRINT, _LONGEST_TYPED = 150, 45, 100, 4000
_IN_THE_FILE = "\n-# That is too long for one message. All of it is in the file."


def content(message: Message) -> str:
    if length(message.text) <= LONGEST_MESSAGE:
        return message.text
    return pages(message.text, LONGEST_MESSAGE - len(_IN_THE_FILE))[0] + _IN_THE_FILE


def files(message: Message, image: bytes | None) -> list[discord.File]:
    found = [discord.File(io.BytesIO(image), "picture.webp")] if image else []
    if length(message.text) > LONGEST_MESSAGE:
        found.append(discord.File(io.BytesIO(message.text.encode()), "in-full.md"))
    return found


def mentions(message: Message) -> discord.AllowedMentions:
    users = [discord.Object(user) for user in message.pings]
    return discord.AllowedMentions(everyone=False, users=users or False, roles=False, replied_user=False)


def view(message: Message) -> ui.View:
    drawn = ui.View(timeout=None)
    for number, row in enumerate(message.rows):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(
                    label=item.label, value=item.value, description=item.more or None, default=item.chosen
                )
                for item in row.choices
            ]
            hint = fitted(row.hint, _LONGEST_HINT)
            drawn.add_item(ui.Select(custom_id=str(row.route), placeholder=hint, options=options, row=number))
            continue
        for button in row:
            style = discord.ButtonStyle.primary if button.main else discord.ButtonStyle.secondary
            label, id = fitted(button.label, LONGEST_BUTTON), str(button.route)
            drawn.add_item(ui.Button(label=label, custom_id=id, style=style, disabled=button.disabled, row=number))
    # The library would keep a running view in memory for good. Ours are answered from their ids.
    drawn.stop()
    return drawn


def modal(dialog: Dialog) -> ui.Modal:
    drawn = ui.Modal(title=fitted(dialog.title, _LONGEST_TITLE), custom_id=str(dialog.route))
    for box in dialog.boxes:
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=box.id,
            style=discord.TextStyle.paragraph if box.is_long else discord.TextStyle.short,
            default=box.text or None,
            placeholder=fitted(box.hint, _LONGEST_SMALL_PRINT) if box.hint else None,
            required=False,
            max_length=_LONGEST_TYPED,
        )
        in_full = fitted(box.label, _LONGEST_SMALL_PRINT) if length(box.label) > _LONGEST_TITLE else None
        drawn.add_item(ui.Label(text=fitted(box.label, _LONGEST_TITLE), description=in_full, component=field))
    drawn.stop()
    return drawn


def typed(part: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The id and the text of each box in a modal that has come back."""
    if "value" in part:
        yield part["custom_id"], part["value"] or ""
    for inner in [part["component"]] if "component" in part else part.get("components", ()):
        yield from typed(inner)
