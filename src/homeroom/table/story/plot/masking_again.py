"""Striking an unmasking, which has to take the name off the players' pages too.

What has used the name goes with it. Other lines, and the links on cards, are read with the alias. One rule backs both
up: no undo, redo or turning back of time is accepted that would leave a seat reading that name while its mask is on.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.events import Entry, Fact, Mark, fold
from homeroom.table.core.fallout import brought_back
from homeroom.table.core.lines import GM_ONLY, Line
from homeroom.table.core.link_text import LINK, unlinked
from homeroom.table.core.masks_back import MasksPutBack, Unmaskings, with_masks_back
from homeroom.table.core.phrases import Mention, Phrase, mentions, parts_of, read
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rewind import Rewind, Struck
from homeroom.table.core.state import MaskBack, State
from homeroom.table.core.story import Story
from homeroom.table.core.wording import clipped, mid_sentence
from homeroom.table.files.rulebook import Rulebook
from homeroom.table.story.plot.filling_in import LinkFilledIn
from homeroom.table.story.plot.links import names_in, with_names
from homeroom.table.story.plot.name_words import THE_SCREEN, Sees, in_the_rules, telltale, texts_in, words_in
from homeroom.table.story.plot.telling import NoteTold
from homeroom.table.story.plot.thread_names import person_of

NAME_IS_OUT = "name_is_out"
_MOST_LISTED, _MOST_QUOTED = 20, 3
_IN_THE_NOTEBOOK = "met", "spoke", "revealed", "seen"


def struck_unmaskings(act: Act[Any], before: Story[Any], rewound: Rewind[Any]) -> Unmaskings:
    """One made off the stage, or by taking an alias away, has no line. It is dated from the first thing struck."""
    struck = [
        ((now.number, place), now.facts[place])
        for now in rewound.changed
        if (stored := act.sources.history.entry(now.number))
        for place in sorted(now.struck - stored.struck)
    ]
    told = [(mark, line.unmasks) for mark, fact in struck for line in fact.lines if line.unmasks]
    named = {person.id for _, person in told}
    untold = (person for person in _masked_again(before, rewound.state.story) if person.id not in named)
    return [*told, *((mark, person) for person in untold for mark, _ in struck[:1])]


def _masked_again(before: Story[Any], after: Story[Any]) -> Iterator[Mention]:
    cards = (id for id, card in after.notes.items() if card.alias != before.notes.get(id, card).alias)
    for id in (*after.cast, *cards):
        was, now = person_of(before, id), person_of(after, id)
        if was and now and now.alias and now.id == id and (was.name, was.alias) == (now.name, None):
            yield now


def put_masks_back(act: Act[Any], before: Story[Any], unmaskings: Unmaskings) -> None:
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
        # A second unmasking may stand, and be struck later.
        alias = now.alias or (person.alias if now.name == person.name else None)
        masks += (
            MaskBack(person=person.but(id=id, alias=alias), unmasking=mark, until=act.sources.number)
            for id in (_named_since(act, mark[0], person) if alias else ())
        )
    if tuple(masks) != act.table.masks_back:
        act.record(MasksPutBack(masks=tuple(masks)))
    for person in {mask.person.name: mask.person for mask in masks if _is_hidden(act.state, mask.person)}.values():
        is_new = any(one.name == person.name for _, one in unmaskings)
        _mask_links(act, person, None if is_new else before)


def _mask_links(act: Act[Any], person: Mention, before: Story[Any] | None) -> None:
    """On cards that were told while the name was out. Those held `before` have been seen to already."""
    memories = [line for fact in act.facts for line in fact.lines if line.is_remembered and _reveals(line, person)]
    for seat in (SCREEN, *(seat.id for seat in act.table.players)):
        if any(line.reaches(seat) for line in memories):
            continue
        seen_to = before.notebook.cards_of(seat) if before else {}
        for held in [*act.story.notebook.cards_of(seat).values()]:
            if person.name in held.names and held != seen_to.get(held.id):
                pairs = zip(held.names, names_in(act.story, held.written, seat), strict=False)
                names = tuple(known if old == person.name else old for old, known in pairs)
                text = with_names(act.story, held.written, names)
                act.record(LinkFilledIn(seat=seat, note=held.id, was=held.text, text=text, names=names))


def _named_since(act: Act[Any], since: int, person: Mention) -> list[str]:
    """The ids that they were named under. Their card can speak for them, and has one of its own."""
    facts = (fact for entry in act.sources.history.entries(since - 1, backwards=False) for fact in entry.facts)
    lines = (line for fact in (*facts, *act.facts) for line in fact.lines)
    names = (name for line in lines for name in line.mentions if name.alias is None)
    return sorted({person.id, *(name.id for name in names if name.name == person.name and name.id in act.story.notes)})


def _words_of(person: Mention) -> set[str]:
    return telltale(person.name, person.alias or "")


def _uses_the_name(fact: Fact, line: Line, person: Mention, story: Story[Any]) -> bool:
    """Not if the table put it there and can read it as the alias: in a card's or clock's link, or as a power's user."""
    if line.audience == GM_ONLY or line.unmasks or not line.gives_away:
        return False
    typed = [part for part in parts_of(line.in_full) if isinstance(part, str)]
    clock = story.clocks.get(line.gist.clock) if line.gist else None
    if clock and words_in([LINK.sub("", clock.title)]).isdisjoint(_words_of(person)):
        typed = [part.replace(person.name, "") for part in typed]
    if isinstance(fact.event, NoteTold) and all(copy.written for copy in fact.event.copies.values()):
        typed = [part.replace(f"[[{person.name}]]", "").replace(f"[[{person.name}|", "") for part in typed]
    is_a_power = line.gist and line.gist.topic == "uncanny" and not (line.is_remembered or line.speaker or line.thread)
    named = (name for name in (*mentions(line.in_full), *line.mentions) if name.id == person.id and name.alias is None)
    return (any(named) and not is_a_power) or not words_in(typed).isdisjoint(_words_of(person))


def _in_short(line: Line) -> str:
    return clipped(unlinked(read(line.in_full, GM)))


def resting_on_unmasking(
    act: Act[Any], target: Entry, places: Collection[int], besides: Collection[Mark] = ()
) -> tuple[list[Mark], list[str]]:
    """The talk and cards that have used a name whose unmasking that strike takes, and their list for the GM."""
    marks, items = list[Mark](), list[str]()
    if not act.seat.is_gm or act.table.has_no_gm:
        return marks, items
    rewound, _ = act.foresee(target, places, besides=besides)
    unmasked, changed = struck_unmaskings(act, act.story, rewound), {entry.number: entry for entry in rewound.changed}
    first = min((number for (number, _), _ in unmasked), default=None)
    for stored in () if first is None else act.sources.history.entries(first, backwards=False):
        entry = changed.get(stored.number, stored)
        people = [one for (number, _), one in unmasked if number < entry.number and _is_hidden(rewound.state, one)]
        facts = {mark: fact for mark, fact in entry.marked() if not (mark[1] in entry.struck or fact.event.lasting)}
        lines = [(mark, line) for mark, fact in facts.items() for line in fact.lines]
        naming = {
            mark: line
            for mark, line in lines
            if any(_uses_the_name(facts[mark], line, one, act.story) for one in people)
        }
        if entry.events(Struck):
            # The strike itself stays, and loses only what it went on to say.
            marks += (mark for mark in naming if mark[1])
            items += (_in_short(line) for mark, line in naming.items() if mark[1])
        elif naming:
            marks += facts
            scenes = (line for _, line in lines if line.kind == "scene")
            items += (f"The start of the scene “{_in_short(line)}”, with all who came on in it" for line in scenes)
            # A card's own line doesn't say that it was a player who handed it over.
            passings = (line for _, line in lines if line.gist and line.gist.passes_on)
            items.append(_in_short(next(chain(passings, naming.values()))))
    more = [f"And {len(items) - _MOST_LISTED} more."] if items[_MOST_LISTED:] else []
    return marks, items[:_MOST_LISTED] + more


def _is_hidden(state: State[Any], person: Mention) -> bool:
    """They are masked or gone. A new name that has been undone is nobody's secret."""
    now = person_of(state.story, person.id)
    return now is None or (now.name == person.name and now.alias is not None)


def _readable(act: Act[Any], facts: Iterable[tuple[Entry, int]]) -> Iterator[Line]:
    for entry, place in facts:
        is_struck = place in entry.struck
        masked = with_masks_back(entry, act.table.masks_back).facts[place]
        for stored, line in zip(entry.facts[place].lines, masked.lines, strict=True):
            if not (line.unmasks or (is_struck and line.gives_away)):
                # The notebook takes a line as it was written. Of a card, it has a copy instead.
                is_noted = line.kind != "note" and line.gist and line.gist.topic in _IN_THE_NOTEBOOK
                yield stored if is_noted and not is_struck else line


def _shown(line: Line) -> tuple[Phrase, ...]:
    return line.in_full, *(throw.who for throw in line.throws)


def _reveals(line: Line, person: Mention) -> bool:
    return line.gist is not None and line.gist.topic == "revealed" and person.name in read(line.text, GM)


def _naming(
    act: Act[Any], person: Mention, before: State[Any], lines: list[Line], sees: Sees, rules: Rulebook
) -> Iterator[str]:
    """Of those lines and of each seat's page, the texts that give it a word of the name which it hadn't `before`."""
    for seat in (THE_SCREEN, *act.table.players):
        own = [line for line in lines if line.reaches(seat.id)]
        # Whoever turned back time is meant to remember.
        if any(line.is_remembered and _reveals(line, person) for line in own):
            continue
        logged = [read(words, seat.id) for line in own for words in _shown(line)]
        texts = (*logged, *texts_in((sees(act.state, seat), act.story.retellings)))
        if texts := tuple(text for text in texts if _words_of(person) & words_in([text])):
            then = sees(before, seat if seat.id in before.table.seats else THE_SCREEN)
            secret = _words_of(person) - in_the_rules(rules) - words_in(texts_in((then, before.story.retellings)))
            yield from (text for text in texts if secret & words_in([text]))


def check_masks_hold(act: Act[Any], before: State[Any], unmaskings: Unmaskings, sees: Sees, rules: Rulebook) -> None:
    """It goes by what seats would be sent once all else is recorded, so the order of strikes makes no difference."""
    assert act.rewound
    history, changed = act.sources.history, {entry.number: entry for entry in act.rewound.changed}
    own = Entry(act.sources.number, act.seat.id, None, tuple(act.facts))
    masks = sorted(act.table.masks_back, key=lambda mask: mask.unmasking)
    for person in {mask.person.name: mask.person for mask in masks if _is_hidden(act.state, mask.person)}.values():
        facts, then = [(own, place) for place in range(len(own.facts))], before
        if is_new := any(one.name == person.name for _, one in unmaskings):
            first = next(mask.unmasking[0] for mask in masks if mask.person.name == person.name)
            start, entries = history.since(first)
            then = fold(start, [entry for entry in entries if entry.number < first])
            since = (changed.get(entry.number, entry) for entry in entries if entry.number >= first)
            facts += ((entry, place) for entry in since for place in range(len(entry.facts)))
        else:
            facts += brought_back(history, act.rewound)
        if left := {*_naming(act, person, then, [*_readable(act, facts)], sees, rules)}:
            raise _name_is_out(person, left, is_new=is_new)


def _name_is_out(person: Mention, texts: Iterable[str], *, is_new: bool) -> Refusal:
    who = mid_sentence(person.alias or person.name)
    way = (
        f"Players would still read the true name of {who}. Undo or change what has it first, or let the unmasking stand"
        if is_new
        else f"Unmask {who} first, since what would come back has the true name"
    )
    # A bare name is a page's title, and says less than the line that put it there.
    shortest = sorted(texts, key=lambda text: (text == person.name, len(text), text))[:_MOST_QUOTED]
    quoted = ", ".join(f"“{clipped(unlinked(text))}”" for text in shortest)
    return Refusal(NAME_IS_OUT, f"Nothing was undone. {way}: {quoted}")
