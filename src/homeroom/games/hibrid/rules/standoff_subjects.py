"""What the party talks to a culprit about. None names a clue, since a title can be any part of speech."""

from itertools import zip_longest

from homeroom.games.hibrid.model.state import HibridState
from homeroom.table.episode.known_words import as_known
from homeroom.table.episode.progress import now
from homeroom.table.story.case.logic import ruling_out, usable

_OF_ANY_MYSTERY = ("who has been hurt by all this", "what could still be put right", "what was done, and its cost")


def subjects(story: HibridState) -> dict[int, str]:
    """By how often the party has got through so far. Knowing why has done so once already."""
    _, case, progress = now(story)
    # Each goes into the middle of a sentence.
    own = (" ".join(as_known(story, words).split()).removesuffix(".") for words in case.mystery.subjects)
    found = [words or general for words, general in zip_longest(own, _OF_ANY_MYSTERY, fillvalue="")]
    why, held = case.answer("what"), usable(case, progress.found)
    knows_why = progress.accusation is not None and progress.accusation.what == why
    if knows_why:
        found.insert(1, f"why it was done: to {why[3:]}" if why.startswith("To ") else "what lay behind it all")
    if case.culprit.title in progress.heard and any(clue.title in case.culprit.part.broken_by for clue in held):
        found.append("the lie about that night")
    cleared = [name for name in case.mystery.who.names if ruling_out(held, "who", name)]
    found += [f"{name}, who might have had the blame" for name in cleared[:1]]
    return dict(enumerate(found, start=knows_why))
