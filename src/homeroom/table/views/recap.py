"""A session in brief, from the lines of its log that one seat may read."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import starmap

from homeroom.table.core.events import Entry
from homeroom.table.core.lines import Line, Topic
from homeroom.table.core.model import Model
from homeroom.table.core.phrases import Mention, Phrase, mentions, parts_of
from homeroom.table.core.state import GM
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
    lines = [
        line
        for entry in entries
        for fact in entry.standing()
        for line in fact.lines
        if (line.gist or line.kind == "note") and line.reaches(seat)
    ]
    gists, in_words = [line.gist for line in lines if line.gist], _reader(lines, seat)
    told: dict[Topic, dict[str, Counter[str]]] = {topic: {} for topic in HEADINGS}
    for gist in gists:
        told[gist.topic].setdefault(in_words(gist.text), Counter())[in_words(gist.who)] += 1
    sections = {HEADINGS[topic]: tuple(starmap(_item, items.items())) for topic, items in told.items() if items}
    notes = dict.fromkeys((in_words(line.label), in_words(line.text)) for line in lines if line.kind == "note")
    return Recap(title=title, sections=sections, cards=tuple(ToldCard(title=label, text=text) for label, text in notes))


def _reader(lines: Sequence[Line], seat: str) -> Callable[[Phrase], str]:
    """Gives each character one name. A player's recap joins an alias to a name only if they saw it unmasked."""
    unmasked = {(line.unmasks.id, line.unmasks.alias): line.unmasks.name for line in lines if line.unmasks}
    latest = {name.id: name.name for line in lines if line.gist for name in mentions(line.gist.text, line.gist.who)}

    def named(name: Mention) -> str:
        return (
            latest.get(name.id, name.name) if seat == GM else unmasked.get((name.id, name.alias), name.name_for(seat))
        )

    return lambda phrase: "".join(part if isinstance(part, str) else named(part) for part in parts_of(phrase))


def _item(text: str, who: Counter[str]) -> str:
    """
    >>> _item("Fight with Brent", Counter(["Ana", "Ben", "Ana"])), _item("A blast", Counter(["", ""]))
    ('Fight with Brent: Ana (× 2), Ben', 'A blast (× 2)')
    """
    names = [times_over(name, times) for name, times in who.items() if name]
    return f"{text}: {', '.join(names)}" if names else times_over(text, who.total())
