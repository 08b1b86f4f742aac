"""A mystery's solution, which outlasts its episode."""

from collections.abc import Iterator
from typing import Any

from homeroom.table.core.casebook import Evidence, Proof, Solution
from homeroom.table.core.story import Story
from homeroom.table.episode.beats.choosing import outcomes, worded
from homeroom.table.episode.clues import heard_in, words_of
from homeroom.table.episode.known_words import as_asked, as_known
from homeroom.table.episode.progress import now
from homeroom.table.story.case.case import Clue
from homeroom.table.story.case.logic import because_of, ruling_out, usable
from homeroom.table.story.case.parts import QUESTIONS
from homeroom.table.story.plot.links import as_plain_text

# The witness may have been asleep, indoors, away or under arrest, and for days. Each of these has to suit them all.
_BACK_AFTER_A_WIN = (
    "was about again in time, and got the whole story at second hand",
    "turned up again before long, none the worse",
    "was seen about town again before long, telling it as an eyewitness",
    "came to no lasting harm, and had to hear the ending from a neighbor",
)
_BACK_AFTER_A_LOSS = (
    "was about again in the end, too late to be of any help",
    "came to no lasting harm, but by then there was nothing left to ask",
    "was seen about town again in time, and was tactful enough not to bring it up",
)


def consequences(story: Story[Any]) -> tuple[str, ...]:
    """Each is headed by its scene, and by what was chosen."""
    _, case, progress = now(story)
    told = []
    for title, outcome in outcomes(story):
        part = case.events[title].part
        texts = {True: part.if_won, False: part.if_lost, None: ""}[progress.won], outcome.after
        if words := " ".join(as_plain_text(worded(story, title, text)) for text in texts if text):
            told.append(headed(story, title, outcome.text, words))
    return (*told, *_of_the_lost(story), *(scar.text for scar in progress.scars))


def headed(story: Story[Any], title: str, option: str, words: str) -> str:
    """What came of a choice may make no sense without its scene and its answer."""
    option = as_plain_text(worded(story, title, option)).replace("*", "").strip().removesuffix(".")
    return f"**{title}** (*{option}*): {words}"


def _of_the_lost(story: Story[Any]) -> Iterator[str]:
    """The writer's endings suit any cast, and its witnesses are only kept away. Someone's own mystery may do worse."""
    episode, case, progress = now(story)
    for event in case.events.values() if case.mystery.plot else ():
        for name in (name for name in event.part.removes if name in case.people and name in progress.lost):
            ways = _BACK_AFTER_A_WIN if progress.won else _BACK_AFTER_A_LOSS
            # The party may never have met them. The name keeps every first episode from ending alike.
            way = ways[(episode.number + len(name)) % len(ways)]
            yield f"**{event.title}:** {name}, the witness you could no longer ask, {way}."


def evidence_of(story: Story[Any], clue: Clue) -> Evidence:
    source = heard_in(story, clue) or clue.part.source
    words = words_of(story, clue)
    # How a spot was reached follows on from the search, which the case file doesn't otherwise have.
    if clue.part.spot and clue.part.opener and words.startswith(clue.part.opener):
        words = f"*{clue.part.spot}:* {words}"
    return Evidence(title=clue.title, text=as_known(story, words), source=source)


def _known(story: Story[Any]) -> set[str]:
    _, case, progress = now(story)
    return {*progress.found, *(title for title, clue in case.clues.items() if heard_in(story, clue))}


def _proofs(story: Story[Any], known: set[str]) -> Iterator[Proof]:
    case = now(story).case
    held = usable(case, known)
    for question in QUESTIONS:
        for name in case.mystery.riddle(question).names:
            found = ruling_out(held, question, name)
            ways = ruling_out(case.clues.values(), question, name)
            nearest = sorted(ways, key=lambda clue: known.isdisjoint((clue.title, *clue.part.needs)))[:1]
            for clue in found or nearest:
                titles, because = (*clue.part.needs, clue.title), as_plain_text(because_of(clue, name))
                yield Proof(question=question, option=name, clues=titles, because=because, found=bool(found))


def solution_of(story: Story[Any], ending: str = "") -> Solution:
    _, case, progress = now(story)
    known = _known(story)
    return Solution(
        questions={question: as_asked(case, question) for question in QUESTIONS},
        answers={question: case.answer(question) for question in QUESTIONS},
        accusation={key: getattr(progress.accusation, key) for key in QUESTIONS} if progress.accusation else {},
        truth=as_plain_text(case.card.secret),
        proofs=tuple(_proofs(story, known)),
        missed=tuple(evidence_of(story, clue) for title, clue in case.clues.items() if title not in known),
        consequences=consequences(story),
        afterwards=as_plain_text(case.mystery.afterwards),
        ending=as_known(story, ending),
        session=story.session if ending else 0,
    )
