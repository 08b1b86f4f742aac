"""A table that is open: commands run one at a time, each stored before anyone hears of it."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Generic, NoReturn, cast

from anyio import to_thread

from homeroom.dice.sources import Dice
from homeroom.host import holders, keys, moment
from homeroom.host.clock import SteadyClock
from homeroom.host.files.album import ABOUT_A_PICTURE, Album
from homeroom.host.files.intake import NeedsCleaning
from homeroom.host.forecast_worker import ForecastRequest
from homeroom.host.log import StoredLog
from homeroom.host.moment import Moment
from homeroom.host.presence import Presence
from homeroom.host.sent import SameDice, Sent, identity, takes_a_file
from homeroom.host.shown_log import ShownLog
from homeroom.host.standing_in import Overtaken, StandIn, episode_in_words, warm_up
from homeroom.host.world import World
from homeroom.store.database import StoreError
from homeroom.store.store import Clash, Commit, KeyRow, Store, TableRow
from homeroom.table import engine
from homeroom.table.core.act import Sources
from homeroom.table.core.commands import Command, Preview
from homeroom.table.core.events import Entry, fold
from homeroom.table.core.memory import Recap
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Forbidden, Missing, Refusal, Unavailable, Unidentified
from homeroom.table.core.rehearsal import rehearsal_sources
from homeroom.table.core.rewind import History, Struck
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import S
from homeroom.table.engine import VISITOR, Decision
from homeroom.table.episode.duty import HandOver
from homeroom.table.game import Game
from homeroom.table.story.plot.pictures import AddPicture
from homeroom.table.tools.seats import ClaimSeat, Join
from homeroom.table.views.desk import desk
from homeroom.table.views.log import EntryView
from homeroom.table.views.seat import View

JOIN_RETRY_MS = 15 * 60 * 1000
"""For how long a repeated join gets its key again. After that a guessed id is no way into someone's seat."""
_MOST_CLASHES = 50


class _NeedsThread(Exception):
    """Going on would hold up the event loop, and every table with it. Nothing has been stored."""


def _needs_thread_if(on_loop: bool) -> None:
    if on_loop:
        raise _NeedsThread


class _UnreadHistory:
    """The log, as a command finds it on the event loop."""

    def _refuse(self, number: int, *, backwards: bool = False) -> NoReturn:
        raise _NeedsThread

    entry = entries = since = _refuse


class LiveTable(Generic[S]):
    def __init__(self, store: Store, row: TableRow, game: Game[S], world: World, clock: SteadyClock) -> None:
        self.id, self.game = row.id, game
        self.log = StoredLog(store, row.id, game)
        self.presence = Presence(clock)
        self._store, self._world, self._clock = store, world, clock
        self._row: TableRow | None = row
        self._lock = threading.Lock()
        self._holders: dict[str, str] = {}
        self._in_doubt = False
        self._stand_in = StandIn[S](world.substitute_rng)
        self._now = moment.load(self.log)
        clock.resume_after(self._now.number)
        with suppress(StoreError, Refusal):
            self._erase_removed_pictures()
        if self.table.substitute != "off":
            warm_up(game, self.state)

    def _erase_removed_pictures(self) -> None:
        """Homeroom 0.1.0 kept their images."""
        if spare := set(self._store.image_ids(self.id)) - self.state.story.pictures.keys():
            album = Album()
            for row in self._store.entries_containing(self.id, ABOUT_A_PICTURE):
                album.read(self.log.read(row))
            if removed := spare & album.removed:
                self._store.erase_images(self.id, sorted(removed))

    @property
    def row(self) -> TableRow:
        if self._row is None:
            raise Missing("no_such_table", "This table has been deleted.")
        return self._row

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def is_deleted(self) -> bool:
        return self._row is None

    @property
    def now(self) -> Moment[S]:
        return self._now

    @property
    def state(self) -> State[S]:
        return self._now.state

    @property
    def latest_prep(self) -> tuple[EntryView, ...]:
        return self._now.prep

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def shown_log(self) -> ShownLog:
        return ShownLog(self.log, self.table)

    @property
    def invite(self) -> str | None:
        return holders.ways_in(self.table, self.row.secret)[0]

    @property
    def screen_key(self) -> str:
        return holders.ways_in(self.table, self.row.secret)[1]

    def check_invite(self, invite: str | None) -> None:
        if not keys.same(invite, self.invite):
            raise Forbidden("bad_invite", f"This invite isn’t open. Ask {self.table.chair} for the current one.")

    def known_holder(self, key: str) -> str | None:
        """Without asking the database."""
        return self._holders.get(keys.hashed(key))

    def holder_of(self, key: str | None) -> str:
        if key and (holder := self.known_holder(key) or self._store.holder(self.id, keys.hashed(key))):
            self._holders[keys.hashed(key)] = holder
            return holder
        if keys.same(key, self.screen_key):
            return holders.screen_holder(self.table)
        raise Unidentified("bad_key", f"This device has no seat at this table. {holders.way_in(self.table)}")

    def seat_of(self, holder: str) -> Seat:
        return holders.seat_of(self.table, holder)

    def new_key(self, holder: str) -> str:
        key = keys.new_key()
        self._store.add_key(self.id, KeyRow(keys.hashed(key), holder))
        return key

    def run(self, holder: str, command: Command[S]) -> Entry:
        """For a thread, which waits until the command is stored."""
        entry = self._commit_in_thread(self._sent_by(holder, command))
        self.let_substitute_play()
        return entry

    async def run_soon(self, holder: str, command: Command[S]) -> Entry:
        """For an event loop. It takes a thread only if the command turns out to need one."""
        if isinstance(command, HandOver):
            await to_thread.run_sync(warm_up, self.game, self.state)
        entry = await self._commit_soon(self._sent_by(holder, command))
        if self._stand_in.may_have_work(self._now) or not self._is_listed_rightly:
            await to_thread.run_sync(self.let_substitute_play)
        return entry

    async def _commit_soon(self, sent: Sent[S]) -> Entry:
        if not takes_a_file(type(sent.command)):
            with suppress(_NeedsThread):
                return await self._commit(sent, on_loop=True)
        return await to_thread.run_sync(self._commit_in_thread, sent)

    def run_after(self, now: Moment[S], command: Command[S]) -> None:
        """One of the GM's, for the table exactly as it was then. Otherwise it raises `Overtaken`."""
        self._commit_in_thread(replace(self._sent_by(GM, command), after=now.number))

    def let_substitute_play(self) -> None:
        """For a thread."""
        if self._stand_in.may_have_work(self._now):
            self._stand_in.play(self)
            if self._stand_in.may_have_work(self._now):
                self.presence.notify()  # It couldn't store its answer, which pages are waiting for.
        if not self._is_listed_rightly:
            with suppress(StoreError):
                self._store.change_table(self.id, episode=episode_in_words(self.state))
                self.refresh()

    @property
    def _is_listed_rightly(self) -> bool:
        row = self._row
        return row is None or row.episode == episode_in_words(self.state)

    def upload(self, holder: str, command: AddPicture, decode: Callable[[], bytes]) -> Entry:
        """The image is decoded only if the command would be accepted, and play goes on meanwhile."""
        seat = self.seat_of(holder)
        if earlier := self._earlier(seat, command):
            return earlier
        engine.decide(self.game, self.state, seat, command, rehearsal_sources())
        return self._commit_in_thread(self._sent_by(holder, command, decode()))

    def admit(self, invite: str | None, command: Join | ClaimSeat) -> tuple[str, str]:
        """Let in someone who has the invite. Returns their holder and key."""

        def visitor() -> Seat:
            self.check_invite(invite)
            return VISITOR

        key = keys.derived(self.row.secret, f"key {command.id}")
        entry = self._commit_in_thread(Sent(command, visitor, key=key))
        if self._clock() - entry.number > JOIN_RETRY_MS:
            raise Refusal("already_joined", "That request was answered long ago. Ask for your seat back instead.")
        self.let_substitute_play()
        return entry.created[0], key

    def preview(self, holder: str, command: Command[S]) -> Preview:
        state, request = self._now.state, ForecastRequest(self.id)
        sources = self._sources(self._world.dice, self.log)
        shown = engine.preview(self.game, state, holders.seat_of(state.table, holder), command, sources)
        return shown if isinstance(shown, Preview) else self._world.forecast_worker.run(shown, request)

    def view(self, holder: str) -> View:
        return self._view(self._now, holder)

    def gms_view(self, now: Moment[S]) -> View:
        return self._view(now, GM)

    def as_offered(self, seat: str, entries: list[EntryView]) -> list[EntryView]:
        """Entries from the log. With no GM, a player is offered an undo only for some of the latest."""
        if seat == GM or not self.table.has_no_gm:
            return entries
        undoable = self._now.recent[seat].undoable
        return [entry.but(can_undo=entry.entry in undoable) for entry in entries]

    def _view(self, now: Moment[S], holder: str) -> View:
        seat = holders.seat_of(now.state.table, holder)
        gm_desk = desk(now.state, self.invite, self.screen_key, self.presence.anywhere) if seat.is_gm else None
        return engine.view(
            self.game, now.state, seat, table=self.id, name=self.name, log=now.recent[seat.id], desk=gm_desk
        )

    def recap(self, seat: str, session: int) -> Recap:
        return self.recaps([seat], session)[0]

    def recaps(self, seats: Sequence[str], session: int) -> list[Recap]:
        """From one reading of the log."""
        return self.log.recaps(self._now.state, seats, session, self.name)

    def image(self, holder: str, image: str) -> bytes:
        is_shown = any(picture.id == image for picture in self.view(holder).pictures)
        content = is_shown and self._store.image(self.id, image)
        if not content:
            raise Missing("no_such_picture", "There is no such picture here.")
        return content

    def stored_image(self, picture: str) -> bytes | None:
        """Whoever may see it."""
        return self._store.image(self.id, picture)

    def catch_up(self) -> None:
        """Take in what other servers have stored."""
        with self._lock:
            self._catch_up()

    def refresh(self) -> None:
        """Take in a new name, or the table's deletion."""
        # A deletion is final, though a read that began before it may end after.
        if (row := self._store.table(self.id)) != self._row and self._row is not None:
            self._row = row
            self.presence.notify()

    def _catch_up(self) -> bool:
        entries = list(map(self.log.read, self._store.entries_after(self.id, self._now.number)))
        if any(isinstance(fact.event, Struck) or entry.struck for entry in entries for fact in entry.facts):
            self._now = moment.load(self.log)
        else:
            for entry in entries:
                self._now = self._now.then(entry, fold(self._now.state, [entry]), self.log, rewound=False)
        self._in_doubt = False
        if entries:
            self._clock.reach(self._now.number)
            self.presence.notify()
        return bool(entries)

    def _sent_by(self, holder: str, command: Command[S], image: bytes | None = None) -> Sent[S]:
        return Sent(command, partial(self.seat_of, holder), holders.is_through_eyes(holder), image=image)

    def _commit_in_thread(self, sent: Sent[S]) -> Entry:
        # Off the loop `_commit` blocks where it would await, so its first step is its last.
        try:
            self._commit(sent, on_loop=False).send(None)
        except StopIteration as finished:
            return cast(Entry, finished.value)
        except NeedsCleaning:
            sent.intake.clean(self.state.story.pictures, self.stored_image)
            return self._commit_in_thread(sent)
        raise AssertionError("nothing is awaited in a thread")

    async def _commit(self, sent: Sent[S], *, on_loop: bool) -> Entry:
        """Decide, store, then tell. Decide again whenever another server has stored something first.

        On the event loop it neither waits for the lock nor reads the database: it raises `_NeedsThread` instead.
        """
        if not self._lock.acquire(blocking=not on_loop):
            raise _NeedsThread
        try:
            for _ in range(_MOST_CLASHES):
                if self._in_doubt:
                    _needs_thread_if(on_loop)
                    self._catch_up()
                if sent.after not in (None, self._now.number):
                    raise Overtaken
                seat = sent.sender()
                try:
                    decision, commit = self._decide(seat, sent, on_loop)
                    # A write that fails may still have been stored, so the next turn starts from the database.
                    self._in_doubt = True
                    written = self._store.commit(commit)
                    if on_loop:
                        await asyncio.wrap_future(written)
                    written.result()
                    return self._take_in(decision)
                except (Refusal, Clash) as error:
                    _needs_thread_if(on_loop)
                    if earlier := self._recover(seat, sent.command, error):
                        return earlier
        finally:
            self._lock.release()
        raise Unavailable("not_stored", "The table is too busy just now. It is safe to try again.")

    def _recover(self, seat: Seat, command: Command[S], error: Refusal | Clash) -> Entry | None:
        """The entry that the command made before, or None to decide it again. A refusal that stands is raised."""
        # A command that is sent again is refused or clashes, so only then is it looked for.
        if earlier := self._earlier(seat, command):
            return earlier
        if not ((self._store.shared or self._in_doubt) and self._catch_up()):
            if isinstance(error, Refusal):
                raise error
            self.refresh()
            self.row  # noqa: B018 (refuses, if the table has been deleted)
        return None

    def _earlier(self, seat: Seat, command: Command[S]) -> Entry | None:
        sent_as, fingerprint = identity(seat, command)
        earlier = self.log.made_by(sent_as) if sent_as else None
        if earlier and earlier[1] != fingerprint:
            raise Refusal("id_reused", "That id was already used for a different command.")
        return earlier[0] if earlier else None

    def _decide(self, seat: Seat, sent: Sent[S], on_loop: bool) -> tuple[Decision[S], Commit]:
        sources = self._sources(SameDice(self._world.dice, sent.faces), _UnreadHistory() if on_loop else self.log)
        sources = replace(sources, images=sent.intake, is_automatic=sent.after is not None)
        decision = engine.decide(self.game, self.state, seat, sent.command, sources)
        if decision.state.table.seats.keys() - self.table.seats.keys():
            _needs_thread_if(on_loop)  # A new seat's recent entries are read from the log.
        if sent.through_eyes and decision.entry.by:
            decision = replace(decision, entry=replace(decision.entry, by=f"the {self.game.gm_title}, as {seat.name}"))
        if decision.rewound:
            self._check_images_are_kept(decision.state.story)
        commit = self.log.commit_for(decision, self._now.position + 1, *identity(seat, sent.command))
        return decision, sent.completed(commit, decision.entry)

    def _check_images_are_kept(self, after_undo: S) -> None:
        restored = after_undo.pictures.keys() - self.state.story.pictures.keys()
        if restored and not restored.issubset(self._store.image_ids(self.id)):
            raise Refusal("picture_gone", "That would bring back a picture that is gone for good. Add it again.")

    def _take_in(self, stored: Decision[S]) -> Entry:
        self._now = self._now.then(stored.entry, stored.state, self.log, rewound=bool(stored.rewound))
        self._in_doubt = False
        self.presence.notify()
        return stored.entry

    def _sources(self, dice: Dice, history: History[S]) -> Sources[S]:
        return Sources(max(self._clock(), self._now.number + 1), dice, self._world.new_id, history)
