"""Which of a session's lines about clocks a recap keeps, and under what titles."""

import re
from collections.abc import Mapping, Sequence

from homeroom.table.core.lines import GM_ONLY, Line
from homeroom.table.core.phrases import read
from homeroom.table.core.prep import Clock
from homeroom.table.core.readers import GM
from homeroom.table.story.plot.clocks import with_todays_count
from homeroom.table.story.plot.links import as_plain_text

_QUOTED = re.compile(r"“(.*)”")
_COUNT = re.compile(r".*\b(?P<filled>\d+) of (?P<segments>\d+)")


def with_true_counts(lines: Sequence[Line], clocks: Mapping[str, Clock], last_entry: int) -> list[Line]:
    """A later session may have struck an earlier tick, or brought one back. With no tick since, today's count holds."""
    told = [*lines]
    latest = {line.gist.clock: (place, line.gist) for place, line in enumerate(lines) if line.gist}
    for id, (place, gist) in latest.items():
        clock = clocks.get(id)
        if not (clock and 0 < clock.entry <= last_entry and (clock.shown or lines[place].audience == GM_ONLY)):
            continue
        count = _COUNT.match(read(gist.text, GM))
        if count and int(count["segments"]) == clock.segments and int(count["filled"]) != clock.filled:
            told[place] = with_todays_count(lines[place], clock)
    return told


def without_earlier_ticks(lines: Sequence[Line]) -> list[Line]:
    """A clock is told where it reached its last count. Being shown again doesn't move it."""
    latest: dict[str, tuple[int, object]] = {}
    for place, line in enumerate(lines):
        if line.gist and (clock := line.gist.clock):
            standing = line.gist.sentence or line.gist.text, line.audience
            if clock not in latest or latest[clock][1] != standing:
                latest[clock] = place, standing
    kept = {place for place, _ in latest.values()}
    return [line for place, line in enumerate(lines) if place in kept or not (line.gist and line.gist.clock)]


def with_true_titles(lines: Sequence[Line], clocks: Sequence[Clock]) -> list[Line]:
    """For the GM. A shown clock's lines have the title that players read then, which may have had vague words."""
    linking = {clock.id: clock for clock in clocks if "[[" in clock.title}
    titles = {clock.public_title: as_plain_text(clock.title) for clock in clocks if clock.id in linking}
    for gist in (line.gist for line in lines if line.gist and line.gist.clock in linking):
        if told := _QUOTED.search(read(gist.sentence, GM)):
            titles[told[1]] = as_plain_text(linking[gist.clock].title)
    return [_retitled(line, titles) for line in lines] if titles else [*lines]


def _retitled(line: Line, titles: dict[str, str]) -> Line:
    if not (line.gist and line.gist.topic == "clocks"):
        return line
    sentence, text = read(line.gist.sentence, GM), read(line.gist.text, GM)
    quoted = _QUOTED.search(sentence)
    if (old := quoted[1] if quoted else read(line.label, GM)) not in titles:
        return line
    gist = line.gist.but(
        sentence=sentence.replace(f"“{old}”", f"“{titles[old]}”"), text=text.replace(old, titles[old], 1)
    )
    return line.but(gist=gist, label=line.label and titles[old])
