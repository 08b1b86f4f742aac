"""Answering an interaction: acknowledged at once, worked out in a thread, and seen only by whoever made it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Any

import discord

from homeroom.discord import reading, seating, wire
from homeroom.discord.buttons import VERBS, Press
from homeroom.discord.delivery import OUTAGE, Courier
from homeroom.discord.form_drawing import dialog
from homeroom.discord.forms import stored
from homeroom.discord.messages import Dialog, Done, Message, Route, play_button, reasons, stale, without_picture
from homeroom.discord.panel import panel
from homeroom.discord.players import Visitor, image_for
from homeroom.discord.text import one_line, stacked
from homeroom.host.host import Host
from homeroom.store.database import StoreError
from homeroom.table.core.refusal import Refusal, Unavailable, Unidentified

logger = logging.getLogger(__name__)

Work = Callable[[Visitor], Done | Message]

PATIENCE_SECONDS = 2.0
"""For what has to come before the first answer, which Discord wants within three."""
_CHANNEL_FIRST_SECONDS = 4.0
"""How long a fresh panel waits for the channel, so as to end up beneath what has just happened."""

_FOR_ANYONE: dict[str, Callable[[Visitor, Press], Done | Message]] = {
    "join": lambda visitor, press: seating.join(visitor),
    "seats": lambda visitor, press: seating.seats(visitor),
    "claim": lambda visitor, press: seating.claim(visitor, press.picked),
    "withdraw": lambda visitor, press: seating.withdraw(visitor),
}


class _Reply:
    def __init__(self, interaction: discord.Interaction, visitor: Visitor, *, is_own_message: bool) -> None:
        self._interaction, self._visitor = interaction, visitor
        self._is_own_message = is_own_message
        """It came from a message of the player's own, which can be changed, and not from a command or a notice."""
        self._is_thinking = not is_own_message
        self._is_ephemeral = visitor.channel is not None

    async def acknowledge(self) -> None:
        if not self._interaction.response.is_done():
            await self._interaction.response.defer(ephemeral=self._is_ephemeral, thinking=self._is_thinking)

    def _image(self, picture: str) -> bytes | None:
        player = self._visitor.player()
        return image_for(player.table, player.member.holder, picture)

    async def show(self, message: Message) -> None:
        """In place of the message that it came from."""
        await self._put(message, in_place=True)

    async def add(self, message: Message) -> None:
        await self._put(message, in_place=self._is_thinking)

    async def _put(self, message: Message, *, in_place: bool) -> None:
        image = await asyncio.to_thread(self._image, message.picture) if message.picture else None
        content, view, files = wire.content(message), wire.view(message), wire.files(message, image)
        try:
            if in_place:
                await self._interaction.edit_original_response(content=content, view=view, attachments=files)
            else:
                await self._interaction.followup.send(content, view=view, files=files, ephemeral=self._is_ephemeral)
        except discord.HTTPException as error:
            if not (image and error.status in (400, 413)):
                raise
            await self._put(without_picture(message), in_place=in_place)
        self._is_thinking = False

    async def clear_away(self, *, was_replaced: bool) -> None:
        """The message that it came from, or the sign that the bot is thinking."""
        source = self._interaction.message
        with suppress(discord.NotFound):  # It was dismissed, or a second click has cleared it.
            if self._is_thinking or (was_replaced and self._is_own_message and source and source.flags.ephemeral):
                await self._interaction.delete_original_response()
            elif was_replaced and self._is_own_message:
                await self._interaction.edit_original_response(view=None)


def _refused(visitor: Visitor, refusal: Refusal) -> Message:
    message = Message(text=stacked(*map(one_line, reasons(refusal))))
    with suppress(Refusal, StoreError):
        if refusal.code == "claim_waiting":
            return message.but(rows=(seating.waiting_buttons(visitor.link().table_id),))
        if isinstance(refusal, Unidentified) and visitor.channel:
            return message.but(rows=(seating.seat_buttons(visitor.link().table_id),))
        if refusal.code in ("stale", "not_yours"):
            return message.but(rows=(play_button(visitor.link().table_id),))
    return message


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreError):
        return Unavailable("not_stored", "Homeroom’s database failed, so that may not have happened. Check /log.")
    logger.error("A Discord interaction failed", exc_info=error)
    return Unavailable("failed", "Something went wrong in Homeroom. Check /log before you try again.")


class Answerer:
    def __init__(self, host: Host, courier: Courier) -> None:
        self._host, self._courier = host, courier

    def visitor(self, interaction: discord.Interaction, table: str | None = None) -> Visitor:
        channel = interaction.channel_id if interaction.guild_id else None
        return Visitor(self._host, interaction.user.id, interaction.user.display_name, channel, table)

    async def command(self, interaction: discord.Interaction, work: Work, *, seats: bool = False) -> None:
        visitor = self.visitor(interaction)
        await self._answer(_Reply(interaction, visitor, is_own_message=False), visitor, work, seats=seats)

    async def press(self, interaction: discord.Interaction) -> None:
        """A button, a menu, or a dialog that has come back."""
        data: dict[str, Any] = dict(interaction.data or {})
        route = Route.read(data.get("custom_id", ""))
        press = Press(route, next(iter(data.get("values", ())), ""), dict(wire.typed(data)))
        visitor, source = self.visitor(interaction, route.table), interaction.message
        is_own = bool(source and (source.flags.ephemeral or (route.owner and not visitor.channel)))
        reply = _Reply(interaction, visitor, is_own_message=is_own)

        def work(visitor: Visitor) -> Done | Message:
            if route.verb in _FOR_ANYONE:
                return _FOR_ANYONE[route.verb](visitor, press)
            player = visitor.player(route.owner)
            if route.verb not in VERBS:
                raise stale()
            return VERBS[route.verb](player, press)

        if route.verb == "type":
            await self._open_dialog(interaction, reply, visitor, route)
        else:
            await self._answer(reply, visitor, work, seats=route.verb in _FOR_ANYONE)

    async def _open_dialog(
        self, interaction: discord.Interaction, reply: _Reply, visitor: Visitor, route: Route
    ) -> None:
        """A dialog has to be the first answer, so it can't be put off as the others are."""

        def find() -> Dialog:
            return dialog(stored(visitor.player(route.owner), route.details[0]), route)

        with suppress(*OUTAGE):
            try:
                found = await asyncio.wait_for(asyncio.to_thread(find), PATIENCE_SECONDS)
            except Exception as error:
                busy = Unavailable("busy", "The table is busy. Press that again.")
                await self._refuse(reply, visitor, busy if isinstance(error, TimeoutError) else error)
            else:
                await interaction.response.send_modal(wire.modal(found))

    async def _refuse(self, reply: _Reply, visitor: Visitor, error: Exception) -> None:
        await reply.acknowledge()
        await reply.add(await asyncio.to_thread(_refused, visitor, _as_refusal(error)))

    async def _answer(self, reply: _Reply, visitor: Visitor, work: Work, *, seats: bool) -> None:
        """What couldn't be acknowledged isn't done, since Discord tells its sender that it failed."""
        try:
            await reply.acknowledge()
            async with self._courier.turns.setdefault(visitor.user, asyncio.Lock()):
                try:
                    async with await self._seating(visitor) if seats else nullcontext():
                        outcome = await asyncio.to_thread(work, visitor)
                except Exception as error:
                    return await self._refuse(reply, visitor, error)
                if isinstance(outcome, Message):
                    return await reply.show(outcome)
                await self._finish(reply, visitor, outcome)
        except OUTAGE as error:
            if isinstance(error, discord.HTTPException) and error.status == 400:
                logger.error("Discord refused a reply: %s", error.text)
        except Exception as error:
            with suppress(*OUTAGE):
                await self._refuse(reply, visitor, error)

    async def _seating(self, visitor: Visitor) -> AbstractAsyncContextManager[None]:
        return self._courier.collecting[(await asyncio.to_thread(visitor.link)).table_id]

    async def _finish(self, reply: _Reply, visitor: Visitor, done: Done) -> None:
        link = await asyncio.to_thread(visitor.link)
        await self._courier.caught_up(link.table_id, _CHANNEL_FIRST_SECONDS if done.play_on else 0)
        for message in done.messages:
            await reply.add(message)
        if done.play_on:
            player = await asyncio.to_thread(visitor.player)
            if player.member.unread is not None:
                # Held, so that a line that comes meanwhile is either among these or marked unread afresh.
                async with self._courier.collecting[link.table_id]:
                    unread, rest = await asyncio.to_thread(reading.unread, player)
                    for message in unread:
                        await reply.add(message)
                    await asyncio.to_thread(self._host.discord.set_unread, player.member, rest)
            await reply.add(await asyncio.to_thread(panel, player))
        await reply.clear_away(was_replaced=done.play_on)
