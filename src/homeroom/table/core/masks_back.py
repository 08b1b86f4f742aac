"""Reading the log with a mask back on, once its unmasking has been struck. The stored lines don't change."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from homeroom.table.core.events import Entry, Mark, TableEvent
from homeroom.table.core.lines import Line
from homeroom.table.core.phrases import Mention, Phrase, chained, parts_of
from homeroom.table.core.state import MaskBack, Table

Unmaskings = list[tuple[Mark, Mention]]


class MasksPutBack(TableEvent):
    """All that are in force. Each strike works them out again, since several can keep one unmasking struck."""

    stored_as = "masks_put_back"
    lasting = True

    masks: tuple[MaskBack, ...]

    def apply(self, table: Table) -> Table:
        return table.but(masks_back=self.masks)


def with_masks_back(entry: Entry, masks: Sequence[MaskBack]) -> Entry:
    """For reading, and never for folding."""
    people = {mask.person.id: mask.person for mask in masks if mask.unmasking[0] <= entry.number <= mask.until}
    if not people:
        return entry
    facts = (replace(fact, lines=tuple(_masked(line, people) for line in fact.lines)) for fact in entry.facts)
    return replace(entry, facts=tuple(facts))


def _masked(line: Line, people: Mapping[str, Mention]) -> Line:
    def name(part: str | Mention) -> Phrase:
        if isinstance(part, str):
            # What gives something away is struck instead, but for a tick. A struck heading or roll can still be read.
            return part if line.gives_away and not (line.gist and line.gist.clock) else _spelt_out(part, people)
        return (people[part.id].but(name=part.name) if part.alias is None and part.id in people else part,)

    def words(phrase: Phrase) -> Phrase:
        return chained(map(name, parts_of(phrase)))

    def in_a_card(part: str | Mention) -> Phrase:
        """A card stays if it only links to the name."""
        return _spelt_out(part, people) if isinstance(part, str) else name(part)

    if gist := line.gist:
        gist = gist.but(text=words(gist.text), who=words(gist.who), sentence=words(gist.sentence))
        gist = gist.but(clock_title=words(gist.clock_title))
    return line.but(
        text=chained(map(in_a_card, parts_of(line.text))) if line.kind == "note" else words(line.text),
        label=words(line.label),
        throws=tuple(throw.but(who=words(throw.who)) for throw in line.throws),
        gist=gist,
    )


def _spelt_out(text: str, people: Mapping[str, Mention]) -> Phrase:
    """With a mention for each of their names, which a link leaves as plain words."""
    if not (named := {person.name: person for person in people.values() if person.name in text}):
        return text
    pieces = re.split(rf"(?<!\w)({'|'.join(map(re.escape, named))})(?!\w)", text)
    return tuple(named.get(piece, piece) for piece in pieces)
