"""What a mystery asks of the game that it is played in. Rolls, harm, purses and powers are all the game's."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, Protocol, cast

from pydantic import JsonValue

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Level, Move, Past
from homeroom.table.core.commands import Command
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Malformed, Missing
from homeroom.table.core.spelling import matching
from homeroom.table.core.state import State
from homeroom.table.core.story import S
from homeroom.table.files.faces import Faces
from homeroom.table.story.case.case import Case
from homeroom.table.story.plot.cards import bring_card_on
from homeroom.table.story.prep.packs import Card
from homeroom.table.views.prompts import Option

Difficulty = Literal["easy", "usual", "hard"]
WhyNot = Callable[[Mapping[str, JsonValue]], str | None]
"""What the game has against a foe's numbers."""
Regret = Literal["roll", "accusation"]
FightEnd = Literal["won", "fled", "out_of_rounds", "beaten"]


class Attempt(NamedTuple):
    character: str
    skill: str
    what: str
    """A few words for the log."""
    difficulty: Difficulty = "usual"
    against: str | None = None
    """The NPC who is being leaned on."""


class Fight(NamedTuple):
    """With no foes and no culprit, it is against whoever a prepared scene has brought on."""

    level: Level
    foes: Sequence[Mapping[str, JsonValue]] = ()
    culprit: Note | None = None
    true_form: Mapping[str, JsonValue] = {}
    knows_what: bool = False
    edges: int = 0
    """With those for a right what or where, as `prices` are with those for a wrong one."""
    prices: int = 0


class StockFile(NamedTuple):
    """One that a GM has added. With problems, it isn't used."""

    id: str
    holds: str
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Order:
    """All that decides which episode is written."""

    seed: int
    level: Level = "normal"
    kept_out: frozenset[str] = frozenset()
    angsts: tuple[str, ...] = ()
    past: tuple[Past, ...] = ()
    stock: tuple[str, ...] = ()
    names: frozenset[str] = frozenset()
    """Of the players' characters and their relatives."""
    ties: frozenset[str] = frozenset()
    """What those relatives are to them, where that is no secret."""


class EpisodeRules(Generic[S]):
    """Whatever takes an `act` runs in the GM's name."""

    only_in_fights: frozenset[str] = frozenset()
    """The players' commands that would go round a stop's moves. With no GM, they wait for a fight."""
    an_edge = "it makes the culprit easier to beat"
    a_price = "it makes the culprit harder to beat"
    stakes_note = ""
    """What else edges and prices do, beyond what one of each does."""
    terms: tuple[tuple[str, str], ...] = ()
    """The game's own words that a newcomer meets in an episode, each with the rest of a sentence that explains it."""

    def skills(self, story: S) -> Sequence[str]:
        raise NotImplementedError

    def lean_skills(self, story: S) -> Sequence[str]:
        return self.skills(story)

    def skill_for(self, story: S, written: str) -> str | None:
        """The one that a card means."""
        return matching(written, self.skills(story))

    def skill_level(self, story: S, character: str, skill: str) -> float:
        """Their highest is offered first."""
        return 0

    def skill_label(self, story: S, character: str, skill: str) -> str:
        """With what that character has in it."""
        return skill

    def chance(self, story: S, attempt: Attempt) -> Fraction | None:
        """Of winning it with nothing spent. Someone who is leaned on has the same numbers, guilty or not."""
        return None

    def is_able(self, story: S, character: str) -> bool:
        """Whether they are up to making a move."""
        raise NotImplementedError

    def roll(self, act: Act[S], attempt: Attempt) -> None:
        """Put a roll before the character's player. Whatever settles it calls `moves.roll_settled`."""
        raise NotImplementedError

    def is_rolling(self, story: S, character: str) -> bool:
        raise NotImplementedError

    def call_off(self, act: Act[S], character: str) -> None:
        """Its player has gone."""
        raise NotImplementedError

    def second_chances(self, state: State[S], character: str, regret: Regret) -> Sequence[Option]:
        """Ways to take back a failed roll or the accusation. While there are any, the story waits for that player."""
        return ()

    def powers(self, state: State[S], character: str) -> Iterable[Option]:
        """The game's own moves at a stop, as `use_power` options. They go by nothing that the party hasn't found."""
        return ()

    def check_cost(self, act: Act[S], character: str, faces: tuple[int, ...]) -> None:
        """Refuse real dice that don't fit their power's cost now, and not when the move is answered."""
        raise Malformed("bad_dice", "There are no dice to type faces for.")

    def use_power(self, act: Act[S], move: Move) -> None:
        """Carry one out with the functions of `clues.py` and `leads.py`. If it takes a move, call `effects.spend`."""
        raise NotImplementedError

    def rest(self, act: Act[S]) -> None:
        raise NotImplementedError

    def bring_round(self, act: Act[S]) -> bool:
        """Whoever is down, before the story has them do anything. Returns whether that costs the party a move."""
        return False

    def on_arriving(self, act: Act[S]) -> None:
        """Get whoever is down fit to go on."""

    def before_accusing(self, state: State[S]) -> str:
        """What the party should know of the shape that it would go into the showdown in."""
        return ""

    def meet(self, act: Act[S], person: Note) -> None:
        """Bring them on at a stop, where the case file already has their name."""
        bring_card_on(act, person)

    def angst_of(self, story: S, character: str) -> str:
        return ""

    def start_fight(self, act: Act[S], fight: Fight) -> None:
        """Bring the foes on an empty stage, fitted to the party."""
        raise NotImplementedError

    def fight_result(self, state: State[S]) -> bool | None:
        """Whether the players have won, once it is over and nothing in it waits for them."""
        raise NotImplementedError

    def fate_of(self, story: S, culprit: Note) -> str:
        """What becomes of one who has just been beaten. The epilogue opens with it."""
        return ""

    def end_fight(self, act: Act[S], won: bool, culprit: Note | None) -> bool:
        """Returns whether the culprit, if there was one, is still at large. The players may have run."""
        raise NotImplementedError

    def problems(self, story: S, case: Case) -> Iterable[str]:
        """What this game's own rules have against a mystery."""
        return ()

    def topics(self, added: tuple[str, ...]) -> Sequence[str]:
        raise NotImplementedError

    def twists(self, added: tuple[str, ...]) -> Sequence[str]:
        raise NotImplementedError

    def check_stock(self, story: S, added: tuple[str, ...], why_not: WhyNot) -> None:
        """Refuses the last of those files, with each thing in it that doesn't fit."""
        raise NotImplementedError

    def stock_files(self, added: tuple[str, ...]) -> Sequence[StockFile]:
        return ()

    def advice(self, story: S, case: Case) -> Iterable[str]:
        """What would make a mystery that can be solved a fairer one."""
        return ()

    def write(self, order: Order) -> Sequence[Card]:
        """A new mystery, its own card first."""
        raise NotImplementedError


class Hosted(Protocol):
    """What a mystery needs of a `Game`, which is defined above it."""

    title: str

    @property
    def episodes(self) -> EpisodeRules[Any] | None: ...
    @property
    def starter(self) -> Path | None: ...
    @property
    def faces(self) -> Faces: ...
    def ready_made(self, story: Any) -> Iterable[Option]: ...  # noqa: ANN401 (the game's own story)
    def problems_with(self, story: Any, mystery: Sequence[Note]) -> Sequence[str]: ...  # noqa: ANN401
    def read_command(self, body: bytes | str) -> Command[Any]: ...


def game_of(act: Act[S]) -> Hosted:
    return cast(Hosted, act.game)


def rules_of(game: Hosted) -> EpisodeRules[Any]:
    if game.episodes is None:
        raise Missing("not_in_this_game", f"{game.title} has no Substitute.")
    return game.episodes


def hooks(act: Act[S]) -> EpisodeRules[S]:
    return rules_of(game_of(act))


@contextmanager
def as_the_gm(act: Act[S]) -> Iterator[None]:
    """Whoever sent the command. What would be asked first is agreed to, unless it breaks a rule."""
    outside = act.seat, act.agrees
    act.seat, act.agrees = act.table.seats[GM], True
    try:
        yield
    finally:
        act.seat, act.agrees = outside


def send(act: Act[S], type: str, /, **fields: object) -> list[str]:
    """Decide one of the GM's ordinary commands as a part of this entry. Returns the ids of what it made."""
    command = game_of(act).read_command(json.dumps({"id": "substitute", "type": type, **fields}))
    outside, act.created = act.created, []
    try:
        with as_the_gm(act):
            command.decide(act)
        return act.created
    finally:
        act.created = outside
