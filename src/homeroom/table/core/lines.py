"""What the log tells people. Events never leave the server: a seat is sent only the lines written for it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import model_validator

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.model import Model
from homeroom.table.core.phrases import Mention, Phrase, chained, mentions, parts_of
from homeroom.table.core.readers import GM, Audience, reaches
from homeroom.table.core.wording import colon_after

EVERYONE: Audience = None
GM_ONLY: Audience = ()

TURNS_OUT = "turns out to be"
"""Between the alias and the name, in every game's line of an unmasking."""

HAS_CONSEQUENCES = "This will have consequences."

LineKind = Literal[
    "plain", "talk", "note", "roll", "harm", "reward", "heading", "session", "scene", "safety", "rewind", "prep"
]
"""A `note` is a card that was told: its label is the title, and its text is Markdown. `prep` is work at the
desk, which stays out of the log of play."""
Topic = Literal[
    "scene",
    "narrated",
    "met",
    "heard",
    "spoke",
    "learned",
    "messages",
    "chose",
    "threads",
    "clocks",
    "starred",
    "seen",
    "revealed",
    "uncanny",
    "fought",
    "hurt",
    "fell",
    "fled",
    "ended",
    "left",
    "fight_over",
    "cut_off",
    "earned",
    "outcome",
    "dead_end",
]


class Face(Model):
    sides: int
    face: int
    mark: Literal["plain", "hit", "to_beat", "set_aside"] = "plain"


class Throw(Model):
    """One side's dice, as they fell."""

    who: Phrase
    faces: tuple[Face, ...]
    caption: str = ""
    typed: bool = False
    """The faces were typed in from real dice."""
    total: int | None = None
    side: Literal["you", "them"] | None = None
    """`you` is the players' side. Between two players, each has their own as `you`."""
    character: str | None = None
    """Who threw them, if that is someone in the scene."""

    def by(self, character: CastMember | None, *, is_you: bool) -> "Throw":
        seen = character.id if character and character.place == "scene" else None
        return self.but(side="you" if is_you else "them", character=seen)


Weight = Literal["narrow", "plain", "big", "final"]


class Call(Model):
    """How a roll came out for the side called `you`, in the game's voice."""

    words: str
    detail: str = ""
    outcome: Literal["won", "lost", "tied"]
    weight: Weight = "plain"


class Verdict(Call):
    loser: str | None = None
    last_words: str = ""
    """In place of `words`, for a reader who sees the loser fall in the same entry."""


Deed = Literal["fights", "argues", "attacks", "braves"]
"""What the first character in a gist, reading `who` before `text`, does to the second. An obstacle is braved."""


class Gist(Model):
    """What a session's recap says of a line."""

    topic: Topic
    text: Phrase
    who: Phrase = ""
    """Those of all gists with the same text are listed after it."""
    sentence: Phrase = ""
    """How the session's account says it, where the text is only a label."""
    clock: str = ""
    """The clock whose standing it gives."""
    clock_title: Phrase = ""
    count: tuple[int, int] | None = None
    """That clock's filled segments, and all of them."""
    words_of: str = ""
    """The clock whose words it tells. The line's label is the title."""
    is_at_zero: bool = False
    """None of `clock` is filled."""
    is_an_inset: bool = False
    """A scene within another, which goes on after it."""
    deed: Deed | None = None
    for_good: bool = False
    """The one who fell, or is unmasked, is out of the story."""
    headcount: int = 1
    """How many they are, of a crowd that is met as one."""
    nature: str = ""
    """What someone turns out to be. The text ends with it, and so does any sentence."""
    is_a_rename: bool = False
    """The two names that its line joins are an old one and a new one, and neither was a mask."""
    is_rules_text: bool = False
    """It says how someone works in the game's terms, which is no part of an episode's story."""
    old_answer: str = ""
    """Of a choice that is open again."""
    passes_on: str = ""
    """The heading of the card that a player passes on."""

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, stored: object) -> object:
        """Export format 1 has a topic and a finished sentence."""
        match stored:
            case ["fought", str(sentence)]:
                text, _, who = sentence.partition(": ")
                return {"topic": "fought", "text": text, "who": who}
            case [topic, text]:
                return {"topic": topic, "text": text}
        return stored


class Line(Model):
    text: Phrase
    kind: LineKind = "plain"
    label: Phrase = ""
    """A few words that go before the text, such as whom a whisper is for."""
    rule: str | None = None
    throws: tuple[Throw, ...] = ()
    verdict: Verdict | None = None
    rivals: dict[str, Verdict] = {}
    """By seat, for those who play the side called `them`."""
    picture: str | None = None
    speaker: str | None = None
    """The character or person's card that says it, in character."""
    out_of_character: bool = False
    """Its writer said that it is no part of the story."""
    thread: str | None = None
    """The private thread that it is a message in."""
    audience: Audience
    """Never defaulted: whoever writes a line decides who may read it."""
    gist: Gist | None = None
    is_quoted: bool = False
    """It has words that someone typed, though it isn't talk."""
    unmasks: Mention | None = None
    """Its readers learn that this alias and this name are one character."""
    skips_gm: bool = False
    """The GM has it in another line."""
    is_a_memory: bool = False
    """It repeats, for whoever turned back time, a line that has unhappened."""

    @property
    def in_full(self) -> Phrase:
        if not self.label:
            return self.text
        last = parts_of(self.label)[-1]
        # A speaker's name has its colon however it ends.
        colon = colon_after(last) if isinstance(last, str) and self.kind != "talk" else ":"
        return chained([self.label, f"{colon} ", self.text])

    @property
    def gives_away(self) -> bool:
        """An undo takes it off other players' pages: talk, typed words, a card, a picture, a clock or a truth."""
        is_news = self.gist is not None and self.gist.topic in ("learned", "revealed", "seen", "clocks")
        return self.kind in ("talk", "note") or bool(self.picture) or self.is_quoted or (is_news and not self.throws)

    @property
    def is_remembered(self) -> bool:
        """`is_a_memory`, or a line that was stored without that field, whose label will never change."""
        match self.label:
            case ("Only ", Mention(), " remembers"):
                return True
        return self.is_a_memory

    @property
    def mentions(self) -> Iterator[Mention]:
        return mentions(self.text, self.label, *(throw.who for throw in self.throws))

    def noted(
        self, topic: Topic, text: Phrase | None = None, who: Phrase = "", *, sentence: Phrase = "", clock: str = ""
    ) -> "Line":
        return self.but(gist=Gist(topic=topic, text=text or self.in_full, who=who, sentence=sentence, clock=clock))

    def noted_fall(self, *, for_good: bool, sentence: Phrase = "") -> "Line":
        return self.but(gist=Gist(topic="fell", text=self.in_full, sentence=sentence, for_good=for_good))

    def noted_as(self, deed: Deed | None, text: Phrase, who: Phrase = "", *, sentence: Phrase = "") -> "Line":
        return self.but(gist=Gist(topic="fought", text=text, who=who, sentence=sentence, deed=deed))

    def reaches(self, seat: str) -> bool:
        return reaches(self.audience, seat) and not (self.skips_gm and seat == GM)


def public(text: Phrase, kind: LineKind = "plain", rule: str | None = None) -> Line:
    return Line(text=text, kind=kind, rule=rule, audience=EVERYONE)


def aside(text: Phrase, rule: str | None = None) -> Line:
    """A line for the GM alone."""
    return Line(text=text, rule=rule, audience=GM_ONLY)


def prep(text: Phrase) -> Line:
    """A line for the desk's own list of changes."""
    return Line(text=text, kind="prep", audience=GM_ONLY)


def is_desk_work(lines: Sequence[Line]) -> bool:
    """A card that came of something in play, such as a new character's family, is undone with that, in the log."""
    return bool(lines) and lines[0].kind == "prep"
