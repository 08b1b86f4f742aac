"""The slash commands. Discord lists a command's docstring, and the descriptions of its parameters."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import discord
from discord import Interaction, app_commands
from pydantic import JsonValue

from homeroom.discord import buttons, channels, reading, seating, wire
from homeroom.discord.answering import PATIENCE_SECONDS, Answerer
from homeroom.discord.delivery import Courier
from homeroom.discord.hearers import hearer_called, hearers_like
from homeroom.discord.messages import LONGEST_CHOICE, MOST_CHOICES, Done, Message
from homeroom.discord.players import Player, Visitor
from homeroom.discord.text import fitted
from homeroom.games import GAMES
from homeroom.store.database import StoreError
from homeroom.store.discord_rows import ServerRow
from homeroom.table.core.refusal import Refusal

Fields = dict[str, JsonValue]


def _channel(interaction: Interaction) -> channels.Channel:
    assert interaction.guild_id
    assert interaction.channel_id
    unneeded = "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    lacking = (name for name, lacks in wire.PERMISSIONS & ~interaction.app_permissions if lacks and name != unneeded)
    return channels.Channel(
        id=interaction.channel_id,
        name=getattr(interaction.channel, "name", None) or "a channel",
        server=ServerRow(interaction.guild_id, (interaction.guild and interaction.guild.name) or "a server"),
        lacks=tuple(name.replace("read_messages", "view_channel").replace("_", " ").title() for name in lacking),
        now=interaction.id,
    )


def _voice(player: Player) -> str | None:
    return next((voice.id for voice in player.table.game.stage(player.view).voices), None)


def _last_entry(player: Player) -> int:
    for entry in reversed(list(player.view.log)):
        if entry.can_undo:
            return entry.entry
    raise Refusal("nothing_to_undo", "Nothing that you have done lately can be undone.")


def add_commands(tree: app_commands.CommandTree, answerer: Answerer, courier: Courier) -> None:
    _add_linking(tree, answerer, courier)
    _add_looking(tree, answerer)
    _add_talking(tree, answerer)
    _add_tools(tree, answerer)


def _add_linking(tree: app_commands.CommandTree, answerer: Answerer, courier: Courier) -> None:
    one_at_a_time = threading.Lock()

    async def change(interaction: Interaction, work: Callable[[Visitor], str]) -> None:
        def in_turn(visitor: Visitor) -> Message:
            with one_at_a_time:
                return Message(text=work(visitor))

        await answerer.command(interaction, in_turn)
        await courier.round()

    @tree.command()
    @app_commands.describe(code="From the Discord page of Homeroom, which the host has")
    async def link(interaction: Interaction, code: str) -> None:
        """Link this channel to a table, or let this server start its own"""
        channel = _channel(interaction)
        await change(interaction, lambda visitor: channels.redeem(visitor.host, channel, code))

    games = [app_commands.Choice(name=game.title, value=game.key) for game in GAMES.values() if game.episodes]

    @tree.command()
    @app_commands.describe(game="Which game", name="The table’s name", seed="To play the same case as another table")
    @app_commands.choices(game=games)
    async def start(
        interaction: Interaction, game: str, name: str | None = None, seed: app_commands.Range[int, 0] | None = None
    ) -> None:
        """Start a table in this channel, with the Substitute as its GM"""
        channel = _channel(interaction)
        await change(interaction, lambda visitor: channels.start(visitor.host, channel, game, name, seed))

    @tree.command()
    async def unlink(interaction: Interaction) -> None:
        """Stop playing in this channel. The table is kept"""
        may = interaction.permissions.manage_channels
        await change(interaction, lambda visitor: channels.unlink(visitor.host, visitor.link(), manages_channel=may))

    @tree.command()
    @app_commands.describe(name="What the table calls you, if not your name here")
    async def join(interaction: Interaction, name: str | None = None) -> None:
        """Take a seat at this channel’s table"""
        await answerer.command(interaction, lambda visitor: seating.join(visitor, name), seats=True)


def _add_looking(tree: app_commands.CommandTree, answerer: Answerer) -> None:
    def add(name: str, description: str, show: Callable[[Player], Done | Message]) -> None:
        @tree.command(name=name, description=description)
        async def look(interaction: Interaction) -> None:
            await answerer.command(interaction, lambda visitor: show(visitor.player()))

    add("play", "What waits for you, and what you can do", lambda player: Done())
    add("sheet", "Your character’s sheet", lambda player: reading.read(player, "sheet"))
    add(
        "notebook",
        "The case, and the people, places and clues that you know of",
        lambda player: reading.read(player, "notebook"),
    )
    add("log", "The story as you saw it, private lines included", reading.log)
    add("recap", "This session so far, in short", lambda player: reading.read(player, "recap"))
    add("rules", "The rules that players can read", lambda player: reading.read(player, "rules"))
    add("pause", "Raise the pause card. Nobody at the table is told who did", buttons.pause)


async def _send(
    answerer: Answerer, interaction: Interaction, fields: Callable[[Player], Fields], otherwise: str = ""
) -> None:
    """`otherwise` is the reply to a command that leaves no private line."""

    def work(visitor: Visitor) -> Done:
        player = visitor.player()
        messages = buttons.send(player, str(interaction.id), fields(player))
        return Done(messages or ([Message(text=otherwise)] if otherwise else []), play_on=False)

    await answerer.command(interaction, work)


def _add_talking(tree: app_commands.CommandTree, answerer: Answerer) -> None:
    @tree.command()
    @app_commands.describe(text="Your words. Start with /me for an action", as_yourself="Out of character")
    async def say(interaction: Interaction, text: str, as_yourself: bool = False) -> None:
        """Say something to the table, as your character"""
        fields: Fields = {"type": "say", "text": text, "out_of_character": as_yourself}
        await _send(answerer, interaction, lambda player: fields | {"speaker": _voice(player)})

    @tree.command()
    @app_commands.describe(to="A player, the GM, or someone in the story", text="Your words")
    async def whisper(interaction: Interaction, to: str, text: str) -> None:
        """Say something in private. The GM can read it"""
        await _send(
            answerer, interaction, lambda player: {"type": "say", "text": text, "to": hearer_called(player, to)}
        )

    @whisper.autocomplete("to")
    async def hearers(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        def matching() -> list[app_commands.Choice[str]]:
            found = hearers_like(answerer.visitor(interaction).player(), typed)
            return [app_commands.Choice(name=fitted(name, LONGEST_CHOICE), value=id) for name, id in found.items()]

        with suppress(Refusal, StoreError, TimeoutError):
            return (await asyncio.wait_for(asyncio.to_thread(matching), PATIENCE_SECONDS))[:MOST_CHOICES]
        return []

    @tree.command()
    @app_commands.describe(dice="Such as 2d10 + 3 for the locker", secret="Only you and the GM see it")
    async def roll(interaction: Interaction, dice: str, secret: bool = False) -> None:
        """Roll any dice"""
        await _send(answerer, interaction, lambda player: {"type": "roll", "dice": dice, "secret": secret})


def _add_tools(tree: app_commands.CommandTree, answerer: Answerer) -> None:
    @tree.command()
    @app_commands.describe(text="Your note", shared="Everyone can read it")
    async def jot(interaction: Interaction, text: str, shared: bool = False) -> None:
        """Add a note of your own to the notebook"""
        await _send(answerer, interaction, lambda player: {"type": "jot", "text": text, "shared": shared}, "Noted.")

    @tree.command()
    @app_commands.describe(kind="A line stays out of the story. A veil happens only off screen", text="The topic")
    async def boundary(interaction: Interaction, kind: Literal["line", "veil"], text: str) -> None:
        """Add a line or a veil. Nobody at the table is told who did"""
        fields: Fields = {"type": "add_boundary", "kind": kind, "text": text}
        await _send(answerer, interaction, lambda player: fields, "It is on the list. Nothing records who added it.")

    @tree.command()
    async def undo(interaction: Interaction) -> None:
        """Ask for the last thing that you did to be undone"""

        def ask(visitor: Visitor) -> Done:
            player = visitor.player()
            entry = _last_entry(player)
            messages = buttons.send(player, str(interaction.id), {"type": "ask_undo", "entry": entry})
            # Someone who is alone at a table with no GM has nobody to ask.
            waits = any(request.entry == entry for request in player.table.table.undo_requests)
            words = "You have asked for an undo. /play shows what of, and can take it back." if waits else "Undone."
            return Done(messages or [Message(text=words)], play_on=False)

        await answerer.command(interaction, ask)

    @tree.command()
    async def away(interaction: Interaction) -> None:
        """Mark yourself away, so that nobody waits for you, or back again"""

        def fields(player: Player) -> Fields:
            return {"type": "mark_away", "seat": player.seat.id, "away": not player.seat.away}

        await _send(answerer, interaction, fields)
