"""A table that is open: commands run one at a time, each stored before anyone hears of it."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic

from homeroom.host import keys
from homeroom.host.log import END, StoredLog
from homeroom.host.world import World
from homeroom.store.store import KeyRow, Store, TableRow
from homeroom.table import engine
from homeroom.table.act import Sources
from homeroom.table.commands import Command, Preview
from homeroom.table.engine import VISITOR, Decision
from homeroom.table.events import Entry
from homeroom.table.game import Game
from homeroom.table.refusal import Forbidden, Refusal, Unidentified
from homeroom.table.seats import ClaimSeat, Join
from homeroom.table.state import GM, S, Seat, State, Table
from homeroom.table.views import EntryView, View, desk, entry_view

RECENT = 30
"""How many entries a view carries."""
JOIN_RETRY_MS = 15 * 60 * 1000
"""For how long a repeated join gets its key again. After that a guessed id is no way into someone's seat."""

Listener = Callable[[], None]


@dataclass(frozen=True)
class _Moment(Generic[S]):
    """Replaced whole after each commit, so that readers need no lock."""

    state: State[S]
    position: int
    number: int
    recent: Mapping[str, tuple[EntryView, ...]]


class LiveTable(Generic[S]):
    def __init__(self, store: Store, row: TableRow, game: Game[S], world: World) -> None:
        self.id, self.name, self.game = row.id, row.name, game
        self.log = StoredLog(store, row.id, game)
        self._store, self._secret, self._world = store, row.secret, world
        self._lock = threading.Lock()
        self._listeners: dict[Listener, str] = {}
        self._in_doubt = False
        self._now = self._load()

    @property
    def state(self) -> State[S]:
        return self._now.state

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def invite(self) -> str | None:
        code = keys.derived(self._secret, f"invite {self.table.invite_renewals}")[:16]
        return code if self.table.invite_open else None

    def check_invite(self, invite: str | None) -> None:
        if not keys.same(invite, self.invite):
            raise Forbidden("bad_invite", f"This invite isn’t open. Ask the {self.game.gm_title} for the current one.")

    def holder_of(self, key: str | None) -> str:
        if not key or not (holder := self._store.holder(self.id, keys.hashed(key))):
            raise Unidentified("bad_key", "You don’t have a seat at this table. Scan its invite to get one.")
        return holder

    def seat_of(self, holder: str) -> Seat:
        return _seat_of(self.table, holder)

    def new_gm_key(self) -> str:
        key = keys.new_key()
        self._store.add_key(self.id, KeyRow(keys.hashed(key), GM))
        return key

    def run(self, holder: str, command: Command[S]) -> Entry:
        with self._turn():
            return self._run(self.seat_of(holder), command)

    def admit(self, invite: str | None, command: Join | ClaimSeat) -> tuple[str, str]:
        """Let in someone who has the invite. Returns their holder and key."""
        key = keys.derived(self._secret, f"key {command.id}")
        with self._turn():
            self.check_invite(invite)
            entry = self._run(VISITOR, command, key)
        if self._world.clock() - entry.number > JOIN_RETRY_MS:
            raise Refusal("already_joined", "That request was answered long ago. Ask for your seat back instead.")
        return entry.created[0], key

    def preview(self, holder: str, command: Command[S]) -> Preview:
        state = self._now.state
        shown = engine.preview(self.game, state, _seat_of(state.table, holder), command, self._sources())
        return shown if isinstance(shown, Preview) else self._world.reckoner.run(shown)

    def view(self, holder: str) -> View:
        now = self._now
        seat = _seat_of(now.state.table, holder)
        gm_desk = desk(now.state.table, self.invite, self._listeners.copy().values()) if seat.is_gm else None
        return engine.view(
            self.game, now.state, seat, table=self.id, name=self.name, log=now.recent[seat.id], desk=gm_desk
        )

    @contextmanager
    def listening(self, holder: str, listener: Listener) -> Iterator[None]:
        """Call the listener, from any thread, whenever a view may have changed."""
        self._listeners[listener] = holder
        self._notify()
        try:
            yield
        finally:
            del self._listeners[listener]
            self._notify()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock:
            if self._in_doubt:
                self._now, self._in_doubt = self._load(), False
                self._notify()
            yield

    def _run(self, seat: Seat, command: Command[S], key: str | None = None) -> Entry:
        sent_as = fingerprint = None
        if not command.anonymous:
            sent_as = keys.hashed(f"{seat.id} {command.id}")
            fingerprint = keys.hashed(command.model_dump_json(exclude_defaults=True) + command.type)
            if earlier := self.log.made_by(sent_as):
                if earlier[1] != fingerprint:
                    raise Refusal("id_reused", "That id was already used for a different command.")
                return earlier[0]
        decision = engine.decide(self.game, self._now.state, seat, command, self._sources())
        key_row = KeyRow(keys.hashed(key), decision.entry.created[0]) if key else None
        # If the write fails it may still have been stored, so the next turn starts from what the database holds.
        self._in_doubt = True
        self.log.append(decision, self._now.position + 1, sent_as, fingerprint, key_row)
        self._now, self._in_doubt = self._after(decision), False
        self._notify()
        return decision.entry

    def _sources(self) -> Sources[S]:
        # Numbered by the clock, so that the gap between two entries doesn't count the secret ones in it.
        return Sources(max(self._world.clock(), self._now.number + 1), self._world.dice, self._world.new_id, self.log)

    def _load(self) -> _Moment[S]:
        position, number = self.log.tip()
        state = self.log.state()
        return _Moment(state, position, number, {seat: self._read_recent(seat) for seat in state.table.seats})

    def _after(self, decision: Decision[S]) -> _Moment[S]:
        before = self._now.recent
        recent = {}
        for seat in decision.state.table.seats:
            if decision.rewound or seat not in before:
                recent[seat] = self._read_recent(seat)
            else:
                seen = entry_view(decision.entry, seat)
                recent[seat] = (*before[seat], seen)[-RECENT:] if seen else before[seat]
        return _Moment(decision.state, self._now.position + 1, decision.entry.number, recent)

    def _read_recent(self, seat: str) -> tuple[EntryView, ...]:
        return tuple(self.log.page_before(seat, END, RECENT))

    def _notify(self) -> None:
        for listener in self._listeners.copy():
            listener()


def _seat_of(table: Table, holder: str) -> Seat:
    if seat := table.seat_held_by(holder):
        return seat
    if holder in table.claims:
        raise Unidentified("claim_waiting", f"The {table.seats[GM].name} hasn’t answered your request yet.")
    raise Unidentified("seat_gone", "This device no longer has a seat at this table. Scan its invite to get one.")
