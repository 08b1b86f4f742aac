"""What the party talks to a culprit about.

Each subject is known from the cold open or the showdown's scene, and holds whoever did it and why.
The party may never have met someone whom it names. None names a clue, since a title can be any part of speech.
"""

from homeroom.games.hibrid.model.state import HibridState
from homeroom.table.episode.progress import now
from homeroom.table.story.case.logic import ruling_out, usable

_OF_A_PLOT = {
    "boat": (
        "Mr. Rusk, raking nineteen years of nails out of the ashes",
        "the figurehead, and how Mr. Rusk said that he could start again if he had her",
        "the fire, and all the people who had sanded a piece of that boat",
    ),
    "cards": (
        "Ida Merrow, who only wanted to give each card to the person it is about",
        "the three hundred and six people in that drawer, and what Larkfield would do with their names",
        "the pencil on the backs of the cards, and the care that it took",
    ),
    "haunting": (
        "Mrs. Amory, who has already had to lose Walter once",
        "what could happen to a widow who follows a ghost into the dark",
        "that waltz, and the fifty years that it was borrowed from",
    ),
    "letter": (
        "Nell, who read that letter until she nearly believed it",
        "the forty drawings, and the four years that went into them",
        "what it is to sign away somebody else’s one chance of Paris",
    ),
    "memory": (
        "Mr. Okafor, who keeps feeling for something that isn’t there",
        "the Sunday in that picture, and whose it is, good end and bad",
        "Posy Lam, a freshman who thought that she was doing somebody a kindness",
    ),
    "model": (
        "Mr. Pell, who is right there, and has kept still for long enough",
        "the few words that Mr. Pell waited thirty-one years to say",
        "the hat that was left on the stool, and how easily its owner could go back for it",
    ),
    "painting": (
        "the freshman who stood looking up at a bare wall",
        "the only sunny day that the Cove has, and what paint stripper would leave of it",
        "all the people on that painted beach, who had no say in this",
    ),
    "pen": (
        "Benny Sato, who laughed at his envelope and then hid in a closet",
        "the four hundred people who wrote those letters because nobody would read them",
        "the twelve lilac envelopes, and what it was like to open one",
    ),
    "radio": (
        "the forty people who called, and think that nobody heard",
        "the tube, and how quiet Fridays will be if it drops",
        "Dolores Quill, who listened for twenty years and was bolted into her booth",
    ),
}
"""By the plot's key: who was hurt, what can still be saved, and the deed."""
_OF_ANY_MYSTERY = ("who has been hurt by all this", "what could still be put right", "what was done, and its cost")


def subjects(story: HibridState) -> dict[int, str]:
    """By how often the party has got through so far. Knowing why has done so once already."""
    _, case, progress = now(story)
    found = list(_OF_A_PLOT.get(case.mystery.plot, _OF_ANY_MYSTERY))
    why, held = case.answer("what"), usable(case, progress.found)
    knows_why = progress.accusation is not None and progress.accusation.what == why
    if knows_why:
        found.insert(1, f"why it was done: to {why[3:]}" if why.startswith("To ") else "what lay behind it all")
    if case.culprit.title in progress.heard and any(clue.title in case.culprit.part.broken_by for clue in held):
        found.append("the lie about that night")
    cleared = [name for name in case.mystery.who.names if ruling_out(held, "who", name)]
    found += [f"{name}, who might have had the blame" for name in cleared[:1]]
    return dict(enumerate(found, start=knows_why))
