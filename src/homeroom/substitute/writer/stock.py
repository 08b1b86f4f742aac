"""What episodes are written from: a game's plots, people, places and scenes, as its TOML files hold them.

The three questions work alike. Each suspect, kind of thing, motive and hiding place has *limits*: things that are true
of it, and that players can learn. A *trace* is a clue that the true answer doesn't have one limit.
"""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from homeroom.substitute.writer.blanks import PERSON, Pronouns, blanks
from homeroom.table.core.model import Label, Model, Name, Prose, Text
from homeroom.table.story.case.parts import Effects, Foes, Numbers, Spot, Titles
from homeroom.table.story.people.faces import FaceCode

Plain = Annotated[Text, blanks()]
Optional = Annotated[Prose, blanks()]
OfSomeone = Annotated[Prose, blanks(may=("someone",))]
"""`{someone}` is the plot's way to speak of the unknown culprit, such as "whoever took Junie"."""
OfCulprit = Annotated[Text, blanks(may=("culprit", "hideout", *PERSON))]
"""`{culprit}` is a name, and `{hideout}` is like "at the old cannery". The pronouns are the culprit's."""
OfName = Annotated[Text, blanks("name", may=PERSON)]
InPlay = Annotated[Prose, blanks(may=("you", "friend"))]
Account = Annotated[Prose, blanks(may=("hour", "place", "detail"))]
NoAccount = Annotated[Prose, blanks(may=("hour",))]
Motive = Literal["love", "shame", "need", "grudge"]
"""What a reason comes down to."""
Keys = Annotated[Titles, Field(min_length=1)]


class Piece(Model):
    topics: Titles = ()
    """It is left out for a table that has ticked any of these."""


class Trace(Piece):
    title: Name
    """Of its card. No two clues in the stock share one."""
    text: Annotated[Text, blanks(may=("someone",))]
    said: bool = False
    """Anyone could say these words, as hearsay or as something noticed the next day. Otherwise it is found."""


class Limit(Model):
    key: Name
    because: Plain
    """Follows a name that it rules out: "can’t go near a peanut", "has had no power since 1988"."""
    traces: Annotated[tuple[Trace, ...], Field(min_length=2)]


class Known(Model):
    """One limit of a person's."""

    key: Name
    text: Plain


class Token(Model):
    thing: Plain
    """Something of theirs that they could leave behind: "a tartan thermos"."""
    whose: Plain
    """What anyone who knows them says on seeing it. It names them."""

    @property
    def title(self) -> str:
        return f"Who owns {self.thing}"


class Secret(Model):
    """Whatever is left out stays as it was."""

    hides: Plain
    admits: Plain
    job: Label = ""
    about: Optional = ""
    """Where the first secret makes the old one untrue. It still shows the `mark`."""
    errand: Optional = ""
    thinks: Optional = ""
    feels: Optional = ""
    memory: Optional = ""


class Again(Model):
    """Other words for the same things. Whatever is left out stays as it was."""

    greeting: Optional = ""
    sighting: Annotated[Text, blanks("place", "mark", "span")] | None = None
    account: Account = ""
    refusal: NoAccount = ""
    token: Token | None = None


class Person(Piece):
    name: Name
    called: Label = ""
    """A shorter name, for once they have been named in full."""
    pronouns: Pronouns
    job: Name
    """Their card opens with it."""
    face: FaceCode = ""
    role: Literal["anyone", "witness"] = "anyone"
    """A witness is never a suspect, and needs nothing from `mark` on."""
    foe: Numbers = {}
    """Their numbers, whether guilty or not."""
    about: Plain
    """Their card. A suspect's shows the `mark`, and has `open_limit` added."""
    wants: Plain
    hides: Plain
    voice: Plain
    greeting: Plain
    shrug: Plain
    unmoved: Plain
    openers: Annotated[tuple[Plain, ...], Field(min_length=2)]
    """What they say before any piece of gossip."""
    sighting: Annotated[Text, blanks("place", "mark", "span")]
    """As a witness: they were `{place}` ("at the diner"), and `{mark}` was there throughout `{span}`."""
    admits: Plain
    """Their lesser secret. It says nothing of where they were, since a culprit says it too."""
    sequel: Secret | None = None
    """What has come of that secret. It takes its place once the party has heard the first."""
    again: Again = Again()
    """For every second episode that they are in."""
    reputation: Plain
    thinks: Plain
    feels: Plain
    memory: Plain
    """A moment of the hour of the deed from inside, with no place and no deed in it."""
    presences: tuple[OfName, ...] = ()
    """In place of each place's own, for someone who couldn't be found doing those things, such as a ghost."""
    mark: Optional = ""
    """How a stranger would describe them: "someone in a yellow slicker"."""
    open_limit: Known | None = None
    """Its text is a sentence of their card."""
    hidden_limit: Known | None = None
    """Its text is gossip that anyone could pass on. It names them."""
    token: Token | None = None
    account: Account = ""
    """At `{hour}` they were `{place}`. `{detail}` is a sentence or two that any person could say of being there."""
    refusal: NoAccount = ""
    """In place of an account."""
    errand: Optional = ""
    """What they were really doing if they lied, wherever it was: "rehearsing a resignation speech".

    A witness who has one was doing it all evening.
    """
    wronged: Optional = ""
    grudge: Optional = ""
    """Their greeting, in an episode after they were wrongly accused."""
    cornered: Optional = ""
    """Their own words at the showdown, whatever the deed."""
    driven: Optional = ""
    """For the epilogue of a plot that gives no why: how this person could come to do something terrible."""
    motives: dict[Motive, Plain] = {}
    """Never told. A table's stored stock may have it."""

    @property
    def tokens(self) -> list[Token]:
        return [token for token in (self.token, self.again.token) if token]

    @property
    def testimony(self) -> str:
        """The title of their clue as a witness."""
        return f"What {self.name} saw"


class AtASpot(Model):
    title: Name
    spot: Annotated[int, Field(ge=1, le=6)]
    """Counting from 1."""


class Alibi(AtASpot):
    """A lie about having been at a place, and what is found there that breaks it."""

    claim: Plain
    text: Plain


class Record(AtASpot):
    """Proof that someone was at a place throughout `{span}`. It shows either their `{mark}` or their `{token}`."""

    text: Annotated[Text, blanks("span", may=("mark", "token"))]


class Search(Spot):
    finds: OfSomeone = ""
    """How this way of looking leads to a corner where any trace could lie.

    At the scene of the deed, it says that the culprit was there. Elsewhere the plot's `trail` says so.
    """


class Setting(Piece):
    name: Name
    at: Name
    """As in "at the diner"."""
    text: Plain
    """Told on arriving."""
    spots: Annotated[tuple[Search, ...], Field(min_length=3, max_length=6)]
    presences: Annotated[tuple[OfName, ...], Field(min_length=2)]
    """How someone is found there."""
    sees: Plain
    """What a person there has before their eyes."""


class Place(Setting):
    pastimes: Annotated[tuple[Plain, ...], Field(min_length=2)]
    """What anyone might have spent an hour doing there: "letting one coffee go cold"."""
    details: Annotated[tuple[Plain, ...], Field(min_length=2)]
    """What someone who really was there says of it. Nothing contradicts them."""
    alibis: Annotated[tuple[Alibi, ...], Field(min_length=1)]
    records: Annotated[tuple[Record, ...], Field(min_length=2)]


class Answer(Piece):
    name: Name
    about: Plain
    """What everyone knows of it. It states each of its limits, and hints at no other."""
    limits: Keys


class Retelling(Model):
    reveal: OfCulprit
    truth: OfCulprit
    right: OfCulprit | None = None


class What(Answer):
    right: OfCulprit
    """The players come prepared."""
    wrong: OfCulprit
    """They expected something else."""
    reveal: OfCulprit
    """At the showdown."""
    truth: OfCulprit
    again: tuple[Retelling, ...] = ()
    """Other ways to tell it, which take turns with the first when it is the answer again."""
    true_form: Numbers = {}
    motive: Motive | None = None
    """Marks an answer that is itself the why, so that the epilogue adds no other."""


class Reason(Model):
    """Any suspect may be dealt it, so it has to suit a student and someone of eighty."""

    text: OfCulprit
    motive: Motive | None = None
    """Never told. A table's stored stock may have it."""


def _as_a_reason(given: object) -> object:
    return {"text": given} if isinstance(given, str) else given


class Hideout(Answer):
    at: Name
    arrival: Plain


class Happening(Piece):
    """A move of the villain's."""

    title: Name
    text: OfSomeone
    omen: OfSomeone
    sender: Label = ""
    foes: Foes = ()


class Silencing(Model):
    """A witness is lost."""

    title: Name
    text: Annotated[Text, blanks("name", may=("someone", *PERSON))]
    omen: OfSomeone


class Plot(Piece):
    """Its texts are told whatever the answers are, so none may rule an option out or point at one."""

    key: Name
    titles: Annotated[tuple[Name, ...], Field(min_length=1)]
    finale: bool = False
    without: Titles = ()
    """People who can't be in it as suspects or witnesses, and the titles of hard choices that would contradict it."""
    opening: Plain
    """The cold open. It gives the hour of the deed."""
    someone: Name
    hours: Annotated[tuple[Name, ...], Field(min_length=3, max_length=3)]
    """Before the deed, at it, and after, each as in "at {hour}"."""
    span: Name
    """The deed is well inside it: "from half past eight until half past nine"."""
    early_span: Name
    """Over long before the deed."""
    who: Plain
    what: Plain
    where: Plain
    scene: Setting
    glimpse: Plain
    """The deed as a vision shows it, without who, what or where."""
    trail: Annotated[tuple[OfSomeone, ...], Field(min_length=4)]
    """Each shows, at any place but the scene, that the culprit came by and left what is found beside it."""
    clock: Name
    threat: Happening
    ambush: Happening | None = None
    silencing: Silencing
    last: Happening
    """When the clock is full."""
    whats: tuple[What, ...] = ()
    """Its own answers to the second question, in place of the game's."""
    truth: OfCulprit
    reasons: tuple[Annotated[Reason, BeforeValidator(_as_a_reason)], ...] = ()
    """Why, where the second question isn't that. One is picked. Each can be just its text."""
    in_time: OfCulprit
    """This and the texts after it can come at any time on the clock, before `last` or after it."""
    too_late: OfCulprit
    """They went to the wrong place first."""
    showdown: OfCulprit
    subjects: Annotated[tuple[Optional, ...], Field(max_length=3)] = ()
    """Of talk at the showdown: who was hurt, what can still be saved, and the deed.

    Each is known from the cold open or the showdown's scene, and holds whoever did it and why.
    The party may never have met someone whom it names.
    """
    muscle: Foes = ()
    won: OfCulprit
    lost: OfCulprit
    escaped: Plain
    if_won: OfCulprit
    if_lost: OfCulprit


class Branch(Model):
    text: Annotated[InPlay, Field(min_length=1, max_length=300)]
    then: InPlay
    effects: Effects = ()
    later: InPlay = ""
    later_effects: Effects = ()
    after: InPlay


class Interlude(Model):
    """It has no choice in it, and has to suit whatever was chosen in its scene."""

    title: Name
    text: Annotated[InPlay, Field(min_length=1)]


class Scene(Piece):
    """A hard choice, or a scene for hanging out. Only the second has `{you}` and `{friend}`."""

    title: Name
    text: InPlay
    omen: Optional = ""
    question: InPlay
    options: Annotated[tuple[Branch, ...], Field(min_length=2, max_length=4)]
    angsts: Titles = ()
    relations: Titles = ()
    friend: Label = ""
    interludes: Annotated[tuple[Interlude, ...], Field(max_length=2)] = ()
    """They carry an angst's story on, through the episode that it is given."""


class SecondVictim(Scene):
    """The deed is done again, to someone who is none of the people. It must rule no answer in or out."""

    plot: Name
    """Its key."""
    if_won: Optional = ""
    """How whoever or whatever was taken is found, for the epilogue. It has to suit each option's `after`."""
    if_lost: Optional = ""
    """What became of them otherwise. It has to suit a lost fight and a wrong accusation alike."""


class Chapter(Model):
    """What a season's longer story adds to one episode."""

    previously: Optional = ""
    """The last chapter's ending in short, for those who have forgotten it."""
    before: Optional = ""
    after: Optional = ""


class Stock(Model):
    game: Label = ""
    topics: Titles = ()
    """Those that a table can tick."""
    twists: tuple[Plain, ...] = ()
    season: tuple[Chapter, ...] = ()
    """The last is the finale's."""
    returning: tuple[Annotated[Text, blanks("name", may=PERSON)], ...] = ()
    """A culprit who got away attacks in a later episode."""
    hedges: tuple[Plain, ...] = ()
    """Each can end a true account, which is of the hour before the deed. A culprit can say it without lying."""
    limits: tuple[Limit, ...] = ()
    people: tuple[Person, ...] = ()
    places: tuple[Place, ...] = ()
    whats: tuple[What, ...] = ()
    hideouts: tuple[Hideout, ...] = ()
    plots: tuple[Plot, ...] = ()
    second_victims: tuple[SecondVictim, ...] = ()
    choices: tuple[Scene, ...] = ()
    hangouts: tuple[Scene, ...] = ()

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return *self.second_victims, *self.choices, *self.hangouts

    @property
    def angsts(self) -> list[str]:
        """Those that have a scene of their own."""
        return [angst for scene in self.hangouts for angst in scene.angsts]
