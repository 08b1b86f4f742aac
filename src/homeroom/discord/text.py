"""People's words in Discord's Markdown, where they can mention nobody and hide no link."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from homeroom.table.core.link_text import unlinked

LONGEST_MESSAGE = 2000
QUOTE = "> "

_NO_WIDTH = "\u200b"
_ADDRESS_OR_SIGN = re.compile(r"(https?://[A-Za-z0-9./_%?=&#:+-]*[A-Za-z0-9/=])|(@|<|\](?=\())|[\\*_~|`\[\]>#]")
_LIST_MARK = re.compile(r"^( *\d*)([-+.])(?= |\\#)", re.M)
_EMPHASIS = re.compile(r"(?<![\w\\*])((?:\\\*){1,3}|\\_)(?=[^\s\\])([^*_\n]{1,300}?)(?<=[^\s\\])\1(?![\w]|\\\*)")
_STRUCK = re.compile(r"\\~\\~(?=[^\s\\])([^~\n]{1,300}?)(?<=[^\s\\])\\~\\~")
_TABLE_RULE = re.compile(r"\|?(?: *+:?-++:? *+\|?)++")
_HEADING = re.compile(r"^(?:\\#){1,6} +(?=\S)", re.M)
_BULLET = re.compile(r"^( *)\\[-*] ", re.M)


def _guarded(found: re.Match[str]) -> str:
    if found[1]:
        return f"<{found[1]}>"
    # Discord finds mentions before it reads Markdown, so a backslash alone doesn't stop them.
    return ("" if found[0] == "@" else "\\") + found[0] + (_NO_WIDTH if found[2] else "")


def plain(text: str) -> str:
    r"""Shown just as it was typed. A bare address stays a link, since it shows where it leads, but gets no preview.

    >>> print(plain("2*3 [free](https://example.org/a_b) @here").replace("\u200b", "·"))
    2\*3 \[free\]·(<https://example.org/a_b>) @·here
    """
    return _LIST_MARK.sub(r"\1\\\2", _ADDRESS_OR_SIGN.sub(_guarded, "\n".join(text.splitlines())))


def one_line(text: str) -> str:
    return plain(" ".join(text.split()))


def prose(text: str) -> str:
    r"""A card's Markdown, keeping only what ends with its line: emphasis, strikes, headings and bullets.

    >>> print(prose("# [[The Mall]]\n* a **wet** boot, 2*3*4"))
    ### The Mall
    - a **wet** boot, 2\*3\*4
    """
    text = _BULLET.sub(r"\1- ", _HEADING.sub("### ", plain("\n".join(_untabled(unlinked(text))))))
    text = _EMPHASIS.sub(lambda found: "{0}{1}{0}".format("*" * (len(found[1]) // 2), found[2]), text)
    return _STRUCK.sub(r"~~\1~~", text)


def _untabled(text: str) -> Iterator[str]:
    """Its lines. Discord draws no tables, so a table's headings are set in bold, and its rows become bullets."""
    for has_bars, run in groupby(text.splitlines(), lambda line: "|" in line):
        lines = list(run)
        rule = next((at for at in range(1, len(lines)) if _TABLE_RULE.fullmatch(lines[at].strip())), None)
        if not has_bars or rule is None:
            yield from lines
            continue
        yield from lines[: rule - 1]
        yield " · ".join(cell if "*" in cell else f"**{cell}**" for cell in _cells(lines[rule - 1]))
        yield from ("- " + " · ".join(_cells(row)) for row in lines[rule + 1 :])


def _cells(row: str) -> list[str]:
    """Less the empty ones."""
    return [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", row) if cell.strip()]


def bold(text: str) -> str:
    return f"**{one_line(text)}**" if text.strip() else ""


def quoted(markdown: str) -> str:
    """Set apart, so that no line of it can pass for the table's own."""
    return "\n".join(QUOTE + (line if line.strip() else _NO_WIDTH) for line in markdown.strip().splitlines())


def stacked(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def section(title: str, items: Iterable[str]) -> str:
    """Nothing, if it has no items."""
    bullets = [f"- {item}" for item in items]
    return stacked(f"### {one_line(title)}", *bullets) if bullets else ""


def length(text: str) -> int:
    """In UTF-16, which is the strictest way to count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _start(text: str, room: int) -> str:
    return text.encode("utf-16-le", "replace")[: 2 * room].decode("utf-16-le", "ignore")


def fitted(label: str, room: int) -> str:
    """For a button or a menu, where Discord reads no Markdown.

    >>> fitted("A  long label", 8)
    'A long…'
    """
    label = " ".join(label.split()) or "…"
    return label if length(label) <= room else _start(label, room - 1).rstrip() + "…"


def halved(text: str, room: int) -> tuple[str, str]:
    """As much as fits, up to a space if one is near, and the rest."""
    if length(text) <= room:
        return text, ""
    start = _start(text, room)
    if (space := start.rfind(" ")) > len(start) // 2:
        return start[:space], text[space + 1 :]
    # A backslash stays with the sign that it guards.
    start = start[: len(start) - (len(start) - len(start.rstrip("\\"))) % 2]
    return start, text[len(start) :]


def pages(markdown: str, room: int = LONGEST_MESSAGE) -> list[str]:
    r"""All of it, broken between lines where it can be.

    >>> pages("one\ntwo\n> three four five", 13)
    ['one\ntwo', '> three four', '> five']
    """
    found: list[str] = []
    for line in _lines(markdown, room):
        if found and length(found[-1]) + 1 + length(line) <= room:
            found[-1] += f"\n{line}"
        else:
            found.append(line)
    return [page.strip() for page in found if page.strip()]


def _lines(markdown: str, room: int) -> Iterator[str]:
    for line in markdown.split("\n"):
        mark = QUOTE if line.startswith(QUOTE) else ""
        start, rest = halved(line, room)
        yield start
        while rest:
            start, rest = halved(mark + rest, room)
            yield start
