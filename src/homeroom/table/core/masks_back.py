"""Reading the log with a mask back on, once its unmasking has been struck. The stored lines don't change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from homeroom.table.core.events import Entry, TableEvent
from homeroom.table.core.lines import Line
from homeroom.table.core.phrases import Mention, Phrase
from homeroom.table.core.state import MaskBack, Table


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
    def name(part: str | Mention) -> str | Mention:
        if isinstance(part, str) or part.alias is not None or part.id not in people:
            return part
        return people[part.id].but(name=part.name)

    def words(phrase: Phrase) -> Phrase:
        return phrase if isinstance(phrase, str) else tuple(map(name, phrase))

    gist = line.gist
    return line.but(
        text=words(line.text),
        label=words(line.label),
        throws=tuple(throw.but(who=words(throw.who)) for throw in line.throws),
        gist=gist and gist.but(text=words(gist.text), who=words(gist.who), sentence=words(gist.sentence)),
    )
