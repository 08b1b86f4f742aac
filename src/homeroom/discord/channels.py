"""Giving a channel a table, and taking it away."""

from dataclasses import dataclass

from pydantic import ValidationError

from homeroom.discord.letters import Delivery, Letter
from homeroom.discord.messages import Message, play_button
from homeroom.discord.seating import seat_buttons
from homeroom.discord.text import one_line, stacked
from homeroom.host import discord_links, keys
from homeroom.host.host import AnyTable, Host
from homeroom.host.log import END
from homeroom.host.no_gm import create_without_gm
from homeroom.store.discord_rows import LinkRow, ServerRow
from homeroom.table.core.model import LONGEST_NAME, Model, Name
from homeroom.table.core.refusal import Forbidden, Refusal, malformed
from homeroom.table.core.wording import clipped

MOST_IN_A_SERVER = 25


class _Naming(Model):
    name: Name


@dataclass(frozen=True)
class Channel:
    id: int
    name: str
    server: ServerRow
    lacks: tuple[str, ...]
    """The permissions that the bot needs there and hasn't got."""
    now: int
    """An id that every later message's is greater than."""


def _check_free(host: Host, channel: Channel, table: str | None = None) -> None:
    if (taken := host.discord.link_at(channel.id)) and taken.table_id != table:
        raise Refusal("channel_taken", "This channel has a table already. Use another channel, or /unlink first.")
    if channel.lacks:
        raise Refusal("no_permission", f"The bot first needs these permissions here: {', '.join(channel.lacks)}.")


def _welcome(table: AnyTable) -> Message:
    text = stacked(
        f"# {one_line(table.name)}",
        f"{one_line(table.game.title)} is played in this channel.",
        "Take a seat, then use **Play** or /play. Talk with /say, since the bot doesn’t read the channel. "
        "/pause stops play, and nobody at the table is told who did.",
    )
    return Message(text=text, rows=((*seat_buttons(table.id), play_button(table.id)[0].but(main=False)),))


def _link(host: Host, table: AnyTable, channel: Channel) -> None:
    """What was played before now stays out of the channel."""
    last = next(table.log.entries(END, backwards=True), None)
    delivery = Delivery(
        position=last.number if last else 0, letters=(Letter(message=_welcome(table)),), sent={channel.id: channel.now}
    )
    place = f"#{channel.name} in {channel.server.name}"
    row = LinkRow(table.id, keys.new_id(), channel.server.id, channel.id, place, delivery.model_dump_json())
    discord_links.link(host, row)


def redeem(host: Host, channel: Channel, code: str) -> str:
    found = discord_links.find_code(host, code)
    if found.table_id is None:
        discord_links.spend_code(host, found)
        host.discord.allow(channel.server)
        return "This server can now start tables of its own, with /start."
    table = host.table(found.table_id)
    _check_free(host, channel, table.id)
    discord_links.spend_code(host, found)
    _link(host, table, channel)
    return "Linked."


def start(host: Host, channel: Channel, game: str, name: str | None, seed: int | None) -> str:
    if all(server.id != channel.server.id for server in host.discord.servers()):
        raise Forbidden(
            "not_allowed", "This server can’t start tables. Whoever runs Homeroom can give it a code for /link."
        )
    _check_free(host, channel)
    if sum(link.server == channel.server.id for link in host.discord.links()) >= MOST_IN_A_SERVER:
        raise Refusal("too_many_tables", f"This server has {MOST_IN_A_SERVER} tables going. Use /unlink on one first.")
    try:
        name = _Naming(name=name or clipped(f"The {channel.name} table", LONGEST_NAME)).name
    except ValidationError as error:
        raise malformed(error) from None
    _link(host, create_without_gm(host, game, name, seed), channel)
    return "The table is ready. Take a seat."


def unlink(host: Host, link: LinkRow, *, manages_channel: bool) -> str:
    if not manages_channel:
        raise Forbidden("not_a_manager", "That takes the Manage Channels permission, or the host’s page.")
    discord_links.unlink(host, link.table_id)
    return "Unlinked. The table is kept, and the host can link it again."
