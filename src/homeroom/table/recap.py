"""A session in brief, from the lines of its log that one seat may read."""

import re
from collections import Counter
from collections.abc import Iterable

from homeroom.table.events import Entry
from homeroom.table.lines import Topic
from homeroom.table.model import Model

HEADINGS: dict[Topic, str] = {
    "scene": "Scenes",
    "fought": "Who took on whom",
    "fell": "Who fell",
    "revealed": "What came out",
    "earned": "What was earned",
}


class Recap(Model):
    title: str
    sections: dict[str, tuple[str, ...]]

    def as_markdown(self) -> str:
        parts = [f"# {_escaped(self.title)}"]
        for heading, items in self.sections.items():
            parts += [f"## {heading}", "\n".join(f"- {_escaped(item)}" for item in items)]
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
    for entry in entries:
        for line in (line for fact in entry.standing() for line in fact.lines):
            if line.gist and line.reaches(seat):
                found[line.gist[0]][line.gist[1]] += 1
    sections = {
        HEADINGS[topic]: tuple(text if times == 1 else f"{text} (× {times})" for text, times in told.items())
        for topic, told in found.items()
        if told
    }
    return Recap(title=title, sections=sections)
