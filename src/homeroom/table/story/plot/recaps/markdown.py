"""A recap as a file to share, and as a draft for the GM to retell."""

import re
from collections.abc import Iterable, Iterator

from homeroom.table.core.link_text import unlinked
from homeroom.table.core.memory import Chapter, Recap


def as_markdown(recap: Recap) -> str:
    def quoted(text: str) -> str:
        # As a quote, so that its headings and code end with it. Its HTML stays text, as it does at the table.
        return "\n".join(f"> {line}" for line in unlinked(text).replace("<", "&lt;").splitlines())

    parts = [f"# {_escaped(recap.title)}", *([quoted(recap.text)] if recap.text else [])]
    parts += _in_paragraphs(recap.chapters if recap.account else ())
    for heading, items in recap.sections.items():
        parts += [f"## {heading}", "\n".join(f"- {_escaped(item)}" for item in items)]
    for card in recap.cards:
        parts += [f"## {_escaped(card.title or 'A card')}", quoted(card.text)]
    return "\n\n".join(parts) + "\n"


def as_draft(recap: Recap) -> str:
    """The table's own telling, for the GM to start from."""
    return "\n\n".join(_in_paragraphs(recap.chapters))


def _in_paragraphs(chapters: Iterable[Chapter]) -> Iterator[str]:
    for chapter in chapters:
        if chapter.title:
            yield f"**{_escaped(chapter.title)}**"
        yield from map(_escaped, chapter.shared)
        if chapter.private:
            yield "\n>\n".join(
                f"> {words}" for words in ("*Not everyone knows this:*", *map(_escaped, chapter.private))
            )


def _escaped(text: str) -> str:
    r"""
    >>> print(_escaped("<b>Zoë</b> #1"))
    \<b\>Zoë\</b\> \#1
    """
    marked = re.sub(r"([\\`*_\[\]<>#|~&!$])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", marked)
