"""Drawing an episode's pieces from the stock. The answers are drawn last and evenly, so no piece hints at them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TypeVar

from homeroom.substitute.writer.namesakes import has_a_namesake
from homeroom.substitute.writer.stock import (
    Alibi,
    Answer,
    Chapter,
    Hideout,
    Limit,
    Person,
    Piece,
    Place,
    Plot,
    Record,
    Stock,
    Token,
    Trace,
    What,
)
from homeroom.table.core.casebook import Past
from homeroom.table.core.model import stamp
from homeroom.table.core.refusal import Refusal
from homeroom.table.episode.hooks import Order

T = TypeVar("T")
A = TypeVar("A", bound=Answer)
C = TypeVar("C", Trace, Alibi, Record)
P = TypeVar("P", bound=Piece)

SUSPECTS = {"easy": 5, "normal": 5, "hard": 6}
WITNESSES, PLACES, OPTIONS = 2, 5, 4
NEWCOMERS = 2
"""Among the suspects of each later episode of a season. The rest have been suspects before."""
_TRIES = 20


@dataclass(frozen=True)
class Casting:
    plot: Plot
    title: str
    chapter: Chapter
    season: tuple[Past, ...]
    """This season's earlier episodes."""
    is_first: bool
    """The table has had no episode, in this season or any other."""
    recalled: tuple[str, ...]
    """Of the last of those, unless it has a topic that is now kept out."""
    limits: dict[str, Limit]
    """Without the traces that the table keeps out."""
    hedges: tuple[str, ...]
    suspects: list[Person]
    witnesses: list[Person]
    places: list[Place]
    whats: list[What]
    hideouts: list[Hideout]
    culprit: Person
    what: What
    hideout: Hideout

    @property
    def people(self) -> list[Person]:
        return [*self.suspects, *self.witnesses]

    @cached_property
    def seen_before(self) -> set[str]:
        """This season's clues so far."""
        return {title for past in self.season for title in _clues_seen(past)}

    def fresh_first(self, clues: Iterable[C], rng: Random) -> list[C]:
        return sorted(shuffled(clues, rng), key=lambda clue: clue.title in self.seen_before)

    def in_turn(self, lines: Sequence[str], rng: Random) -> list[str]:
        """Half of them come first in one episode, and the other half in the next."""
        return sorted(shuffled(lines, rng), key=lambda line: (lines.index(line) + len(self.season)) % 2)

    def one_in_turn(self, lines: Sequence[str], rng: Random) -> str:
        """Never the same one in two episodes running."""
        ours = lines[len(self.season) % 2 :: 2]
        return ours[rng.randrange(len(lines)) // 2 % len(ours)]


def _clues_seen(past: Past) -> tuple[str, ...]:
    """Those that were found, and those that its solution showed."""
    return (*past.clues, *(clue.title for clue in (past.solution.missed if past.solution else ())))


def allowed(pieces: Iterable[P], order: Order) -> list[P]:
    return [piece for piece in pieces if order.kept_out.isdisjoint(piece.topics)]


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    items = list(items)
    return rng.sample(items, len(items))


def _enough(items: list[T], count: int, what: str) -> list[T]:
    if len(items) < count:
        raise Refusal("too_little_stock", f"Of what isn’t kept out, there aren’t enough {what} for a mystery.")
    return items[:count]


def _apart(items: Iterable[T], clash: Callable[[T, T], bool]) -> list[T]:
    """Each that doesn't clash with one before it."""
    picked: list[T] = []
    for item in items:
        if not any(clash(item, other) for other in picked):
            picked.append(item)
    return picked


def _compatible(draw: Callable[[], Sequence[T]], count: int, clash: Callable[[T, T], bool], what: str) -> list[T]:
    tries = (_apart(draw(), clash) for _ in range(_TRIES))
    return _enough(next((picked for picked in tries if len(picked) >= count), []), count, what)


def limits_of(person: Person) -> set[str]:
    return {known.key for known in (person.open_limit, person.hidden_limit) if known}


def _suspects(
    people: list[Person], limits: dict[str, Limit], season: Sequence[Past], count: int, rng: Random
) -> list[Person]:
    """No two share a limit, so a trace clears one. Most were in earlier episodes, and first of all the wronged."""
    traceable = {key for key, limit in limits.items() if any(not trace.said for trace in limit.traces)}
    free = [person for person in people if person.role == "anyone" and limits_of(person) <= traceable]
    wronged = {name for past in season[-1:] for name in past.wronged}
    met = Counter(name for past in season for name in past.suspects)

    def clash(one: Person, other: Person) -> bool:
        return bool(limits_of(one) & limits_of(other))

    def draw() -> list[Person]:
        mixed = shuffled(free, rng)
        known = [person for person in mixed if person.name in met]
        known.sort(key=lambda person: (person.name not in wronged, met[person.name]))
        lasting = _apart(known, clash)[: count - NEWCOMERS]
        return [*lasting, *(person for person in mixed if person.name not in met), *known]

    return shuffled(_compatible(draw, count, clash, "suspects"), rng)


def can_be_told_apart(one: Answer, other: Answer, limits: Mapping[str, Limit]) -> bool:
    """Whichever is true, the other has a limit that it lacks, with two traces."""

    def can_fall(wrong: Answer, true: Answer) -> bool:
        return sum(len(limits[key].traces) for key in set(wrong.limits) - set(true.limits)) >= 2

    return can_fall(one, other) and can_fall(other, one)


def _options(answers: list[A], limits: dict[str, Limit], rng: Random, what: str) -> list[A]:
    def clash(one: A, other: A) -> bool:
        return not can_be_told_apart(one, other, limits)

    return shuffled(_compatible(lambda: shuffled(answers, rng), OPTIONS, clash, what), rng)


def _hideouts(hideouts: list[Hideout], limits: dict[str, Limit], season: Sequence[Past], rng: Random) -> list[Hideout]:
    """None that a culprit has used this season, if there are enough without."""
    used = {past.solution.answers["where"] for past in season if past.solution}
    with suppress(Refusal):
        return _options([hideout for hideout in hideouts if hideout.name not in used], limits, rng, "hiding places")
    return _options(hideouts, limits, rng, "hiding places")


def _regular(people: Iterable[Person], past: Sequence[Past]) -> list[Person]:
    """Of those who are only ever witnesses, the one who was heard longest ago, or never."""
    last_heard = {title: number for number, episode in enumerate(past) for title in episode.clues}
    regulars = (person for person in people if person.role == "witness")
    return sorted(regulars, key=lambda person: last_heard.get(person.testimony, -1))[:1]


def _plot(stock: Stock, order: Order, is_finale: bool, rng: Random) -> Plot:
    """The one that was played longest ago, or never. Of those, one that names none of the table's own."""
    plots = [plot for plot in allowed(stock.plots, order) if len(allowed(plot.whats or stock.whats, order)) >= OPTIONS]
    fitting = [plot for plot in plots if plot.finale == is_finale] or [plot for plot in plots if not plot.finale]
    last_played = {past.plot: number for number, past in enumerate(order.past)}

    def rank(plot: Plot) -> tuple[int, bool]:
        pieces = (plot, *(scene for scene in stock.second_victims if scene.plot == plot.key))
        return last_played.get(plot.key, -1), any(has_a_namesake(piece, order.names) for piece in pieces)

    return _enough(sorted(shuffled(fitting, rng), key=rank), 1, "plots")[0]


def _season_so_far(stock: Stock, past: tuple[Past, ...]) -> tuple[int, tuple[Past, ...]]:
    """How many of its chapters have been told, and its episodes. One that wasn't written from the stock tells none."""
    keys, told, start = {plot.key for plot in stock.plots}, 0, 0
    for number, episode in enumerate(past, start=1):
        told += episode.plot in keys
        if told >= len(stock.season):
            told, start = 0, number
    return told, past[start:]


def _token(person: Person, past: Sequence[Past]) -> Token | None:
    """The one that was seen longest ago, or never. Choosing who leaves one by that would hint at who is guilty."""
    last_seen = {title: number for number, episode in enumerate(past) for title in _clues_seen(episode)}
    return min(person.tokens, key=lambda token: last_seen.get(token.title, -1), default=None)


def _by_now(person: Person, past: Sequence[Past]) -> Person:
    """Their two wordings take turns, and a secret that the party has heard gives way to its sequel."""
    first, second = person.greeting, person.again.greeting
    person = person.but(token=_token(person, past))
    if sum(person.name in episode.suspects or person.testimony in episode.clues for episode in past) % 2:
        person = person.but(**person.again.model_dump(exclude_defaults=True, exclude={"token"}))
    # The second greeting is for people whom they have met, which only an episode that was played can tell.
    if said := {line for episode in past for line in episode.said}:
        person = person.but(greeting=second if second and stamp(first) in said else first)
    is_known = any(person.name in episode.opened for episode in past)
    return person.but(**person.sequel.model_dump(exclude_defaults=True)) if person.sequel and is_known else person


def _retold(what: What, past: Sequence[Past]) -> What:
    """Only the words change. Dealing it less often would tell the players what it probably isn't."""
    times = sum(episode.solution.answers.get("what") == what.name for episode in past if episode.solution)
    turn = times % (len(what.again) + 1)
    return what.but(**what.again[turn - 1].model_dump(exclude_none=True)) if turn else what


def cast(stock: Stock, order: Order, rng: Random) -> Casting:
    """With nobody who has or speaks of one of the table's own names, if there are enough without."""
    strangers = tuple(person for person in stock.people if not has_a_namesake(person, order.names))
    with suppress(Refusal):
        return _cast(stock.but(people=strangers), order, rng)
    return _cast(stock, order, rng)


def _cast(stock: Stock, order: Order, rng: Random) -> Casting:
    number, season = _season_so_far(stock, order.past)
    plot = _plot(stock, order, bool(stock.season) and number == len(stock.season) - 1, rng)
    limits = {limit.key: limit.but(traces=tuple(allowed(limit.traces, order))) for limit in stock.limits}
    absent = {*plot.without, *(past.culprit for past in season)}
    people = [_by_now(person, order.past) for person in allowed(stock.people, order) if person.name not in absent]
    suspects = _suspects(people, limits, season, SUSPECTS[order.level], rng)
    others = shuffled((person for person in people if person not in suspects), rng)
    # Whoever was on the last list and isn't on this one is still about, as a witness.
    others.sort(key=lambda person: not (season and person.name in season[-1].suspects))
    regular = _regular(others, order.past)
    places = (place for place in allowed(stock.places, order) if place.name != plot.scene.name)
    answers = [_retold(what, order.past) for what in allowed(plot.whats or stock.whats, order)]
    whats = _options(answers, limits, rng, "answers")
    hideouts = _hideouts(allowed(stock.hideouts, order), limits, season, rng)
    titles = [title for title in plot.titles if all(title != past.title for past in order.past)] or plot.titles
    return Casting(
        plot=plot,
        title=rng.choice(titles),
        chapter=stock.season[number] if stock.season else Chapter(),
        season=season,
        is_first=not order.past,
        recalled=season[-1].recalled if season and order.kept_out.isdisjoint(season[-1].topics) else (),
        limits=limits,
        hedges=stock.hedges,
        suspects=suspects,
        witnesses=_enough([*regular, *(person for person in others if person.role == "anyone")], WITNESSES, "people"),
        places=_enough(shuffled(places, rng), PLACES, "places"),
        whats=whats,
        hideouts=hideouts,
        culprit=rng.choice(suspects),
        what=rng.choice(whats),
        hideout=rng.choice(hideouts),
    )
