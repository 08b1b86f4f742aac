"""What makes a mystery fair, beyond being solvable."""

from collections import Counter
from collections.abc import Iterator

from homeroom.table.episode.party import MOVES_A_STOP
from homeroom.table.story.case.case import Case, Clue
from homeroom.table.story.case.logic import bearing_on, findable, is_solved, left, ruling_out, within_reach
from homeroom.table.story.case.parts import NIGHT, QUESTIONS

TO_SPARE = 2


def unfairness(case: Case) -> Iterator[str]:
    mystery = case.mystery
    if len(mystery.who.names) not in (5, 6) or min(len(mystery.what.names), len(mystery.where.names)) < 4:
        yield "It needs five or six suspects, and four or more answers to each other question."
    if sum(person.part.lies for person in case.people.values()) < 2:
        yield "Fewer than two people lie."
    for lost in (*case.people, *case.places):
        if not is_solved(case, findable(case, [lost])):
            yield f"It can’t be solved without {lost}."
    for title in case.clues:
        if len(left(case, [title])["who"]) == 1:
            yield f"“{title}” settles who by itself."
    routes = (ruling_out(case.clues.values(), key, name) for key in QUESTIONS for name in mystery.riddle(key).names)
    if sum(bool(clues) and all(clue.part.needs for clue in clues) for clues in routes) < 2:
        yield "Fewer than two options fall only to two clues put together."
    if not has_a_route(case):
        yield f"Following its leads doesn’t solve it with {TO_SPARE} segments to spare."


def has_a_route(case: Case) -> bool:
    """Whether someone who follows only leads, picks them well and rolls well is done in good time."""
    found: set[str] = set()
    leads, place = set(case.mystery.leads), case.mystery.start
    for time in range(case.mystery.segments - TO_SPARE + 1):
        events = (event.part for event in case.events.values())
        lost = {title for event in events if event.at and event.at <= time for title in event.removes}
        for person in (person for person in case.people_at(place) if person.title not in lost):
            leads.update(person.part.leads)
            _take(case.clues_from(person.title, NIGHT), found, leads)
        worth = _worth(case, found, leads, lost)
        for _ in range(MOVES_A_STOP):
            if here := [title for title in worth if case.place_of(case.clues[title]) == place]:
                part = case.clues[max(here, key=worth.__getitem__)].part
                _take(case.clues_from(part.source, part.spot or part.about), found, leads)
                worth = _worth(case, found, leads, lost)
        if is_solved(case, found):
            return True
        by_place: Counter[str] = Counter()
        for title, value in worth.items():
            by_place[case.place_of(case.clues[title])] += value
        place = by_place.most_common(1)[0][0] if by_place else place
    return False


def _take(clues: list[Clue], found: set[str], leads: set[str]) -> None:
    found.update(clue.title for clue in clues)
    leads.update(lead for clue in clues for lead in clue.part.leads)


def _worth(case: Case, found: set[str], leads: set[str], lost: set[str]) -> dict[str, int]:
    """Of each open lead: more if it bears on an option that still stands, or leads on to one that does."""
    if not (open_leads := [clue for clue in within_reach(case, found, lost) if clue.title in leads]):
        return {}
    useful = set(bearing_on(case, found))
    return {
        clue.title: 1 + 6 * (clue.title in useful) + 2 * bool(useful.intersection(clue.part.leads) - found - leads)
        for clue in open_leads
    }
