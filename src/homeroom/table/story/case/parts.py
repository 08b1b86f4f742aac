"""The part that a card plays in a mystery. Parts name one another by the titles of their cards.

Every field has a default, so that a half-written mystery can stay on the desk. `checks.py` says what is missing.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, JsonValue

from homeroom.table.core.casebook import Question
from homeroom.table.core.model import Label, Model, Name, Prose
from homeroom.table.core.prep import CardKind

QUESTIONS: tuple[Question, ...] = ("who", "what", "where")

Effect = Literal["time", "edge", "price", "rest", "lead"]
"""A tick of the clock, a help or a hindrance in the showdown, healing, or a pointer to a clue."""

NIGHT, SECRET = "night", "secret"
"""What a person's clue can be `about`, besides a question, a person or another clue."""

MOST_OPTIONS, MOST_LISTED = 10, 40


def _one_or_more(given: object) -> object:
    """A form sends a list as one text, with a line for each."""
    return [line for line in given.splitlines() if line.strip()] if isinstance(given, str) else given


Titles = Annotated[tuple[Name, ...], Field(max_length=MOST_LISTED), BeforeValidator(_one_or_more)]
Hours = Annotated[tuple[Prose, ...], Field(max_length=3), BeforeValidator(_one_or_more)]
"""One text each for before the deed, the hour of it, and after."""
Effects = Annotated[tuple[Effect, ...], Field(max_length=4), BeforeValidator(_one_or_more)]
Numbers = Annotated[dict[str, JsonValue], Field(max_length=30)]
"""A foe, as the game's `line_up` takes it."""
Foes = Annotated[tuple[Numbers, ...], Field(max_length=6)]


class Part(Model):
    case: Label = ""
    """The title of its mystery's card. It can be left out of a pack that has one mystery."""


class Answer(Model):
    name: Name
    about: Prose = ""
    """What everyone knows of it. A suspect's is the text of their card."""


def _as_answers(given: object) -> object:
    names = _one_or_more(given)
    return [{"name": row} if isinstance(row, str) else row for row in names] if isinstance(names, list) else names


class Riddle(Model):
    """One of the three questions."""

    text: Prose = ""
    options: Annotated[tuple[Answer, ...], Field(max_length=MOST_OPTIONS), BeforeValidator(_as_answers)] = ()
    answer: Label = ""
    right: Prose = ""
    """Told at the accusation, if the players have this one right."""
    wrong: Prose = ""

    @property
    def names(self) -> list[str]:
        return [option.name for option in self.options]


class MysteryPart(Part):
    """Of a thread. The card's text is the cold open, and its secret is what really happened."""

    plot: Label = ""
    topics: Titles = ()
    """What is in it that a table may want to keep out."""
    hours: Hours = ()
    start: Label = ""
    """The place where it opens."""
    leads: Titles = ()
    """The clues that the cold open points to."""
    who: Riddle = Riddle()
    what: Riddle = Riddle()
    where: Riddle = Riddle()
    clock: Label = "Time"
    segments: Annotated[int, Field(ge=3, le=10)] = 7
    """On normal."""
    showdown: Prose = ""
    subjects: Annotated[tuple[Prose, ...], Field(max_length=3), BeforeValidator(_one_or_more)] = ()
    """What the party can talk to the culprit about: who was hurt, what can still be saved, and the deed."""
    true_form: Numbers = {}
    """The culprit's numbers once the cover is off."""
    muscle: Foes = ()
    won: Prose = ""
    lost: Prose = ""
    """The showdown is lost."""
    escaped: Prose = ""
    """The wrong person is accused."""
    afterwards: Prose = ""
    """Told last, however it went."""
    if_won: Prose = ""
    """How the next episode recalls it."""
    if_lost: Prose = ""

    def riddle(self, question: Question) -> Riddle:
        return {"who": self.who, "what": self.what, "where": self.where}[question]


class PersonPart(Part):
    """`greeting`, `account`, `admits`, `shrug` and `unmoved` are their own words, with no quotation marks."""

    at: Label = ""
    """The place where they are found."""
    presence: Prose = ""
    """What they are doing when the players come in."""
    greeting: Prose = ""
    account: Prose = ""
    lie: bool = False
    broken_by: Titles = ()
    """The clues that each break the account. With any, it is a lie."""
    admits: Prose = ""
    """Their lesser secret, once a lie is broken or they are leaned on."""
    shrug: Prose = ""
    """When asked what they don't know."""
    unmoved: Prose = ""
    """When shown a clue that doesn't touch them."""
    reputation: Prose = ""
    """What anyone says of them."""
    wronged: Prose = ""
    """The scene, if they are wrongly accused."""
    leads: Titles = ()
    """The clues that their account points to."""
    thinks: Prose = ""
    feels: Prose = ""
    sees: Prose = ""
    night: Hours = ()
    """What a power finds in their memory."""

    @property
    def lies(self) -> bool:
        return self.lie or bool(self.broken_by)


class Spot(Model):
    """A way of looking around."""

    label: Name
    skill: Name
    nothing: Prose = ""
    """Told if no clue is there."""
    shut: bool = False
    """It is harder, unless a power opens it."""


class PlacePart(Part):
    spots: Annotated[tuple[Spot, ...], Field(max_length=6)] = ()
    night: Hours = ()
    """What a power sees of its past."""


class CluePart(Part):
    """The card's text is the clue."""

    source: Label = ""
    """The place or the person that gives it."""
    spot: Label = ""
    """At a place: the label of the spot where it is."""
    about: Label = ""
    """From a person: `night` (with their account), `secret` (once they admit theirs), `what`, `where`, or a title."""
    opener: Prose = ""
    """What that person says first. At a spot, the start of the text, which only a search of it is told."""
    needs: Titles = ()
    """It rules things out only for someone who holds these clues too."""
    rules_out: dict[Question, Titles] = {}
    because: Prose = ""
    """How it does, for a hint and for the epilogue."""
    leads: Titles = ()


class Outcome(Model):
    """One option of a choice."""

    text: Annotated[Prose, Field(min_length=1, max_length=300)]
    then: Prose = ""
    effects: Effects = ()
    later: Prose = ""
    """The consequence, which comes back at the accusation."""
    later_effects: Effects = ()
    after: Prose = ""
    """What came of it, for the epilogue and the next episode. It is read without its scene."""


class EventPart(Part):
    """A move of the villain's, or a scene for hanging out. In a scene, `{you}` and `{friend}` are filled in."""

    at: Annotated[int, Field(ge=0, le=10)] | None = None
    """The segment of the clock at which it happens. A scene for hanging out has none."""
    omen: Prose = ""
    """What a power sees of it beforehand."""
    sender: Label = ""
    """The card's text comes as a message from this unknown sender."""
    foes: Foes = ()
    removes: Titles = ()
    """People and places that are lost from then on."""
    question: Annotated[Prose, Field(max_length=2_000)] = ""
    options: Annotated[tuple[Outcome, ...], Field(max_length=4)] = ()
    if_won: Prose = ""
    """What a win puts right, for the epilogue. It is told only if the choice was made."""
    if_lost: Prose = ""
    """Told in its place after a loss or a wrong accusation."""
    topics: Titles = ()
    """It doesn't happen at a table that keeps any of these out."""
    angsts: Titles = ()
    """Those that the scene suits."""
    relations: Titles = ()
    """Words such as `sister`. If a tie of the player's has one, that person is `{friend}`."""
    friend: Label = ""
    """Who `{friend}` is otherwise. They are introduced as the first of `relations`."""

    @property
    def is_an_interlude(self) -> bool:
        """It only carries on one character's own story, so it is no move of the villain's."""
        return bool(self.at and self.angsts) and not (self.options or self.foes or self.removes or self.sender)


PARTS: Mapping[CardKind, type[Part]] = {
    "thread": MysteryPart,
    "person": PersonPart,
    "place": PlacePart,
    "clue": CluePart,
    "event": EventPart,
}
