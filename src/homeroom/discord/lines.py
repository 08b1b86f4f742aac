"""The log's lines as messages."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from homeroom.discord.messages import Message
from homeroom.discord.text import LONGEST_MESSAGE, bold, length, one_line, pages, plain, prose, quoted, stacked
from homeroom.table.core.events import Entry
from homeroom.table.core.state import Seat
from homeroom.table.core.wording import colon_after
from homeroom.table.views.log import EntryView, LineView, ThrowView, entry_view

_FACES = {"plain": "{}", "hit": "**{}**", "to_beat": "__{}__", "set_aside": "~~{}~~"}
_HEADINGS = {"session": "# ", "scene": "## ", "heading": "### "}
_SIGNS = {"safety": "✋ ", "harm": "💥 ", "reward": "⭐ ", "rewind": "⏪ "}
_SHORT_SPEECH = 1500


def _throw(throw: ThrowView) -> str:
    dice = " · ".join(
        f"d{sides}: " + " ".join(_FACES[die.mark].format(die.face) for die in alike)
        for sides, alike in groupby(throw.faces, lambda die: die.sides)
    )
    total = "" if throw.total is None else f" = **{throw.total}**"
    typed = ", typed in from real dice" if throw.typed else ""
    caption = f" ({one_line(throw.caption)}{typed})" if throw.caption else typed
    return f"🎲 {one_line(throw.who)}{caption} → {dice}{total}"


def _talk(line: LineView) -> str:
    words = prose(line.text)
    if not line.label:
        return quoted(words)
    name = bold(line.label) if line.speaker or line.thread else one_line(line.label)
    fits_a_line = "\n" not in words and len(words) < _SHORT_SPEECH and not words.startswith("###")
    return f"💬 {name}: {words}" if fits_a_line else f"💬 {name}:\n{quoted(words)}"


def _words(line: LineView) -> str:
    if line.kind == "talk":
        return _talk(line)
    if line.kind == "note":
        return stacked(bold(line.label), quoted(prose(line.text)))
    if line.kind in _HEADINGS:
        return _HEADINGS[line.kind] + one_line(line.text)
    first, _, rest = plain(line.text).partition("\n")
    label = f"{bold(line.label)}{colon_after(line.label)} " if line.label else ""
    verdict = f"{bold(line.verdict.words)} {one_line(line.verdict.detail)}".strip() if line.verdict else ""
    return stacked(*map(_throw, line.throws), _SIGNS.get(line.kind, "") + label + first, quoted(rest), verdict)


def drawn(line: LineView) -> str:
    marks = " · ".join([*(["🔒 Private"] if line.secret else []), *(["Struck out"] if line.struck else [])])
    return stacked(marks and f"-# {marks}", _words(line))


def private_lines(entry: EntryView) -> list[LineView]:
    return [line for line in entry.lines if line.secret]


def lines_to_send(entry: Entry, seat: Seat) -> list[LineView]:
    """Its private lines for that seat, unless it came of the seat's own command, whose reply had them."""
    seen = entry_view(entry, seat.id)
    return private_lines(seen) if seen and seen.by != seat.name else []


def as_messages(lines: Iterable[LineView], heading: str = "") -> list[Message]:
    """As few as will hold them, each under the heading. A picture ends its message."""
    room = LONGEST_MESSAGE - length(heading) - 1
    return [Message(text=stacked(heading, text), picture=picture) for text, picture in _packed(lines, room)]


def _packed(lines: Iterable[LineView], room: int) -> Iterator[tuple[str, str | None]]:
    text = ""
    for line in lines:
        for page in pages(drawn(line), room) or ["…"]:
            if text and length(text) + 1 + length(page) > room:
                yield text, None
                text = ""
            text = stacked(text, page)
        if line.picture:
            yield text, line.picture
            text = ""
    if text:
        yield text, None
