"""All the tables of one server."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, count
from typing import IO, Any
from weakref import WeakValueDictionary

from homeroom.games import GAMES
from homeroom.host import keys
from homeroom.host.clock import SteadyClock
from homeroom.host.files import archive, importing
from homeroom.host.files.turns import Turns
from homeroom.host.first_log import first_log
from homeroom.host.live import LiveTable
from homeroom.host.log import reading
from homeroom.host.world import World
from homeroom.store.database import StoreError
from homeroom.store.store import KeyRow, Store, TableRow
from homeroom.table.core import spelling
from homeroom.table.core.commands import Command
from homeroom.table.core.model import LONGEST_NAME
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Missing, Refusal, Unidentified

AnyTable = LiveTable[Any]

IDLE_MS = 5 * 60 * 1000
"""A table that nobody is at leaves memory after this long."""
MAINTAIN_EVERY_SECONDS = 2
_IMPORT_ABANDONED_MS = 60 * 60 * 1000
_DAY_MS = 24 * 60 * 60 * 1000


class Host:
    def __init__(self, store: Store, key: str, world: World | None = None) -> None:
        self._store, self._key, self._world = store, key, world or World()
        # A table stays findable while any request still holds it, so there are never two of one.
        self._open: WeakValueDictionary[str, AnyTable] = WeakValueDictionary()
        self._used: dict[str, tuple[AnyTable, int]] = {}
        self._opening: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._finding = threading.Lock()
        self._clock = SteadyClock(self._world.clock, self._world.uptime)
        # A table whose log is ahead of the clock keeps its lead while it is out of memory.
        self._table_clocks: dict[str, SteadyClock] = {}
        self._imports = Turns(3, "Another table is being imported. Try again in a moment.")
        self._exports = Turns(6, "Other tables are being exported. Try again in a moment.")
        self._stop = threading.Event()
        self.making = threading.Lock()
        """Held while looking for a table and making it if it isn't there, so that a double tap makes one."""
        self.discord, self.sole_worker = store.discord, store.sole_worker

    def start(self) -> None:
        """Begin the work that goes on between requests."""
        threading.Thread(target=self._keep_maintaining, name="maintenance", daemon=True).start()
        if self._store.shared:
            threading.Thread(
                target=self._store.listen, args=(self._hear, self._stop), name="notices", daemon=True
            ).start()

    def close(self) -> None:
        self._stop.set()
        self._world.forecast_worker.close()
        self._store.close()

    def is_key(self, key: str | None) -> bool:
        return keys.same(key, self._key)

    def check_key(self, key: str | None) -> None:
        if not self.is_key(key):
            raise Unidentified("bad_host_key", "That needs the host key. Open the link that Homeroom printed.")

    def create(self, game: str, name: str) -> tuple[AnyTable, str]:
        """Returns the new table and its GM's key."""
        row, key = self._new_row(game, name), keys.new_key()
        rows, _ = first_log(GAMES[row.game], row.created, self._world)
        self._store.create_table(row, KeyRow(keys.hashed(key), GM), rows)
        return self.table(row.id), key

    def create_keyless(self, game: str, name: str, commands: Iterable[Command[Any]]) -> AnyTable:
        """A table that opens with those commands of the GM's, or not at all. Nobody has a key to it."""
        row = self._new_row(game, name)
        rows, images = first_log(GAMES[row.game], row.created, self._world, commands)
        self._store.import_table(row, None, [rows, *images])
        return self.table(row.id)

    def _new_row(self, game: str, name: str) -> TableRow:
        return TableRow(self._world.new_id(), spelling.named(game, GAMES), name, keys.new_key(), self._clock())

    def _name_for_copy(self, name: str) -> str:
        """Or players would be shown the wrong invite, and think that their last evening was lost."""
        taken = {row.name for row in self.tables()}
        endings = chain(("", " (copy)"), (f" (copy {number})" for number in count(2)))
        names = (name[: LONGEST_NAME - len(ending)] + ending for ending in endings)
        return next(name for name in names if name not in taken)

    def import_from(
        self, file: IO[bytes], *, limited: bool = True, keep_name: bool = False
    ) -> tuple[AnyTable, str | None]:
        """With its GM's key, unless it has no GM. Beside a table of its name, it is called a copy.

        The limits on size, memory and time protect the other tables of a running server.
        """
        with self._imports.turn(), importing.checked(file, limited=limited) as imported:
            row = self._new_row(imported.game, imported.name if keep_name else self._name_for_copy(imported.name))
            self._store.import_table(row, None, imported.parts)
        table = self.table(row.id)
        return table, None if table.table.has_no_gm else table.new_key(GM)

    def export_to(self, table: str, file: IO[bytes]) -> None:
        with self._exports.turn():
            archive.write(self._store, self.row(table), file)
        self.row(table)  # Refuses if it was being deleted meanwhile, and so is only partly in the file.

    def tables(self) -> list[TableRow]:
        """Newest first."""
        return self._store.tables()

    def days_since_played(self) -> dict[str, int | None]:
        """By table, in whole days since its last session or scene began or ended. None if none has."""
        now = self._clock()
        return {table: at and max(0, now - at) // _DAY_MS for table, at in self._store.last_played().items()}

    def row(self, table: str) -> TableRow:
        if (row := self._store.table(table)) is None:
            raise Missing("no_such_table", "There is no such table here.")
        return row

    def change(self, table: str, **changes: object) -> None:
        self._store.change_table(self.row(table).id, **changes)
        self._changed(table)

    def delete(self, table: str) -> None:
        self._store.delete_table(self.row(table).id)
        self._table_clocks.pop(table, None)
        self._changed(table)

    def at_hand(self, table: str) -> AnyTable | None:
        """The table, if it can be had without asking the database."""
        found = self._open.get(table)
        if found is None or self._store.shared:
            return None
        self._used[table] = found, self._clock()
        return found

    def table(self, table: str) -> AnyTable:
        if (found := self._open.get(table)) is None:
            # A lock for each table, so that one that is slow to open holds up no other.
            with self._finding:
                opening = self._opening.setdefault(table, threading.Lock())
            with opening:
                found = self._open[table] = self._open.get(table) or self._load(table)
            found.let_substitute_play()
        elif self._store.shared:
            with reading(table):
                found.refresh()
                found.catch_up()
        self._used[found.row.id] = found, self._clock()
        return found

    def maintain(self) -> None:
        """Close idle tables, poll for changes whose notice was missed, and tidy the database."""
        now = self._clock()
        for table, used in list(self._used.values()):
            if table.presence.here:
                self._used[table.id] = table, now
            elif now - used > IDLE_MS:
                del self._used[table.id]
        if self._store.shared:
            busy = [table for table in list(self._open.values()) if table.presence.here]
            for table in busy:
                with suppress(Refusal), reading(table.id):
                    table.refresh()
                    table.catch_up()
                table.presence.notify()  # Another server's list of who is connected may have expired.
            self._store.notify(*(" ".join([table.id, *table.presence.here]) for table in busy))
        # After a failed write, or another server's death, nobody's command is there to wake it.
        for table in list(self._open.values()):
            table.let_substitute_play()
        self._store.tidy(abandoned_before=self._world.clock() - _IMPORT_ABANDONED_MS)

    def _keep_maintaining(self) -> None:
        while not self._stop.wait(MAINTAIN_EVERY_SECONDS):
            with suppress(StoreError):
                self.maintain()

    def _changed(self, table: str) -> None:
        self._hear(f"{table} !")
        self._store.notify(f"{table} !")

    def _hear(self, notice: str) -> None:
        """A table's id: alone for a new entry, with `!` for a change to its row, or with who is connected to it."""
        table_id, *rest = notice.split()
        if table := self._open.get(table_id):
            with suppress(StoreError, Refusal), reading(table_id):
                if rest == ["!"]:
                    table.refresh()
                elif rest:
                    table.presence.hear_of(rest)
                else:
                    table.catch_up()

    def _load(self, table: str) -> AnyTable:
        row = self.row(table)
        clock = self._table_clocks.setdefault(table, SteadyClock(self._clock, self._world.uptime))
        with reading(table):
            return LiveTable(self._store, row, GAMES[row.game], self._world, clock)
