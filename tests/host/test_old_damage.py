import sqlite3
from contextlib import closing

import pytest

from homeroom.table.core.refusal import Refusal

pytestmark = pytest.mark.on_disk


@pytest.mark.case("C9")
def test_damage_to_an_entry_that_opening_the_table_never_reads_is_named_when_the_log_reaches_it(table):
    for number in range(140):
        table.gm("say", text=str(number))
    with closing(sqlite3.connect(table.path)) as connection, connection:
        connection.execute("UPDATE entries SET body = '{' WHERE position = 2")
    table.restart()
    table.gm("say", text="Play goes on")
    with pytest.raises(Refusal, match="saved data is damaged"):
        table.live.shown_log.page_after("gm", 0, 10)
