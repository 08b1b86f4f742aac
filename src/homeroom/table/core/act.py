"""One command being decided: what it may consult, and the entry that it builds up."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Generic

from homeroom.dice.sources import Dice, RandomDice
from homeroom.table.core.cast_member import by_true_name
from homeroom.table.core.events import Entry, Event, Fact, Mark, StoryEvent, TableEvent, Told, holds, with_fact
from homeroom.table.core.fallout import new_counts, what_else_falls
from homeroom.table.core.lines import GM_ONLY, Line
from homeroom.table.core.model import stamp
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.rewind import Also, History, Rewind, rewind
from homeroom.table.core.rules import Rules
from homeroom.table.core.sharing import sharing
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import S


class Images:
    """Where the images in a file go. These are a rehearsal's, which keeps none."""

    def cleaned(self, images: Sequence[tuple[str, bytes]]) -> Sequence[bytes]:
        """Made fit to keep, as an upload is. A command asks once, for all of its images, each with its title."""
        return [image for _, image in images]

    def pictures_of(self, image: bytes, scaled_from: str) -> Sequence[str]:
        """The table's pictures that are this very image, or the one with that digest."""
        return ()

    def keep(self, picture: str, image: bytes) -> None:
        """Store it with the entry that adds that picture."""


@dataclass(frozen=True)
class Sources(Generic[S]):
    """All that reaches a rule from outside the state."""

    number: int
    """The number that the entry will have."""
    dice: Dice
    new_id: Callable[[], str]
    history: History[S]
    images: Images = field(default_factory=Images)
    is_automatic: bool = False
    """The Substitute sent the command, and can answer no question."""


@dataclass
class Act(Generic[S]):
    state: State[S]
    """The state with every event recorded so far applied. A refusal throws it away."""
    seat: Seat
    sources: Sources[S]
    game: "Rules[S, Act[S]]"
    confirmed: Collection[str] = ()
    facts: list[Fact] = field(default_factory=list)
    created: list[str] = field(default_factory=list)
    players: list[str] = field(default_factory=list)
    """The seats whose action this finishes, whoever sent it."""
    rewound: Rewind[S] | None = None
    overruled: list[str] = field(default_factory=list)
    agrees: bool = False
    """Every question is answered yes, but for one that would overrule a rule."""
    _in_secret: bool = False
    _foreseen: dict[Hashable, Rewind[S]] = field(default_factory=dict)
    """A strike is looked at several times before it is made, and each look would fold the log again."""

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def story(self) -> S:
        return self.state.story

    @property
    def dice(self) -> Dice:
        return self.sources.dice

    @property
    def gm_title(self) -> str:
        return self.table.seats[GM].name

    @contextmanager
    def secretly(self, is_secret: bool = True) -> Iterator[None]:
        """Every line recorded inside goes to the GM alone."""
        outside, self._in_secret = self._in_secret, self._in_secret or is_secret
        try:
            yield
        finally:
            self._in_secret = outside

    def create(self) -> str:
        """An id for something new, which the sender is told."""
        self.created.append(self.sources.new_id())
        return self.created[-1]

    def record(self, event: Event[S] | StoryEvent | TableEvent, *lines: Line, cause: Mark | None = None) -> Mark:
        """Add an event. Unless another cause is named, it follows from the first event of this entry."""
        assert holds(self.state, event), f"{event.stored_as} was recorded without what it needs"
        if cause is None and self.facts:
            cause = (self.sources.number, 0)
        if self._in_secret:
            lines = tuple(line.but(audience=GM_ONLY) for line in lines)
        self.facts.append(Fact(event, lines, cause))
        self.state = with_fact(self.state, self.facts[-1], self.sources.number)
        return self.sources.number, len(self.facts) - 1

    def tell(self, *lines: Line) -> None:
        self.record(Told(), *lines)

    def open_entry(self) -> None:
        """An entry falls with its first event, so that mustn't be one that an undo can take by itself."""
        if not self.facts:
            self.tell()

    def player(self, seat: str) -> Seat:
        if seat == GM or seat not in self.table.seats:
            raise Missing("no_such_seat", "That player isn’t at this table.")
        return self.table.seats[seat]

    def entry(self, number: int, *, anyones: bool = False) -> Entry:
        """A player can name an entry of their own or, with `anyones`, any that they have seen."""
        entry = self.sources.history.entry(number)
        seen = entry and anyones and any(line.reaches(self.seat.id) for line in entry.lines)
        if entry is None or not (self.seat.is_gm or entry.is_by(self.seat.id) or seen):
            raise Missing("no_such_entry", "You have no such entry in the log.")
        return entry

    def confirm(self, code: str, question: str, items: Sequence[str] = ()) -> None:
        """Go on only if the sender has seen this very question and list, and said yes."""
        self._ask(_question(code, question, items))

    def _ask(self, question: Refusal) -> None:
        if question.confirm not in self.confirmed and (question.overrules or not self.agrees):
            raise question

    def forbid(self, code: str, reason: str, *about: str | None) -> None:
        """Refuse by a rule that binds players, and that the GM can overrule by confirming.

        The reason may open with what players call one of the characters that it is `about`. The GM reads the name.
        """
        if not self.seat.is_gm:
            raise Refusal(code, reason)
        reason = by_true_name(reason, *(self.story.cast[id] for id in about if id in self.story.cast))
        self._ask(_question(code, reason, (), overrules=True))
        self.overruled.append(reason)

    def check_unchanged(self, text: str, seen: str | None) -> None:
        """Before replacing a text, make sure that its editor has seen what they are replacing."""
        if seen is not None and seen != stamp(text):
            question = "Someone changed this while you were writing. Replace their version, below, with yours?"
            self.confirm("edited_meanwhile", question, [text or "(empty)"])

    def check_may_roll(self) -> None:
        if not self.seat.is_gm and (reason := why_no_rolling(self.table)):
            raise Refusal("rolls_held", reason)

    def foresee(
        self,
        target: Entry,
        places: Collection[int],
        also: Also = None,
        besides: Collection[Mark] = (),
        listed: Sequence[str] = (),
    ) -> tuple[Rewind[S], Refusal]:
        """What a strike would do, and the question that lists what else the sender would see fall.

        What goes `besides` is taken as asked for, and is in the question only as far as it is `listed`.
        """
        if (strike := (target.number, tuple(places), also, tuple(besides))) not in self._foreseen:
            self._foreseen[strike] = rewind(self.sources.history, target, places, self.game.step_of, also, besides)
        rewound = self._foreseen[strike]
        question, items = what_else_falls(self.seat, self.sources.history, target, places, rewound, listed)
        surprises = self.surprises(rewound) if self.seat.is_gm else []
        return rewound, _question("more_would_fall", question, [*items, *surprises])

    def rehearsal_of_strike(self, state: State[S]) -> "Act[S] | None":
        """If this has looked at a strike: a fresh act from that state, which asks nothing and uses up no dice."""
        if not self._foreseen:
            return None
        sources = replace(self.sources, dice=RandomDice(0), images=Images())
        return Act(state, self.seat, sources, self.game, agrees=True, _foreseen=self._foreseen)

    def surprises(self, rewound: Rewind[S]) -> list[str]:
        """Who would get up, go down or come back, though more has happened to them since the target.

        And where clocks would stand, and what the game can't play again.
        """
        then, now, after = (
            self.game.health(state.story) for state in (rewound.after_target, self.state, rewound.state)
        )
        changes = [
            f"{health.name} would then be {health.standing}" + (f", with {health.numbers}." if health.numbers else ".")
            for character, health in after.items()
            if character in now and health.standing != now[character].standing and then.get(character) != now[character]
        ]
        changes += new_counts(self.sources.history, self.story.clocks, rewound)
        return [*changes, *self.game.not_replayed(rewound.after_target.story, self.story, rewound.state.story)]

    def confirm_strike(self, rewound: Rewind[S], question: Refusal) -> Rewind[S]:
        """Takes what `foresee` gives, and asks if more would fall."""
        if question.items:
            self._ask(question)
        return rewound

    def strike(
        self,
        target: Entry,
        places: Collection[int],
        *lines: Line,
        also: Also = None,
        besides: Collection[Mark] = (),
        listed: Sequence[str] = (),
    ) -> None:
        """Take back some facts of an earlier entry, and whatever can't stand without them."""
        assert not self.facts, "a strike opens its entry, so that it has no cause to fall with"
        self.rewound = self.confirm_strike(*self.foresee(target, places, also, besides, listed))
        self.state = sharing(self.rewound.state, self.state)
        self.record(self.rewound.event, *lines)


def _question(code: str, question: str, items: Sequence[str], *, overrules: bool = False) -> Refusal:
    return Refusal(code, question, items=items, confirm=stamp("\n".join([code, question, *items])), overrules=overrules)


def why_no_rolling(table: Table) -> str | None:
    if table.paused:
        return "The game is paused."
    if table.rolls_held:
        return f"The {table.seats[GM].name} is holding all rolls for a moment."
    return None
