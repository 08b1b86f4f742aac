"""Where a mystery stands: the one being played, the party's votes, and the episodes before it."""

from typing import Literal

from pydantic import JsonValue

from homeroom.table.core.model import Model
from homeroom.table.core.prep import Note

Level = Literal["easy", "normal", "hard"]
Odds = Literal["likely", "even", "unlikely"]
Aim = Literal["find", "edge"]
Phase = Literal["dealt", "opening", "travel", "stop", "choice", "ambush", "accused", "closing_in", "showdown", "over"]
Tick = Literal["", "out", "likely"]
Question = Literal["who", "what", "where"]
HintAim = Literal["all", "who", "what", "where"]


class Plan(Model):
    """What one player wants the whole party to do next. It holds the fields of the command that proposed it."""

    kind: str
    place: str = ""
    character: str = ""
    who: str = ""
    what: str = ""
    where: str = ""
    level: Level = "normal"
    adventure: str = ""
    question: HintAim = "all"


class Move(Model):
    """One character's move, until the GM's seat has answered it."""

    kind: str
    character: str
    person: str = ""
    subject: str = ""
    """A spot, a topic, a clue, or what a power is aimed at."""
    skill: str = ""
    power: str = ""
    text: str = ""
    odds: Odds = "even"
    aim: Aim = "find"
    cost_faces: tuple[int, ...] | None = None
    """Real dice, for what a power costs."""
    rolling: bool = False
    won: bool | None = None


class Evidence(Model):
    title: str
    text: str
    source: str


class Scar(Model):
    """Something lasting that came of a fight, for the epilogue and for later episodes."""

    text: str
    character: str = ""
    """The id of the player's character that it happened to."""
    by: str = ""
    """The name of the foe who is to blame."""


class Progress(Model):
    """Cards go by their titles."""

    step: int = 0
    phase: Phase = "dealt"
    place: str = ""
    """Where the party is or, while it travels, where it is going."""
    time: int = 0
    clock: str = ""
    """The id of the clock that shows it."""
    stops: int = 0
    moves: int = 0
    """Left at this stop. Below 0, they are owed at the next."""
    moved: tuple[str, ...] = ()
    """The characters who have made one at this stop."""
    move: Move | None = None
    stands: bool = False
    """The players have all let the last roll or the accusation stand."""
    let_stand_by: tuple[str, ...] = ()
    """Until then, the characters who have passed up their own chance."""
    free_trips: int = 0
    resuming: bool = False
    """The party is coming back to a stop that was interrupted, with the moves that it had."""

    visited: tuple[str, ...] = ()
    found: tuple[str, ...] = ()
    shown: tuple[Evidence, ...] = ()
    """What powers have shown, as it was told."""
    leads: tuple[str, ...] = ()
    heard: tuple[str, ...] = ()
    """Those who have given their account."""
    opened: tuple[str, ...] = ()
    """Those who have admitted their lesser secret."""
    minds_read: tuple[str, ...] = ()
    """Those of them who never said it aloud."""
    unspoken: tuple[str, ...] = ()
    """The clues that were found in their teller's head."""
    tried: tuple[str, ...] = ()
    hinted: tuple[str, ...] = ()
    """The boxes of the grid that the party has been told outright to cross out."""
    said: tuple[str, ...] = ()
    """Stamps of the stock lines that people have spoken."""
    lost: tuple[str, ...] = ()
    minded: tuple[str, ...] = ()
    """Topics of its cards that the table has kept out since it was dealt."""

    happened: tuple[str, ...] = ()
    event: str = ""
    """The latest of those, until the party next sets off."""
    choice: str = ""
    """The id of the choice that it posed."""
    after_choice: Phase = "stop"
    decided: dict[str, int] = {}
    names: dict[str, tuple[str, str]] = {}
    """By event: who `{you}` and `{friend}` were."""
    edges: int = 0
    prices: int = 0
    humans: tuple[str, ...] = ()
    """The characters who weren't monsters when the latest fight began."""
    scars: tuple[Scar, ...] = ()
    finishing: dict[str, bool] = {}
    """By character, in the order cast: the votes so far on finishing a beaten foe."""

    accusation: Plan | None = None
    unsaid: Plan | None = None
    """The accusation that a power took back."""
    accused: tuple[str, ...] = ()
    """Everyone who has been, since a power can take one accusation back."""
    won: bool = False


class Dealt(Model):
    """A copy of a mystery's cards, its own first. Nothing done at the desk or in a later version changes it."""

    cards: tuple[Note, ...]


class Episode(Model):
    number: int
    level: Level
    dealt: Dealt
    segments: int
    cast_before: tuple[str, ...] = ()
    began: int = 0
    """The entry in which it was dealt."""
    progress: Progress = Progress()
    grid: dict[str, Tick] = {}
    """The players' own ticks, by the question, a space and the option."""


class Proof(Model):
    """How one wrong option could be ruled out."""

    question: Question
    option: str
    clues: tuple[str, ...]
    because: str
    found: bool


class Solution(Model):
    questions: dict[Question, str]
    answers: dict[Question, str]
    accusation: dict[Question, str]
    truth: str
    proofs: tuple[Proof, ...]
    missed: tuple[Evidence, ...]
    consequences: tuple[str, ...]
    afterwards: str
    ending: str = ""
    """How the showdown, or the wrong accusation, turned out."""
    session: int = 0
    """The one that it ended in, for its recap."""


class Past(Model):
    """What later episodes know of an earlier one."""

    title: str
    plot: str
    won: bool
    suspects: tuple[str, ...] = ()
    culprit: str = ""
    wronged: tuple[str, ...] = ()
    at_large: bool = False
    true_form: dict[str, JsonValue] = {}
    happened: tuple[str, ...] = ()
    clues: tuple[str, ...] = ()
    """Those that were found."""
    recalled: tuple[str, ...] = ()
    entries: tuple[int, int] = (0, 0)
    """Its first and its last."""
    topics: tuple[str, ...] = ()
    opened: tuple[str, ...] = ()
    """Those who admitted their lesser secret."""
    solution: Solution | None = None
    said: tuple[str, ...] = ()
    scars: tuple[Scar, ...] = ()


class Casebook(Model):
    episode: Episode | None = None
    plans: dict[str, Plan] = {}
    """By seat."""
    past: tuple[Past, ...] = ()
    stock: tuple[str, ...] = ()
    """TOML that the GM has added to what episodes are written from."""

    @property
    def playing(self) -> Episode | None:
        return self.episode if self.episode and self.episode.progress.phase != "over" else None

    @property
    def phase(self) -> Phase:
        return self.episode.progress.phase if self.episode else "over"

    @property
    def in_a_fight(self) -> bool:
        return self.phase in ("ambush", "showdown")
