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
)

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
