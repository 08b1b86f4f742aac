"""The log as one seat may read it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from homeroom.table.core.events import Entry
from homeroom.table.core.lines import Call, Line, LineKind, Throw, Verdict
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.phrases import read
from homeroom.table.core.readers import GM

RECENT = 30
"""How many entries a view holds, and a page shows without paging."""
_HEADINGS = ("heading", "scene", "session")
_CAN_UNDO, _STANDS = '"can_undo":true', '"can_undo":false'


class ThrowView(Throw):
    who: str


class Words(Model):
    text: str
    kind: LineKind
    label: str
    """A few words that go before the text, such as whom a whisper is for."""
    rule: str | None
    throws: tuple[ThrowView, ...]
    picture: str | None


class LineView(Words):
    secret: bool
    """Not everyone at the table can read it."""
    speaker: str | None = None
    """The character or person's card that says it, in character."""
    thread: str | None = None
    """The private thread that it is a message in."""
    verdict: Call | None = None
    struck: bool


class EntryView(Model):
    entry: int
    """Also when it was made, in milliseconds since 1970."""
    by: str | None
    lines: tuple[LineView, ...]
    can_undo: bool
    """The GM can undo it; a player can ask for that."""

    @property
    def has_dice(self) -> bool:
        return any(line.throws and not line.struck for line in self.lines)


@remembered
def _encoded(entry: EntryView) -> str:
    return entry.model_dump_json(ensure_ascii=True)


@dataclass(frozen=True, slots=True)
class Recent:
    """A seat's latest entries, oldest first. They are kept as JSON, which is far smaller and ready to send."""

    numbers: tuple[int, ...] = ()
    encoded: tuple[str, ...] = ()
    newest: EntryView | None = field(default=None, compare=False)
    last_roll: EntryView | None = field(default=None, compare=False)
    """The latest of them that has dice, unless a heading has come since."""

    def then(self, *entries: EntryView) -> "Recent":
        numbers = (self.numbers + tuple([entry.entry for entry in entries]))[-RECENT:]
        newest, roll = self.newest, self.last_roll
        for newest in entries:
            roll = None if newest.lines[0].kind in _HEADINGS else newest if newest.has_dice else roll
        encoded = (*self.encoded, *map(_encoded, entries))[-RECENT:]
        return Recent(numbers, encoded, newest, roll if roll and roll.entry >= numbers[0] else None)

    @property
    def undoable(self) -> list[int]:
        """Found in the JSON, since decoding them all would cost more than the command that asks."""
        return [number for number, text in zip(self.numbers, self.encoded, strict=True) if _CAN_UNDO in text]

    def settled(self) -> "Recent":
        """With none that can be undone."""
        if not self.undoable:
            return self
        encoded = tuple([text.replace(_CAN_UNDO, _STANDS) for text in self.encoded])
        newest, roll = (entry and entry.but(can_undo=False) for entry in (self.newest, self.last_roll))
        return Recent(self.numbers, encoded, newest, newest if self.newest is self.last_roll else roll)

    def since(self, number: int) -> "Recent":
        first = bisect_left(self.numbers, number)
        return Recent(self.numbers[first:], self.encoded[first:], self.newest, self.last_roll) if first else self

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, place: int) -> EntryView:
        if self.newest and self.newest.entry == self.numbers[place]:
            return self.newest
        return EntryView.model_validate_json(self.encoded[place])

    def __iter__(self) -> Iterator[EntryView]:
        return map(self.__getitem__, range(len(self)))

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        listed = handler(list[EntryView])
        as_list = core_schema.plain_serializer_function_ser_schema(list, return_schema=listed)
        return core_schema.json_or_python_schema(listed, core_schema.is_instance_schema(cls), serialization=as_list)


def entry_view(entry: Entry, seat: str, *, with_prep: bool = False) -> EntryView | None:
    """None when nothing in the entry is for this seat, which then never learns that there was one."""
    lines = tuple(
        _line_view(line, seat, place in entry.struck, entry)
        for place, fact in enumerate(entry.facts)
        for line in fact.lines
        if line.reaches(seat) and (with_prep or line.kind != "prep")
    )
    if not lines:
        return None
    # Someone who is told only the outcome of a secret isn't told whose secret it was.
    opening = entry.lines[0]
    return EntryView(
        entry=entry.number,
        by=entry.by if opening.reaches(seat) else None,
        lines=lines,
        can_undo=(seat == GM or entry.is_by(seat)) and entry.can_undo,
    )


def entry_views(entry: Entry, seats: Iterable[str]) -> dict[str, EntryView | None]:
    """Seats that see an entry alike share one view of it, which is then kept, encoded and drawn once."""
    lines = entry.lines
    hidden = [name for line in lines for name in line.mentions if name.alias is not None]
    alike: dict[tuple[object, ...], EntryView | None] = {}
    views = {}
    for seat in seats:
        sees = (
            seat == GM or entry.is_by(seat),
            *[(line.reaches(seat), seat in line.rivals) for line in lines],
            *[name.name_for(seat) for name in hidden],
        )
        views[seat] = alike[sees] = alike[sees] if sees in alike else entry_view(entry, seat)
    return views


def _call(verdict: Verdict, seat: str, entry: Entry) -> Call:
    falls = (line for fact in entry.standing() for line in fact.lines if line.gist and line.gist.topic == "fell")
    if any(line.reaches(seat) and name.id == verdict.loser for line in falls for name in line.mentions):
        verdict = verdict.but(words=verdict.last_words, weight="final")
    return Call(words=verdict.words, detail=verdict.detail, outcome=verdict.outcome, weight=verdict.weight)


def _throw_view(throw: Throw, seat: str, *, is_rival: bool) -> ThrowView:
    side = ("you" if throw.side == "them" else "them") if is_rival else throw.side
    return ThrowView(**vars(throw) | {"who": read(throw.who, seat), "side": side})


def _line_view(line: Line, seat: str, struck: bool, entry: Entry) -> LineView:
    verdict = line.rivals.get(seat, line.verdict)
    return LineView(
        text=read(line.text, seat),
        kind=line.kind,
        label=read(line.label, seat),
        rule=line.rule,
        throws=tuple([_throw_view(throw, seat, is_rival=seat in line.rivals) for throw in line.throws]),
        verdict=_call(verdict, seat, entry) if verdict else None,
        picture=line.picture,
        secret=line.audience is not None,
        speaker=line.speaker,
        thread=line.thread,
        struck=struck,
    )
