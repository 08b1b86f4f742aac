"""What a set of clues proves, and which clues can be had."""

from collections.abc import Collection, Iterable

from homeroom.table.core.casebook import Question
from homeroom.table.story.case.case import Case, Clue
from homeroom.table.story.case.parts import QUESTIONS


def usable(case: Case, held: Collection[str]) -> list[Clue]:
    """Those held that have all that they need."""
    clues = (clue for clue in case.clues.values() if clue.title in held)
    return [clue for clue in clues if all(need in held for need in clue.part.needs)]


def ruling_out(clues: Iterable[Clue], question: Question, option: str) -> list[Clue]:
    return [clue for clue in clues if option in clue.part.rules_out.get(question, ())]


def because_of(clue: Clue, option: str) -> str:
    """A clue that rules out several options can have a line for each."""
    return next((line for line in clue.part.because.splitlines() if option in line), clue.part.because)


def left(case: Case, held: Collection[str]) -> dict[Question, list[str]]:
    """The options that those clues don't rule out."""
    fallen = {
        (key, name) for clue in usable(case, held) for key, names in clue.part.rules_out.items() for name in names
    }
    return {key: [name for name in case.mystery.riddle(key).names if (key, name) not in fallen] for key in QUESTIONS}


def bearing_on(case: Case, held: Collection[str]) -> dict[str, Question]:
    """The clues that would help to rule out an option that is left, each with the first question that it helps."""
    standing = {key: set(names) for key, names in left(case, held).items()}
    return {
        wanted: key
        for key in reversed(QUESTIONS)
        for title, clue in case.clues.items()
        if not standing[key].isdisjoint(clue.part.rules_out.get(key, ()))
        for wanted in (title, *clue.part.needs)
    }


def is_solved(case: Case, held: Collection[str]) -> bool:
    return all(len(options) == 1 for options in left(case, held).values())


def is_lost(case: Case, clue: Clue, lost: Collection[str]) -> bool:
    """Whoever was at a place that is lost can still be found outside it."""
    source = clue.part.source
    return source in lost or not (source in case.people or source in case.places)


def within_reach(case: Case, found: Collection[str], lost: Collection[str]) -> list[Clue]:
    """Those that could be had next. One that comes of asking about another clue can be had only after that one."""
    rest = (clue for title, clue in case.clues.items() if title not in found and not is_lost(case, clue, lost))
    return [clue for clue in rest if clue.part.about in found or clue.part.about not in case.clues]


def findable(case: Case, lost: Collection[str] = ()) -> set[str]:
    found: set[str] = set()
    while more := {clue.title for clue in within_reach(case, found, lost)}:
        found |= more
    return found


def all_removed(case: Case) -> set[str]:
    return {title for event in case.events.values() for title in event.part.removes}
