"""A card's part in plain words, for the GM. It is Markdown, and makes what it can of a half-written mystery."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pydantic import JsonValue

from homeroom.table.core.casebook import Question
from homeroom.table.core.prep import Note
from homeroom.table.core.wording import listed
from homeroom.table.story.case.case import Case, Clue, Happening, Person, Piece, case_with
from homeroom.table.story.case.logic import ruling_out
from homeroom.table.story.case.parts import (
    NIGHT,
    QUESTIONS,
    SECRET,
    CluePart,
    Effect,
    EventPart,
    Outcome,
    PersonPart,
    PlacePart,
)

EFFECTS: Mapping[Effect, str] = {
    "time": "the clock ticks",
    "edge": "an edge for the showdown",
    "price": "a price at the showdown",
    "rest": "the party heals",
    "lead": "a new lead",
}
_NAMING = ("name", "alias", "kind", "variant")
HOURS = ("Before", "At the hour", "After")


class Detail(NamedTuple):
    label: str
    text: str
    seldom: bool = False
    """A page may fold it away."""


def part_in_words(case: Case, card: Note) -> list[Detail]:
    part = next(piece.part for piece in case.pieces if piece.card.id == card.id)
    match part:
        case PersonPart():
            details = _person(case, Piece(card, part))
        case PlacePart():
            details = _place(case, Piece(card, part))
        case CluePart():
            details = _clue(case, Piece(card, part))
        case EventPart():
            details = _event(case, Piece(card, part))
        case _:
            details = _mystery(case)
    return [detail for detail in details if detail.text]


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def bullets(texts: Iterable[str]) -> str:
    return "\n".join(f"- {' '.join(text.split())}" for text in texts)


def links(titles: Iterable[str], last: str = "and") -> str:
    linked = [f"[[{title}]]" for title in titles if title]
    return listed(linked, last) if linked else ""


def _quoted(words: str) -> str:
    return words and f"“{words}”"


def in_short(foes: Iterable[Mapping[str, JsonValue]]) -> str:
    """
    >>> in_short([{"kind": "vamp", "count": 2}, {}, {"name": "Rex"}])
    'vamp (count 2); Rex'
    """

    def described(foe: Mapping[str, JsonValue]) -> str:
        names = " · ".join(str(foe[key]) for key in _NAMING if foe.get(key))
        rest = ((key, value) for key, value in foe.items() if key not in _NAMING and not isinstance(value, dict | list))
        numbers = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in rest)
        return f"{names} ({numbers})" if names and numbers else names or numbers

    return "; ".join(described(foe) for foe in foes if foe)


def how_found(case: Case, clue: CluePart) -> str:
    """At its source."""
    about = clue.about
    if clue.spot or not about:
        return clue.spot
    ways = {NIGHT: "With their account", SECRET: "Once they admit their secret"}
    ways |= {key: f"Asked “{case.mystery.riddle(key).text or key}”" for key in QUESTIONS}
    return ways.get(about, f"Asked about [[{about}]]")


def leads_in_words(case: Case, titles: Iterable[str]) -> str:
    return bullets(
        f"[[{title}]], from {_where(case, case.clues[title])}" if title in case.clues else f"[[{title}]]"
        for title in titles
    )


def _where(case: Case, clue: Clue) -> str:
    how = how_found(case, clue.part)
    return (links([clue.part.source]) or "nowhere yet") + (f" ({how})" if how else "")


def _against(case: Case, question: Question, option: str) -> str:
    clues = ruling_out(case.clues.values(), question, option)
    return "; or ".join(" with ".join(filter(None, (links([clue.title]), links(clue.part.needs)))) for clue in clues)


def _night(case: Case, texts: Sequence[str]) -> str:
    hours = [*case.mystery.hours, "", "", ""]
    return bullets(
        f"**{hours[place].capitalize() or HOURS[place]}:** {text}" for place, text in enumerate(texts) if text
    )


def _mystery(case: Case) -> Iterator[Detail]:
    mystery = case.mystery
    for question in QUESTIONS:
        riddle = mystery.riddle(question)
        options = (
            f"**{name}** is the answer."
            if name == riddle.answer
            else f"{name}: ruled out by {_against(case, question, name) or 'nothing yet'}."
            for name in riddle.names
        )
        yield Detail(question.capitalize(), paragraphs(riddle.text, bullets(options)))
    yield Detail("Starts at", links([mystery.start]))
    yield Detail("First leads", leads_in_words(case, mystery.leads))
    yield Detail("Clock", f"{mystery.clock}: {mystery.segments} segments")
    yield Detail("Topics", ", ".join(mystery.topics))
    for question in QUESTIONS:
        yield Detail(f"Right {question}", mystery.riddle(question).right, seldom=True)
        yield Detail(f"Wrong {question}", mystery.riddle(question).wrong, seldom=True)
    endings = {
        "Showdown": mystery.showdown,
        "To talk about": bullets(filter(None, mystery.subjects)),
        "True form": in_short([mystery.true_form]),
        "Muscle": in_short(mystery.muscle),
        "Won": mystery.won,
        "Lost": mystery.lost,
        "Escaped": mystery.escaped,
        "Afterwards": mystery.afterwards,
    }
    yield from (Detail(label, text, seldom=True) for label, text in endings.items())


def _person(case: Case, person: Person) -> Iterator[Detail]:
    part, who = person.part, case.mystery.who
    role = "The culprit" if person.title == who.answer else "A suspect" if person.title in who.names else "A witness"
    yield Detail("Part", role + (f", found at [[{part.at}]]." if part.at else "."))
    yield Detail("When met", " ".join(filter(None, (part.presence, _quoted(part.greeting)))))
    yield Detail("Account", _quoted(part.account))
    lie = f"Yes. It is broken by {links(part.broken_by, 'or') or 'nothing yet'}."
    yield Detail("A lie?", lie if part.lies else part.account and "No.")
    yield Detail("Admits", _quoted(part.admits))
    known = (f"{how_found(case, clue.part) or 'Somehow'}: [[{clue.title}]]" for clue in case.clues_from(person.title))
    yield Detail("Can tell", bullets(known))
    yield Detail("Leads to", leads_in_words(case, part.leads))
    yield Detail("Cleared by", _against(case, "who", person.title))
    seldom = {
        "If they don’t know": _quoted(part.shrug),
        "Shown a wrong clue": _quoted(part.unmoved),
        "Others say": _quoted(part.reputation),
        "Wrongly accused": part.wronged,
        "Thinks": part.thinks,
        "Feels": part.feels,
        "Sees": part.sees,
        "Remembers": _night(case, part.night),
    }
    yield from (Detail(label, text, seldom=True) for label, text in seldom.items())


def spots_in_words(case: Case, place: Piece[PlacePart]) -> str:
    return bullets(
        f"**{spot.label}** ({spot.skill}{', shut' if spot.shut else ''}): "
        + (links(clue.title for clue in case.clues_from(place.title, spot.label)) or f"no clue. {spot.nothing}")
        for spot in place.part.spots
    )


def _place(case: Case, place: Piece[PlacePart]) -> Iterator[Detail]:
    yield Detail("Who is here", links(person.title for person in case.people_at(place.title)) or "Nobody.")
    yield Detail("To search", spots_in_words(case, place))
    yield Detail("That night", _night(case, place.part.night), seldom=True)


def _clue(case: Case, clue: Clue) -> Iterator[Detail]:
    part = clue.part
    yield Detail("From", _where(case, clue))
    yield Detail("Said first", _quoted("" if part.spot else part.opener), seldom=True)
    fallen = "; ".join(f"{listed(names)} ({question})" for question, names in part.rules_out.items() if names)
    yield Detail("Rules out", fallen and fallen + (f", but only with {links(part.needs)}." if part.needs else "."))
    yield Detail("Because", part.because)
    yield Detail("Goes with", links(other.title for other in case.clues.values() if clue.title in other.part.needs))
    liars = (person.title for person in case.people.values() if clue.title in person.part.broken_by)
    yield Detail("Breaks the lie of", links(liars))
    yield Detail("Leads to", leads_in_words(case, part.leads))


def with_effects(text: str, effects: Sequence[Effect]) -> str:
    brought = listed(EFFECTS[effect] for effect in effects).capitalize()
    return f"{text} *({brought}.)*".strip() if effects else text


def outcome_in_words(outcome: Outcome) -> str:
    stages = {"Later": with_effects(outcome.later, outcome.later_effects), "In the end": outcome.after}
    rest = (f" **{when}:** {text}" for when, text in stages.items() if text)
    return f"**{outcome.text}** → {with_effects(outcome.then, outcome.effects)}{''.join(rest)}"


def _event(case: Case, event: Happening) -> Iterator[Detail]:
    part = event.part
    timed = f"At segment {part.at} of {case.mystery.segments}."
    yield Detail("When", "When someone hangs out. It heals, and the clock ticks." if part.at is None else timed)
    yield Detail("Sent by", part.sender)
    yield Detail("Foes", in_short(part.foes))
    yield Detail("Lost from then on", links(part.removes))
    yield Detail("Choice", paragraphs(part.question, bullets(map(outcome_in_words, part.options))))
    yield Detail("On a win", part.if_won)
    yield Detail("On a loss", part.if_lost)
    yield Detail("Omen", part.omen, seldom=True)
    yield Detail("Topics", ", ".join(part.topics))
    yield Detail("Suits", ", ".join(part.angsts), seldom=True)
    own = f"a player’s own {listed(part.relations, 'or')}" if part.relations else ""
    yield Detail("The friend", ", or else ".join(filter(None, (own, part.friend))), seldom=True)


def words_for(card: Note, cards: Collection[Note]) -> list[Detail]:
    """For any card among a desk's."""
    return part_in_words(case_with(card, cards), card) if card.part else []
