"""Putting in words what else an undo would take with it, so that its sender can be asked first."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile
from typing import Any

from homeroom.table.core.events import Entry, Fact, Told
from homeroom.table.core.lines import HAS_CONSEQUENCES, Line
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.phrases import mentions, read, say
from homeroom.table.core.prep import Clock
from homeroom.table.core.readers import GM
from homeroom.table.core.rewind import History, Rewind, Struck, turns_back_time
from homeroom.table.core.state import Seat
from homeroom.table.core.wording import clipped, counted, times_over

_SHORT_LIST = 6
_GOES, _COMES_BACK = "This would be undone too:", "This would come back:"


def what_else_falls(
    seat: Seat,
    history: History[Any],
    target: Entry,
    places: Collection[int],
    rewound: Rewind[Any],
    listed: Iterable[str],
) -> tuple[str, list[str]]:
    """A question and its list, which has only what that seat may read."""
    fallen = (
        fact for fact in (*_struck_again(history, rewound), *rewound.fallen) if not (fact.cause and _is_an_aside(fact))
    )
    more = [*_rest_of(seat, target, places), *listed, *_counted(_with_consequences(seat, fallen))]
    if back := _coming_back(seat, history, target, rewound):
        return "Time would never have run backward.", [*under_a_heading(more), _COMES_BACK, *back]
    return "These depend on it, and would be undone too." if more else "This changes how things stand now.", more


def under_a_heading(falling: Sequence[str]) -> list[str]:
    """For a list that has more in it than what falls."""
    return [_GOES, *falling] if falling and falling[0] not in (_GOES, _COMES_BACK) else [*falling]


def new_counts(history: History[Any], clocks: Mapping[str, Clock], rewound: Rewind[Any]) -> Iterator[str]:
    """Of clocks that would end otherwise than the ticks that go or come back say, because of other ticks."""
    for clock in rewound.state.story.clocks.values():
        if clocks.get(clock.id, clock).filled == clock.filled:
            continue
        ticks = {
            now.number: "" if place in now.struck else read(line.text, GM)
            for now, before in _with_stored(history, rewound)
            for place in now.struck ^ before.struck
            for line in now.facts[place].lines
            if line.gist and line.gist.clock == clock.id and not now.events(Struck)
        }
        count = f"{clock.filled} of {clock.segments}"
        if ticks and clock.entry >= min(ticks) and f" {count}" not in ticks.get(clock.entry, ""):
            yield f"The clock “{unlinked(clock.title)}” would then stand at {count}."


def brought_back(history: History[Any], rewound: Rewind[Any]) -> Iterator[tuple[Entry, int]]:
    """Each fact that stands again, by its entry and its place there."""
    for now, before in _with_stored(history, rewound):
        yield from ((now, place) for place in sorted(before.struck - now.struck))


def _with_stored(history: History[Any], rewound: Rewind[Any]) -> Iterator[tuple[Entry, Entry]]:
    return ((now, before) for now in rewound.changed if (before := history.entry(now.number)))


def _struck_again(history: History[Any], rewound: Rewind[Any]) -> list[Fact]:
    """By an earlier strike that comes back. An undo of a single entry says for itself what it takes."""
    marks = set(rewound.event.marks)
    taken = [
        (now.number, now.facts[place])
        for now, before in _with_stored(history, rewound)
        for place in sorted(now.struck - before.struck)
        if (now.number, place) not in marks and (turns_back_time(now.facts[0]) or not now.events(Struck))
    ]
    is_a_power = any(turns_back_time(entry.facts[place]) for entry, place in brought_back(history, rewound))
    return [fact for _, fact in taken] if is_a_power or len({number for number, _ in taken}) > 1 else []


def _coming_back(seat: Seat, history: History[Any], target: Entry, rewound: Rewind[Any]) -> list[str]:
    """What a power had made unhappen, if that power is to be undone."""
    own = (fact for mark, fact in target.marked() if mark in rewound.event.marks)
    if not (seat.is_gm and any(map(turns_back_time, (*own, *rewound.fallen)))):
        return []
    facts = (entry.facts[place] for entry, place in brought_back(history, rewound))
    told = [fact for fact in facts if not (fact.cause and _is_an_aside(fact))]
    whole = _counted(_in_words(seat, fact) for fact in told)
    main = _counted(_in_words(seat, fact) for fact in told if any(map(_is_story, fact.lines)))
    if len(whole) <= _SHORT_LIST or not main or len(whole) - len(main) < 2:
        return whole
    return [*main, f"And {counted(len(whole) - len(main), 'other line')} of play from that time."]


def _is_story(line: Line) -> bool:
    """It is never summed up with the rolls and turns, since the GM may not want players to read it again."""
    is_a_turn_of_events = line.gist is not None and line.gist.topic in ("chose", "fell", "ended")
    return line.gives_away or line.kind == "scene" or is_a_turn_of_events


def _is_an_aside(fact: Fact) -> bool:
    """It only repeats for the GM what its entry did."""
    return isinstance(fact.event, Told) and all(line.audience == () for line in fact.lines)


def _rest_of(seat: Seat, target: Entry, places: Collection[int]) -> list[str]:
    """What else the entry itself did, for the GM. What a roll or an undo did goes without saying."""
    is_plain = not (target.events(Struck) or any(line.throws for line in target.lines))
    if not (seat.is_gm and 0 in places and (is_plain or turns_back_time(target.facts[0]))):
        return []
    first, *rest = (target.facts[place] for place in sorted(places) if place not in target.struck or not place)
    if not first.lines:
        # The entry is known by its first line, wherever that is.
        rest = list(dropwhile(lambda fact: not fact.lines, rest))[1:]
    rest = [fact for fact in rest if not _is_an_aside(fact)]
    # The log knows an entry by its first line of play, and doesn't show the work at the desk that came before.
    if {line.kind for line in first.lines} == {"prep"} and any(line.kind != "prep" for line in target.lines):
        rest = [first, *rest]
    if turns_back_time(first):
        rest = _without_echoes(rest)
    return _counted((first.event.also_does, *_with_consequences(seat, rest)))


def _without_echoes(facts: list[Fact]) -> list[Fact]:
    """A power's memories, kept cards and reopened choice repeat what comes back. One memory speaks for the rest."""
    memories = [fact for fact in facts if any(line.is_remembered for line in fact.lines)]
    kept = [fact for fact in facts if memories and any(line.kind == "note" for line in fact.lines)]
    reopened = [fact for fact in facts if any(line.gist and line.gist.old_answer for line in fact.lines)]
    echoes = {*map(id, (*memories[1:], *kept, *reopened))}
    return [fact for fact in facts if id(fact) not in echoes]


def _with_consequences(seat: Seat, facts: Iterable[Fact]) -> Iterator[str | None]:
    """One that waits has no line of its own yet, and is lost with its choice."""
    for fact in facts:
        yield _in_words(seat, fact)
        if any(line.text == HAS_CONSEQUENCES and line.reaches(seat.id) for line in fact.lines[1:]):
            yield f"The consequence of “{read(fact.lines[0].text, seat.id)}”"


def _in_words(seat: Seat, fact: Fact) -> str | None:
    if fact.lines:
        line = next((line for line in fact.lines if line.reaches(seat.id)), fact.lines[0])
        # Only the label says which roll, card or choice it is.
        is_choice = line.gist and line.gist.topic == "chose" and line.kind != "talk"
        is_an_outcome = line.gist and line.gist.topic == "uncanny" and line.kind == "talk"
        words = line.in_full if is_choice or is_an_outcome or line.kind in ("roll", "note") else line.text
        if line.is_remembered:
            words = say("What only {who} remembers", who=tuple(mentions(line.label)))
        return unlinked(read(words, seat.id)) if line.reaches(seat.id) else None
    return fact.event.in_words if seat.is_gm else None


def _counted(texts: Iterable[str | None]) -> list[str]:
    return [times_over(text, times) for text, times in Counter(map(clipped, filter(None, texts))).items()]
