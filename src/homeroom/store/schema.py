"""The database as the newest migration leaves it."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("game", String(64), nullable=False),
    Column("name", Text, nullable=False),
    Column("secret", String(64), nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("lobby", String(64)),
    Column("opened", BigInteger, nullable=False),
    Column("episode", Text),
)
DELETED, ARRIVING = -1, -2
"""A table's `opened` while it is erased or imported, in many short transactions. Nobody sees it meanwhile."""
IS_THERE = tables.c.opened >= 0

entries = Table(
    "entries",
    metadata,
    Column("table_id", String(64), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    # Consecutive, so that of two writers who have seen the same past, only one can add to it.
    Column("position", Integer, primary_key=True),
    Column("number", BigInteger, nullable=False),
    Column("command", String(64)),
    Column("fingerprint", String(64)),
    Column("body", Text, nullable=False),
    Column("heading", Boolean, nullable=False),
    Column("struck", JSON, nullable=False),
    UniqueConstraint("table_id", "number", name="one_entry_a_number"),
    UniqueConstraint("table_id", "command", name="one_entry_a_command"),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("table_id", String(64), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("shape", String(64), nullable=False),
    Column("body", Text, nullable=False),
)

keys = Table(
    "keys",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("table_id", String(64), ForeignKey("tables.id", ondelete="CASCADE"), nullable=False),
    Column("holder", String(64), nullable=False),
)

images = Table(
    "images",
    metadata,
    Column("table_id", String(64), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

discord_bot = Table(
    "discord_bot",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("status", Text, nullable=False),
    Column("invite", Text),
)

discord_codes = Table(
    "discord_codes",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("table_id", String(64), ForeignKey("tables.id", ondelete="CASCADE")),
    Column("expires", BigInteger, nullable=False),
)

discord_servers = Table(
    "discord_servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
)

discord_links = Table(
    "discord_links",
    metadata,
    Column("table_id", String(64), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("id", String(64), nullable=False),
    Column("server", BigInteger, nullable=False),
    Column("channel", BigInteger, nullable=False),
    Column("place", Text, nullable=False),
    Column("delivery", Text, nullable=False),
    Column("trouble", Text, nullable=False),
    UniqueConstraint("channel", name="one_table_a_channel"),
)

discord_members = Table(
    "discord_members",
    metadata,
    Column("table_id", String(64), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("holder", String(64), nullable=False),
    Column("unread", BigInteger),
)

discord_forms = Table(
    "discord_forms",
    metadata,
    Column("table_id", String(64), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("holder", String(64), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("body", Text, nullable=False),
    Column("touched", BigInteger, nullable=False),
)
