"""What the Discord bot has to remember. None of it is in a table's log, so none of it is in an export."""

from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from homeroom.store.schema import discord_bot as bot
from homeroom.store.schema import discord_codes as codes
from homeroom.store.schema import discord_forms as forms
from homeroom.store.schema import discord_links as links
from homeroom.store.schema import discord_members as members
from homeroom.store.schema import discord_servers as servers
from homeroom.store.transactions import Transactions

FORMS_KEPT = 20
"""For each seat."""


@dataclass(frozen=True)
class BotRow:
    status: str
    invite: str | None = None
    """The address that adds the bot to a server."""


@dataclass(frozen=True)
class CodeRow:
    hash: str
    table_id: str | None
    """None for a code that allows a server to start tables."""
    expires: int


@dataclass(frozen=True)
class ServerRow:
    id: int
    name: str


@dataclass(frozen=True)
class LinkRow:
    table_id: str
    id: str
    """New each time the table is linked, so that work on an earlier link can't be saved over this one."""
    server: int
    channel: int
    place: str
    """The channel and its server, in words."""
    delivery: str
    """How far the log has been sent, as the bot writes it."""
    trouble: str = ""
    """Why nothing is getting through."""


@dataclass(frozen=True)
class MemberRow:
    table_id: str
    user_id: int
    holder: str
    unread: int | None = None
    """Private lines after this entry couldn't be sent to them."""


class DiscordRows:
    def __init__(self, db: Transactions) -> None:
        self._db = db

    def bot(self) -> BotRow | None:
        return self._db.first(BotRow, select(bot.c.status, bot.c.invite))

    def set_bot(self, row: BotRow | None) -> None:
        with self._db.writing() as db:
            db.execute(delete(bot))
            if row:
                db.execute(insert(bot), {"id": 1, **asdict(row)})

    def add_code(self, code: CodeRow) -> None:
        """It replaces any other for the same purpose."""
        with self._db.writing() as db:
            db.execute(delete(codes).where(codes.c.table_id == code.table_id))
            db.execute(insert(codes), asdict(code))

    def code(self, hash: str) -> CodeRow | None:
        return self._db.first(CodeRow, select(codes).where(codes.c.hash == hash))

    def spend(self, code: CodeRow) -> bool:
        """Whether it was still there."""
        with self._db.writing() as db:
            return bool(db.execute(delete(codes).where(codes.c.hash == code.hash)).rowcount)

    def servers(self) -> list[ServerRow]:
        return self._db.all(ServerRow, select(servers).order_by(servers.c.name))

    def allow(self, server: ServerRow) -> None:
        with self._db.writing() as db:
            db.execute(delete(servers).where(servers.c.id == server.id))
            db.execute(insert(servers), asdict(server))

    def disallow(self, server: int) -> None:
        with self._db.writing() as db:
            db.execute(delete(servers).where(servers.c.id == server))

    def links(self) -> list[LinkRow]:
        return self._db.all(LinkRow, select(links))

    def link_of(self, table: str) -> LinkRow | None:
        return self._db.first(LinkRow, select(links).where(links.c.table_id == table))

    def link_at(self, channel: int) -> LinkRow | None:
        return self._db.first(LinkRow, select(links).where(links.c.channel == channel))

    def link(self, link: LinkRow) -> None:
        """In place of any that its table has."""
        with self._db.writing() as db:
            db.execute(delete(links).where(links.c.table_id == link.table_id))
            db.execute(insert(links), asdict(link))

    def change_link(self, link: LinkRow, **changes: str) -> bool:
        """Whether it still stands."""
        with self._db.writing() as db:
            ours = (links.c.table_id == link.table_id, links.c.id == link.id)
            return bool(db.execute(update(links).where(*ours).values(changes)).rowcount)

    def unlink(self, table: str) -> bool:
        """Its members stay, to have their seats again if it is linked again. Returns whether it was linked."""
        with self._db.writing() as db:
            db.execute(delete(codes).where(codes.c.table_id == table))
            db.execute(delete(forms).where(forms.c.table_id == table))
            return bool(db.execute(delete(links).where(links.c.table_id == table)).rowcount)

    def members(self, table: str) -> list[MemberRow]:
        query = select(members).where(members.c.table_id == table).order_by(members.c.user_id)
        return self._db.all(MemberRow, query)

    def member(self, table: str, user: int) -> MemberRow | None:
        query = select(members).where(members.c.table_id == table, members.c.user_id == user)
        return self._db.first(MemberRow, query)

    def set_member(self, member: MemberRow) -> None:
        with self._db.writing() as db:
            db.execute(delete(members).where(*_row_of(member)))
            db.execute(insert(members), asdict(member))

    def set_unread(self, member: MemberRow, after: int | None) -> None:
        with self._db.writing() as db:
            db.execute(update(members).where(*_row_of(member)).values(unread=after))

    def form(self, member: MemberRow, id: str) -> str | None:
        return self._db.first(str, select(forms.c.body).where(*_forms_of(member), forms.c.id == id))

    def keep_form(self, member: MemberRow, id: str, body: str) -> None:
        with self._db.writing() as db:
            turn = (db.scalar(select(func.max(forms.c.touched)).where(*_forms_of(member))) or 0) + 1
            db.execute(delete(forms).where(*_forms_of(member), forms.c.id == id))
            row = {"table_id": member.table_id, "holder": member.holder, "id": id, "body": body, "touched": turn}
            db.execute(insert(forms), row)
            latest = select(forms.c.id).where(*_forms_of(member)).order_by(forms.c.touched.desc()).limit(FORMS_KEPT)
            db.execute(delete(forms).where(*_forms_of(member), forms.c.id.not_in(latest.correlate(None))))

    def drop_form(self, member: MemberRow, id: str) -> None:
        with self._db.writing() as db:
            db.execute(delete(forms).where(*_forms_of(member), forms.c.id == id))


def _row_of(member: MemberRow) -> tuple[ColumnElement[bool], ...]:
    return members.c.table_id == member.table_id, members.c.user_id == member.user_id


def _forms_of(member: MemberRow) -> tuple[ColumnElement[bool], ...]:
    return forms.c.table_id == member.table_id, forms.c.holder == member.holder
