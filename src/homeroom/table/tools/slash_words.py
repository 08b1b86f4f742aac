"""Words such as /w and /roll at the start of talk, as players know them from Roll20 and Foundry."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Malformed
from homeroom.table.core.spelling import loosely
from homeroom.table.core.state import Seat, State
from homeroom.table.core.wording import clipped, listed

Verb = Literal["say", "ooc", "whisper", "gm", "me", "roll", "gmroll"]

_SPELLINGS: dict[Verb, tuple[str, ...]] = {
    "say": ("ic", "say"),
    "ooc": ("ooc",),
    "whisper": ("w", "whisper"),
    "gm": ("gm",),
    "me": ("me", "em", "emote"),
    "roll": ("r", "roll", "pr", "publicroll"),
    "gmroll": ("gr", "gmr", "gmroll", "sr", "secretroll", "selfroll"),
}
_VERBS = {spelling: verb for verb, spellings in _SPELLINGS.items() for spelling in spellings}
_SLASH_WORD = re.compile(r"[\u200b\ufeff]*+[/\uff0f\\] ?([^\W\d_]++)(.*)", re.S)
_QUOTED = re.compile(r'\[([^\]]{1,500})\](.*)|["“]([^"”]{1,100})["”](.*)', re.S)
_MOST_WORDS_IN_A_NAME = 8


def slash_word(text: str) -> tuple[Verb, str]:
    """What a text asks for, and the rest of it. An unknown word is refused, since it may have been meant in private.

    >>> slash_word("/R 2d6"), slash_word("//shrug")
    (('roll', '2d6'), ('say', '/shrug'))
    """
    if not (found := _SLASH_WORD.match(text)):
        return "say", text[1:] if text.startswith("//") and _SLASH_WORD.match(text, 1) else text
    if (verb := _VERBS.get(found[1].casefold())) is None:
        raise Malformed(
            "unknown_slash_word",
            f"Nothing was sent: “/{clipped(found[1], 30)}” isn’t known here. Use /w NAME, /gm, /me, /roll or /gmroll,"
            " or start with // to say it as it is.",
        )
    return verb, found[2].strip()


def addressed(state: State[Any], text: str) -> tuple[list[Seat], str]:
    """The seats that a whisper starts by naming, and the rest of it: `Ana …`, `"Mary Jane" …` or `[Ana, Ben] …`."""
    if quoted := _QUOTED.match(text):
        names = quoted[1].split(",") if quoted[1] else [quoted[3]]
        seats = {seat.id: seat for name in names for seat in [_only(_called(state, name), name)]}
        return [*seats.values()], (quoted[2] or quoted[4] or "").lstrip(":,").strip()
    rests: dict[str, str] = {}
    for word, _ in zip(re.finditer(r"\S+", text), range(_MOST_WORDS_IN_A_NAME), strict=False):
        if loosely(word[0].rstrip(":,")):
            rests |= {seat.id: text[word.end() :].strip() for seat in _called(state, text[: word.end()])}
    seat = _only([state.table.seats[seat] for seat in rests], text.partition(" ")[0])
    return [seat], rests[seat.id]


def _names(state: State[Any], seat: Seat) -> Iterator[str]:
    yield seat.name
    if seat.id == GM:
        yield from ("gm", "dm")
    elif character := state.story.own_character(seat.id):
        yield character.public_name


def _called(state: State[Any], name: str) -> list[Seat]:
    """Those with that name or, failing any, with that first name."""
    wanted, seats = loosely(name.strip().lstrip("@").rstrip(":,")[:200]), state.table.seats.values()
    whole = [seat for seat in seats if wanted in map(loosely, _names(state, seat))]
    return whole or [
        seat for seat in seats if any(wanted == loosely(own.partition(" ")[0]) for own in _names(state, seat))
    ]


def _only(seats: list[Seat], name: str) -> Seat:
    if not seats:
        raise Malformed(
            "unknown_hearer", f"Nothing was sent: nobody at the table is called “{clipped(name.strip(), 40)}”."
        )
    if seats[1:]:
        whom = listed((seat.name for seat in seats), "or")
        raise Malformed("unclear_hearer", f"Nothing was sent: that could be for {whom}. Pick from the list instead.")
    return seats[0]
