"""Entries and states as JSON. Everything stored is read back through here, upgraded on the way."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from typing import Annotated, Any

from pydantic import Field

from homeroom.table.core.events import Entry, Fact, Mark
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Model, stamp
from homeroom.table.core.state import State, Table
from homeroom.table.core.story import S
from homeroom.table.game import Game
from homeroom.table.story.plot.messages import with_old_whisper_threaded


class _StoredFact(Model):
    event: str
    version: int
    data: dict[str, Any]
    lines: tuple[Line, ...] = ()
    cause: Mark | None = None


class _StoredEntry(Model):
    number: int
    seat: str | None
    by: str | None
    facts: Annotated[tuple[_StoredFact, ...], Field(min_length=1)]
    created: tuple[str, ...] = ()
    players: tuple[str, ...] = ()


class _StoredState(Model):
    table: Table
    game: Any


def write_entry(entry: Entry) -> str:
    facts = tuple(
        _StoredFact(
            event=fact.event.stored_as,
            version=fact.event.version,
            data=fact.event.model_dump(mode="json"),
            lines=fact.lines,
            cause=fact.cause,
        )
        for fact in entry.facts
    )
    stored = _StoredEntry(
        number=entry.number, seat=entry.seat, by=entry.by, facts=facts, created=entry.created, players=entry.players
    )
    return stored.model_dump_json(exclude_defaults=True)


def read_entry(game: Game[Any], text: str | bytes, struck: Iterable[int] = ()) -> Entry:
    stored = _StoredEntry.model_validate_json(text)
    facts = tuple(_read_fact(game, fact) for fact in stored.facts)
    entry = Entry(stored.number, stored.seat, stored.by, facts, stored.created, frozenset(struck), stored.players)
    return with_old_whisper_threaded(entry)


def _read_fact(game: Game[Any], stored: _StoredFact) -> Fact:
    kind = game.events.get(stored.event)
    if kind is None or stored.version > kind.version:
        what = f"the event {stored.event[:64]}, version {stored.version},"
        raise ValueError(f"{what} isn’t one of {game.title}’s, or is from a newer Homeroom")
    data = stored.data
    for older in range(stored.version, kind.version):
        data = kind.upgrade(older, data)
    return Fact(kind.model_validate(data), stored.lines, stored.cause)


def write_state(state: State[Any]) -> str:
    return _StoredState(table=state.table, game=state.story).model_dump_json()


def read_state(game: Game[S], text: str) -> State[S]:
    stored = _StoredState.model_validate_json(text)
    return State(stored.table, game.opening.model_validate(stored.game))


@cache
def state_shape(game: Game[Any]) -> str:
    """Snapshots are never upgraded: one of another shape is passed over, and the log is folded instead."""
    return stamp(repr([version("homeroom"), Table.model_json_schema(), game.opening.model_json_schema()]))
