"""What the Discord bot keeps: codes, servers, links, members and half-filled forms."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _table_id(*, primary_key: bool = True) -> sa.Column[str]:
    return sa.Column("table_id", sa.String(64), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "discord_bot",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("invite", sa.Text),
    )
    op.create_table(
        "discord_codes",
        sa.Column("hash", sa.String(64), primary_key=True),
        _table_id(primary_key=False),
        sa.Column("expires", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "discord_servers",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "discord_links",
        _table_id(),
        sa.Column("id", sa.String(64), nullable=False),
        sa.Column("server", sa.BigInteger, nullable=False),
        sa.Column("channel", sa.BigInteger, nullable=False),
        sa.Column("place", sa.Text, nullable=False),
        sa.Column("delivery", sa.Text, nullable=False),
        sa.Column("trouble", sa.Text, nullable=False),
        sa.UniqueConstraint("channel", name="one_table_a_channel"),
    )
    op.create_table(
        "discord_members",
        _table_id(),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("holder", sa.String(64), nullable=False),
        sa.Column("unread", sa.BigInteger),
    )
    op.create_table(
        "discord_forms",
        _table_id(),
        sa.Column("holder", sa.String(64), primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("touched", sa.BigInteger, nullable=False),
    )
