"""A session in brief, from the lines of its log that one seat may read."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import starmap

from homeroom.table.core.events import Entry
from homeroom.table.core.lines import Topic
from homeroom.table.core.model import Model
from homeroom.table.core.wording import times_over

HEADINGS: dict[Topic, str] = {
    "scene": "Scenes",
    "fought": "Who took on whom",
    "uncanny": "The uncanny",
    "fell": "Who fell",
    "revealed": "What came out",
    "earned": "What was earned",
}


class ToldCard(Model):
    title: str
    text: str
    """Markdown."""


class Recap(Model):
    title: str
    sections: dict[str, tuple[str, ...]]
    cards: tuple[ToldCard, ...] = ()

    def as_markdown(self) -> str:
        parts = [f"# {_escaped(self.title)}"]
        for heading, items in self.sections.items():
            parts += [f"## {heading}", "\n".join(f"- {_escaped(item)}" for item in items)]
        for card in self.cards:
            # As a quote, so that its headings and code end with it. Its HTML stays text, as it does at the table.
            lines = card.text.replace("<", "&lt;").splitlines()
            parts += [f"## {_escaped(card.title or 'A card')}", "\n".join(f"> {line}" for line in lines)]
        return "\n\n".join(parts) + "\n"


def _escaped(text: str) -> str:
    r"""
    >>> print(_escaped("<b>Zoë</b> #1"))
    \<b\>Zoë\</b\> \#1
    """
    marked = re.sub(r"([\\`*_\[\]<>#|~&!$])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", marked)


def recap(title: str, entries: Iterable[Entry], seat: str) -> Recap:
    found: dict[Topic, Counter[str]] = {topic: Counter() for topic in HEADINGS}
    told_cards: list[tuple[str, str]] = []
    for entry in entries:
        for line in (line for fact in entry.standing() for line in fact.lines):
            if line.gist and line.reaches(seat):
                found[line.gist[0]][line.gist[1]] += 1
            if line.kind == "note" and line.reaches(seat):
                told_cards.append((line.label, line.text))
    sections = {topic: [*starmap(times_over, told.items())] for topic, told in found.items() if told}
    if "fought" in sections:
        sections["fought"] = _by_foe(sections["fought"])
    cards = tuple(ToldCard(title=label, text=text) for label, text in dict.fromkeys(told_cards))
    return Recap(title=title, sections={HEADINGS[topic]: tuple(told) for topic, told in sections.items()}, cards=cards)


def _by_foe(clashes: Iterable[str]) -> list[str]:
    """
    >>> _by_foe(["Fight with Brent: Ana", "A blast", "Fight with Brent: Ben"])
    ['Fight with Brent: Ana, Ben', 'A blast']
    """
    merged: dict[str, str] = {}
    for clash in clashes:
        foe, _, who = clash.partition(": ")
        merged[foe] = f"{merged[foe]}, {who}" if foe in merged else clash
    return [*merged.values()]
