"""What the Discord bot keeps, on each database."""

from contextlib import closing
from dataclasses import replace

import pytest

from homeroom.store.database import open_database
from homeroom.store.discord_rows import FORMS_KEPT, BotRow, CodeRow, LinkRow, MemberRow, ServerRow
from homeroom.store.store import KeyRow, Store, TableRow
from tests.support.postgres import running_postgres

SNOWFLAKE = 2**62 + 1


@pytest.fixture(params=["sqlite", "postgresql"])
def place(request, tmp_path):
    if request.param == "sqlite":
        yield tmp_path / "db"
    else:
        with running_postgres() as postgres:
            yield postgres.new_database()


def test_rows_are_kept_replaced_and_go_with_their_table(place):
    with closing(Store(open_database(place))) as store:
        store.create_table(TableRow("ours", "a-game", "Thursday", "secret", 1), KeyRow("hash", "gm"))
        rows, member = store.discord, MemberRow("ours", SNOWFLAKE, "holder")
        old = LinkRow("ours", "old", SNOWFLAKE, SNOWFLAKE, "#play", "{}")
        for link, name in ((old, "first"), (replace(old, id="new"), "second")):
            rows.link(link)
            rows.add_code(CodeRow(name, None, 1))
            rows.allow(ServerRow(SNOWFLAKE, name))
            rows.set_bot(BotRow(name))
            rows.set_member(member)
        assert (rows.change_link(old, delivery="late"), rows.link_at(SNOWFLAKE).delivery) == (False, "{}")
        assert (rows.servers(), rows.bot()) == ([ServerRow(SNOWFLAKE, "second")], BotRow("second"))
        code = rows.code("second")
        assert (rows.code("first"), rows.spend(code), rows.spend(code)) == (None, True, False)
        rows.set_unread(member, 2**52)
        assert rows.member("ours", SNOWFLAKE).unread == 2**52

        for id in (*range(FORMS_KEPT), 0, FORMS_KEPT):
            rows.keep_form(member, str(id), "body")
        assert [rows.form(member, id) for id in "012"] == ["body", None, "body"]
        assert rows.form(replace(member, holder="another"), "0") is None

        store.delete_table("ours")
        assert (rows.links(), rows.members("ours"), rows.form(member, "0")) == ([], [], None)
