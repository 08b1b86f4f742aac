"""Paging through a book or the log in private, and catching up on private lines."""

from homeroom.discord import case
from homeroom.discord.books import BOOKS, card, card_choices
from homeroom.discord.lines import as_messages, drawn, lines_to_send
from homeroom.discord.messages import Button, Message, Row, menu
from homeroom.discord.players import Player
from homeroom.discord.text import LONGEST_MESSAGE, length, pages, stacked
from homeroom.host.log import END
from homeroom.table.views.log import LineView

_ENTRIES_AT_ONCE = 20
_UNREAD_AT_ONCE = 4
"""In messages, or as many more as one entry takes."""


def _turning(player: Player, verb: str, what: str, page: int, count: int) -> list[Button]:
    before = [Button(label="Previous", route=player.route(verb, what, page - 1))] if page else []
    after = [Button(label=f"Next ({page + 2}/{count})", route=player.route(verb, what, page + 1))]
    return before + (after if page + 1 < count else [])


def _back(player: Player) -> Button:
    return Button(label="Play", route=player.route("panel"), main=True)


def read(player: Player, what: str, page: int = 0, turned: dict[str, int] | None = None) -> Message:
    """`what` is a book's name, or the key of a card. `turned` is the page that a long menu has been turned to."""
    turned = turned or {}
    text, picture = (stacked(*BOOKS[what](player)), None) if what in BOOKS else card(player, what)
    every = pages(text) or ["There is nothing here yet."]
    page = min(page, len(every) - 1)
    rows: list[Row] = [(*_turning(player, "read", what, page, len(every)), _back(player))]
    if (what == "notebook" or what not in BOOKS) and (cards := list(card_choices(player))):
        rows.insert(0, menu("Open a card…", player.route("cards"), cards, turned.get("cards")))
    if what == "notebook":
        rows[:0] = case.grid(player, page, turned)
    return Message(text=every[page], rows=tuple(rows), picture=picture)


def log(player: Player, before: str = "", page: int = 0) -> Message:
    """The entries before that one, or the latest, private lines and all. Only one long entry needs pages."""
    entries = player.table.shown_log.page_before(player.seat.id, int(before or END), _ENTRIES_AT_ONCE)
    text, shown = "", []
    for entry in reversed(entries):
        longer = stacked(*map(drawn, entry.lines), text)
        if text and length(longer) > LONGEST_MESSAGE:
            break
        text = longer
        shown.append(entry.entry)
    every = pages(text) or ["Nothing has happened yet."]
    page = min(page, len(every) - 1)
    buttons = _turning(player, "log", str(shown[0] + 1), page, len(every)) if shown else []
    if len(shown) < len(entries) or len(entries) == _ENTRIES_AT_ONCE:
        buttons.insert(0, Button(label="Earlier", route=player.route("log", shown[-1], 0)))
    return Message(text=every[page], rows=((*buttons, _back(player)),))


def unread(player: Player) -> tuple[list[Message], int | None]:
    """The next of the private lines that couldn't be sent to them, and the entry after which more may wait."""
    if player.member.unread is None:
        return [], None
    entries = player.table.shown_log.entries(player.member.unread, backwards=False)
    waiting = ((entry.number, found) for entry in entries if (found := lines_to_send(entry, player.seat)))
    lines: list[LineView] = []
    last = None
    for number, private in waiting:
        if len(as_messages(lines)) >= _UNREAD_AT_ONCE:
            return [*as_messages(lines), Message(text="-# There is more. Press **Refresh**.")], last
        lines += private
        last = number
    return as_messages(lines), None
