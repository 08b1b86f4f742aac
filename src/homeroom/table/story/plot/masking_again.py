"""Undoing an unmasking, which has to take the name off the players' pages too."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.events import Entry, Mark, fold
from homeroom.table.core.lines import GM_ONLY, Line
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.masks_back import MasksPutBack, with_masks_back
from homeroom.table.core.phrases import Mention, Phrase, mentions, parts_of, read
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rewind import Rewind, Struck, turns_back_time
from homeroom.table.core.state import MaskBack
from homeroom.table.core.wording import clipped
from homeroom.table.files.rulebook import Rulebook
from homeroom.table.story.plot.name_words import THE_SCREEN, Sees, in_the_rules, telltale, texts_in, words_in
from homeroom.table.story.plot.thread_names import person_of

_MOST_LISTED = 20
_IN_THE_NOTEBOOK = "met", "spoke", "revealed", "seen"

Unmaskings = list[tuple[Mark, Mention]]


def struck_unmaskings(act: Act[Any], rewound: Rewind[Any]) -> Unmaskings:
    struck = ((now, place) for now in rewound.changed for place in now.struck)
    return [
        ((now.number, place), line.unmasks)
        for now, place in struck
        for line in now.facts[place].lines
        if line.unmasks and (stored := act.sources.history.entry(now.number)) and place not in stored.struck
    ]


def _unmaskings(act: Act[Any], undone: Entry, places: Collection[int]) -> Unmaskings:
    """Undoing a redo strikes what the redo brought back."""
    if undone.events(Struck):
        return struck_unmaskings(act, act.foresee(undone, places)[0])
    return [(mark, line.unmasks) for mark, fact in undone.marked() for line in fact.lines if line.unmasks]


def put_masks_back(act: Act[Any], unmaskings: Unmaskings) -> None:
    """Where the table itself has written the name since, players read the alias again."""
    if act.rewound is None:
        return
    changed = {entry.number: entry for entry in act.rewound.changed}
    masks = [
        mask
        for mask in act.table.masks_back
        if (entry := changed.get(mask.unmasking[0])) is None or mask.unmasking[1] in entry.struck
    ]
    for mark, person in unmaskings:
        now = person_of(act.story, person.id) or person
        masks += (
            MaskBack(person=person.but(id=id, alias=now.alias), unmasking=mark, until=act.sources.number)
            for id in (_named_since(act, mark[0], person) if now.alias else ())
        )
    if tuple(masks) != act.table.masks_back:
        act.record(MasksPutBack(masks=tuple(masks)))


def _named_since(act: Act[Any], since: int, person: Mention) -> list[str]:
    """The ids that they were named under. Their card can speak for them, and has one of its own."""
    facts = (fact for entry in act.sources.history.entries(since - 1, backwards=False) for fact in entry.facts)
    lines = (line for fact in (*facts, *act.facts) for line in fact.lines)
    names = (name for line in lines for name in line.mentions if name.alias is None)
    return sorted(
        {name.id for name in names if name.id == person.id or (name.name == person.name and name.id in act.story.notes)}
    )


def _words_of(person: Mention) -> set[str]:
    return telltale(person.name, person.alias or "")


def _uses_the_name(line: Line, person: Mention) -> bool:
    if line.audience == GM_ONLY or line.unmasks:
        return False
    typed = [part for part in parts_of(line.in_full) if isinstance(part, str)]
    named = (name for name in (*mentions(line.in_full), *line.mentions) if name.id == person.id and name.alias is None)
    if line.gives_away:
        return any(named) or not words_in(typed).isdisjoint(_words_of(person))
    # The log gives the alias back by itself, but the notebook keeps what it has taken from a line.
    return any(named) and line.gist is not None and line.gist.topic in _IN_THE_NOTEBOOK


def is_news_again(line: Line) -> bool:
    """When it stops being struck, it returns to the players' log or their notebook. Any other never left."""
    return line.gives_away or (line.gist is not None and line.gist.topic in _IN_THE_NOTEBOOK)


def shortest_first(texts: Iterable[str]) -> list[str]:
    return [clipped(unlinked(text)) for text in sorted(texts, key=lambda text: (len(text), text))[:_MOST_LISTED]]


def resting_on_unmasking(act: Act[Any], undone: Entry, places: Collection[int]) -> list[Mark]:
    """The talk and cards that have used the name since, which leave the players' pages with it. The GM is asked.

    An entrance under that name has put it in the notebook, and has to be undone first.
    """
    unmasked = _unmaskings(act, undone, places) if act.seat.is_gm else []
    marks, items = list[Mark](), list[str]()
    first = min((number for (number, _), _ in unmasked), default=None)
    for entry in () if first is None else act.sources.history.entries(first, backwards=False):
        people = [person for (number, _), person in unmasked if number < entry.number]
        facts = [(mark, fact) for mark, fact in entry.marked() if mark[1] not in entry.struck]
        lines = [line for _, fact in facts for line in fact.lines]
        naming = [line for line in lines if any(_uses_the_name(line, person) for person in people)]
        if naming and not entry.events(Struck):
            _check_can_be_taken_back(naming)
            marks += (mark for mark, fact in facts if not fact.event.lasting)
            scenes = (line for line in lines if line.kind == "scene")
            items += (f"The start of the scene “{_in_short(line)}”, with all who came on in it" for line in scenes)
            items.append(_in_short(naming[0]))
    if items:
        more = [f"And {len(items) - _MOST_LISTED} more."] if items[_MOST_LISTED:] else []
        act.confirm(
            "name_used", "These have used the name since, and would be undone too.", items[:_MOST_LISTED] + more
        )
    return marks


def _check_can_be_taken_back(lines: Sequence[Line]) -> None:
    if lasting := next((line for line in lines if not line.gives_away), None):
        raise Refusal(
            "name_is_out",
            "Nothing was undone. Play has gone on under that name, so the players would still know it. "
            f"It started with this: {_in_short(lasting)}",
        )


def _in_short(line: Line) -> str:
    return clipped(unlinked(read(line.in_full, GM)))


def _still_readable(act: Act[Any], rewound: Rewind[Any], since: int) -> Iterator[Line]:
    """From that entry on, with the undo's own lines."""
    changed = {entry.number: entry for entry in rewound.changed}
    own = Entry(act.sources.number, act.seat.id, None, tuple(act.facts))
    for stored in (own, *act.sources.history.entries(since - 1, backwards=False)):
        entry = with_masks_back(changed.get(stored.number, stored), act.table.masks_back)
        for place, fact in enumerate(entry.facts):
            yield from (
                line for line in fact.lines if not (line.unmasks or (place in entry.struck and line.gives_away))
            )


def _shown(line: Line) -> tuple[Phrase, ...]:
    return line.in_full, *(throw.who for throw in line.throws)


def _reveals(line: Line, person: Mention) -> bool:
    return line.gist is not None and line.gist.topic == "revealed" and person.name in read(line.text, GM)


def check_name_is_gone(act: Act[Any], unmaskings: Unmaskings, sees: Sees, rules: Rulebook) -> None:
    """After the strike, ask about whatever else has come to hold the name, such as a tie or someone's looks."""
    if act.rewound is None:
        return
    left, is_a_power = set[str](), any(map(turns_back_time, act.facts))
    for (number, _), person in unmaskings:
        if (now := person_of(act.story, person.id)) and now.name != person.name:
            continue  # A new name has been undone, and so is nobody's secret.
        start, entries = act.sources.history.since(number)
        before = fold(start, [entry for entry in entries if entry.number < number])
        lines = [*_still_readable(act, act.rewound, number)]
        # Whoever turned back time is meant to remember.
        memories = [line for line in lines if line.is_remembered and _reveals(line, person)]
        for seat in (THE_SCREEN, *act.table.players):
            if any(line.reaches(seat.id) for line in memories):
                continue
            then = sees(before, seat if seat.id in before.table.seats else THE_SCREEN)
            secret = _words_of(person) - in_the_rules(rules) - words_in(texts_in(then))
            logged = (read(words, seat.id) for line in lines if line.reaches(seat.id) for words in _shown(line))
            left.update(text for text in (*logged, *texts_in(sees(act.state, seat))) if secret & words_in([text]))
    if left:
        anyway = "Turn back time anyway?" if is_a_power else "Undo it anyway?"
        act.confirm("names_the_masked", f"Players would still read the name in these. {anyway}", shortest_first(left))
