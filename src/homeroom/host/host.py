"""All the tables of one server."""

import logging
import threading
from typing import Any

from homeroom.games import GAMES
from homeroom.host import keys
from homeroom.host.live import LiveTable
from homeroom.host.world import World
from homeroom.store.store import KeyRow, Store, TableRow
from homeroom.table.refusal import Malformed, Missing, Refusal, Unidentified
from homeroom.table.state import GM
from homeroom.table.wording import listed

logger = logging.getLogger(__name__)

AnyTable = LiveTable[Any]


class Host:
    def __init__(self, store: Store, key: str, world: World | None = None) -> None:
        self._store, self._key, self._world = store, key, world or World()
        self._open: dict[str, AnyTable] = {}
        self._opening = threading.Lock()

    def close(self) -> None:
        self._world.reckoner.close()
        self._store.close()

    def is_key(self, key: str | None) -> bool:
        return keys.same(key, self._key)

    def check_key(self, key: str | None) -> None:
        if not self.is_key(key):
            raise Unidentified("bad_host_key", "That needs the host key. Open the link that Homeroom printed.")

    def create(self, game: str, name: str) -> tuple[AnyTable, str]:
        """Returns the new table and its GM's key."""
        if game not in GAMES:
            raise Malformed("no_such_game", f"There is no game “{game}”. Choose {listed(GAMES, 'or')}.")
        row = TableRow(
            id=self._world.new_id(), game=game, name=name, secret=keys.new_key(), created=self._world.clock()
        )
        key = keys.new_key()
        self._store.create_table(row, KeyRow(keys.hashed(key), GM))
        return self.table(row.id), key

    def tables(self) -> list[TableRow]:
        """Newest first."""
        return self._store.tables()

    def table(self, table: str) -> AnyTable:
        if table not in self._open:
            with self._opening:
                if table not in self._open:
                    self._open[table] = self._load(table)
        return self._open[table]

    def _load(self, table: str) -> AnyTable:
        row = self._store.table(table)
        if row is None:
            raise Missing("no_such_table", "There is no such table here.")
        try:
            return LiveTable(self._store, row, GAMES[row.game], self._world)
        except (ValueError, KeyError) as error:
            logger.exception("Table %s can't be read", row.id)
            message = "This table’s saved data is damaged, or is from a newer Homeroom. It has been left untouched."
            raise Refusal("table_unreadable", message) from error
