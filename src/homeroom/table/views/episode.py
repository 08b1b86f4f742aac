"""The case file: a mystery as every seat sees it. It holds only what the party has found."""

from typing import Literal

from homeroom.table.core.casebook import Evidence, Level, Phase, Question, Solution, Tick
from homeroom.table.core.model import Model


class Candidate(Model):
    name: str
    about: str
    tick: Tick
    """The players' own. The table does no deducing, but what is `ruled_out` is always `out`."""
    ruled_out: bool = False
    """The party has been told so outright, by a hint or by accusing them."""


class QuestionView(Model):
    key: Question
    text: str
    options: tuple[Candidate, ...]


class Lead(Model):
    text: str
    place: str
    source: str = ""
    """The person to ask, or the place to look."""


class Witness(Model):
    """Anyone who can be talked to, suspect or not."""

    name: str
    face: str
    place: str
    about: str
    account: str
    """Empty until it has been heard."""
    caught_lying: bool
    admits: str
    was_read: bool = False
    """What they admit was only found in their head."""
    lost: bool


class Stop(Model):
    name: str
    visited: bool
    lost: bool


class EarlierEpisode(Model):
    title: str
    won: bool
    entries: tuple[int, int]
    """Its first and its last in the log."""
    solution: Solution | None = None
    """Only the latest episodes keep theirs."""
    culprit: str = ""


class EpisodeView(Model):
    status: Literal["gathering", "playing", "won", "lost"]
    title: str = ""
    number: int = 0
    level: Level = "normal"
    phase: Phase = "over"
    opening: str = ""
    star: str = ""
    """In the cold open: the character whose own story this episode also tells."""
    place: str = ""
    clock: str = ""
    time: int = 0
    segments: int = 0
    moves_left: int = 0
    free_trips: int = 0
    answering: bool = False
    """The Substitute is about to answer a move or end a trip, so another view is on its way."""
    lead_player: str | None = None
    """The seat that breaks a tie at this stop."""
    votes: dict[str, str] = {}
    """What each player who has voted wants the party to do next, by their name."""
    accusations: dict[str, dict[Question, str]] = {}
    """The answers in those votes that are to accuse."""
    unsaid: dict[Question, str] = {}
    """The what and the where of an accusation that was taken back."""
    awaited: tuple[str, ...] = ()
    """The names of those who haven't, while anyone has."""
    held_up_by: tuple[str, ...] = ()
    """The names of the players whose roll, choice or second thoughts the story waits for."""
    on_the_way: bool = False
    """The party has left for `place`, and hasn't arrived."""
    aside: str = ""
    """The title of the scene whose choice is open, which isn't set at the stop."""
    edges: int = 0
    prices: int = 0
    before_accusing: str = ""
    """At a stop: a warning, if the party is in poor shape for the showdown."""
    down: tuple[str, ...] = ()
    """At a stop: the characters who can do nothing more there, by id."""
    questions: tuple[QuestionView, ...] = ()
    leads: tuple[Lead, ...] = ()
    places: tuple[Stop, ...] = ()
    people: tuple[Witness, ...] = ()
    clues: tuple[Evidence, ...] = ()
    shown: tuple[Evidence, ...] = ()
    """What powers have shown."""
    solution: Solution | None = None
    """From the epilogue on."""
    past: tuple[EarlierEpisode, ...] = ()
    topics: dict[str, bool] = {}
    """Those that the Substitute can keep out, and whether it has been asked to."""
    not_understood: tuple[str, ...] = ()
    """Lines and veils that were typed. They are kept, but can't shape an episode."""
