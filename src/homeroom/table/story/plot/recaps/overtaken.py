"""What is private is told at the end of its scene, where some of it would seem to be the latest word."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from homeroom.table.core.lines import Line
from homeroom.table.core.phrases import Phrase

EARLIER = "Earlier in the scene: "


class Run(NamedTuple):
    """Private lines, one after another."""

    lines: list[Line]
    start: int
    """The place of the first among all the scene's lines."""
    is_overtaken: bool
    """Everyone was told something newer about the same thing."""


def private_runs(scene: Sequence[Line], in_words: Callable[[Phrase], str]) -> Iterator[Run]:
    places = [place for place, line in enumerate(scene) if line.audience is not None]
    news = [(place, line) for place, line in enumerate(scene) if line.audience is None and _is_news(line)]
    overtaken = {
        place for place in places if any(at > place and _overtakes(later, scene[place], in_words) for at, later in news)
    }
    # A card stays with the line that says who passed it on, and with the GM's line that says who was told.
    for place in [place for place in overtaken if scene[place].kind == "note"]:
        if place and (gist := scene[place - 1].gist) and gist.passes_on:
            overtaken.add(place - 1)
        if (after := scene[place + 1]).audience == () and after.gist and after.gist.topic == "learned":
            overtaken.add(place + 1)
    for is_overtaken, group in groupby(places, overtaken.__contains__):
        run = [*group]
        yield Run([scene[place] for place in run], run[0], is_overtaken)


def _is_news(line: Line) -> bool:
    return line.kind == "note" or bool(line.unmasks or (line.gist and line.gist.topic in ("met", "fell", "fled")))


def _overtakes(later: Line, line: Line, in_words: Callable[[Phrase], str]) -> bool:
    if not (line.gist and later.gist):
        return False
    if line.kind == "note":
        if later.kind == "note":
            return bool(line.label) and line.label == later.label
        if later.unmasks:
            return line.label == later.unmasks.alias
        return line.gist.topic == "heard" and in_words(line.gist.text) == in_words(later.gist.text)
    if line.gist.topic != "messages" or later.kind == "note" or later.gist.topic == "met":
        return False
    # It is from or to someone who has since fallen, fled or been unmasked.
    who = later.unmasks or next(later.mentions, None)
    return who is not None and any(name.id == who.id for name in line.mentions)
