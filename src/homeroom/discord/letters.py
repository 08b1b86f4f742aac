"""What a table has yet to send: its log, to the channel and to each reader, and a ping for whoever is waited for."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import islice

from pydantic import Field

from homeroom.discord.lines import as_messages, lines_to_send
from homeroom.discord.messages import MOST_ROWS, Message, play_button
from homeroom.discord.panel import answer_rows, prompt_key, prompt_text
from homeroom.discord.players import Player, players_at
from homeroom.discord.text import bold, one_line, pages, stacked
from homeroom.host.claims import why_not_seated
from homeroom.host.holders import looking_as
from homeroom.host.host import AnyTable, Host
from homeroom.store.discord_rows import LinkRow
from homeroom.table.core.events import Entry
from homeroom.table.core.model import Model
from homeroom.table.core.readers import SCREEN
from homeroom.table.tools.seats import ClaimAnswered, ClaimDropped
from homeroom.table.views.log import entry_view
from homeroom.table.views.prompts import Prompt

_ENTRIES_AT_ONCE = 50


class Letter(Model):
    message: Message
    to: int | None = None
    """A user, or None for the channel."""
    holder: str | None = None
    """Whose seat it was written for."""
    after: int | None = None
    """Its private lines are from entries after this one. None for a prompt."""
    may_be_silent: bool = False
    """If its readers are in the middle of a click. Everyone who sees a message can tell that it was silent."""
    nonce: str = Field(default_factory=lambda: secrets.token_hex(10))
    """For a few minutes, Discord posts nothing twice that has the same one."""


class Delivery(Model):
    """Stored whole after each step, so that the letters and the place in the log can't disagree."""

    position: int
    """Every entry up to this one has been made into letters."""
    letters: tuple[Letter, ...] = ()
    """Those not known to have been sent, in order."""
    pinged: dict[str, tuple[str, ...]] = {}
    """By holder: the prompts that still wait for them, and that they have been pinged for."""
    sent: dict[int, int] = {}
    """By channel: the id of the last message sent there."""


def ping(table: str, users: Sequence[int], words: str) -> Letter:
    text = f"{' '.join(f'<@{user}>' for user in users)} {words}"
    return Letter(message=Message(text=text, rows=(play_button(table),), pings=tuple(users)))


def _heading(table: AnyTable, link: LinkRow) -> str:
    return f"-# {one_line(table.name)}, in <#{link.channel}>"


def _public(table: AnyTable, entries: Sequence[Entry]) -> list[Letter]:
    lines = [line for entry in entries if (seen := entry_view(entry, SCREEN)) for line in seen.lines]
    messages = as_messages(lines)
    if any(line.kind in ("session", "scene", "note") for line in lines):
        messages[-1] = messages[-1].but(rows=(play_button(table.id),))
    return [Letter(message=message) for message in messages]


def _private(player: Player, entries: Sequence[Entry], after: int) -> Iterator[Letter]:
    lines = [line for entry in entries for line in lines_to_send(entry, player.seat)]
    for message in as_messages(lines, _heading(player.table, player.link)):
        yield Letter(message=message, to=player.member.user_id, holder=player.member.holder, after=after)


def _answers_to_claims(host: Host, table: AnyTable, link: LinkRow, entries: Sequence[Entry]) -> Iterator[Letter]:
    """For whoever asked for a seat from Discord, and didn't take the request back."""
    ended = {answer.claim for entry in entries for answer in entry.events(ClaimAnswered)}
    ended |= {dropped.claim for entry in entries for dropped in entry.events(ClaimDropped) if dropped.why == "spare"}
    for member in host.discord.members(table.id) if ended else ():
        if member.holder not in ended:
            continue
        if seat := table.table.seat_held_by(member.holder):
            message = Message(text=f"You have the seat of {bold(seat.name)}.", rows=(play_button(table.id),))
        elif refusal := why_not_seated(table, member.holder):
            message = Message(text=one_line(refusal.message))
        else:
            continue
        yield Letter(message=message.but(text=stacked(_heading(table, link), message.text)), to=member.user_id)


def _asking(player: Player, prompt: Prompt) -> Iterator[Letter]:
    *first, last = (
        Message(text=page) for page in pages(stacked(_heading(player.table, player.link), prompt_text(prompt)))
    )
    rows = (*answer_rows(player, prompt, MOST_ROWS - 1), play_button(player.table.id))
    for message in (*first, last.but(rows=rows)):
        yield Letter(message=message, to=player.member.user_id, holder=player.member.holder)


def _known_to_all(table: AnyTable) -> set[str]:
    views = (table.view(looking_as(seat.id)) for seat in table.table.players if seat.holder)
    return set.intersection(*({prompt.id for prompt in view.prompts} for view in views))


def _pings(table: AnyTable, players: Sequence[Player], before: Delivery) -> Delivery:
    """In the channel if every player with a device has the prompt. Otherwise even its being there may be a secret."""
    pinged: dict[str, tuple[str, ...]] = {}
    new: list[tuple[Player, Prompt]] = []
    for player in players:
        known = before.pinged.get(player.member.holder, ())
        # One that is held up, with no options, is pinged for when it gets some.
        mine = [
            prompt for prompt in player.view.prompts if prompt.mine and (prompt.options or prompt_key(prompt) in known)
        ]
        new += [(player, prompt) for prompt in mine if prompt_key(prompt) not in known]
        if mine:
            pinged[player.member.holder] = tuple(map(prompt_key, mine))
    common = _known_to_all(table) if new else set()
    users = list(dict.fromkeys(player.member.user_id for player, prompt in new if prompt.id in common))
    letters = [ping(table.id, users, "The table is waiting for you.")] if users else []
    letters += [letter for player, prompt in new if prompt.id not in common for letter in _asking(player, prompt)]
    # A silent ping would show who has just raised the pause card.
    letters = [letter.but(may_be_silent=not table.table.paused) for letter in letters]
    return before.but(letters=(*before.letters, *letters), pinged=pinged)


def collected(host: Host, link: LinkRow, before: Delivery) -> Delivery:
    """With the letters for the next stretch of the log."""
    table = host.table(link.table_id)
    # Waiting for it to finish puts its many steps in one message, and pings nobody for what it settles itself.
    table.let_substitute_play()
    entries = list(islice(table.shown_log.entries(before.position, backwards=False), _ENTRIES_AT_ONCE))
    # Asked for again, so that it is no older than those entries if another server wrote them.
    table = host.table(link.table_id)
    players = list(players_at(host, table, link))
    private = (letter for player in players for letter in _private(player, entries, before.position))
    letters = (*_public(table, entries), *_answers_to_claims(host, table, link, entries), *private)
    after = before.but(position=entries[-1].number if entries else before.position, letters=letters)
    with_pings = _pings(table, players, after)
    # A ping comes after the lines that led to it.
    return after if next(table.log.entries(after.position, backwards=False), None) else with_pings
