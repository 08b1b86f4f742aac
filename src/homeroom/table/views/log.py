"""The log as one seat may read it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress, count
from operator import ne

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from homeroom.table.core.events import Entry, Fact
from homeroom.table.core.lines import Call, Line, LineKind, Throw, Verdict
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.phrases import read
from homeroom.table.core.readers import GM
from homeroom.table.story.plot.choices import CameBack

RECENT = 30
"""How many entries a view holds, and a page shows without paging."""
_HEADINGS = ("heading", "scene", "session")
_TAKEN_BACK = "This was taken back."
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
    withheld: bool = False
    """It only says that something was taken back."""


class EntryView(Model):
    entry: int
    """Also when it was made, in milliseconds since 1970."""
    by: str | None
    lines: tuple[LineView, ...]
    can_undo: bool
    """The GM can undo it; a player can ask for that."""

    @property
    def standing(self) -> list[LineView]:
        return [line for line in self.lines if not line.struck]

    @property
    @remembered
    def has_dice(self) -> bool:
        return any(line.throws for line in self.standing)

    @property
    def has_real_dice(self) -> bool:
        return any(throw.typed for line in self.standing for throw in line.throws)

    @property
    def has_real_dice_and_others(self) -> bool:
        """Each side may then have sent its own, so the entry's sender needn't be whoever started the roll."""
        return any(line.throws[1:] and any(throw.typed for throw in line.throws) for line in self.standing)

    @property
    def kinds(self) -> set[LineKind]:
        """Of the lines that stand."""
        return {line.kind for line in self.standing}

    @property
    def verdict(self) -> Call | None:
        return next((line.verdict for line in self.standing if line.verdict), None)


@remembered
def _encoded(entry: EntryView) -> str:
    return entry.model_dump_json(ensure_ascii=True)


def _last_roll(newest: EntryView, before: EntryView | None) -> EntryView | None:
    return None if newest.lines[0].kind in _HEADINGS else newest if newest.has_dice else before


@dataclass(frozen=True, slots=True)
class Recent:
    """A seat's latest entries, oldest first. They are kept as JSON, which is far smaller and ready to send."""

    numbers: tuple[int, ...] = ()
    encoded: tuple[str, ...] = ()
    newest: EntryView | None = field(default=None, compare=False)
    last_roll: EntryView | None = field(default=None, compare=False)
    """The latest of them that has dice, unless a heading has come since."""

    def then(self, entry: EntryView) -> "Recent":
        numbers, encoded = (*self.numbers[1 - RECENT :], entry.entry), (*self.encoded[1 - RECENT :], _encoded(entry))
        roll = _last_roll(entry, self.last_roll)
        return Recent(numbers, encoded, entry, roll if roll and roll.entry >= numbers[0] else None)

    def differences(self, before: "Recent") -> tuple[int, list[int]]:
        """How many of the earlier's oldest entries have gone, and the places where the two differ after that."""
        gone = bisect_left(before.numbers, self.numbers[0]) if self.numbers else 0
        kept = before.encoded[gone:]
        return gone, [*compress(count(), map(ne, kept, self.encoded)), *range(len(kept), len(self.encoded))]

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
    lines = [
        _line_view(line, seat, place in entry.struck, entry)
        for place, fact in enumerate(entry.facts)
        for line in fact.lines
        if line.reaches(seat) and (with_prep or line.kind != "prep")
        if not (place in entry.struck and seat != GM and _explains_what_is_hidden(line, fact))
    ]
    if not lines:
        return None
    # Someone who is told only the outcome of a secret isn't told whose secret it was.
    by = entry.by if seat == GM or entry.lines[0].reaches(seat) else None
    return EntryView(entry=entry.number, by=by, lines=tuple(lines), can_undo=_can_undo(entry, seat))


def _explains_what_is_hidden(line: Line, fact: Fact) -> bool:
    """Which choice a consequence came of means nothing once the consequence is taken back."""
    return isinstance(fact.event, CameBack) and line is not fact.lines[0]


def _is_hidden_once_struck(line: Line, seat: str, entry: Entry) -> bool:
    is_own_talk = line.kind == "talk" and entry.seat == seat and not line.picture
    return line.gives_away and seat != GM and not is_own_talk


def _can_undo(entry: Entry, seat: str) -> bool:
    return (seat == GM or entry.is_by(seat)) and entry.can_undo


def entry_views(entry: Entry, seats: Iterable[str]) -> dict[str, EntryView | None]:
    """Seats that see an entry alike share one view of it, which is then kept, encoded and drawn once."""
    lines = entry.lines
    private = [line for line in lines if line.audience is not None or line.rivals or line.skips_gm]
    hidden = [name for line in lines for name in line.mentions if name.alias is not None]
    read_alike: dict[tuple[object, ...], dict[bool, EntryView | None]] = {}
    views = {}
    for seat in seats:
        reads = (
            *[(line.reaches(seat), seat in line.rivals and seat) for line in private],
            *[name.name_for(seat) for name in hidden],
            bool(entry.struck) and seat in (GM, entry.seat) and seat,
        )
        can_undo = _can_undo(entry, seat)
        if (alike := read_alike.get(reads)) is None:
            alike = read_alike[reads] = {can_undo: entry_view(entry, seat)}
        elif can_undo not in alike:
            alike[can_undo] = (other := alike[not can_undo]) and other.but(can_undo=can_undo)
        views[seat] = alike[can_undo]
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
    if withheld := struck and _is_hidden_once_struck(line, seat, entry):
        line = Line(text=_TAKEN_BACK, thread=line.thread, audience=line.audience)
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
        withheld=withheld,
    )
