"""A message and its controls as plain data, which can be stored until it is sent."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from homeroom.discord.text import fitted, halved, length
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import counted

MOST_ROWS, BUTTONS_IN_A_ROW, MOST_CHOICES, MOST_BOXES = 5, 5, 25, 5
LONGEST_BUTTON, LONGEST_CHOICE = 80, 100

TURN = ">"
"""Begins the value of the choice that turns a long menu's page."""


class Route(NamedTuple):
    """What a control does. All of it is in the control's id, so it needs nothing that a restart would lose."""

    verb: str
    table: str
    owner: str = ""
    """A stamp of the holder whom it was drawn for. Empty if anyone may use it."""
    details: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ":".join([self.verb, self.table, self.owner, *self.details])

    @classmethod
    def read(cls, id: str) -> "Route":
        verb, table, owner, *details = id.split(":") if id.count(":") >= 2 else ("", "", "")
        return cls(verb, table, owner, tuple(details))


class Button(Model):
    label: str
    route: Route
    main: bool = False
    disabled: bool = False


class Choice(Model):
    value: str
    label: str
    more: str = ""
    chosen: bool = False


class Menu(Model):
    hint: str
    route: Route
    choices: tuple[Choice, ...]


Row = Menu | tuple[Button, ...]


class Message(Model):
    text: str
    """Discord's Markdown."""
    rows: tuple[Row, ...] = ()
    picture: str | None = None
    pings: tuple[int, ...] = ()


class Box(Model):
    """A place to type."""

    id: str
    label: str
    text: str = ""
    hint: str = ""
    is_long: bool = False


class Dialog(Model):
    title: str
    route: Route
    boxes: tuple[Box, ...]


class Done(NamedTuple):
    """A step is over. Its reader gets these messages and then, with `play_on`, a fresh panel beneath them."""

    messages: Sequence[Message] = ()
    play_on: bool = True


def without_picture(message: Message) -> Message:
    return message.but(text=f"{message.text}\n-# Discord refused the picture.", picture=None)


def reasons(refusal: Refusal) -> list[str]:
    return [refusal.message, *(item for item in refusal.items if item not in refusal.message)]


def stale() -> Refusal:
    return Refusal("stale", "That is no longer open: play has moved on.")


def play_button(table: str) -> tuple[Button, ...]:
    return (Button(label="Play", route=Route("play", table), main=True),)


def button_rows(buttons: Sequence[Button]) -> list[Row]:
    return [tuple(buttons[at : at + BUTTONS_IN_A_ROW]) for at in range(0, len(buttons), BUTTONS_IN_A_ROW)]


def choice(value: str, label: str, more: str = "", *, chosen: bool = False) -> Choice:
    """A long label runs on into the small print."""
    if length(label) > LONGEST_CHOICE:
        start, rest = halved(label, LONGEST_CHOICE - 1)
        label, more = f"{start}…", f"{rest} {more}"
    more = fitted(more, LONGEST_CHOICE) if more.strip() else ""
    return Choice(value=value, label=fitted(label, LONGEST_CHOICE), more=more, chosen=chosen)


def menu(hint: str, route: Route, choices: Iterable[Choice], page: int | None = None) -> Menu:
    """One that is too long has pages, each ending in a way to the next. It opens at whatever is chosen."""
    every, size = list({item.value: item for item in choices}.values()), MOST_CHOICES - 1
    if len(every) <= MOST_CHOICES:
        return Menu(hint=hint, route=route, choices=tuple(every))
    count = ceil(len(every) / size)
    if page is None:
        page = next((at for at, item in enumerate(every) if item.chosen), 0) // size
    page %= count
    turn = Choice(value=f"{TURN}{page + 1}", label="More…", more=f"This is {page + 1} of {counted(count, 'page')}")
    return Menu(hint=hint, route=route, choices=(*every[page * size : (page + 1) * size], turn))


def turned_to(value: str) -> int | None:
    return int(value.removeprefix(TURN)) if value.startswith(TURN) else None
