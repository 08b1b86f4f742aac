"""Whether a mystery can be solved and finished, and if not, why."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from homeroom.table.core.casebook import Question
from homeroom.table.core.prep import Note
from homeroom.table.core.spelling import loosely, not_known
from homeroom.table.core.wording import listed
from homeroom.table.story.case.case import Case, Clue, Happening, Person, case_headed
from homeroom.table.story.case.logic import all_removed, findable, left
from homeroom.table.story.case.parts import NIGHT, QUESTIONS, SECRET

MOST_CARDS_A_MYSTERY = 200


def problems_of(cards: Sequence[Note]) -> list[str]:
    """Its logic is looked at only once all that it names is there."""
    if len(cards) > MOST_CARDS_A_MYSTERY:
        return [f"A mystery can have at most {MOST_CARDS_A_MYSTERY} cards."]
    titles = Counter(loosely(card.title) for card in cards)
    if twice := {card.title for card in cards if titles[loosely(card.title)] > 1 or not card.title}:
        return [f"Each card of a mystery needs a title of its own, and “{title}” isn’t one." for title in sorted(twice)]
    if kept := [card.title for card in cards if loosely(card.title) in (NIGHT, SECRET, *QUESTIONS)]:
        return [f"“{title}” can’t be a title in a mystery, since a clue can be “about” that." for title in kept]
    case = case_headed(cards[0], tuple(cards[1:]))
    return [*_missing(case)] or [*_unsolvable(case)]


def _among(where: str, names: Iterable[str], known: Collection[str], kind: str) -> Iterator[str]:
    for name in names:
        if name not in known:
            yield f"In “{where}”: the {kind} {not_known(name, known)}" if name else f"“{where}” needs its {kind}."


def _missing(case: Case) -> Iterator[str]:
    mystery = case.mystery
    texts = {"cold open, as its text": case.card.text, "truth, as its secret": case.card.secret}
    texts |= {f"“{ending}”": getattr(mystery, ending) for ending in ("showdown", "won", "lost", "escaped")}
    yield from (f"“{case.title}” needs its {what}." for what, text in texts.items() if not text)
    yield from _among(case.title, [mystery.start], case.places, "starting place")
    yield from _among(case.title, mystery.leads, case.clues, "clue")
    for question in QUESTIONS:
        riddle = mystery.riddle(question)
        if not riddle.text or len(set(riddle.names)) < max(2, len(riddle.names)):
            yield f"“{case.title}” needs its “{question}” question, with two or more different options."
        yield from _among(case.title, [riddle.answer], riddle.names, f"answer to “{question}”")
    yield from _among(case.title, mystery.who.names, case.people, "suspect")
    for person in case.people.values():
        yield from _of_person(case, person)
    for place in case.places.values():
        if len({loosely(spot.label) for spot in place.part.spots}) < len(place.part.spots):
            yield f"In “{place.title}”: two spots have one label."
    for title, hours in (
        (case.title, mystery.hours),
        *((name, person.part.night) for name, person in case.people.items()),
        *((name, place.part.night) for name, place in case.places.items()),
    ):
        if 0 < len(hours) < 3:
            yield f"In “{title}”: the night has three hours, so give a list of three texts, or none."
    for clue in case.clues.values():
        yield from _of_clue(case, clue)
    for event in case.events.values():
        yield from _of_event(case, event)


def _of_person(case: Case, person: Person) -> Iterator[str]:
    yield from _among(person.title, [person.part.at], case.places, "place")
    yield from _among(person.title, (*person.part.broken_by, *person.part.leads), case.clues, "clue")
    if not person.part.account:
        yield f"“{person.title}” needs an account of the night."


def _of_clue(case: Case, clue: Clue) -> Iterator[str]:
    part = clue.part
    if place := case.places.get(part.source):
        yield from _among(clue.title, [part.spot], [spot.label for spot in place.part.spots], "spot")
        if part.about:
            yield f"“{clue.title}” is found at a place, so it can’t be what someone says “about” something."
    elif part.source in case.people:
        topics = [NIGHT, SECRET, "what", "where", *case.people, *case.clues]
        yield from _among(clue.title, [part.about], topics, "topic (“about”)")
        if part.spot or part.about == part.source:
            yield f"“{clue.title}” is a person’s, so it has no spot, and what is about themself is their “secret”."
    else:
        which = f" {not_known(part.source, case.places | case.people)}" if part.source else ""
        yield f"The clue “{clue.title}” is nowhere: its source must be a place or a person of the mystery.{which}"
    yield from _among(clue.title, (*part.needs, *part.leads), case.clues, "clue")
    for question, names in part.rules_out.items():
        yield from _among(clue.title, names, case.mystery.riddle(question).names, f"option for “{question}”")
    if not clue.card.text:
        yield f"The clue “{clue.title}” needs its text."


def _of_event(case: Case, event: Happening) -> Iterator[str]:
    part = event.part
    yield from _among(event.title, part.removes, case.people | case.places, "person or place")
    if part.at is not None and not 1 <= part.at <= case.mystery.segments:
        yield f"“{event.title}” would never happen: the clock has segments 1 to {case.mystery.segments}."
    if bool(part.question) != bool(part.options) or len(part.options) == 1:
        yield f"The choice in “{event.title}” needs a question and two or more options."
    if part.foes and (part.options or part.at is None):
        yield f"“{event.title}” has foes, so it needs a segment (“at”), and can’t have a choice too."


def _unsolvable(case: Case) -> Iterator[str]:
    removed, at_first = all_removed(case), findable(case)
    for clue in case.clues.values():
        if clue.title not in at_first:
            yield f"The clue “{clue.title}” can’t be found: it comes only of asking about a clue that needs it."
        for question in QUESTIONS:
            if case.answer(question) in clue.part.rules_out.get(question, ()):
                yield f"The clue “{clue.title}” rules out “{case.answer(question)}”, which is the answer."
    for person in case.people.values():
        if person.part.lies and not at_first.intersection(person.part.broken_by):
            yield f"{person.title} tells a lie that nothing breaks. Name a clue in “broken_by”."
    yield from [*_still_open(case, at_first, "")] or _still_open(case, findable(case, removed), listed(sorted(removed)))


def _still_open(case: Case, held: Collection[str], without: str) -> Iterator[str]:
    options: dict[Question, list[str]] = left(case, held)
    for question, names in options.items():
        if names[1:]:
            start = f"Once the villain has removed {without}, the clues" if without else "All the clues together"
            yield f"{start} leave {len(names)} answers to “{question}”: {listed(names)}."
