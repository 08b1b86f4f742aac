"""Someone on Discord, in their seat at a table."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pydantic import JsonValue

from homeroom.discord.messages import Route
from homeroom.host.claims import why_not_seated
from homeroom.host.host import AnyTable, Host
from homeroom.store.discord_rows import LinkRow, MemberRow
from homeroom.table.core.commands import Command
from homeroom.table.core.model import stamp
from homeroom.table.core.refusal import Forbidden, Missing, Unidentified
from homeroom.table.core.state import Seat
from homeroom.table.views.chat import Chat, chat_in
from homeroom.table.views.seat import View


@dataclass(frozen=True)
class Player:
    """Made afresh for each step, since it keeps the view that it first saw."""

    host: Host
    table: AnyTable
    link: LinkRow
    member: MemberRow
    in_channel: bool = True
    """Otherwise they are in their direct messages, out of sight of what everyone is told."""

    @cached_property
    def view(self) -> View:
        return self.table.view(self.member.holder)

    @cached_property
    def seat(self) -> Seat:
        return self.table.seat_of(self.member.holder)

    @property
    def chat(self) -> Chat:
        return chat_in(self.table.game.package)

    @property
    def has_character(self) -> bool:
        return any(student.seat == self.seat.id for student in self.view.notebook.students)

    @property
    def stamp(self) -> str:
        return stamp(self.member.holder)

    def afresh(self) -> "Player":
        """To see the table as it is now."""
        return replace(self)

    def route(self, verb: str, *details: object) -> Route:
        return Route(verb, self.table.id, self.stamp, tuple(map(str, details)))

    def command(self, id: str, fields: Mapping[str, JsonValue]) -> Command[Any]:
        return self.table.game.read_command(json.dumps({**fields, "id": f"discord {id}"}))


@dataclass(frozen=True)
class Visitor:
    """Whoever used a command or a control, and where."""

    host: Host
    user: int
    name: str
    channel: int | None
    """None in their direct messages."""
    table: str | None = None
    """The one that the control belongs to. A command is for the channel's."""

    def link(self) -> LinkRow:
        rows = self.host.discord
        link = rows.link_at(self.channel) if self.channel else rows.link_of(self.table or "")
        if link is None or self.table not in (None, link.table_id):
            words = "That table is no longer played here." if self.table else "No table is played in this channel."
            raise Missing("not_linked", f"{words} Whoever runs Homeroom can give you a code for /link.")
        return link

    def player(self, owner: str = "") -> Player:
        link = self.link()
        table, member = self.host.table(link.table_id), self.host.discord.member(link.table_id, self.user)
        if member and (claim := table.table.claims.get(member.holder)):
            raise Unidentified("claim_waiting", f"Your request for that seat is waiting. Its number is {claim.number}.")
        if member is None or table.table.seat_held_by(member.holder) is None:
            request_ended = member and why_not_seated(table, member.holder)
            raise request_ended or Unidentified("no_seat", "You don’t have a seat at this table.")
        player = Player(self.host, table, link, member, in_channel=self.channel is not None)
        if owner not in ("", player.stamp):
            raise Forbidden("not_yours", "That belongs to another seat.")
        return player


def players_at(host: Host, table: AnyTable, link: LinkRow) -> Iterator[Player]:
    for member in host.discord.members(table.id):
        if table.table.seat_held_by(member.holder):
            yield Player(host, table, link, member)


def image_for(table: AnyTable, holder: str, picture: str) -> bytes | None:
    """None if it has been removed or hidden since its message was written."""
    with suppress(Missing):
        return table.image(holder, picture)
    return None
