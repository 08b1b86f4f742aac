"""A table with no GM: making one, and the host's ways in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from homeroom.games import GAMES
from homeroom.host import keys
from homeroom.host.host import AnyTable, Host
from homeroom.host.log import END
from homeroom.host.standing_in import GATHERING
from homeroom.store.database import StoreError
from homeroom.table.core import spelling
from homeroom.table.core.commands import Command
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Forbidden, Refusal
from homeroom.table.episode.duty import HandOver
from homeroom.table.episode.the_host import AnnounceBackup, AnswerClaimAsHost, BackedUp, SeatHost, Spoil
from homeroom.table.story.people.seat_names import HOSTS_SEAT
from homeroom.table.story.prep.pack_loading import LoadPack

SPOIL = "spoil"
"""What the host confirms with."""


def create_without_gm(host: Host, game: str, name: str, seed: int | None = None, pack: str | None = None) -> AnyTable:
    """A table that the Substitute runs. Players join by its `invite`. For a thread, since it takes a while."""
    commands: list[Command[Any]] = [HandOver(id=keys.new_id(), duty="all", seed=seed)]
    if pack is not None:
        commands.append(LoadPack(id=keys.new_id(), text=pack))
    return host.create_keyless(game, name, commands)


def play_now(host: Host, game: str, seed: int | None = None, pack: str | None = None) -> AnyTable:
    """With the host in a player's seat. Until its first episode begins, asking again gives the same table."""
    rules = GAMES[spelling.named(game, GAMES)]
    with host.making:
        table = None if pack is not None else next(_unplayed(host, rules.key, seed), None)
        table = table or create_without_gm(host, rules.key, _unused_name(host, rules.title), seed, pack)
        if HOSTS_SEAT not in table.table.seats:
            table.run(GM, SeatHost(id=keys.new_id()))
    return table


def _unplayed(host: Host, game: str, seed: int | None) -> Iterator[AnyTable]:
    for row in (row for row in host.tables() if (row.game, row.episode, row.archived) == (game, GATHERING, False)):
        with suppress(Refusal):
            table = host.table(row.id)
            story, is_ours = table.state.story, table.table.has_no_gm and HOSTS_SEAT in table.table.seats
            has_prep = story.scenes or any(not note.from_play for note in story.notes.values())
            if is_ours and table.table.seed == seed and not (has_prep or story.casebook.episode):
                yield table


def _unused_name(host: Host, title: str) -> str:
    taken = {row.name for row in host.tables()}
    names = (title, *(f"{title} {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)


def hosts_key(table: AnyTable) -> str | None:
    """Another key to the host's own seat. None if others are seated and the host may be any of them."""
    _check_has_no_gm(table)
    if not table.table.players:
        table.run(GM, SeatHost(id=keys.new_id()))
    seat = table.table.seats.get(HOSTS_SEAT)
    return table.new_key(seat.holder) if seat and seat.holder else None


def answer_claim(table: AnyTable, claim: str, *, approve: bool, others: Sequence[str] = ()) -> None:
    _check_has_no_gm(table)
    table.run(GM, AnswerClaimAsHost(id=keys.new_id(), claim=claim, approve=approve, others=tuple(others)))


def _check_has_no_gm(table: AnyTable) -> None:
    if not table.table.has_no_gm:
        raise Forbidden("gm_only", f"This table has a {table.game.gm_title}, who does that.")


def take_gm_seat(table: AnyTable, *, confirmed: bool) -> str:
    """Returns a key to it. If the Substitute is running the table, it steps down."""
    _spoil(table, "seat", confirmed)
    return table.new_key(GM)


def announce_export(table: AnyTable, *, confirmed: bool) -> None:
    # On a full disk, getting the table out matters more.
    with suppress(StoreError):
        _spoil(table, "export", confirmed)


def announce_backup(host: Host) -> list[str]:
    """To each table with no GM that is in the middle of a case. Returns their names."""
    names = []
    for row in (row for row in host.tables() if row.episode):
        with suppress(Refusal, StoreError):
            table = host.table(row.id)
            if table.table.has_no_gm and table.state.story.casebook.playing:
                # A backup every night says it once between one evening and the next.
                if not next(table.log.entries(END, backwards=True)).events(BackedUp):
                    table.run(GM, AnnounceBackup(id=keys.new_id()))
                names.append(row.name)
    return names


def _spoil(table: AnyTable, by: Literal["seat", "export"], confirmed: bool) -> None:
    if not table.table.has_no_gm:
        return
    if not confirmed:
        raise Refusal("spoils_the_case", warning(table, by), confirm=SPOIL)
    table.run(GM, Spoil(id=keys.new_id(), by=by))


def warning(table: AnyTable, by: Literal["seat", "export"]) -> str:
    if by == "export":
        return "An export holds the answers and every player’s secrets, so it spoils the case. The table is told."
    return (
        f"The {table.game.gm_title} sees the answers and every player’s secrets, so it spoils the case. "
        "The Substitute steps down until you hand the table back, and the table is told."
    )
