"""Sending each linked table's letters, in order and once, through restarts and outages."""

import asyncio
import contextvars
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import aiohttp
import discord

from homeroom.discord import wire
from homeroom.discord.letters import Delivery, Letter, collected, ping
from homeroom.discord.messages import Message, play_button, without_picture
from homeroom.discord.players import image_for
from homeroom.host.holders import screen_holder
from homeroom.host.host import Host
from homeroom.store.database import StoreError
from homeroom.store.discord_rows import LinkRow
from homeroom.table.core.refusal import Missing, Refusal

logger = logging.getLogger(__name__)

OUTAGE = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)

_LISTENER = "discord"
"""In place of a holder. It has no seat, so nobody is shown as connected because of it."""
_MESSAGES_SEARCHED = 1000
_NEVER_TAKEN = (10008, 40005, 50006, 50035, 50045, 200000, 240000)
"""Discord's codes for a message that is empty, malformed or too large, was filtered out, or was sent and deleted."""
_CLOSED = "Something waits for you, and I can’t send you a direct message."
_REFUSED = "-# Discord refused a message. Players can read it with /log."
_SHUT_OUT = (
    "The bot can’t post in the channel. It needs View Channel, Send Messages, Attach Files and Read Message History "
    "there. Nothing is lost meanwhile."
)
_UNREACHABLE = "Discord isn’t taking messages just now. They will be sent when it does."


class _Unlinked(Exception):
    pass


@dataclass
class _Post:
    """One table's share of the work."""

    listening: ExitStack = field(default_factory=ExitStack)
    is_listening: bool = False
    task: asyncio.Task[None] | None = None
    has_news: bool = False
    in_doubt: bool = True
    """The first letter may have been sent without our hearing so."""
    has_failed: bool = False
    """It waits for the next round, since Discord bans those who keep making requests that fail."""


class Courier:
    def __init__(self, client: discord.Client, host: Host) -> None:
        self._client, self._host = client, host
        self._posts: dict[str, _Post] = {}
        self._is_closed = False
        self.turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """By user. Held while they are being answered, so that their clicks are taken in order."""
        self.collecting: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """By table. Held while a seat is taken or its unread lines are read, so that no private line is passed over."""

    async def round(self) -> None:
        """Take in new links and lost ones, and try again what has failed."""
        linked = {link.table_id for link in await asyncio.to_thread(self._host.discord.links)}
        for table in linked | self._posts.keys():
            if table in self._posts:
                self._posts[table].has_failed = False
            self.wake(table)

    def wake(self, table: str) -> None:
        if self._is_closed:
            return
        post = self._posts.setdefault(table, _Post())
        post.has_news = True
        if not post.has_failed and (post.task is None or post.task.done()):
            post.task = asyncio.create_task(self._work(table, post))

    async def caught_up(self, table: str, patience: float) -> None:
        self.wake(table)
        if (post := self._posts.get(table)) and post.task:
            await asyncio.wait([post.task], timeout=patience)

    async def close(self, patience: float) -> None:
        self._is_closed = True
        posts = list(self._posts.values())
        if tasks := [post.task for post in posts if post.task and not post.task.done()]:
            for late in (await asyncio.wait(tasks, timeout=patience))[1]:
                late.cancel()
        for post in posts:
            post.listening.close()

    def _listener(self, table: str) -> Callable[[], None]:
        loop, context = asyncio.get_running_loop(), contextvars.copy_context()

        def hear() -> None:
            with suppress(RuntimeError):  # The loop has just closed.
                loop.call_soon_threadsafe(self.wake, table, context=context)

        return hear

    async def _work(self, table: str, post: _Post) -> None:
        try:
            while post.has_news:
                post.has_news = False
                await self._deliver(table, post)
        except (_Unlinked, Missing):
            post.listening.close()
            del self._posts[table]
        except Exception as error:
            post.in_doubt = post.has_failed = True
            if not isinstance(error, (*OUTAGE, StoreError, Refusal)):
                logger.exception("Table %s couldn't be sent to Discord", table)

    async def _deliver(self, table: str, post: _Post) -> None:
        if (link := await asyncio.to_thread(self._host.discord.link_of, table)) is None:
            raise _Unlinked
        if not post.is_listening:
            live = await asyncio.to_thread(self._host.table, table)
            post.listening.enter_context(live.presence.listening(_LISTENER, self._listener(table)))
            post.is_listening = True
        delivery = Delivery.model_validate_json(link.delivery)
        while not self._is_closed:
            if delivery.letters:
                after = await self._try_first(link, delivery, post.in_doubt)
            else:
                async with self.collecting[table]:
                    after = await asyncio.to_thread(collected, self._host, link, delivery)
            post.in_doubt = False
            if after == delivery:
                return
            delivery = after
            if not await self._save(link, delivery=delivery.model_dump_json(), trouble=""):
                # It has been unlinked, or linked anew.
                post.has_news = True
                return

    async def _save(self, link: LinkRow, **changes: str) -> bool:
        return await asyncio.to_thread(self._host.discord.change_link, link, **changes)

    async def _try_first(self, link: LinkRow, delivery: Delivery, in_doubt: bool) -> Delivery:
        letter = delivery.letters[0]
        try:
            return await self._send_first(link, delivery, in_doubt)
        except discord.HTTPException as error:
            if error.status == 413 or error.code in _NEVER_TAKEN:
                return delivery.but(letters=(*_in_place_of(letter, link), *delivery.letters[1:]))
            is_shut_out = error.status in (400, 403, 404)
            if is_shut_out and letter.to:
                async with self.collecting[link.table_id]:
                    return await asyncio.to_thread(self._when_closed, link, delivery)
            await self._save(link, trouble=_SHUT_OUT if is_shut_out else _UNREACHABLE)
            raise
        except OUTAGE:
            await self._save(link, trouble=_UNREACHABLE)
            raise

    async def _send_first(self, link: LinkRow, delivery: Delivery, in_doubt: bool) -> Delivery:
        letter, rest = delivery.letters[0], delivery.but(letters=delivery.letters[1:])
        is_due, image = await asyncio.to_thread(self._check, link, letter)
        if not is_due:
            return rest
        channel: discord.DMChannel | discord.PartialMessageable = (
            await self._client.create_dm(discord.Object(letter.to))
            if letter.to
            else self._client.get_partial_messageable(link.channel)
        )
        message = letter.message
        sent = await self._found(channel, message, delivery.sent.get(channel.id, 0)) if in_doubt else None
        sent = sent or await channel.send(
            wire.content(message),
            view=wire.view(message),
            files=wire.files(message, image),
            allowed_mentions=wire.mentions(message),
            nonce=letter.nonce,
            silent=letter.may_be_silent and self._is_being_answered(letter),
        )
        return rest.but(sent=rest.sent | {channel.id: sent.id})

    def _is_being_answered(self, letter: Letter) -> bool:
        """Its readers are looking at the table this moment, so their phones needn't buzz."""
        turns = [self.turns.get(user) for user in ([letter.to] if letter.to else letter.message.pings)]
        return all(turn and turn.locked() for turn in turns)

    def _check(self, link: LinkRow, letter: Letter) -> tuple[bool, bytes | None]:
        """Whether its reader still has the seat, and its picture if they may still see it."""
        table = self._host.table(link.table_id)
        if letter.holder and not table.table.seat_held_by(letter.holder):
            return False, None
        picture, reader = letter.message.picture, letter.holder or screen_holder(table.table)
        return True, image_for(table, reader, picture) if picture else None

    async def _found(self, channel: discord.abc.Messageable, message: Message, last: int) -> discord.Message | None:
        """Among what has been posted since our last. A nonce wouldn't cover an outage of more than minutes."""
        async for posted in channel.history(limit=_MESSAGES_SEARCHED):
            if posted.id <= last:
                break
            if posted.author == self._client.user and posted.content == wire.content(message).strip():
                return posted
        return None

    def _when_closed(self, link: LinkRow, delivery: Delivery) -> Delivery:
        """In place of that reader's letters, the channel tells them that something waits, unless it has already."""
        user = delivery.letters[0].to
        assert user
        theirs = [letter for letter in delivery.letters if letter.to == user]
        others = tuple(letter for letter in delivery.letters if letter.to != user)
        member = self._host.discord.member(link.table_id, user)
        lines_after = [letter.after for letter in theirs if letter.after is not None]
        if member and lines_after and member.unread is None:
            self._host.discord.set_unread(member, lines_after[0])
        elif len(lines_after) == len(theirs):
            return delivery.but(letters=others)
        return delivery.but(letters=(ping(link.table_id, [user], _CLOSED), *others))


def _in_place_of(letter: Letter, link: LinkRow) -> list[Letter]:
    """What can be sent of a letter that Discord won't take. Nothing, if it is itself the word that one was refused."""
    if letter.message.text == _REFUSED:
        return []
    refused = Message(text=_REFUSED, rows=(play_button(link.table_id),))
    message = without_picture(letter.message) if letter.message.picture else refused
    return [Letter(message=message, to=letter.to, holder=letter.holder, after=letter.after)]
