"""A mystery's cards, gathered by the parts that they play."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Generic, TypeVar

from homeroom.table.core.casebook import Dealt, Question
from homeroom.table.core.model import LONGEST_NAME, remembered
from homeroom.table.core.prep import Note
from homeroom.table.core.spelling import loosely
from homeroom.table.story.case.parts import (
    NIGHT,
    PARTS,
    QUESTIONS,
    SECRET,
    CluePart,
    EventPart,
    MysteryPart,
    Part,
    PersonPart,
    PlacePart,
    Riddle,
)

P = TypeVar("P", bound=Part)

_REFERENCES = ("start", "leads", "at", "broken_by", "source", "spot", "about", "needs", "rules_out", "removes")
_loosely = lru_cache(maxsize=4096)(loosely)


@dataclass(frozen=True)
class Piece(Generic[P]):
    card: Note
    part: P

    @property
    def title(self) -> str:
        return self.card.title


Person = Piece[PersonPart]
Clue = Piece[CluePart]
Happening = Piece[EventPart]


class Case:
    """References are matched as people type them, so after this each is spelled as its title is."""

    def __init__(self, cards: Sequence[Note]) -> None:
        self.cards, self.card = tuple(cards), cards[0]
        parts = [PARTS[card.kind].model_validate(card.part) for card in cards]
        head = MysteryPart.model_validate(self.card.part)
        spots = (spot.label for part in parts if isinstance(part, PlacePart) for spot in part.spots)
        options = (name for question in QUESTIONS for name in head.riddle(question).names)
        names = {_loosely(name): name for name in (NIGHT, SECRET, *QUESTIONS, *spots, *options)}
        names |= {_loosely(card.title): card.title for card in cards}
        self.pieces = [Piece(card, _exact(part, names)) for card, part in zip(cards, parts, strict=True)]
        self.mystery = _exact(head, names).but(**{key: _exact_riddle(head.riddle(key), names) for key in QUESTIONS})
        self.people, self.places = self._of(PersonPart), self._of(PlacePart)
        self.clues, self.events = self._of(CluePart), self._of(EventPart)

    def _of(self, kind: type[P]) -> dict[str, Piece[P]]:
        return {piece.title: Piece(piece.card, piece.part) for piece in self.pieces if isinstance(piece.part, kind)}

    @property
    def title(self) -> str:
        return self.card.title

    @property
    def is_only_scenes(self) -> bool:
        """The desk's prepared scenes are being run straight through."""
        return not self.places

    @property
    def culprit(self) -> Person:
        return self.people[self.mystery.who.answer]

    def answer(self, question: Question) -> str:
        return self.mystery.riddle(question).answer

    def people_at(self, place: str) -> list[Person]:
        return [person for person in self.people.values() if person.part.at == place]

    def clues_from(self, source: str, about: str | None = None) -> list[Clue]:
        """`about` is a spot or a topic."""
        theirs = (clue for clue in self.clues.values() if clue.part.source == source)
        return [clue for clue in theirs if about is None or about == (clue.part.spot or clue.part.about)]

    def place_of(self, clue: Clue) -> str:
        source = clue.part.source
        return self.people[source].part.at if source in self.people else source


def _exact(part: P, names: Mapping[str, str]) -> P:
    def spelled(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(spelled, value))
        if isinstance(value, dict):
            return {key: spelled(item) for key, item in value.items()}
        return names.get(_loosely(value), value) if isinstance(value, str) else value

    given = vars(part)
    return part.but(**{field: spelled(given[field]) for field in _REFERENCES if given.get(field)})


def _exact_riddle(riddle: Riddle, names: Mapping[str, str]) -> Riddle:
    options = tuple(option.but(name=names[loosely(option.name)]) for option in riddle.options)
    return riddle.but(options=options, answer=names.get(loosely(riddle.answer), riddle.answer))


@remembered
def case_of(dealt: Dealt) -> Case:
    return Case(dealt.cards)


def mysteries(cards: Iterable[Note]) -> list[Note]:
    return [card for card in cards if card.part and card.kind == "thread"]


def cards_of(mystery: Note, cards: Collection[Note]) -> tuple[Note, ...]:
    """Its own card, then those that name it. Those that name no mystery are the first one's."""
    keys = (loosely(mystery.title), *([""] if mystery in mysteries(cards)[:1] else []))
    return mystery, *(card for card in cards if _is_a_piece(card) and _case_key(card) in keys)


def _is_a_piece(card: Note) -> bool:
    return bool(card.part) and card.kind in PARTS and card.kind != "thread"


def _case_key(card: Note) -> str:
    return _loosely(str(card.part.get("case", "")))


def mystery_of(card: Note, cards: Iterable[Note]) -> Note | None:
    if not _is_a_piece(card):
        return next(iter(mysteries([card])), None)
    return next((head for head in mysteries(cards) if _case_key(card) in ("", loosely(head.title))), None)


def fellows(card: Note, cards: Collection[Note]) -> tuple[Note, ...]:
    """All the cards of the mystery that it is in, if it is in one."""
    head = mystery_of(card, cards)
    return cards_of(head, cards) if head else ()


def case_with(card: Note, cards: Collection[Note]) -> Case:
    """The mystery that a card with a part is in. If that has been deleted, an empty one stands in for it."""
    head, *rest = fellows(card, cards) or (Note(id="", topic="Threads", text=""), card)
    return case_headed(head, tuple(rest))


@remembered
def case_headed(head: Note, rest: tuple[Note, ...]) -> Case:
    return Case((head, *rest))


def with_cases_named(cards: Collection[Note]) -> list[Note]:
    first = next((head.title for head in mysteries(cards)), "")
    return [
        card.but(part=card.part | {"case": first}) if _is_a_piece(card) and not _case_key(card) else card
        for card in cards
    ]


def retitled(cards: Sequence[Note], title: str) -> list[Note]:
    return [cards[0].but(title=title), *(card.but(part=card.part | {"case": title}) for card in cards[1:])]


def titles_for(title: str) -> Iterator[str]:
    """That one, and then numbered ones for when it is taken."""
    yield title
    yield from (f"{title[: LONGEST_NAME - 8]} ({number})" for number in count(2))
