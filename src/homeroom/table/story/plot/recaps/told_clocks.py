"""Which of a session's lines about clocks a recap keeps, and under what titles."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from homeroom.table.core.events import Entry
from homeroom.table.core.lines import GM_ONLY, Line
from homeroom.table.core.phrases import read
from homeroom.table.core.prep import Clock
from homeroom.table.core.readers import GM
from homeroom.table.story.plot.clocks import ClockDropped, ClockSet, clock_gist, with_todays_count


class Titles(NamedTuple):
    """What each clock was called as a session ended, where today's story can say."""

    for_gm: Mapping[str, str] = {}
    for_players: Mapping[str, str] = {}


def with_true_counts(lines: Sequence[Line], clocks: Mapping[str, Clock], last_entry: int) -> list[Line]:
    """A later session may have struck an earlier tick, or brought one back. With no tick since, today's count holds."""
    told = [*lines]
    latest = {line.gist.clock: (place, line.gist) for place, line in enumerate(lines) if line.gist}
    for id, (place, gist) in latest.items():
        clock = clocks.get(id)
        if not (clock and 0 < clock.entry <= last_entry and (clock.shown or lines[place].audience == GM_ONLY)):
            continue
        if gist.count and gist.count[1] == clock.segments and gist.count[0] != clock.filled:
            told[place] = with_todays_count(lines[place], clock)
    return told


def without_stopped_counts(lines: Iterable[Line], entries: Iterable[Entry]) -> Iterator[Line]:
    """A clock that they deleted stands nowhere, and one that they hid only for the GM. That time ran out stays true."""
    deleted, is_hidden = set[str](), dict[str, bool]()
    for event in (fact.event for entry in entries for fact in entry.standing()):
        if isinstance(event, ClockDropped):
            deleted.add(event.clock)
        elif isinstance(event, ClockSet):
            is_hidden[event.clock.id] = not event.clock.shown
    for line in lines:
        if not ((gist := line.gist) and gist.count and gist.count[0] < gist.count[1]):
            yield line
        elif gist.clock not in deleted:
            yield line.but(audience=GM_ONLY) if is_hidden.get(gist.clock) else line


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


def with_their_clocks(lines: Sequence[Line], clocks: Iterable[Clock]) -> list[Line]:
    """Words that were stored without their clock are known by its title."""
    counts = (line.gist for line in lines if line.gist and line.gist.clock_title)
    ids = {clock.public_title: clock.id for clock in clocks} | {read(one.clock_title, GM): one.clock for one in counts}
    return [
        line.but(gist=gist.but(words_of=ids.get(read(line.label, GM), "")))
        if (gist := line.gist) and gist.topic == "clocks" and line.label and not (gist.clock or gist.words_of)
        else line
        for line in lines
    ]


def with_last_titles(lines: Sequence[Line], titles: Titles, seat: str, *, as_it_went: bool = False) -> list[Line]:
    """Each clock has one title. With `as_it_went`, a name in it isn't carried back past its unmasking."""
    last, told = dict(titles.for_gm if seat == GM else titles.for_players), [*lines]
    for place, line in reversed([*enumerate(lines)]):
        if as_it_went and line.unmasks:
            last = {id: title for id, title in last.items() if line.unmasks.name not in title}
        if not (gist := line.gist) or not (own := read(line.label if gist.words_of else gist.clock_title, seat)):
            continue
        if (title := last.setdefault(gist.words_of or gist.clock, own)) == own:
            continue
        if gist.count:
            told[place] = line.but(gist=clock_gist(gist.clock, title, *gist.count))
        elif gist.words_of:
            told[place] = line.but(label=title, gist=gist.but(text=line.but(label=title).in_full))
    return told
