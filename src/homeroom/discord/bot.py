"""The Discord client, and keeping it connected."""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import tasks

from homeroom.discord import wire
from homeroom.discord.answering import Answerer
from homeroom.discord.delivery import OUTAGE, Courier
from homeroom.discord.slash import add_commands
from homeroom.host.host import Host
from homeroom.store.database import StoreError
from homeroom.store.discord_rows import BotRow

logger = logging.getLogger(__name__)

Report = Callable[[BotRow], None]

ROUND_SECONDS = 20
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 5, 300
WRONG_TOKEN = BotRow("Discord refused the token in HOMEROOM_DISCORD_TOKEN, so the tables run without the bot.")
UNREACHABLE = BotRow("Discord can’t be reached, so the tables run without the bot while it keeps trying.")

_AUTHENTICATION_FAILED = 4004
_CLOSING_SECONDS = 1

# The library's own log has a traceback for each failed attempt to connect and, at its finest, what people typed.
logging.getLogger("discord").propagate = False


class Bot(discord.Client):
    def __init__(self, host: Host, report: Report) -> None:
        # With no intent for messages, nothing that is typed in a channel reaches Homeroom.
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.courier = Courier(self, host)
        self._answerer, self._report = Answerer(host, self.courier), report
        self._rounds = tasks.loop(seconds=ROUND_SECONDS)(self._round)
        self._rounds_cut_off: int | None = None
        self.has_connected = False
        add_commands(self.tree, self._answerer, self.courier)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self._rounds.start()

    async def close(self) -> None:
        self._rounds.cancel()
        await self.courier.close(_CLOSING_SECONDS)
        await super().close()

    async def _round(self) -> None:
        with suppress(StoreError):
            await self.courier.round()
        if self._rounds_cut_off is not None:
            # Discord often asks for a reconnection, which is no news unless it fails.
            self._rounds_cut_off += 1
            if self._rounds_cut_off == 2:
                await asyncio.to_thread(self._report, UNREACHABLE)

    async def on_disconnect(self) -> None:
        self._rounds_cut_off = self._rounds_cut_off or 0

    async def on_ready(self) -> None:
        assert self.application_id
        self._rounds_cut_off, self.has_connected = None, True
        invite = discord.utils.oauth_url(self.application_id, permissions=wire.PERMISSIONS)
        await asyncio.to_thread(self._report, BotRow(f"The Discord bot is connected, as {self.user}.", invite))

    on_resumed = on_ready

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self._answerer.press(interaction)

    async def on_error(self, event_method: str, /, *args: object, **kwargs: object) -> None:
        logger.exception("The Discord bot failed in %s", event_method)


def _is_wrong_token(error: Exception) -> bool:
    is_closed_on = isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
    return is_closed_on or isinstance(error, discord.LoginFailure)


async def keep_connected(host: Host, token: str, report: Report) -> None:
    """Until it is cancelled, or the token is refused. No error's own words are passed on, since they could quote it."""
    wait = FIRST_RETRY_SECONDS
    while re.fullmatch(r"[!-~]+", token):
        bot = Bot(host, report)
        try:
            async with bot:
                await bot.start(token)
        except Exception as error:
            if _is_wrong_token(error):
                break
            # When its very first connection fails, the library trips over having had none.
            if not isinstance(error, (*OUTAGE, discord.DiscordException, AttributeError)):
                logger.error("The Discord bot stopped: %s", type(error).__name__)
        await asyncio.to_thread(report, UNREACHABLE)
        wait = FIRST_RETRY_SECONDS if bot.has_connected else wait
        await asyncio.sleep(wait)
        wait = min(2 * wait, LAST_RETRY_SECONDS)
    await asyncio.to_thread(report, WRONG_TOKEN)
