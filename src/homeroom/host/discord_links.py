"""Letting a table, or a server, onto Discord: the host's one-use codes, and what the table is told of it."""

import re
import secrets
import time
from typing import Literal

from homeroom.host import keys
from homeroom.host.host import Host
from homeroom.store.discord_rows import CodeRow, LinkRow
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import public
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Forbidden

CODE_MINUTES = 60
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None that is mistaken for another."""


class _Announce(TableCommand):
    role = "invited"
    anonymous = True
    type: Literal["announce"] = "announce"
    text: str

    def decide(self, act: AnyAct) -> None:
        act.tell(public(self.text, "safety"))


def _hashed(code: str) -> str:
    return keys.hashed(re.sub(r"[\s-]", "", code).upper())


def issue_code(host: Host, table: str | None) -> str:
    """To link that table to a channel or, with none, to allow a server to start tables."""
    code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
    expires = int(time.time()) + CODE_MINUTES * 60
    host.discord.add_code(CodeRow(_hashed(code), table and host.row(table).id, expires))
    return code


def _bad_code() -> Forbidden:
    return Forbidden("bad_code", "That code is wrong, used or too old. The host can make another on Homeroom’s page.")


def find_code(host: Host, code: str) -> CodeRow:
    found = host.discord.code(_hashed(code))
    if found is None or found.expires < time.time():
        raise _bad_code()
    return found


def spend_code(host: Host, code: CodeRow) -> None:
    if not host.discord.spend(code):
        raise _bad_code()


def link(host: Host, row: LinkRow) -> None:
    """The table is told first, so that nothing can be sent without its knowing."""
    words = (
        "This table is linked to Discord. What everyone sees is sent there, and so is all that its players there see."
    )
    _announce(host, row.table_id, words)
    host.discord.link(row)


def unlink(host: Host, table: str) -> None:
    if host.discord.unlink(table):
        _announce(host, table, "This table is no longer linked to Discord.")


def _announce(host: Host, table: str, text: str) -> None:
    # A command needs a seat to come from. This one is anonymous, so the log doesn't put it down to the GM.
    host.table(table).run(GM, _Announce(id=keys.new_key(), text=text))
