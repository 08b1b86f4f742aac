"""What can be measured of episodes without playing them."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from statistics import mean

from homeroom.table.core.casebook import Question
from homeroom.table.story.case.case import Case
from homeroom.table.story.case.parts import QUESTIONS

Feature = Callable[[Case, Question, str], Hashable]
"""Of one option, as a player could see it without reading a clue."""


def _words(case: Case, question: Question, name: str) -> str:
    if question == "who":
        person = case.people[name]
        return person.card.text + person.part.account + person.part.greeting
    return next(option.about for option in case.mystery.riddle(question).options if option.name == name)


def _rank_by_length(case: Case, question: Question, name: str) -> int:
    names = case.mystery.riddle(question).names
    return sorted(names, key=lambda other: len(_words(case, question, other))).index(name)


def stance_of(case: Case, name: str) -> str:
    part = case.people[name].part
    return "lied" if part.lies else "told the truth" if case.mystery.hours[0] in part.account.lower() else "refused"


def _of_a_suspect(read: Callable[[Case, str], Hashable]) -> Feature:
    return lambda case, question, name: read(case, name) if question == "who" else None


FEATURES: dict[str, Feature] = {
    "plot": lambda case, _, name: (case.mystery.plot, name),
    "title": lambda case, _, name: (case.title, name),
    "order": lambda case, question, name: case.mystery.riddle(question).names.index(name),
    "name, job or face": lambda _, __, name: name,
    "dice": _of_a_suspect(lambda case, name: str(case.people[name].card.foe)),
    "length of text": _rank_by_length,
    "first met": _of_a_suspect(lambda case, name: case.people[name].part.at == case.mystery.start),
    "who lied": _of_a_suspect(lambda case, name: case.people[name].part.lies),
    "who lied, refused or told the truth": _of_a_suspect(stance_of),
    "leads from their account": _of_a_suspect(lambda case, name: len(case.people[name].part.leads)),
}


def edge_over_chance(cases: Sequence[Case], feature: Feature, question: Question) -> float:
    """Learn from half of the cases how often each value marks the answer, guess by that in the other half, and swap."""
    edges = []
    for taught, tested in ((cases[::2], cases[1::2]), (cases[1::2], cases[::2])):
        seen = Counter(feature(case, question, name) for case in taught for name in case.mystery.riddle(question).names)
        right = Counter(feature(case, question, case.answer(question)) for case in taught)
        for case in tested:
            names = case.mystery.riddle(question).names
            values = {name: feature(case, question, name) for name in names}
            scores = {name: (right[value] + 1 / len(names)) / (seen[value] + 1) for name, value in values.items()}
            best = [name for name in names if scores[name] == max(scores.values())]
            edges.append((case.answer(question) in best) / len(best) - 1 / len(names))
    return mean(edges)


def best_guess(cases: Sequence[Case]) -> tuple[float, str]:
    """The furthest from chance of any feature and question, and which that is."""
    edges = (
        (edge_over_chance(cases, read, key), f"{key}, by {name}")
        for name, read in FEATURES.items()
        for key in QUESTIONS
    )
    return max(edges, key=lambda edge: abs(edge[0]))


def shared_clues(cases: Sequence[Case]) -> float:
    """Of one episode's clue templates, the share that another has too. A template keeps its title."""
    times = Counter(title for case in cases for title in case.clues)
    return mean((times[title] - 1) / (len(cases) - 1) for case in cases for title in case.clues)


def unfilled_blanks(case: Case) -> list[str]:
    """But for the two that a scene has filled in play."""
    texts = ((card.model_dump_json(), card.part.get("friend") or card.part.get("angsts")) for card in case.cards)
    found = ((blank, is_scene) for text, is_scene in texts for blank in re.findall(r"\{(\w+)\}", text))
    return [blank for blank, is_scene in found if not (is_scene and blank.lower() in ("you", "friend"))]


def kinds_and_skills(cases: Sequence[Case]) -> tuple[set[str], set[str]]:
    """The kinds of foe that are a culprit, muscle or a witness, and the skills that find a clue."""
    foes = [
        foe
        for case in cases
        for foe in (
            case.mystery.true_form,
            *case.mystery.muscle,
            *(foe for event in case.events.values() for foe in event.part.foes),
            *(person.card.foe for person in case.people.values()),
        )
    ]
    spots = ((case, place, spot) for case in cases for place in case.places.values() for spot in place.part.spots)
    skills = {spot.skill for case, place, spot in spots if case.clues_from(place.title, spot.label)}
    return {str(foe["kind"]).partition("/")[0] for foe in foes if foe}, skills
